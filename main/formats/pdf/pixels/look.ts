import type { Box, Matrix, TurnedBox } from "../../../../shared/geometry.ts";
import type { AddedReader } from "../../../engines/neural/inference/added-reader.ts";
import type { Reader } from "../../../engines/neural/inference/reader.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import type { ImageRecipe } from "../objects/image-recipe.ts";
import { lookWithAdded, readMissedLines } from "./added-look.ts";
import { darkInkOf, faintInkOf, type Ink } from "./ink.ts";
import { readPanels } from "./light-text.ts";
import { LineReader, type Readers } from "./line-reader.ts";
import { toGrey } from "./raster.ts";
import { Rivals, trackOfBox } from "./rivals.ts";
import { Scanner } from "./scanner.ts";
import { deservesSecondLook, lookAgain } from "./second-look.ts";
import type { Sheet } from "./sheet.ts";
import { boxOfLine, type SeenLine, type Sighting } from "./sighting.ts";
import { rasterOf } from "./view.ts";

/** Pixels to read: one image as it is stored, or a part of a page to render. */
export type View = { image: ImageRecipe; matrix: Matrix } | { pdf: Uint8Array; box: Box; dpi: number };

/** From the top of the page, in the order in which their directions were found. */
function inReadingOrder(lines: SeenLine[]): SeenLine[] {
  const placed = lines.map((line) => ({ line, top: boxOfLine(line).bottom }));
  return [...Map.groupBy(placed, ({ line }) => line.angle).values()].flatMap((own) =>
    own.sort((a, b) => a.top - b.top).map(({ line }) => line),
  );
}

async function lookWithOwn(sheet: Sheet, dark: Ink, { added, letters }: Readers): Promise<Sighting> {
  const first = new Scanner(sheet, dark);
  await first.readMain();
  await first.readOthers();
  const rivals = new Rivals();
  rivals.offer(first.sighting.lines);
  const sighting = { ...first.sighting, clutter: first.clutter() };
  const isLeft = (box: TurnedBox): boolean => rivals.cover(trackOfBox(box)) < 0.5;
  const isPoor = deservesSecondLook(first, dark);
  const helper = sheet.reader.secondOpinion.isDismissed ? undefined : added;
  if (isPoor && !helper) await lookAgain(sheet, await faintInkOf(sheet.grey, dark), first, rivals);
  await readPanels(sheet, dark, first.degrees, rivals, sighting);
  const ideographic = isPoor && helper && (await readMissedLines(sheet, dark, helper, letters, first.degrees, rivals));
  if (ideographic) return ideographic;
  const clutter = isPoor ? sighting.clutter.filter(isLeft) : sighting.clutter;
  return { ...sighting, lines: rivals.lines, clutter, unread: sighting.unread.filter(isLeft) };
}

/** Finds and reads the lines of a view. `letters` are those of the source language, where it is known. */
export async function look(
  view: View,
  own: Reader,
  letters: string | undefined,
  added?: AddedReader,
): Promise<Sighting> {
  const { colour, toPage } = await rasterOf(view);
  const grey = toGrey(colour);
  const readers = { own, added, letters };
  const sheet: Sheet = { colour, grey, toPage, reader: new LineReader(grey, readers) };
  const dark = await darkInkOf(grey);
  const isIdeographic = added && IDEOGRAPHIC.test(letters ?? "");
  const sighting = await (isIdeographic ? lookWithAdded(sheet, dark, added) : lookWithOwn(sheet, dark, readers));
  return { ...sighting, lines: inReadingOrder(sighting.lines) };
}
