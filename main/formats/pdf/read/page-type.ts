import {
  areaOf,
  type Box,
  grow,
  heightOf,
  inFrame,
  intersection,
  middleOf,
  union,
  widthOf,
} from "../../../../shared/geometry.ts";
import type { PageType } from "../../../../shared/report.ts";
import { Grid } from "../../../support/grid.ts";
import { commonest, last, splitWhere, sum } from "../../../support/lists.ts";
import { boxOfRun, type Run } from "../page.ts";
import type { PageReading } from "./page-reader.ts";

/** The share of a page's rows that makes it a table, and the share of its area that makes it a figure. */
const TABLE = 0.2;
const FIGURE = 0.025;
const FEWEST_ROWS = 3;

interface Cell {
  left: number;
  right: number;
  words: number;
}

function cellsOf(row: Run[]): Cell[] {
  const runs = row.toSorted((a, b) => a.left - b.left);
  return splitWhere(runs, (run, cell) => run.left - last(cell).right > run.style.size).map((cell) => ({
    left: cell[0].left,
    right: last(cell).right,
    words: cell.filter(({ spaced }) => spaced).length,
  }));
}

const linesUp = (a: Cell, b: Cell): boolean =>
  [a.left - b.left, a.right - b.right, middleOf(a) - middleOf(b)].some((offset) => Math.abs(offset) < 2);

/** Three cells or more in line with another row's, two of them short, unlike columns of prose. */
function formsColumns(cells: Cell[], others: Cell[]): boolean {
  const inLine = cells.filter((cell) => others.some((other) => linesUp(cell, other)));
  return inLine.length >= 3 && inLine.filter(({ words }) => words <= 3).length >= Math.max(2, cells.length / 2);
}

/** The upright rules that level ones meet from both sides at two heights or more, unlike a frame's sides or an axis. */
function innerWalls(rules: Box[]): Box[] {
  const { upright = [], level = [] } = Object.groupBy(rules, (rule) =>
    heightOf(rule) > widthOf(rule) ? "upright" : "level",
  );
  const floors = new Grid(48, level);
  const walls = [...Map.groupBy(upright, (rule) => Math.round(middleOf(rule) / 2)).values()].flatMap((pieces) =>
    splitWhere(
      pieces.sort((a, b) => a.top - b.top),
      (piece, wall) => piece.top > last(wall).bottom + 3,
    ).map(union),
  );
  return walls.filter((wall) => {
    const met = floors.near(grow(wall, 2));
    const sides = [met.filter(({ left }) => left < wall.left - 12), met.filter(({ right }) => right > wall.right + 12)];
    return sides.every((side) => side.some(({ top }) => Math.abs(top - side[0].top) > 8));
  });
}

function isTable({ runs: all, rules }: PageReading): boolean {
  if (all.length === 0) return false;
  const angle = commonest(all, (run) => run.angle);
  const runs = all.filter((run) => run.angle === angle).sort((a, b) => a.baseline - b.baseline);
  const text = union(runs.map(boxOfRun));
  const walls = new Grid(48, innerWalls(rules.map((rule) => inFrame(rule, angle))));
  const rows = splitWhere(runs, (run, [first]) => run.baseline - first.baseline > 0.5 * first.style.size);
  const cells = rows.map((row) => (row.filter((run) => run.text === ".").length > 8 ? [] : cellsOf(row)));
  const tabular = rows.filter(
    (row, at) =>
      (row.some((run) => /\p{L}{3}|\d\d/u.test(run.text)) &&
        walls.near({ ...text, top: row[0].baseline - 2, bottom: row[0].baseline }).length > 0) ||
      [-2, -1, 1, 2].some((step) => formsColumns(cells[at], cells[at + step] ?? [])),
  );
  return tabular.length >= Math.max(FEWEST_ROWS, TABLE * rows.length);
}

/** How much of a page pictures and drawings take. What fills it nearly whole behind text is a background. */
function figureShare({ page, drawing, runs, clutter = [], isScan }: PageReading): number {
  const share = (box: Box): number => areaOf(box) / areaOf(page.box);
  if (isScan) return runs.length === 0 && clutter.length > 0 ? 1 : sum(clutter.map(share));
  const shapes = drawing.shapes
    .filter(
      ({ kind, curved, rules, rectangles }) => kind !== "path" || curved || rules.length + rectangles.length === 0,
    )
    .map(({ box, image }) => ({ box: intersection(box, page.box), image }))
    .filter(({ box }) => areaOf(box) > 0 && (share(box) < 0.8 || runs.length === 0));
  const strokes = shapes.filter(({ image }) => !image).map(({ box }) => box);
  // A drawing is many shapes close together; a few are frames, and outlined text has been read.
  const bands = splitWhere(
    runs.some(({ seen }) => seen) ? [] : strokes.sort((a, b) => a.top - b.top),
    (box, band) => !band.slice(-50).some((other) => box.top < other.bottom + 12),
  );
  const drawings = bands.filter((band) => band.length >= 4).map(union);
  return sum([...shapes.filter(({ image }) => image).map(({ box }) => box), ...drawings].map(share));
}

export function typeOf(reading: PageReading): PageType {
  const share = figureShare(reading);
  if (share > 5 * FIGURE) return "figure";
  return isTable(reading) ? "table" : share > FIGURE ? "figure" : "regular";
}
