import { Grid } from "../../../support/grid.ts";
import { type Line, textOf } from "../page.ts";
import { isWordy, proseOf, SENTENCE_CLOSED } from "./cues.ts";

/** In ems. */
const WIDEST_SPACE = 9;

const isWords = (line: Line): boolean => /^[\p{L} ,.-]+$/u.test(textOf(line.runs)) && !isWordy(line);

/**
 * Justifying a narrow column can leave two long words at its two edges. They are one line if the line above,
 * in mid-sentence, spans them. Returns each such line's right half by its left half.
 */
export function stretchedPairs(lines: Line[]): Map<Line, Line> {
  const grid = new Grid(32, lines);
  const pairs = new Map<Line, Line>();
  for (const b of lines.filter(isWords)) {
    const { size, baseline } = b;
    const near = grid.near({ ...b, left: b.left - WIDEST_SPACE * size, top: baseline - 1.5 * size });
    const above = near.find(
      (other) => other.baseline < baseline - 0.8 * size && Math.abs(other.right - b.right) < 0.05 * size,
    );
    if (!above || !isWordy(above) || SENTENCE_CLOSED.test(proseOf(above)) || above.size !== size) continue;
    const [a, ...others] = near.filter(
      (other) => other !== b && Math.abs(other.baseline - baseline) < 0.05 * size && other.right > above.left,
    );
    const startsColumn = a && a.left < above.left + 0.05 * size && a.left > above.left - 2.5 * size;
    if (startsColumn && others.length === 0 && isWords(a) && a.size === size) pairs.set(a, b);
  }
  return pairs;
}
