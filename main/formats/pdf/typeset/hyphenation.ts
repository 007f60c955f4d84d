import { createRequire } from "node:module";
import { type Language, parseLanguage } from "../../../../shared/languages.ts";
import { remember } from "../../../support/lists.ts";

/** The patterns of these languages can be had without the GPL. */
const PATTERNED = "af be bg ca da de es et fi fr ga hr hu is it lt nl pl pt ro ru sl sq sv tr uk".split(" ");
const RENAMED: Partial<Record<Language, string>> = { el: "el-monoton", en: "en-gb", no: "nb", sr: "sh-cyrl" };

/** The others are divided before a lone consonant, where their syllables are certain to part. */
const PREFIXES: Partial<Record<Language, RegExp>> = {
  cs: /^(?:nej|ne)?(?:před|roz|pod|nad|bez|od|ob)/,
  sk: /^(?:naj|ne)?(?:pred|roz|pod|nad|bez|od|ob)/,
  lv: /^(?:vis|ne)?(?:priekš|starp|pret|aiz|pār|bez|ap|at|iz|uz)/,
  mk: /^(?:нај|не)?(?:пред|раз|под|над|без|из|од)/,
  id: /^(?:di|mem)?(?:ber|ter|per|meng|peng)/,
  ms: /^(?:di|mem)?(?:ber|ter|per|meng|peng)/,
  mt: /^(?:dis|trans)/,
};
const VOWEL = "[aeiouyàáâäèéěêìíòóôùúůýāēīūаеиоу]";
const OPEN_SYLLABLE = new RegExp(`(?<=${VOWEL})(?=(?:ch|d[zž]|għ|n[gy]|(?!${VOWEL}).)${VOWEL})`, "g");

const SHORTEST_PART = 3;

const load = createRequire(import.meta.url);

function dividerFor(locale: string): (word: string) => number[] {
  const language = parseLanguage(locale);
  const prefix = PREFIXES[language];
  // What looks like a prefix may be none, so the word is not divided anywhere near one.
  if (prefix)
    return (word) => {
      const small = word.toLowerCase();
      const clear = prefix.exec(small)?.[0].length ?? 0;
      return [...small.matchAll(OPEN_SYLLABLE)].map(({ index }) => index).filter((at) => at > clear + 1);
    };
  const patterns = /^en-(?:US|CA)/.test(locale)
    ? "en-us"
    : (RENAMED[language] ?? PATTERNED.find((one) => one === language));
  if (!patterns) return () => [];
  const { hyphenateSync } = load(`hyphen/${patterns}/index.js`) as { hyphenateSync(text: string): string };
  return (word) => [...hyphenateSync(word).matchAll(/\u00ad/g)].map(({ index }, count) => index - count);
}

const dividers = new Map<string, ReturnType<typeof dividerFor>>();

/** The places at which a word may be divided. */
export function hyphenPoints(word: string, locale: string): number[] {
  const points = remember(dividers, locale, () => dividerFor(locale))(word);
  return points.filter((at) => at >= SHORTEST_PART && word.length - at >= SHORTEST_PART);
}
