import { widthOf } from "../../../../shared/geometry.ts";
import { median, sum } from "../../../support/lists.ts";
import { UNSPACED } from "../../../support/scripts.ts";
import { type Block, type Line, type Run, textOf } from "../page.ts";

/** What a line's words and looks say about whether its paragraph goes on. */

export const SENTENCE_CLOSED = /[.!?:;。！？：；؟؛۔।]["'“”‘’«»)\]」』）⁰¹²³⁴-⁹]*$/;
export const HYPHENATED = /\p{L}[-‐\u00ad]$/u;
/** Ends in a comma or in a word that no sentence ends in. */
const OPEN_ENDED =
  /(?:[,&/，、،]|(?<!\p{L})(?:und|oder|de[rsnm]|die|das|für|von|mit|zu[rm]?|i[nm]|eine[rsnm]?|and|or|the|of|for|to|with|et|ou|de|du|la|les?|și))$/iu;
/** Ends in the middle of a web address. */
export const IN_ADDRESS = /[/%]\S*[-/_.]$/;

/** The value of a feature that has nothing to be measured on. */
export const ABSENT = 99;

const isWord = ({ text, fixed }: Run): boolean => !fixed && /\p{L}\p{M}*\p{L}|[\p{sc=Han}ぁ-ヺ가-힣]/u.test(text);
/** Roughly, for a script without spaces. */
const LETTERS_PER_WORD = 3;

function wordsIn(run: Run): number {
  if (!isWord(run)) return 0;
  return UNSPACED.test(run.text) ? run.text.length / LETTERS_PER_WORD : run.spaced ? 1 : 0;
}

export const proseOf = (line: Line): string => textOf(line.runs.filter(({ fixed }) => fixed !== "script"));
export const hasLetters = (line: Line): boolean => line.runs.some(isWord);
export const wordCount = (line: Line): number => sum(line.runs.map(wordsIn));
export const isFigure = (line: Line): boolean => /\d/.test(proseOf(line)) && !/\p{L}{4}/u.test(proseOf(line));
export const isSeen = (line: Line): boolean => !!line.runs[0].seen;

export function sizesMatch(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) < (isSeen(a) ? 0.17 : 0.07) * a.size;
}

/** A German one, on its way to its noun. */
const ADJECTIVE = /(?:lich|ig|isch|bar|sam|los|haft|ell|iv|end)e[mnrs]?$/u;
const ENDINGS = [SENTENCE_CLOSED, ADJECTIVE, /[:;]$/, OPEN_ENDED, /,$/, /(?:^| )\p{Ll}+$/u, /\d$/];
const OPENINGS = [/^\p{Ll}/u, /^\p{Lu}/u, /^\d/, /^[([]/];

export const endingOf = (line: Line): number[] => matches(ENDINGS, proseOf(line).slice(-32));
export const openingOf = (line: Line): number[] => matches(OPENINGS, textOf(line.runs.slice(0, 1)));
const matches = (patterns: RegExp[], text: string): number[] => patterns.map((pattern) => Number(pattern.test(text)));

/** In ems. Justifying widens a line's spaces. */
export function spaceWidthOf({ runs, size }: Line): number {
  const gaps = runs.flatMap((run, index) => (index > 0 && run.spaced ? run.left - runs[index - 1].right : []));
  return gaps.length > 0 ? median(gaps) / size : ABSENT;
}

export function isProse({ lines }: Block): boolean {
  return lines.length > 1 && widthOf(lines[0]) > 11 * lines[0].size;
}
