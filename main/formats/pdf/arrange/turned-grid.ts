import { type Box, inFrame, type TurnedBox, touches } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { remember } from "../../../support/lists.ts";

export type Nearby = Pick<Grid<Box>, "near">;

const uprightGrids = new WeakMap<TurnedBox[], Grid<TurnedBox>>();

/**
 * Finds boxes in the frame of one angle. A map has labels at hundreds of angles, so all slanting ones share one grid,
 * and turn only what they find.
 */
export function turnedGrid(cell: number, boxes: TurnedBox[], angle: number, isWanted = (_: Box) => true): Nearby {
  if (angle % 90 === 0) return new Grid(cell, boxes.map((box) => inFrame(box, angle)).filter(isWanted));
  const grid = remember(uprightGrids, boxes, () => new Grid(cell, boxes, (box) => inFrame(box, 0)));
  return {
    near: (wanted) =>
      grid
        .near(inFrame({ ...wanted, angle }, 0))
        .map((box) => inFrame(box, angle))
        .filter((box) => touches(box, wanted) && isWanted(box)),
  };
}
