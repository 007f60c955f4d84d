import { pastOf, pluralOf, presentParticipleOf } from "../../language/english-forms.ts";
import { remember } from "../../support/lists.ts";
import { cognateOf } from "./cognates.ts";
import type { Dictionary, Headword, WordClass } from "./dictionary.ts";
import type { TermLanguage } from "./entries.ts";

/** What an ending says, as far as a translation must show it. */
export type Form = "plain" | "plural" | "past" | "present participle";

const INFLECTIONS: Record<Form, (term: string) => string> = {
  plain: (term) => term,
  plural: pluralOf,
  past: pastOf,
  "present participle": presentParticipleOf,
};

export const inForm = (english: string, form: Form): string => INFLECTIONS[form](english);

export interface Reading extends Headword {
  form: Form;
}

/** The endings of a form, and those that its headword may have in their place. */
type Rule = [wordClass: WordClass, form: Form, ending: RegExp, listedEndings: string[]];

/** Tenses that a suggestion could not show are left out. */
const RULES: Partial<Record<TermLanguage, Rule[]>> = {
  en: [
    ["n", "plural", /s$/, [""]],
    ["n", "plural", /(?<=[hosxz])es$/, [""]],
    ["n", "plural", /ies$/, ["y"]],
    ["v", "plain", /e?s$/, ["e", ""]],
    ["v", "plain", /ie[ds]$/, ["y"]],
    ["v", "past", /ed$/, ["e", ""]],
    ["v", "past", /(?<=(.))\1ed$/, [""]],
    ["v", "present participle", /ing$/, ["e", ""]],
    ["v", "present participle", /(?<=(.))\1ing$/, [""]],
    ["adj", "plain", /ly$/, [""]],
  ],
  de: [
    ["n", "plain", /e?s$/, [""]],
    ["n", "plural", /(?<=e|e[lr])n$/, [""]],
    ["n", "plural", /(?:en?|ern?)$/, [""]],
    ["n", "plural", /(?:sen?|nen)$/, [""]],
    ["n", "plural", /en$/, ["um", "a", "us"]],
    ["adj", "plain", /e[mnrs]?$/, ["", "e"]],
    ["v", "present participle", /(?<=n)d(?:e[mnrs]?)?$/, [""]],
    ["v", "past", /e?t(?:e[mnrs]?)$/, ["en", "n"]],
    ["v", "plain", /(?:e?t|e)$/, ["en", "n"]],
    ["v", "past", /(?<=en)e[mnrs]?$/, [""]],
    ["v", "past", /(?<=ier)t$/, ["en"]],
  ],
  fr: [
    ["n", "plural", /[sx]$/, [""]],
    ["n", "plural", /aux$/, ["al", "ail"]],
    ["adj", "plain", /(?:e?s|e|x)$/, [""]],
    ["adj", "plain", /(?<=([lnt]))\1es?$/, [""]],
    ["adj", "plain", /ves?$/, ["f"]],
    ["adj", "plain", /ses?$/, ["x"]],
    ["adj", "plain", /aux$/, ["al"]],
    ["adj", "plain", /ères?$/, ["er"]],
    ["v", "past", /ée?s?$/, ["er"]],
    ["v", "plain", /(?:e[sz]?|ent|e?ons|iez)$/, ["er"]],
    ["v", "plain", /(?<=([lt]))\1e(?:nt)?$/, ["er"]],
    ["v", "plain", /ie(?:nt)?$/, ["yer"]],
    ["v", "present participle", /(?:issant|e?ant)$/, ["er", "ir", "re"]],
    ["v", "past", /(?:ie?s?|ue?s?)$/, ["ir", "re"]],
    ["v", "past", /(?<=i)te?s?$/, ["re"]],
    ["v", "plain", /(?:it|iss(?:e|ez|ons|ent))$/, ["ir"]],
    ["v", "plain", /(?:ez|ons|ent|(?<=d))$/, ["re", "ir"]],
    ["v", "plain", /(?<=i)s(?:ez|ons|ent|ant)$/, ["re"]],
    ["v", "plain", /(?<=[aeo]i)gn(?:e|ez|ons|ent)$/, ["ndre"]],
  ],
  ro: [
    ["n", "plain", /(?:ul(?:ui)?|l(?:ui)?|le|lui)$/, [""]],
    ["n", "plain", /(?:a|ei|ii)$/, ["ă", "e", ""]],
    ["n", "plural", /(?:uri|i|e)(?:i|le|lor)?$/, ["", "ă", "e", "u"]],
    ["adj", "plain", /[ăeia]$/, ["", "u"]],
    ["adj", "plain", /ți$/, ["t"]],
    ["v", "plain", /(?:ți)$/, [""]],
    ["v", "plain", /(?:ă|e|ează|eze|ește|ească|esc)$/, ["a", "i", "e"]],
    ["v", "past", /(?<=[ai])(?:t[ăe]?|ți)$/, [""]],
  ],
};

/** A noun that names an action, and that is not listed, is its verb with "-ing". */
const ACTIONS: Partial<Record<TermLanguage, [ending: RegExp, verbEndings: string[]]>> = {
  de: [/(?<=....)ung(?:en)?$/, ["en", "n"]],
  fr: [/(?<=....)(?:age|ement)s?$/, ["er"]],
  ro: [/(?<=...[ai])re(?:a)?$/, [""]],
};

const PARTICIPLE_PREFIX = /(?<=^(?:ab|an|auf|aus|bei|durch|ein|fest|frei|her|mit|nach|um|vor|zu|zurück)?)ge/;
const SHORTEST_ROOT = 3;
const MOST_REMEMBERED = 50_000;
const marksOf = (text: string): string => text.slice(1).normalize("NFD").replace(/\P{M}/gu, "");
const umlautsIn = (text: string): number => text.match(/[äöü]/gi)?.length ?? 0;

/** The dictionary ignores accents, but only capitals may lack them. A German plural gains an umlaut, and "lève" an accent. */
function isSpeltAs(form: string, { word, wordClass }: Headword, language: TermLanguage): boolean {
  if (language === "de")
    return umlautsIn(form) - umlautsIn(word) === 0 || (wordClass === "n" && umlautsIn(form) > umlautsIn(word));
  return language !== "fr" || wordClass === "v" || marksOf(form) === marksOf(word);
}

const readingsByDictionary = new WeakMap<Dictionary, Map<string, Reading[]>>();

/** The headwords that a word can be a regular form of: itself first, and the rough ones last. */
export function readingsOf(word: string, dictionary: Dictionary): Reading[] {
  const known = remember(readingsByDictionary, dictionary, () => new Map<string, Reading[]>());
  if (known.size > MOST_REMEMBERED) known.clear();
  return remember(known, word, () => {
    const { from } = dictionary;
    const small = word.toLowerCase();
    const isInCapitals = word === word.toUpperCase();
    const listed = (spelling: string, form: Form): Reading[] =>
      dictionary
        .lookUp(spelling)
        .filter((headword) => isInCapitals || isSpeltAs(spelling, headword, from))
        .map((headword) => ({ ...headword, form: umlautsIn(spelling) > umlautsIn(headword.word) ? "plural" : form }));
    const inflected = (RULES[from] ?? []).flatMap(([wordClass, form, ending, listedEndings]) => {
      const root = small.slice(0, small.search(ending));
      if (!ending.test(small) || root.length < SHORTEST_ROOT) return [];
      const roots = from === "de" && form === "past" ? [root, root.replace(PARTICIPLE_PREFIX, "")] : [root];
      return [...new Set(roots)]
        .flatMap((bare) => listedEndings.flatMap((own) => listed(bare + own, form)))
        .filter((found) => found.wordClass === wordClass);
    });
    const found = [...listed(small, "plain"), ...inflected].sort((a, b) => Number(a.isRough) - Number(b.isRough));
    return found.length > 0 || dictionary.to !== "en" ? found : derivedReadings(word, dictionary);
  });
}

/** The English for a word that is not listed, where its verb or its spelling tells. */
function derivedReadings(word: string, dictionary: Dictionary): Reading[] {
  const small = word.toLowerCase();
  const cognate = cognateOf(word, dictionary.from);
  if (cognate) {
    const { english, wordClass, isPlural } = cognate;
    return [{ word, wordClass, translations: [english], isRough: true, form: isPlural ? "plural" : "plain" }];
  }
  const [ending, verbEndings = []] = ACTIONS[dictionary.from] ?? [];
  return (ending?.test(small) ? verbEndings.flatMap((own) => dictionary.lookUp(small.replace(ending, own))) : [])
    .filter(({ wordClass }) => wordClass === "v")
    .map(({ translations }) => ({
      word,
      wordClass: "n",
      translations: translations.map(presentParticipleOf),
      isRough: true,
      form: "plain",
    }));
}
