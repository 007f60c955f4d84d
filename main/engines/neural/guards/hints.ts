import { matchCase } from "../../../language/casing.ts";
import type { Range } from "../../../language/sentences.ts";
import type { Masked } from "./masked.ts";

/** A translation to suggest for a stretch of the source. */
export interface Hint extends Range {
  target: string;
  /** What to suggest first, where the route leads through English. */
  english?: string;
  /** Shows the translation in the term's place too, so that the term's own spelling cannot mislead the model. */
  replaces?: boolean;
}

/** Writes each term's translation after it, between the marks that the model was trained to take as a hint. */
export function withHints(masked: Masked, hints: Hint[], [open, close]: string): Masked {
  if (hints.length === 0) return masked;
  const hinted: Masked = { text: "", origins: [], inserted: new Set() };
  const write = (text: string, origin: number, isInserted: boolean): void => {
    for (let index = 0; index < text.length; index++) {
      if (isInserted) hinted.inserted.add(hinted.origins.length);
      hinted.origins.push(origin);
    }
    hinted.text += text;
  };
  for (const [at, origin] of masked.origins.entries()) {
    const isInserted = masked.inserted.has(at);
    const hint = isInserted ? undefined : hints.find(({ start, end }) => origin >= start && origin < end);
    if (!hint?.replaces) write(masked.text[at], origin, isInserted);
    if (origin + 1 !== hint?.end) continue;
    if (hint.replaces) write(hint.start > 0 ? hint.target : matchCase(masked.text, hint.target), origin, true);
    write(` ${open} ${hint.target} ${close}`, origin, true);
  }
  return hinted;
}

/** The hints for a route's second step: where the English text has each term that was suggested to the first. */
export function hintsInEnglish(text: string, hints: Hint[]): Hint[] {
  return hints.flatMap(({ english, target, replaces }) => {
    const start = english && target ? ` ${text.toLowerCase()}`.indexOf(` ${english.toLowerCase()}`) : -1;
    if (!english || start < 0) return [];
    const ending = /^\p{L}*/u.exec(text.slice(start + english.length))?.[0] ?? "";
    return [{ start, end: start + english.length + ending.length, target, replaces }];
  });
}
