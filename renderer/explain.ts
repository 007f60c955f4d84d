import { windowMessageOf } from "../shared/errors.ts";

/** Words a thrown error, or its data, in the window's language. */
export const explain = (error: unknown): string => windowMessageOf(error, document.documentElement.lang);
