import { Failure } from "./errors.ts";

export interface Conventions {
  /** Letters beyond a to z. */
  letters: string;
  decimal: string;
  thousands: string;
}

export const LANGUAGES = {
  en: { letters: "", decimal: ".", thousands: "," },
  de: { letters: "äöüß", decimal: ",", thousands: "." },
  fr: { letters: "àâæçéèêëîïôœùûüÿ", decimal: ",", thousands: "\u00a0" },
  ro: { letters: "ăâîșțşţ", decimal: ",", thousands: "." },
} satisfies Record<string, Conventions>;

export type Language = keyof typeof LANGUAGES;

export interface LanguagePair {
  from: Language;
  to: Language;
}

export function isLanguage(code: string): code is Language {
  return Object.hasOwn(LANGUAGES, code);
}

export function languageName(code: string): string {
  return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
}

export const AVAILABLE_LANGUAGES = `available: ${Object.keys(LANGUAGES).join(", ")}`;

/** Takes a code in any case, with or without a region. */
export function parseLanguage(tag: string): Language {
  const [code] = tag.trim().toLowerCase().split(/[-_]/);
  if (isLanguage(code)) return code;
  throw new Failure("unavailable", `no model for the language "${tag}" (${AVAILABLE_LANGUAGES})`);
}
