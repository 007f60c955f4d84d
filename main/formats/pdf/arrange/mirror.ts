import type { Box, TurnedBox } from "../../../../shared/geometry.ts";
import { LEFT_TO_RIGHT, RIGHT_TO_LEFT } from "../../../support/scripts.ts";
import type { Block, Line, Page, Run } from "../page.ts";

/** A page that reads from the right is arranged and set as its mirror image, where every rule about the left holds. */

export function readsFromRight(runs: Run[]): boolean {
  const count = (letter: RegExp): number =>
    runs.reduce((total, { text, fixed }) => (!fixed && letter.test(text) ? total + text.length : total), 0);
  // Such pages are full of Latin names and terms, and their own words are short.
  const own = count(RIGHT_TO_LEFT);
  return own > 0 && own > 0.5 * count(LEFT_TO_RIGHT);
}

export const runsOfPage = ({ blocks }: Page): Run[] => blocks.flatMap(({ lines }) => lines.flatMap(({ runs }) => runs));

function mirrored<T extends Pick<Box, "left" | "right">>(box: T): T {
  return { ...box, left: -box.right, right: -box.left };
}

/** The subtraction keeps an angle of 0 from becoming -0. */
const turned = <T extends Pick<TurnedBox, "left" | "right" | "angle">>(box: T): T => ({
  ...mirrored(box),
  angle: 0 - box.angle,
});

export const mirroredLine = (line: Line): Line => ({ ...mirrored(line), runs: line.runs.map(turned) });

export function mirroredBlock(block: Block): Block {
  const { lines, align, measure, place } = block;
  return {
    ...turned(block),
    lines: lines.map(mirroredLine),
    align: align === "left" ? "right" : align === "right" ? "left" : align,
    measure: -measure,
    place: place && mirrored(place),
  };
}

export function mirroredPage(page: Page): Page {
  return {
    ...page,
    box: mirrored(page.box),
    blocks: page.blocks.map(mirroredBlock),
    rules: page.rules.map(turned),
    areas: page.areas.map(turned),
    clutter: page.clutter?.map(turned),
  };
}
