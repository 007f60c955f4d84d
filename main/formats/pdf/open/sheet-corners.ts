import type { Point } from "../../../../shared/geometry.ts";
import { best, range, sum } from "../../../support/lists.ts";
import { bestCut } from "../pixels/binarise.ts";
import { type Blob, findBlobs } from "../pixels/blobs.ts";
import { highestNear, lowestNear } from "../pixels/cells.ts";
import { blank, histogramOf, type Raster } from "../pixels/raster.ts";

type Edge = [from: Point, to: Point];

/** The least share of a picture that a sheet covers. */
const SMALLEST_SHEET = 0.08;
/** As a share of the picture's longer side: how far a sheet's edge may stray from a straight line. */
const STRAIGHT = 0.012;
/** In grey levels and pixels: paper is this much lighter than what lies that far beyond its edge. A shadow's edge is softer. */
const EDGE = { step: 14, reach: 4 };

const lengthOf = ([from, to]: Edge): number => Math.hypot(to[0] - from[0], to[1] - from[1]);
/** Twice the area of the triangle, positive if the point lies to the right of the edge as one walks along it. */
const sideOf = ([from, to]: Edge, [x, y]: Point): number =>
  (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);

/** Paper is pale in every channel, while wood and cloth are not. The print on it is closed over. */
function palenessOf({ width, height, channels, data }: Raster): Raster {
  const pale = blank(width, height);
  const step = channels >> 1;
  for (let at = 0, from = 0; at < pale.data.length; at++, from += channels)
    pale.data[at] = Math.min(data[from], data[from + step], data[from + 2 * step]);
  return lowestNear(highestNear(pale, 1), 1);
}

/** The corners of the convex hull between an edge's ends, clockwise, leaving out those within `slack` of a side. */
function hullBetween(edge: Edge, points: Point[], slack: number): Point[] {
  const outside = points.filter((point) => -sideOf(edge, point) > slack * lengthOf(edge));
  const furthest = best(outside, (point) => -sideOf(edge, point));
  if (!furthest) return [edge[0]];
  return [...hullBetween([edge[0], furthest], outside, slack), ...hullBetween([furthest, edge[1]], outside, slack)];
}

function outlineOf({ runs }: Blob, slack: number): Edge[] {
  const points = range(runs.length / 3).flatMap((run): Point[] => [
    [runs[3 * run + 1], runs[3 * run] + 0.5],
    [runs[3 * run + 2], runs[3 * run] + 0.5],
  ]);
  const furthestFrom = (from: Point): Point => best(points, (point) => lengthOf([from, point])) ?? from;
  const first = furthestFrom(points[0]);
  const second = furthestFrom(first);
  const hull = [...hullBetween([first, second], points, slack), ...hullBetween([second, first], points, slack)];
  return hull.map((corner, at) => [corner, hull[(at + 1) % hull.length]]);
}

function isSharp(edge: Edge, { width, data }: Raster): boolean {
  const [[x, y], [toX, toY]] = edge;
  const inward = EDGE.reach / lengthOf(edge);
  const levelAt = (along: number, across: number): number =>
    data[
      Math.floor(y + along * (toY - y) + across * (toX - x)) * width +
        Math.floor(x + along * (toX - x) - across * (toY - y))
    ];
  // Beyond the picture there is no level, and nothing speaks against the edge.
  const soft = range(20).filter(
    (step) => levelAt((step + 0.5) / 20, inward) - levelAt((step + 0.5) / 20, -inward) < EDGE.step,
  );
  return soft.length <= 5;
}

function crossing(edge: Edge, [from, to]: Edge): Point {
  const share = sideOf(edge, from) / (sideOf(edge, from) - sideOf(edge, to));
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

/** The corners of the sheet in a small copy of a photo, clockwise from the top left. Missing unless all four edges show. */
export function findSheet(photo: Raster): Point[] | undefined {
  const { width, height } = photo;
  const pale = palenessOf(photo);
  const sheet = best(findBlobs(pale, bestCut(histogramOf(pale.data))), ({ area }) => area);
  if (!sheet || sheet.area < SMALLEST_SHEET * width * height) return undefined;
  const isOnFrame = (edge: Edge): boolean =>
    [width, height].some(
      (side, axis) => edge.every((end) => end[axis] < 1.5) || edge.every((end) => end[axis] > side - 1.5),
    );
  const shown = outlineOf(sheet, STRAIGHT * Math.max(width, height)).filter((edge) => !isOnFrame(edge));
  const longest = shown.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, 4);
  const edges = shown.filter((edge) => longest.includes(edge));
  const isFourSided = edges.length === 4 && sum(edges.map(lengthOf)) > 0.88 * sum(shown.map(lengthOf));
  if (!isFourSided || !edges.every((edge) => isSharp(edge, pale))) return undefined;
  const corners = edges.map((edge, at) => crossing(edge, edges[(at + 3) % 4]));
  const isNear = ([x, y]: Point): boolean => Math.abs(x / width - 0.5) < 0.7 && Math.abs(y / height - 0.5) < 0.7;
  if (!corners.every(isNear)) return undefined;
  const rightward = (at: number): number => {
    const edge: Edge = [corners[at], corners[(at + 1) % 4]];
    return (edge[1][0] - edge[0][0]) / lengthOf(edge);
  };
  const top = best(range(4), rightward) ?? 0;
  return range(4).map((step) => corners[(top + step) % 4]);
}
