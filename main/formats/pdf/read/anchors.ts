import { type Box, centreOf, contains, frame, grow, holds, transformBox, union } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import type { PdfPage } from "../objects/file.ts";
import { at, boxOf, nameAt } from "../objects/objects.ts";
import { quadsOf } from "../objects/overlays.ts";
import { boxOfRun, type Run } from "../page.ts";

export const FOLLOWS_TEXT = new Set(["Link", "Highlight", "Underline", "StrikeOut", "Squiggly"]);

export const onPage = (run: Run): Box => transformBox(boxOfRun(run), frame(run.angle));

/** Notes on each run the links and highlights that hug it. A link as large as a button stays where it is. */
export function attachAnchors(runs: Run[], page: PdfPage): void {
  const annotations = [...page.annotations.entries()].filter(([, annotation]) =>
    FOLLOWS_TEXT.has(nameAt(annotation, "Subtype") ?? ""),
  );
  const grid = new Grid(32, annotations.length > 0 ? runs : [], onPage);
  for (const [index, annotation] of annotations) {
    for (const quad of quadsOf(annotation)) {
      const under = grid.near(quad).filter((run) => holds(quad, centreOf(onPage(run))));
      if (under.length === 0 || !contains(grow(union(under.map(onPage)), under[0].style.size), quad)) continue;
      for (const run of under)
        run.style = {
          ...run.style,
          struck: run.style.struck || nameAt(annotation, "Subtype") === "StrikeOut" || undefined,
          anchors: [...(run.style.anchors ?? []), `${page.number}:${index}`],
        };
    }
  }
}

export function fieldBoxes(page: PdfPage): Box[] {
  return page.annotations.flatMap(
    (annotation) => (nameAt(annotation, "Subtype") === "Widget" && boxOf(at(annotation, "Rect"))) || [],
  );
}
