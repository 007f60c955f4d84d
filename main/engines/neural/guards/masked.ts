import type { Flag } from "../../../../shared/flags.ts";
import type { Rating } from "../../../../shared/rating.ts";
import { type Link, splice } from "../../../segments/links.ts";
import type { Protected } from "./protect.ts";

/** A text for the model, with the place in the source of each of its characters. */
export interface Masked {
  text: string;
  origins: number[];
  /** Characters that stand for nothing read from pixels. */
  inserted: Set<number>;
}

/** The model's output, with links into the source. */
export interface Draft {
  text: string;
  links: Link[];
  score: number;
  rating?: Rating;
  ended: boolean;
}

/** Replaces stretches of the source, which come in order and do not overlap. */
export function mask(source: string, replacements: Protected[]): Masked {
  const masked: Masked = { text: "", origins: [], inserted: new Set() };
  let at = 0;
  for (const { start, end, text } of [...replacements, { start: source.length, end: source.length, text: "" }]) {
    masked.text += source.slice(at, start) + text;
    while (at < start) masked.origins.push(at++);
    for (let index = 0; index < text.length; index++) masked.inserted.add(masked.origins.push(start) - 1);
    at = end;
  }
  return masked;
}

/** What only the engine can see: a placeholder that was lost or doubled, or a translation that had to be cut off. */
export function mishapsOf(masked: string, draft: Draft, marks: RegExp): Flag[] {
  const marksIn = (text: string): string => (text.match(marks) ?? []).sort().join("");
  const lost: Flag[] = marksIn(masked) === marksIn(draft.text) ? [] : ["placeholder"];
  return draft.ended ? lost : [...lost, "repetition", "length"];
}

const REST_OF_WORD = /^[\p{LC}\p{M}\p{N}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}\p{sc=Hangul}]*/u;
const CLOSING = /[.,;:!?。，；：！？؟،।]*$/;

/** The end of the word that translates what came just before a stretch of the source. What ends a sentence stays at its end. */
function placeFor(draft: Draft, source: string, { start: at, end: after }: Protected): number {
  if (at === 0) return 0;
  if (source.slice(after).search(CLOSING) === 0)
    return after === source.length ? draft.text.length : draft.text.search(CLOSING);
  let place = Math.round((at / source.length) * draft.text.length);
  let nearest = -1;
  for (const { end, sources } of draft.links) {
    const strongest = sources.reduce((a, b) => (b.weight > a.weight ? b : a), { at: -1, weight: 0 }).at;
    if (strongest < at && strongest > nearest) {
      place = end;
      nearest = strongest;
    }
  }
  return place + (REST_OF_WORD.exec(draft.text.slice(place))?.[0].length ?? 0);
}

/** Puts back what the placeholders stand for. One that the model lost is put in by its place in the source; surplus ones go. */
export function unmask(
  draft: Draft,
  source: string,
  hidden: Protected[],
  marks: { placeholders: string; all: RegExp },
): void {
  for (const [index, { start }] of hidden.entries()) {
    const mark = marks.placeholders[index];
    if (draft.text.includes(mark)) continue;
    const place = placeFor(draft, source, hidden[index]);
    splice(draft, place, place, place === 0 ? `${mark} ` : source[start - 1] === " " ? ` ${mark}` : mark);
  }
  const marked = draft.text;
  for (const { 0: mark, index: at } of [...marked.matchAll(marks.all)].reverse()) {
    const item = marked.indexOf(mark) === at ? hidden[marks.placeholders.indexOf(mark)] : undefined;
    if (item) splice(draft, at, at + 1, item.text, { sources: [{ at: item.start, weight: 1 }], verbatim: true });
    else
      splice(
        draft,
        marked[at - 1] === " " && at + 1 < draft.text.length && draft.text[at + 1] === " " ? at - 1 : at,
        at + 1,
        "",
      );
  }
}
