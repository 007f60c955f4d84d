import { IntlMessageFormat } from "intl-messageformat";
import de from "./de.json" with { type: "json" };
import en from "./en.json" with { type: "json" };
import fr from "./fr.json" with { type: "json" };

export type MessageKey = keyof typeof en;
export type Values = Record<string, string | number | undefined>;
export type Translate = (key: MessageKey, values?: Values) => string;

export interface Messages {
  /** The catalogue's, such as "de". */
  language: string;
  /** For numbers and dates, such as "de-CH". */
  locale: string;
  t: Translate;
}

/** In ICU MessageFormat. A message that a language lacks is a type error. */
export const CATALOGUES: Record<string, Record<MessageKey, string>> = { en, de, fr };

const languageOf = (tag: string): string => tag.split("-")[0];

/** The messages in the first of the user's languages that has a catalogue. */
export function messagesFor(preferred: readonly string[]): Messages {
  const language = preferred.map(languageOf).find((other) => Object.hasOwn(CATALOGUES, other)) ?? "en";
  const locale = preferred.find((tag) => languageOf(tag) === language && /^\w+-[A-Z]{2}$/.test(tag)) ?? language;
  const formats = new Map<MessageKey, IntlMessageFormat>();
  const t: Translate = (key, values) => {
    const format = formats.get(key) ?? new IntlMessageFormat(CATALOGUES[language][key], locale);
    formats.set(key, format);
    return String(format.format(values));
  };
  return { language, locale, t };
}
