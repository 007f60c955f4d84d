import type { Language } from "../../../../shared/languages.ts";
import { capitalise, lower } from "../../../language/casing.ts";
import { isEveryday, isProperNoun } from "../../../language/lexicon.ts";
import { splice } from "../../../segments/links.ts";
import type { Draft } from "./masked.ts";

/** No article is elided before a name's letter, a number word or a borrowed "y". */
const UNELIDED =
  /(?<![\p{L}'’-])([dlnjs]e|la|que) (?=[aeiouéèêâîô]\p{Ll})(?!(?:onze|oui|ou|et|à|au|aux|en|avec|ici)(?!\p{L}))/giu;
const PARTICLES = "ab|an|auf|aus|ein|fest|heraus|hinzu|mit|nach|vor|weg|zu|zurück";
const UNSPLIT_COMMAND = new RegExp(
  `^(${PARTICLES})(?!tworten|alysieren|tomatisieren)(\\p{Ll}{3,}e[lr]?n) Sie [^,.;:!?]*?(?= und \\p{Ll}+ Sie |[,.;:!]|$)`,
  "iu",
);

/** Mends the slips that the model makes around a word that it has seldom written: "de obtenir", "Ausstecken Sie ihn". */
export function mendGrammar(draft: Draft, language: string): void {
  if (language === "fr")
    for (const { 0: word, index } of [...draft.text.matchAll(UNELIDED)].reverse())
      if (/\p{Ll}/u.test(draft.text[index + word.length]))
        splice(draft, index + word.length - 2, index + word.length, "'");
  const command = language === "de" && UNSPLIT_COMMAND.exec(draft.text);
  if (!command || draft.text.endsWith("?")) return;
  const [{ length }, particle, verb] = command;
  const link = draft.links[0] && { sources: draft.links[0].sources };
  splice(draft, length, length, ` ${particle.toLowerCase()}`, link);
  splice(draft, 0, particle.length + verb.length, capitalise(verb), link);
}

/** An item of a list or a later clause begins as its source does: with no comma, and with a small letter. */
export function mendOpening(source: string, draft: Draft, language: Language): void {
  if (/^\p{L}/u.test(source) && draft.text.startsWith(", ")) splice(draft, 0, 2, "");
  const word = /^\p{Ll}/u.test(source) && /^\p{Lu}\p{Ll}+(?=$|[/:,;]| \p{Ll})/u.exec(draft.text)?.[0];
  if (word && language !== "de" && isEveryday(word, language) && !isProperNoun(word))
    draft.text = lower(word) + draft.text.slice(word.length);
}

/** It also ends as its source does, where that is with a semicolon or a colon. */
export function mendEnding(source: string, draft: Draft): void {
  const mark = /[;:]$/.exec(source)?.[0];
  const at = draft.text.search(/(?<=\p{Ll}{4}|[\d)])\.$|(?<=[\p{L}\d)])$/u);
  if (mark && at >= 0) splice(draft, at, draft.text.length, mark, { sources: [{ at: source.length - 1, weight: 1 }] });
}

const AMOUNT_BEFORE_SIGN = /(?<![\p{L}\d.,€$£–-])(\d(?:[\d.,–-]| (?=\d{3}\b))*(?<=\d)) ?([€$£])(?! ?\d)/gu;

/** English has the sign of a currency before its amount, but the model often leaves it where the source had it. */
export function putCurrencyFirst(draft: Draft): void {
  for (const { 0: whole, 1: amount, 2: sign, index } of [...draft.text.matchAll(AMOUNT_BEFORE_SIGN)].reverse()) {
    const link = draft.links.find(({ end }) => end > index);
    splice(draft, index + amount.length, index + whole.length, "");
    splice(draft, index, index, sign, link && { sources: link.sources });
  }
}
