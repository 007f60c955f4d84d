import { widthOf } from "../../../../shared/geometry.ts";
import { median, remember, sum } from "../../../support/lists.ts";
import { UNSPACED } from "../../../support/scripts.ts";
import { type Block, type Line, type Run, textOf } from "../page.ts";
import { leadingMarker } from "./markers.ts";
import words from "./words.json" with { type: "json" };

/** What a line's words and looks say about whether its paragraph goes on. */

export const SENTENCE_CLOSED = /[.!?:;。！？：；؟؛۔।]["'“”‘’«»)\]」』）⁰¹²³⁴-⁹]*$/;

/** The value of a feature that has nothing to be measured on. */
export const ABSENT = 99;

const isWord = ({ text, fixed }: Run): boolean => !fixed && /\p{L}\p{M}*\p{L}|[\p{sc=Han}ぁ-ヺ가-힣]/u.test(text);
/** Roughly, for a script without spaces. */
const LETTERS_PER_WORD = 3;
const wordsIn = ({ text, spaced }: Run): number => (UNSPACED.test(text) ? text.length / LETTERS_PER_WORD : +spaced);

export const proseOf = (line: Line): string => textOf(line.runs.filter(({ fixed }) => fixed !== "script"));
export const hasLetters = (line: Line): boolean => line.runs.some(isWord);
export const isFigure = ({ runs }: Line): boolean =>
  !runs.some(({ text }) => /\p{L}{4}/u.test(text)) && runs.some(({ text }) => /\d/.test(text));
export const isSeen = (line: Line): boolean => !!line.runs[0].seen;
export const isProse = ({ lines }: Block): boolean => lines.length > 1 && widthOf(lines[0]) > 11 * lines[0].size;

export function sizesMatch(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) < (isSeen(a) ? 0.17 : 0.07) * a.size;
}

/** A word's entries in `words.json`, which has the log odds that a sentence or a phrase ends in it: itself, and its endings. */
export function keysOf(word: string): string[] {
  const spelled = /\p{Ll}/u.test(word) ? word : word.toLowerCase();
  return [`=${spelled}`, ...[3, 4].map((length) => `${/^\p{Lu}/u.test(spelled) ? "A" : "a"}${spelled.slice(-length)}`)];
}

const oddsOf = (key: string): number => (words as Record<string, number>)[key] ?? ABSENT;

/** Starts like the field of a form. */
const LABELLED = /^\p{Lu}[\p{L}.-]*(?: [\p{L}\d.-]+){0,3} ?:/u;
const OPENINGS = [/^\p{Ll}/u, LABELLED, /^\p{Lu}/u, /^\d/, /^[([]/, /^[.,;]/, /^\S*[/%_]/];
const ENDINGS = [
  SENTENCE_CLOSED,
  /[:;]$/,
  /[,，、،]$/,
  /[-‐\u00ad]$/,
  /[–&/+(=_]$/,
  /\/\S*$/,
  /(?:^| )\p{Ll}+$/u,
  /\d$/,
  /\)$/,
  /\?$/,
];

const known = new WeakMap<Line, number[]>();
/** What the models know of a line by itself. The first `COLUMN_TRAITS` tell what kind of column it stands in. */
export const traitsOf = (line: Line): number[] => remember(known, line, () => measured(line));

function measured(line: Line): number[] {
  const { runs, size } = line;
  const text = proseOf(line);
  const start = text.slice(0, 48);
  const end = text.slice(-24);
  const own = runs.filter(isWord);
  const shareOf = (has: (run: Run) => unknown): number => own.filter(has).length / (own.length || 1);
  // Justifying widens a line's spaces.
  const spaces = runs.map((run, at) => run.left - runs[at - 1]?.right).filter((_, at) => at > 0 && runs[at].spaced);
  const lastWord = /\p{L}+$/u.exec(end)?.[0];
  const marker = leadingMarker(line);
  return [
    Number(isFigure(line)),
    marker ? 1 + Number(marker.sure) : 0,
    ...OPENINGS.map((pattern) => Number(pattern.test(start))),
    ...ENDINGS.map((pattern) => Number(pattern.test(end))),
    ...(lastWord ? keysOf(lastWord).map(oddsOf) : [ABSENT, ABSENT, ABSENT]),
    oddsOf(`=${runs[0].text.toLowerCase()}`),
    Math.sign(text.lastIndexOf("(") - text.lastIndexOf(")")),
    widthOf(line) / size,
    sum(own.map(wordsIn)),
    spaces.length > 0 ? median(spaces) / size : ABSENT,
    shareOf(({ style }) => style.bold),
    shareOf(({ style }) => style.italic),
    shareOf(({ style }) => style.family === "mono"),
    shareOf(({ text }) => /^\p{Lu}{2}/u.test(text)),
    shareOf(({ text }) => /^\p{Ll}/u.test(text)),
    Number(isSeen(line)),
  ];
}

export const COLUMN_TRAITS = 2 + OPENINGS.length + 1;
