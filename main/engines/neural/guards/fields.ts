import { clauseCut, type Range } from "../../../language/sentences.ts";
import { countWords } from "../../../language/writing.ts";

export interface Field extends Range {
  /** Set for markers and separators, which the model must not see. */
  verbatim?: boolean;
}

/** More dots are a blank, which is a part of its sentence. */
const ELLIPSIS = "(?<![.…] ?)(?:…|\\. ?\\. ?\\.)(?! ?[.…])";
const COUNTER =
  "\\(?(?:\\d{1,3}|[a-z]|[ivx]{1,5})\\)|\\[\\d+\\]|\\d{1,2}(?:\\.\\d{1,2})+\\.?(?= \\p{Lu})(?! Uhr| Mi[lo]| Bil)";
const LEADING = new RegExp(
  `^(?:(?:[•■◦‣†‡–—>-]|\\*+|${COUNTER})(?= )|[\\ufffc⁰¹²³⁴-⁹]+(?=\\p{Lu}\\p{Ll})|${ELLIPSIS})`,
  "u",
);
const TRAILING = new RegExp(` ?${ELLIPSIS}$|(?<=\\p{Ll}{3}\\)?\\.)(?: ?\\[\\d+\\])+$`, "u");
const LABEL = /^(?:[^ :]+ ){0,3}?[^ :]*[\p{L}\d.] ?:(?= )/u;

/** Whether a text holds more than figures, lone letters and acronyms. */
export function hasWords(text: string): boolean {
  return /\p{L}\p{Ll}|[^\P{Lo}ªº]/u.test(text.replace(/\b(?:[ivx]+|[kcm]m|[km]g)\b/g, ""));
}

/** In words. A dash after more of a sentence than this is a part of it, and a longer sentence is cut. */
const HEADING = 8;
const LONG_SENTENCE = 60;
const SHORTEST_CLAUSE = 8;
/** A cut costs a list nothing, and its parts are short enough to be held against the termbase. */
const LONG_LIST = 35;
const WORDS_PER_ITEM = 4;

const isEnclosed = (text: string, at: number): boolean =>
  /\([^)]*$|\[[^\]]*$|[«„][^»“”]*$|“[^”„]*$/.test(text.slice(0, at)) || text.slice(0, at).split('"').length % 2 === 0;

/** The dash after a heading. Two dashes in a sentence enclose an aside, and one between figures is a range. */
function dashIn(text: string): number | undefined {
  const [first, second] = Array.from(text.matchAll(/ [-–—](?= )/g), ({ index }) => index);
  if (first === undefined || isEnclosed(text, first)) return undefined;
  const isRange = /\d\W*$/.test(text.slice(0, first)) && /^\W*\d/.test(text.slice(first));
  const isPartOfSentence = /[.!?]$/.test(text) && (second !== undefined || countWords(text.slice(0, first)) > HEADING);
  return isRange || isPartOfSentence ? undefined : first;
}

function clauseEndIn(text: string): number | undefined {
  const isList = text.split(", ").length * WORDS_PER_ITEM > countWords(text);
  if (countWords(text) <= (isList ? LONG_LIST : LONG_SENTENCE)) return undefined;
  return clauseCut(text, (at) => {
    if (!/[,;]/.test(text[at - 1]) || isEnclosed(text, at)) return false;
    return Math.min(countWords(text.slice(0, at)), countWords(text.slice(at))) >= SHORTEST_CLAUSE;
  });
}

/**
 * Cuts off what only sits beside a sentence: a list marker, an ellipsis, a label or a heading with its colon or dash,
 * or the next field of a row. The model would drop such parts or weave them in. A model that `losesThread` also gets
 * a long sentence in clauses.
 */
export function splitFields(
  text: string,
  isLabel: (text: string) => boolean,
  losesThread = false,
): Field[] | undefined {
  const around = (start: number, end: number, verbatim: boolean): Field[] => {
    const before = { start: 0, end: text.slice(0, start).trimEnd().length };
    const after = { start: text.length - text.slice(end).trimStart().length, end: text.length };
    return [before, { start: end - text.slice(start, end).trimStart().length, end, verbatim }, after].filter(
      (field) => field.end > field.start,
    );
  };
  const mark = LEADING.exec(text) ?? TRAILING.exec(text) ?? / [|•·](?= )/.exec(text);
  if (mark) return around(mark.index, mark.index + mark[0].length, true);
  const label = LABEL.exec(text)?.[0];
  if (label && (isLabel(label) || !hasWords(text.slice(label.length)))) return around(0, label.length, false);
  if (!losesThread) return undefined;
  const colon = text.search(/(?<=[\p{L}\d.)*] ?):(?= .*\p{L})/u);
  if (colon >= 0 && !isEnclosed(text, colon)) return around(0, colon + 1, false);
  const dash = dashIn(text);
  if (dash !== undefined) return around(dash, dash + 2, true);
  const clauseEnd = clauseEndIn(text);
  return clauseEnd === undefined ? undefined : around(0, clauseEnd, false);
}
