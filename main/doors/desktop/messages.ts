import { app } from "electron";
import { messagesFor, type Translate } from "../../../shared/messages/index.ts";

/** In the language that Chromium gives the page, which is known once the app is ready. */
export const t: Translate = (key, values) => messagesFor([app.getLocale()]).t(key, values);
