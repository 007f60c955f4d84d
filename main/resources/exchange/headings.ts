import type { TagPair } from "../../../shared/resources.ts";
import { once } from "../../support/lists.ts";
import { baseLanguage, canonicalTag } from "./language-tags.ts";

/** What a cell would say about its column, if its row were the header. */
export interface Heading {
  language?: string;
  role?: "source" | "target" | "term" | "note" | "forbidden" | "untranslatable" | "other";
  /** The cell is a language's name and nothing else. */
  bare?: boolean;
  /** Its words, by which the fields that repeat for each term are told. */
  text?: string;
}

/** Words without their accents, in the order in which they count. */
const ROLES = [
  [
    "forbidden",
    /^(?:forbidden|banned|prohibited|deprecated|avoid|nonterm|donotuse|verboten\w*|vermeiden|nichtverwenden|interdite?s?|interzis)$/,
  ],
  ["untranslatable", /^(?:dnt|donottranslate|nontranslatable|untranslatable|nichtubersetzen|nepastraduire)$/],
  [
    "note",
    /^(?:not[ae]s?|notiz(?:en)?|comm?ent(?:s|aires?|arii?u?|arios?)?|kommentare?|(?:an|be)merkung(?:en)?|hinweise?|remar(?:k|que)s?|observatii|def|defini[tc]i(?:ons?|e)|description|beschreibung|descriere)$/,
  ],
  ["other", /^(?:id|nr|status|pos|info|examples?|beispiele?|exemples?|[ck]ontexte?|gender|genus|usage)$/],
  ["source", /^(?:source(?:term|text)?|src|original|quell(?:e|text|sprache|begriff|term)|ausgangs\w+|sursa|origen)$/],
  [
    "target",
    /^(?:target(?:term|text)?|tgt|translations?|ziel(?:text|sprache|begriff|term)?|ubersetzung|cible|traduction|tinta|traducere|destino|traduccion)$/,
  ],
  ["term", /^(?:term(?:s|e|es|en|ino|inus)?|begriffe?|benennung)$/],
] as const;

export const holdsTerms = (role: Heading["role"]): boolean => [undefined, "source", "target", "term"].includes(role);

const FILLER = /^(?:language|langue|limba|sprache|texte?|word|phrase|preferred|approved)$/;
const LONGEST_HEADING = 60;
const ENGLISH_NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

const languageCodes = once(() => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  return codes.filter((code) => canonicalTag(code) === code && ENGLISH_NAMES.of(code));
});

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.toLowerCase().match(/\p{L}+/gu) ?? [];
}

function roleOf(words: string[]): Heading["role"] {
  return ROLES.find(([, pattern]) => [...words, words.join("")].some((word) => pattern.test(word)))?.[0];
}

/** The pair's languages by their names in every language, and the others in English, the pair's and their own. */
function languageNames({ from, to }: TagPair): Map<string, string> {
  const ours = [from, to].map(baseLanguage);
  const names = new Map<string, string>();
  for (const locale of Intl.DisplayNames.supportedLocalesOf(languageCodes())) {
    const display = new Intl.DisplayNames(locale, { type: "language", fallback: "none" });
    for (const code of [...ours, ...(["en", ...ours].includes(locale) ? languageCodes() : [locale])]) {
      const name = wordsOf(display.of(code) ?? "").join(" ");
      if (name && (ours.includes(code) || !names.has(name))) names.set(name, code);
    }
  }
  return names;
}

function knownTag(text: string): string | undefined {
  const tag = /^[a-z]{2,3}(?:[-_][a-z\d]{2,4}){0,2}$/i.test(text) ? canonicalTag(text) : undefined;
  return tag && languageCodes().includes(baseLanguage(tag)) ? tag : undefined;
}

/** A named language with the region that one side of the pair asks for, if the heading names that region too. */
function withRegion(language: string, words: string[], pair: TagPair): string {
  const asked = [pair.from, pair.to].find((tag) => baseLanguage(tag) === language);
  const region = asked && new Intl.Locale(canonicalTag(asked) ?? language).region;
  if (!asked || !region) return language;
  const names = ["en", pair.from, pair.to].flatMap((locale) =>
    (["long", "short"] as const).map((style) => new Intl.DisplayNames(locale, { type: "region", style }).of(region)),
  );
  const heading = ` ${words.join(" ")} `;
  const named = [region, ENGLISH_NAMES.of(asked), ...names].some((name) =>
    heading.includes(` ${wordsOf(name ?? "").join(" ")} `),
  );
  return named ? asked : language;
}

export function headingReader(pair: TagPair): (cell: string) => Heading {
  const names = once(() => languageNames(pair));
  return (cell) => {
    const words = cell.length > LONGEST_HEADING ? [] : wordsOf(cell);
    if (words.length === 0 || words.length > 5) return {};
    const role = roleOf(words);
    // In a phrase, "de" or "en" is only a code beside a word such as "term".
    const rest = cell.split(/[\s()[\]:]+|[_-](?=\p{L}{4})|(?<=\p{L}{4})[_-]/u).filter(Boolean);
    const others = rest.filter((part) => !roleOf([wordsOf(part).join("")]));
    const tag = knownTag(others.join("-"));
    if (tag) return { language: tag, role };
    const whole = names().get(words.join(" "));
    const language = whole ?? words.map((word) => names().get(word)).find(Boolean);
    if (language) return { language: withRegion(language, words, pair), role, bare: whole !== undefined };
    // "Quelle: Duden" is a note, not the heading of the source column.
    const heads =
      !holdsTerms(role) && role !== "other"
        ? words.length <= 3
        : words.every((word) => roleOf([word]) || FILLER.test(word));
    return { role: heads ? role : undefined, text: words.join(" ") };
  };
}
