import { splice } from "../../../segments/links.ts";
import { range } from "../../../support/lists.ts";
import type { Draft, Masked } from "./masked.ts";

/** Shorter texts are labels, which have no register. */
const FEWEST_WORDS = 6;

/**
 * The model takes a counter before a sentence as the sign of a provision, and words it as one.
 * It gets a stand-in of the same form, and what it makes of that is thrown away.
 */
export function cueFor(marker: string | undefined, text: string): string {
  const form = /^(\(?)(?:(\d+)|[a-z]+)([.)])$/.exec(marker ?? "");
  return form && text.split(" ").length >= FEWEST_WORDS ? `${form[1]}${form[2] ? "2" : "b"}${form[3]} ` : "";
}

export function withCue({ text, origins, inserted }: Masked, cue: string): Masked {
  const places = range(cue.length);
  return {
    text: cue + text,
    origins: [...places.map(() => -1), ...origins],
    inserted: new Set([...places, ...[...inserted].map((at) => at + cue.length)]),
  };
}

export function dropCue(draft: Draft, cue: string): void {
  const echo = cue && /^\(?[2bB][.)]\.? ?/.exec(draft.text)?.[0];
  if (echo) splice(draft, 0, echo.length, "");
}
