import type { Range } from "../../../language/sentences.ts";

export interface Field extends Range {
  /** Set for markers and separators, which the model must not see. */
  verbatim?: boolean;
}

const ELLIPSIS = "(?:…|\\. ?\\. ?\\.)";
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

/**
 * Cuts off what only sits beside a sentence: a list marker, an ellipsis, a label with its colon,
 * or the next field of a row. The model would drop such parts or weave them in.
 */
export function splitFields(text: string, isLabel: (text: string) => boolean): Field[] | undefined {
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
  const isForm = label && (isLabel(label) || !hasWords(text.slice(label.length)));
  return isForm ? around(0, label.length, false) : undefined;
}
