import { areaOf, type Box, intersection } from "../../../shared/geometry.ts";
import { Grid } from "../../support/grid.ts";
import { best, sum } from "../../support/lists.ts";
import { type Counts, countWords, type Way } from "./metrics.ts";

/** A block's text, with its box as shares of the page as it is shown. */
export interface PlacedText extends Box {
  text: string;
}

export interface StructureTally {
  pairs: Counts[];
  /** The reference's characters in paired blocks, and in all. */
  paired: number;
  total: number;
}

export const LEAST_OVERLAP = 0.5;

function overlapOf(a: Box, b: Box): number {
  const common = areaOf(intersection(a, b));
  return common / (areaOf(a) + areaOf(b) - common) || 0;
}

/** Pairs each block of the output with the reference's block of the highest intersection over union. */
export function tallyStructure(output: PlacedText[], reference: PlacedText[], way: Way): StructureTally {
  const grid = new Grid(1 / 16, reference);
  const pairs = output.flatMap((block) => {
    const other = best(grid.near(block), (candidate) => overlapOf(block, candidate));
    return other && overlapOf(block, other) > LEAST_OVERLAP ? [{ block, other }] : [];
  });
  const lengthOf = (blocks: Iterable<PlacedText>): number => sum([...blocks].map(({ text }) => text.length));
  return {
    pairs: pairs.map(({ block, other }) => countWords(block.text, other.text, way)),
    paired: lengthOf(new Set(pairs.map(({ other }) => other))),
    total: lengthOf(reference),
  };
}
