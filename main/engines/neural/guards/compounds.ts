import { capitalise } from "../../../language/casing.ts";
import { isCommonWord } from "../../../language/lexicon.ts";
import { best, range } from "../../../support/lists.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import type { Protected } from "./protect.ts";

/** Long words of the source that the model passed through as they were. */
export function copiedWords(source: string, target: string): RegExpExecArray[] {
  const written = new Set(target.match(/\p{L}+/gu));
  return [...source.matchAll(/\p{Lu}\p{Ll}{10,}/gu)].filter(([word]) => written.has(word) && isCommonWord(word, "de"));
}

/** Parts must be about as familiar as an everyday word, or names would be cut up and translated. */
const FAMILIAR = -15;

/** A hyphen for the seam of a German compound whose two halves are common words. */
export function seamOf(word: string, at: number, tokenizer: Pieces): Protected | undefined {
  if (tokenizer.encode(word).length <= 2) return undefined;
  const cuts = range(word.length - 7).map((index) => {
    const head = word.slice(0, index + 4);
    const tail = capitalise(word.slice(index + 4));
    const headScore = Math.max(...[head, head.replace(/[sn]$/, "")].map((form) => tokenizer.familiarity(form)));
    return { cut: head.length, score: Math.min(headScore, tokenizer.familiarity(tail)) };
  });
  const found = best(cuts, ({ score }) => score);
  if (!found || found.score < FAMILIAR) return undefined;
  return { start: at + found.cut, end: at + found.cut + 1, text: `-${capitalise(word[found.cut])}` };
}

/** After a seam has been opened, the halves must not come through either. */
export function copiesCompound(source: string, target: string, seams: Protected[], tokenizer: Pieces): boolean {
  if (seams.length > 0) return (source.match(/\p{L}{4,}-\p{Lu}\p{L}+/gu) ?? []).some((word) => target.includes(word));
  return copiedWords(source, target).some(({ 0: word, index }) => seamOf(word, index, tokenizer));
}
