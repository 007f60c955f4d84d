import type { PageShape } from "../../shared/review.ts";

export const GAP = 14;

/** Where each page begins in a pane, in CSS pixels, and after them where the last one ends. */
export function topsOf(shapes: PageShape[], width: number): number[] {
  const tops = [GAP];
  for (const shape of shapes) tops.push(tops[tops.length - 1] + (width * shape.height) / shape.width + GAP);
  return tops;
}

/** A height in a pane as a number of pages, which zooming leaves as it is: 2.5 is the middle of the third. */
export function positionAt(tops: number[], y: number): number {
  const index = Math.min(
    tops.length - 2,
    Math.max(
      0,
      tops.findLastIndex((top) => top <= y),
    ),
  );
  return index + Math.min(0.9999, Math.max(0, (y - tops[index]) / (tops[index + 1] - tops[index])));
}

export function heightAt(tops: number[], position: number): number {
  const index = Math.floor(position);
  return tops[index] + (position - index) * (tops[index + 1] - tops[index]);
}
