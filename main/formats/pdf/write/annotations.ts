import { PDFArray, type PDFContext, PDFDict, type PDFObject } from "@cantoo/pdf-lib";
import {
  corners,
  frame,
  grow,
  inFrame,
  type Matrix,
  type TurnedBox,
  transformBox,
  union,
} from "../../../../shared/geometry.ts";
import { remember, splitWhere } from "../../../support/lists.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { PdfPage } from "../objects/file.ts";
import { at, dictOf, key, nameAt } from "../objects/objects.ts";
import { type Block, boxOfRun, type Run } from "../page.ts";
import { movesWhole } from "../read/inline-objects.ts";
import type { Setting } from "../typeset/setting.ts";

function placesOf(blocks: Block[], settings: Setting[]): Map<string, TurnedBox[]> {
  const places = new Map<string, TurnedBox[]>();
  for (const { block, lines } of settings) {
    for (const placed of lines.flat()) {
      const { style, atom } = placed.piece;
      const anchors = new Set(atom ? atom.runs.flatMap((run) => run.style.anchors ?? []) : style.anchors);
      for (const anchor of anchors) remember(places, anchor, () => []).push({ ...union([placed]), angle: block.angle });
    }
  }
  // A link may also lie on a marker or a page number that has not moved.
  const replaced = new Set(settings.map(({ block }) => block));
  for (const run of blocks
    .filter((block) => !replaced.has(block))
    .flatMap(({ lines }) => lines.flatMap(({ runs }) => runs))) {
    for (const anchor of run.style.anchors ?? []) places.get(anchor)?.push(boxOfRun(run));
  }
  return places;
}

/** Moves links and highlights onto the words that now carry them. One that wraps gets a copy for each further line. */
export function moveAnnotations(context: PDFContext, page: PdfPage, blocks: Block[], settings: Setting[]): void {
  const list = at(page.dict, "Annots");
  if (!(list instanceof PDFArray)) return;
  const own = list.clone(context);
  for (const [anchor, boxes] of placesOf(blocks, settings)) {
    const [number, index] = anchor.split(":").map(Number);
    const annotation = page.annotations[index];
    const [{ angle }] = boxes;
    if (number !== page.number || !(annotation instanceof PDFDict)) continue;
    const sorted = boxes.map((box) => inFrame(box, angle)).sort((a, b) => a.bottom - b.bottom);
    const rows = splitWhere(sorted, (box, [first]) => (box.top + box.bottom) / 2 > first.bottom).map((row) =>
      grow(union(row), 0.8),
    );
    for (const group of nameAt(annotation, "Subtype") === "Link" ? rows.map((row) => [row]) : [rows]) {
      const dict: PDFDict = group[0] === rows[0] ? annotation : annotation.clone(context);
      const { left, top, right, bottom } = transformBox(union(group), frame(angle));
      dict.set(key("Rect"), context.obj([left, top, right, bottom]));
      if (dict.has(key("QuadPoints")))
        dict.set(key("QuadPoints"), context.obj(group.flatMap((row) => corners(row, frame(angle)).flat())));
      // The stored appearance has the old shape; viewers draw a new one from the points.
      dict.delete(key("AP"));
      if (dict === annotation) continue;
      for (const unique of ["StructParent", "NM"]) dict.delete(key(unique));
      own.push(context.register(dict));
    }
  }
  page.dict.set(key("Annots"), own);
}

/** Fields and corrections follow their atoms. The other annotations of `objects` are part of the page by now, and go. */
export function carryAnnotations(
  page: PdfPage,
  { overlays }: Drawing,
  objects: Run[],
  moved: Map<string, Matrix>,
): void {
  const carried = new Set(objects.flatMap(({ object }) => object?.annotations ?? []));
  const list = at(page.dict, "Annots");
  if (carried.size + moved.size === 0 || !(list instanceof PDFArray)) return;
  const gone = new Set<PDFObject | undefined>();
  for (const overlay of overlays.filter(({ index }) => carried.has(index) || moved.has(`${page.number}:${index}`))) {
    const annotation = dictOf(page.annotations[overlay.index]);
    const move = moved.get(`${page.number}:${overlay.index}`);
    if (!movesWhole(overlay)) gone.add(annotation);
    else if (move) {
      const { left, top, right, bottom } = transformBox(overlay.box, move);
      annotation?.set(key("Rect"), page.dict.context.obj([left, top, right, bottom]));
    }
  }
  // A cover's note may quote what it hides, and the structure tree can keep the cover in the file.
  for (const cover of gone) for (const name of ["Contents", "RC"]) dictOf(cover)?.delete(key(name));
  const stays = (annotation: PDFObject | undefined): boolean =>
    !gone.has(annotation) && !gone.has(at(annotation, "Parent") ?? page.dict);
  page.dict.set(key("Annots"), page.dict.context.obj(list.asArray().filter((_, index) => stays(list.lookup(index)))));
}
