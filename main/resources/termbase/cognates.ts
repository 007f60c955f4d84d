import { isEveryday, unaccented } from "../../language/lexicon.ts";
import type { WordClass } from "./dictionary.ts";
import type { TermLanguage } from "./entries.ts";

/** Shorter look-alikes are often false friends. */
const SHORTEST = 9;

/** An ending of a learned word, with any plural in its one group, and what English has in its place. */
type Ending = [wordClass: WordClass, ending: RegExp, english: string[]];

const ENDINGS: Partial<Record<TermLanguage, Ending[]>> = {
  de: [
    ["n", /(?<=[st]ion|[ae]nt|ist|or)(en)?$/, [""]],
    ["n", /ierung(en)?$/, ["ation"]],
    ["n", /itat(en)?$/, ["ity"]],
    ["n", /ie(n)?$/, ["y", "ia"]],
    ["n", /(?<=[ae]n)z(en)?$/, ["ce", "cy"]],
    ["n", /(?<=ism)us$/, [""]],
    ["n", /(?<=[oy])se(n)?$/, ["sis", "se"]],
    ["n", /(?<=at|id|in|it|ol|on|ur)(e)?$/, ["e", ""]],
    ["adj", /isch(?:e[mnrs]?)?$/, ["ic", "ical"]],
    ["adj", /iv(?:e[mnrs]?)?$/, ["ive"]],
    ["adj", /(?<=al|ar|[ae]nt)(?:e[mnrs]?)?$/, ["", "y"]],
  ],
  fr: [
    ["n", /(?<=[st]ion|ance|ence)(s)?$/, [""]],
    ["n", /ite(s)?$/, ["ity", "itis"]],
    ["n", /ie(s)?$/, ["y", "ia"]],
    ["n", /(?<=t)eur(s)?$/, ["or", "er"]],
    ["n", /(?<=is[mt])e(s)?$/, [""]],
    ["adj", /iques?$/, ["ic", "ical"]],
    ["adj", /aires?$/, ["ary", "ar"]],
    ["adj", /i(?:f|ve)s?$/, ["ive"]],
  ],
  ro: [
    ["n", /t(?:i[ae]|iune|iunea|(ii|iile))$/, ["tion"]],
    ["n", /itatea?$/, ["ity"]],
    ["n", /(?<=[ae]n)t[ae]$/, ["ce", "cy"]],
    ["n", /i[ae]$/, ["y", "ia"]],
    ["n", /(?<=ism|ist|ent|tor)(?:ul(?:ui)?|(i|ii|e))?$/, [""]],
    ["adj", /(?<=ic|al|ar)[aei]?$/, ["", "al", "y"]],
    ["adj", /iv[aei]?$/, ["ive"]],
  ],
};

/** German writes a Latin "c" as it sounds. */
const spellingsOf = (root: string, language: TermLanguage): string[] =>
  language === "de" ? [root.replace(/[kz]/g, "c").replace(/^pra/, "pre"), root.replaceAll("k", "c"), root] : [root];

/** The English twin of a long word from Latin or Greek, if the spelling dictionary has one. */
export function cognateOf(
  word: string,
  language: TermLanguage,
): { english: string; wordClass: WordClass; isPlural: boolean } | undefined {
  const plain = word.length < SHORTEST ? "" : unaccented(word.toLowerCase());
  for (const [wordClass, ending, endings] of ENDINGS[language] ?? []) {
    const found = ending.exec(plain);
    const spellings = found ? spellingsOf(plain.slice(0, found.index), language) : [];
    const english = spellings
      .flatMap((root) => endings.map((own) => root + own))
      .find((twin) => isEveryday(twin, "en"));
    if (english) return { english, wordClass, isPlural: !!found?.[1] };
  }
  return undefined;
}
