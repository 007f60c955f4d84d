import { messagesFor } from "../shared/messages/index.ts";

export const { t, language, locale } = messagesFor(navigator.languages);

const languageNames = new Intl.DisplayNames(locale, { type: "language" });

export const languageName = (tag: string): string => languageNames.of(tag) ?? tag;

export const duration = (seconds: number): string =>
  seconds < 90
    ? t("time.seconds", { count: Math.round(seconds) })
    : t("time.minutes", { count: Math.round(seconds / 60) });
