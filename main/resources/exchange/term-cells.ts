import { oneLine } from "./xml.ts";

/** What a cell in a column of terms says. */
export interface TermCell {
  /** The term, or each of its synonyms. None for a cell that only fills its place. */
  terms: string[];
  /** As in "bond (not: deposit)". */
  forbidden: string[];
  remark?: string;
}

/** A status that bars a term, as TBX, memoQ, MultiTerm and people write it. */
export const BARRED =
  /deprecated|forbidden|superseded|obsolete|rejected|prohibited|banned|non.?term|not.?recommended|do.?not.?use|verboten|abgelehnt|gesperrt|veraltet|nicht.verwenden|interdit|proscrit|interzis/i;
export const UNTRANSLATABLE =
  /^[([]?(?:dnt|do.?not.?translate|don['’]t translate|non.?translatable|untranslatable|nicht übersetzen|ne pas traduire)[)\]]?$/i;
export const YES = /^(?:x|y|j|1|yes|true|ja|wahr|oui|vrai|da|s[ií]|[✓✔☑])$/i;
export const NO = /^(?:n|0|no|false|nein|falsch|non|faux|nu)$/i;

/** A spreadsheet's errors in its several languages, and dashes, dots or question marks. */
const NOTHING = /^(?:#[\p{Lu}/\d_]{2,12}[!?]|#N[/.]?[ADVB]\.?|Err:\d+|[-‐-―−_.…?*/ ]+|x{2,})$/iu;
/** These mean "nothing here" too, unless they translate their like. */
const PLACEHOLDER = /^(?:n[/.] ?[av]\.?|k\. ?a\.|tb[acd]|todo|NULL|NaN|undefined|0)$/i;
const REMARK = /^(.+?) [([]([^()[\]]+)[)\]]$/;
const NEGATION = /^(?:not|never|avoid|nicht|nie|pas|non|nu)(?::\s*|\s+)(.+)$/i;
/** Such brackets are part of the term, as in "Regulation (EU)" or "Annex (2)". Varieties of English are remarks. */
const PART_OF_TERM = /^(?!(?:UK|US|GB|[AB]E)$)(?:\p{Lu}[\p{Lu}.-]+s?|.*\d.*)$/u;
const SYNONYMS = / [/|] /;

export const isNothing = (cell: string): boolean => cell === "" || NOTHING.test(cell);

/** `opposite` is the cell in the other language: "on / off" is one term where that has the same form. */
export function readTermCell(cell: string, opposite: string): TermCell {
  const text = oneLine(cell);
  const isPlaceholder = PLACEHOLDER.test(text) && !PLACEHOLDER.test(opposite);
  if (isNothing(text) || isPlaceholder) return { terms: [], forbidden: [] };
  const [, before, bracketed] = REMARK.exec(text) ?? [];
  const remark = bracketed && !PART_OF_TERM.test(bracketed) ? bracketed : undefined;
  const term = remark ? before : text;
  const terms = SYNONYMS.test(opposite) ? [term] : term.split(SYNONYMS);
  const avoided = NEGATION.exec(remark ?? "")?.[1];
  return avoided ? { terms, forbidden: listed(avoided) } : { terms, forbidden: [], remark };
}

export const listed = (cell: string): string[] =>
  oneLine(cell)
    .split(/ ?[,;|] ?| \/ /)
    .map((item) => item.replace(/^["“„']|["”“']$/g, ""))
    .filter((item) => !isNothing(item));
