import {
  areaOf,
  contains,
  grow,
  heightOf,
  inFrame,
  intersection,
  type TurnedBox,
  union,
} from "../../../../shared/geometry.ts";
import type { Block, Page } from "../page.ts";
import type { Setting } from "./setting.ts";

/** The boxes of neighbouring lines overlap a little by this share of their height, though their letters do not. */
const SLACK = 0.2;

/** The lines of a block as they are printed: its translation's, or else its own. */
function linesOf(block: Block, setting: Setting | undefined): TurnedBox[] {
  const lines = setting?.lines.filter((line) => line.length > 0).map(union) ?? (block.isBlank ? [] : block.lines);
  return lines.map((line) => ({ ...grow(line, -SLACK * heightOf(line)), angle: block.angle }));
}

/** Typesetting keeps text apart, but a reviewer's box can put it over other text or past the page's edge. */
export function flagCollisions(page: Page, settings: Setting[]): void {
  for (const setting of settings.filter(({ block, flags }) => block.place && !flags.includes("overflow"))) {
    const { id, angle } = setting.block;
    const others = page.blocks
      .filter((block) => block.id !== id)
      .flatMap((block) =>
        linesOf(
          block,
          settings.find((other) => other.block.id === block.id),
        ),
      );
    const collides = (line: TurnedBox): boolean =>
      !contains(inFrame({ ...page.box, angle: 0 }, angle), line) ||
      others.some((other) => areaOf(intersection(line, inFrame(other, angle))) > 0);
    if (linesOf(setting.block, setting).some(collides)) setting.flags.push("overflow");
  }
}
