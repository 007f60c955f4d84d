import {
  areaOf,
  type Box,
  centreOf,
  chain,
  contains,
  frame,
  grow,
  heightOf,
  holds,
  inFrame,
  type Matrix,
  touches,
  transformBox,
  translation,
  upright,
  widthOf,
} from "../../../../shared/geometry.ts";
import type { Reader } from "../../../engines/neural/inference/reader.ts";
import type { ImageRecipe } from "../objects/image-recipe.ts";
import { darkInkOf, faintInkOf, type Ink, inkOf, withFaintPrint } from "./ink.ts";
import { darkPanels, negativeOf } from "./panels.ts";
import { toGrey } from "./raster.ts";
import { Rivals, type Track, trackOfBox } from "./rivals.ts";
import { type ScanImage, Scanner } from "./scanner.ts";
import { boxOfLine, boxOfMask, isPlain, type SeenLine, type Sighting } from "./sighting.ts";
import { rasterOf } from "./view.ts";

/** Pixels to read: one image as it is stored, or a part of a page to render. */
export type View = { image: ImageRecipe; matrix: Matrix } | { pdf: Uint8Array; box: Box; dpi: number };

const MOST_PANELS = 60;
/** A page is looked at again for faint print if more than these shares of its ink are faint, its letters left or its words unsure. */
const AGAIN = { faint: 0.05, unread: 0.04, unsure: 0.3 };

function deservesSecondLook(first: Scanner, { faintShare }: Ink): boolean {
  const words = first.sighting.lines.flatMap((line) => line.words);
  const unsure = words.filter((word) => !isPlain(word));
  return (
    words.length === 0 ||
    faintShare > AGAIN.faint ||
    first.unreadShare > AGAIN.unread ||
    unsure.length > AGAIN.unsure * words.length
  );
}

/** Whether one line has been read already in just that place. */
const isKnown = (track: Track, rivals: Rivals): boolean =>
  (1 - rivals.cover(track)) * track.length < 1.5 && rivals.along(track).length === 1;

async function lookAgain(sheet: ScanImage, faint: Ink, first: Scanner, rivals: Rivals): Promise<void> {
  const second = new Scanner(sheet, faint);
  await second.readAfter(first, (track) => isKnown(track, rivals));
  rivals.offer(second.sighting.lines);
}

/** Reads light text on dark grounds. To the search for dark ink, those were clutter. */
async function readPanels(
  sheet: ScanImage,
  dark: Ink,
  degrees: number | undefined,
  rivals: Rivals,
  sighting: Sighting,
): Promise<void> {
  const panels = darkPanels(dark.grey, dark.cells).sort((a, b) => areaOf(b) - areaOf(a));
  for (const panel of panels.slice(0, MOST_PANELS)) {
    const toSheet = chain(translation(panel.left, panel.top), dark.toSheet);
    const light = inkOf(negativeOf(panel, dark.grey), toSheet, true);
    const scanner = new Scanner(sheet, light, degrees);
    await scanner.readMain();
    await scanner.readOthers();
    const { lines } = scanner.sighting;
    if (lines.length === 0) continue;
    rivals.offer(lines);
    if (deservesSecondLook(scanner, light))
      await lookAgain(sheet, await withFaintPrint(light.grey, toSheet, true), scanner, rivals);
    const ground = { ...transformBox(panel, chain(dark.toSheet, sheet.toPage, frame(0))), angle: 0 };
    sighting.panels.push(ground);
    const written = lines.map((line) => upright(boxOfMask(line)));
    const isPanel = (box: Box): boolean => {
      // What lies well inside it, as a speech bubble does, is still in the way.
      const around = grow(box, Math.max(widthOf(box), heightOf(box)));
      return (
        holds(ground, centreOf(box)) && (!contains(ground, around) || written.some((line) => touches(line, around)))
      );
    };
    sighting.clutter = sighting.clutter.filter((box) => !isPanel(inFrame(box, 0)));
  }
}

/** From the top of the page, in the order in which their directions were found. */
function inReadingOrder(lines: SeenLine[]): SeenLine[] {
  const placed = lines.map((line) => ({ line, top: boxOfLine(line).bottom }));
  return [...Map.groupBy(placed, ({ line }) => line.angle).values()].flatMap((own) =>
    own.sort((a, b) => a.top - b.top).map(({ line }) => line),
  );
}

/** Finds and reads the lines of a view. `letters` are those of the source language, where it is known. */
export async function look(view: View, reader: Reader, letters: string | undefined): Promise<Sighting> {
  const { colour, toPage } = await rasterOf(view);
  const grey = toGrey(colour);
  const sheet: ScanImage = {
    colour,
    grey,
    toPage,
    read: (crops) => reader.read(crops, letters),
    readPage: (crops) => reader.readPage(crops, letters),
  };
  const dark = await darkInkOf(grey);
  const first = new Scanner(sheet, dark);
  await first.readMain();
  await first.readOthers();
  const rivals = new Rivals();
  rivals.offer(first.sighting.lines);
  const sighting = { ...first.sighting, clutter: first.clutter() };
  if (deservesSecondLook(first, dark)) {
    await lookAgain(sheet, await faintInkOf(grey, dark), first, rivals);
    sighting.clutter = sighting.clutter.filter((box) => rivals.cover(trackOfBox(box)) < 0.5);
  }
  await readPanels(sheet, dark, first.degrees, rivals, sighting);
  const unread = sighting.unread.filter((box) => rivals.cover(trackOfBox(box)) < 0.5);
  return { ...sighting, lines: inReadingOrder(rivals.lines), unread };
}
