import { messagesFor } from "../shared/messages/index.ts";
import { describeProblem } from "../shared/messages/problems.ts";
import type { Problem } from "../shared/review.ts";

const messages = messagesFor(navigator.languages);

export const { t, language, locale } = messages;

export const describe = (problem: Problem): string => describeProblem(problem, messages);

const languageNames = new Intl.DisplayNames(locale, { type: "language" });

export const languageName = (tag: string): string => languageNames.of(tag) ?? tag;

export const duration = (seconds: number): string =>
  seconds < 90
    ? t("time.seconds", { count: Math.round(seconds) })
    : t("time.minutes", { count: Math.round(seconds / 60) });
