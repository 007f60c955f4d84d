import { matchCase } from "../../../language/casing.ts";
import type { Dictionary, Gender } from "../../../resources/termbase/dictionary.ts";
import { splice } from "../../../segments/links.ts";
import type { Translation } from "./sentence.ts";

/** French determiners, masculine and feminine. A longer one comes before one that it ends with. */
const DETERMINERS = [
  ["du", "de la"],
  ["au", "à la"],
  ["le", "la"],
  ["un", "une"],
  ["ce", "cette"],
  ["aucun", "aucune"],
  ["mon", "ma"],
  ["son", "sa"],
];
const BEFORE_WORD = new RegExp(`(?<![\\p{L}-])(${DETERMINERS.flat().join("|")}|cet) (?=(\\p{L}+)(?![\\p{L}-]))`, "giu");
const VOWEL = /^[aeiouhéèêâîôœ]/i;

function genderOf(noun: string, french: Dictionary): Gender | undefined {
  const found = french.lookUp(noun).filter(({ word, wordClass }) => wordClass === "n" && word === noun.toLowerCase());
  return found[0]?.gender;
}

/** The model chooses a determiner before it has seen which noun follows, so a suggested noun often gets the wrong one. */
export function withGenders(draft: Translation, terms: string[], french: Dictionary): Translation {
  const nouns = new Set(terms.map((term) => term.toLowerCase().split(" ")[0]));
  const result = { ...draft };
  for (const { 1: written, 2: noun, index } of [...draft.text.matchAll(BEFORE_WORD)].reverse()) {
    const gender = nouns.has(noun.toLowerCase()) ? genderOf(noun, french) : undefined;
    const forms = DETERMINERS.find((pair) => pair.includes(written.toLowerCase().replace(/^cet$/, "ce")));
    if (!gender || !forms) continue;
    const isAlikeBeforeVowel = !/un$|^ce$/.test(forms[0]);
    if (VOWEL.test(noun) && isAlikeBeforeVowel) continue;
    const right = gender === "f" ? forms[1] : forms[0] === "ce" && VOWEL.test(noun) ? "cet" : forms[0];
    const sources = draft.links.find(({ end }) => end > index)?.sources;
    if (right !== written.toLowerCase())
      splice(result, index, index + written.length, matchCase(written, right), sources && { sources });
  }
  return result;
}
