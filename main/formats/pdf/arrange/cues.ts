import { widthOf } from "../../../../shared/geometry.ts";
import { sum } from "../../../support/lists.ts";
import { UNSPACED } from "../../../support/scripts.ts";
import { type Block, type Line, type Run, textOf } from "../page.ts";

/** What a line's words and looks say about whether its paragraph goes on. */

export const SENTENCE_CLOSED = /[.!?:;。！？：；؟؛۔।]["'“”‘’«»)\]」』）⁰¹²³⁴-⁹]*$/;
export const HYPHENATED = /\p{L}[-‐\u00ad]$/u;
/** Ends in a comma or in a word that no sentence ends in. */
export const OPEN_ENDED =
  /(?:[,&/，、،]|(?<!\p{L})(?:und|oder|de[rsnm]|die|das|für|von|mit|zu[rm]?|i[nm]|eine[rsnm]?|and|or|the|of|for|to|with|et|ou|de|du|la|les?|și))$/iu;
/** A German one, on its way to its noun. */
export const LONE_ADJECTIVE = /^\p{L}{2,}(?:lich|ig|isch|bar|sam|los|haft|ell|iv|end)e[mnrs]?$/u;
/** Ends in the middle of a web address. */
export const IN_ADDRESS = /[/%]\S*[-/_.]$/;
/** Starts like the field of a form. */
export const LABELLED = /^\p{Lu}[\p{L}.-]*(?: [\p{L}\d.-]+)? ?:/u;

const isWord = ({ text, fixed }: Run): boolean => !fixed && /\p{L}\p{M}*\p{L}|[\p{sc=Han}ぁ-ヺ가-힣]/u.test(text);
/** Roughly, for a script without spaces. */
const LETTERS_PER_WORD = 3;

function wordsIn(run: Run): number {
  if (!isWord(run)) return 0;
  return UNSPACED.test(run.text) ? run.text.length / LETTERS_PER_WORD : run.spaced ? 1 : 0;
}

export const proseOf = (line: Line): string => textOf(line.runs.filter(({ fixed }) => fixed !== "script"));
export const hasLetters = (line: Line): boolean => line.runs.some(isWord);
export const isWordy = (line: Line): boolean => sum(line.runs.map(wordsIn)) >= 3;
export const isSeen = (line: Line): boolean => !!line.runs[0].seen;

export function sizesMatch(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) < (isSeen(a) ? 0.17 : 0.07) * a.size;
}

/** Whether the upper line is all in a look that the lower one lacks, as a heading is. A link's colour shows nothing. */
export function looksDiffer(upper: Line, lower: Line): boolean {
  const words = [upper, lower].map((line) => line.runs.filter(({ text, fixed }) => !fixed && /\p{L}/u.test(text)));
  const lookOf = ({ style, seen }: Run): string =>
    seen ? `${style.bold}` : `${style.bold}${style.family}${style.ink.fill?.values}`;
  const [above, below] = words.map((runs) => new Set(runs.map(lookOf)));
  return (
    above.size === 1 &&
    below.size > 0 &&
    above.isDisjointFrom(below) &&
    !words.flat().some(({ style }) => style.anchors)
  );
}

export function isProse({ lines }: Block): boolean {
  return lines.length > 1 && widthOf(lines[0]) > 11 * lines[0].size;
}
