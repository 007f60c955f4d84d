import { keysOf } from "../../../main/formats/pdf/arrange/cues.ts";
import { remember } from "../../../main/support/lists.ts";
import { stocks } from "./pages/stock.ts";

const FEWEST_USES = 50;

/** For the common words and endings, the log odds that a sentence or a phrase ends in them. */
export function countWords(): Record<string, number> {
  const counts = new Map<string, { ending: number; inside: number }>();
  for (const text of stocks().flatMap(({ sentences, phrases }) => [...sentences, ...phrases]))
    for (const [, word, end] of text.matchAll(/(\p{L}+)(?:([.!?]?$)| )/gu))
      for (const key of keysOf(word))
        remember(counts, key, () => ({ ending: 0, inside: 0 }))[end === undefined ? "inside" : "ending"]++;
  const common = [...counts].filter(([, { ending, inside }]) => ending + inside >= FEWEST_USES);
  return Object.fromEntries(
    common.map(([key, { ending, inside }]) => [key, Math.round(2 * Math.log((ending + 0.5) / (inside + 0.5))) / 2]),
  );
}
