import { Failure } from "./errors.ts";

/** ISO 15924 codes. */
export type Script = "Latn" | "Grek" | "Cyrl" | "Arab" | "Hebr" | "Deva" | "Thai" | "Hans" | "Hant" | "Jpan" | "Kore";

export interface Writing {
  script: Script;
  /** Its small letters beyond a to z. For a script other than Latin, Greek and Cyrillic, just those of its name. */
  letters: string;
}

const latin = (letters = ""): Writing => ({ script: "Latn", letters });
const cyrillic = (more: string): Writing => ({ script: "Cyrl", letters: `абвгдежзклмнопрстуфхцчш${more}` });
const other = (script: Script, letters: string): Writing => ({ script, letters });

export const LANGUAGES = {
  af: latin("áèéêëîïóôöúû"),
  ar: other("Arab", "عربي"),
  be: cyrillic("ёійўыьэюя"),
  bg: cyrillic("ийщъьюяѝ"),
  ca: latin("àçèéíïòóúü"),
  cs: latin("áčďéěíňóřšťúůýž"),
  da: latin("åæéø"),
  de: latin("äöüß"),
  el: { script: "Grek", letters: "αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋΐΰ" },
  en: latin(),
  es: latin("áéíñóúüªº"),
  et: latin("äõöüšž"),
  fa: other("Arab", "فارسی"),
  fi: latin("åäöšž"),
  fr: latin("àâæçéèêëîïôœùûüÿ"),
  ga: latin("áéíóú"),
  he: other("Hebr", "עברית"),
  hi: other("Deva", "हिंदी"),
  hr: latin("čćđšž"),
  hu: latin("áéíóöőúüű"),
  id: latin(),
  is: latin("áæðéíóöúýþ"),
  it: latin("àèéìòóù"),
  ja: other("Jpan", "日本語"),
  ko: other("Kore", "한국어"),
  lt: latin("ąčęėįšųūž"),
  lv: latin("āčēģīķļņšūž"),
  mk: cyrillic("ѓѕијљњќџ"),
  mr: other("Deva", "मराठी"),
  ms: latin(),
  mt: latin("àċèġħìòùż"),
  nl: latin("áèéëíïóöúü"),
  no: latin("åæéòóôø"),
  pl: latin("ąćęłńóśźż"),
  pt: latin("àáâãçéêíóôõúªº"),
  ro: latin("ăâîșțşţ"),
  ru: cyrillic("ёийщъыьэюя"),
  sk: latin("áäčďéíĺľňóôŕšťúýž"),
  sl: latin("čćđšž"),
  sq: latin("çë"),
  sr: cyrillic("ђијљњћџ"),
  sv: latin("åäéö"),
  sw: latin(),
  th: other("Thai", "ไทย"),
  tl: latin("ñ"),
  tr: latin("âçğıîöşûüİ"),
  uk: cyrillic("ґєиіїйщьюя"),
  ur: other("Arab", "اردو"),
  vi: latin("àáâãèéêìíòóôõùúýăđĩũơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ"),
  zh: other("Hans", "中文"),
} satisfies Record<string, Writing>;

export type Language = keyof typeof LANGUAGES;

export interface LanguagePair {
  from: Language;
  to: Language;
  /** The target with the region or script that was asked for, such as en-GB, de-CH or zh-TW. */
  locale?: string;
}

export function isLanguage(code: string): code is Language {
  return Object.hasOwn(LANGUAGES, code);
}

export function languageName(code: string): string {
  return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
}

/** Codes that the models count under another. */
const KIN: Record<string, Language> = { nb: "no", nn: "no", fil: "tl" };

/** The language of a tag in any case, with or without a region, if it is one of ours. */
export function languageOf(tag: string): Language | undefined {
  const [first] = tag.trim().toLowerCase().split(/[-_]/);
  if (!/^[a-z]{2,3}$/.test(first)) return undefined;
  const { language } = new Intl.Locale(first);
  return isLanguage(language) ? language : KIN[language];
}

/** The tag for a tag, or for a language's name in English, German, French or that language itself. */
export function languageNamed(name: string): string | undefined {
  if (/^[a-z]{2,3}(?:[-_](?:[a-z]{4}|[a-z]{2}|\d{3}))*$/i.test(name) && languageOf(name)) return name;
  const isIt = (code: string, spoken: string): boolean =>
    new Intl.DisplayNames(spoken, { type: "language" }).of(code)?.localeCompare(name, "en", { sensitivity: "base" }) ===
    0;
  return Object.keys(LANGUAGES).find((code) => ["en", "de", "fr", code].some((spoken) => isIt(code, spoken)));
}

export function parseLanguage(tag: string): Language {
  const language = languageOf(tag);
  if (language) return language;
  throw new Failure("unknownLanguage", { tag, known: Object.keys(LANGUAGES).join(", ") });
}

/** A tag in its usual spelling, with no more than a script and a region after the language. */
export function parseLocale(tag: string): string {
  const [, script, region] = /^\w+?(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[-_.@]|$)/i.exec(tag.trim()) ?? [];
  const { baseName } = new Intl.Locale("und", { script, region });
  return baseName.replace("und", parseLanguage(tag));
}

/** A text whose language could not be told is taken to be in the target language. */
export function pairOf(from: Language | undefined, target: string): LanguagePair {
  const to = parseLanguage(target);
  return { from: from ?? to, to, locale: parseLocale(target) };
}

export const localeOf = ({ to, locale }: LanguagePair): string => locale ?? to;

export function scriptOf(tag: string): Script {
  const language = parseLanguage(tag);
  return language === "zh" ? (new Intl.Locale(tag).maximize().script as Script) : LANGUAGES[language].script;
}

export const isRightToLeft = (tag: string): boolean => ["Arab", "Hebr"].includes(scriptOf(tag));
