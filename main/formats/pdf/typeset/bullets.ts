import {
  type Box,
  frame,
  grow,
  heightOf,
  inFrame,
  touches,
  transformBox,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import type { Block, Page, Rule, Run } from "../page.ts";

/** The dots, rings and squares that are drawn, not typed, before list items. */
export function drawnBullets({ blocks, areas }: Page): Map<Block, Rule> {
  const items = blocks.filter(({ marker }) => marker === "•");
  const movable = items.length > 0 ? areas.filter(({ shape }) => shape) : [];
  const shapes = new Grid(64, movable, (area) => inFrame(area, 0));
  const pairs = items.flatMap((block): [Block, Rule][] => {
    const {
      lines: [line],
      angle,
    } = block;
    const before = grow({ ...line, left: line.left - 2.5 * line.size, right: line.left }, 0, -0.25 * line.size);
    const isBullet = (box: Box): boolean =>
      touches(box, before) && Math.max(widthOf(box), heightOf(box)) < 0.55 * line.size;
    const bullet = shapes.near(inFrame({ ...before, angle }, 0)).find((shape) => isBullet(inFrame(shape, angle)));
    return bullet ? [[block, bullet]] : [];
  });
  return new Map(pairs);
}

/** A drawn bullet as a marker of its item, which keeps its shape when it moves. */
export function asMarker(bullet: Rule, item: Block): Block {
  const {
    angle,
    lines: [line],
  } = item;
  const { left, right } = inFrame(bullet, angle);
  const run: Run = {
    text: "•",
    style: { ...line.runs[0].style, rule: undefined, anchors: undefined },
    angle,
    left,
    right,
    baseline: line.baseline,
    spaced: false,
    fixed: "object",
    shapes: bullet.shape && [bullet.shape.index],
    object: { box: transformBox(bullet, frame(bullet.angle)), annotations: [] },
  };
  return { ...item, role: "marker", left, right, lines: [{ ...line, left, right, runs: [run] }] };
}
