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
  intersection,
  type Matrix,
  scaling,
  type TurnedBox,
  touches,
  transformBox,
  translation,
  upright,
  widthOf,
} from "../../../../shared/geometry.ts";
import type { Reader } from "../../../engines/neural/inference/reader.ts";
import { Grid } from "../../../support/grid.ts";
import { clamp, sum } from "../../../support/lists.ts";
import type { ImageRecipe } from "../objects/image-recipe.ts";
import { withPdfjs } from "../objects/pdfjs.ts";
import { contrastOf, darkPanels, inkThreshold, type Panel } from "./binarise.ts";
import { findBlobs } from "./blobs.ts";
import { decodeImage } from "./decode.ts";
import { LINE } from "./line-image.ts";
import { histogramOf, levelAt, negative, type Raster, toGrey, warp } from "./raster.ts";
import { renderPage } from "./render.ts";
import { type Ink, type ScanImage, Scanner } from "./scanner.ts";
import { fromRaster, resized, toRaster } from "./sharp.ts";
import { boxOfMask, type SeenLine, type Sighting } from "./sighting.ts";
import { letterSize } from "./skew.ts";

/** Pixels to read: one image as it is stored, or a part of a page to render. */
export type View = { image: ImageRecipe; matrix: Matrix } | { pdf: Uint8Array; box: Box; dpi: number };

/** A little more than an A4 page at 300 dpi, which is all the detail that the reader can use. */
const MOST_PIXELS = 9_500_000;
/** Lines are found at a size where a typical letter is about this many pixels high. */
const FINDING = { smallest: 8, largest: 19, aim: 12, pixels: 2_400_000 };
const MOST_PANELS = 60;

async function rasterOf(view: View): Promise<{ colour: Raster; toPage: Matrix }> {
  if ("pdf" in view) {
    const scale = Math.min(view.dpi / 72, Math.sqrt(MOST_PIXELS / areaOf(view.box)));
    const { withJpegsDecoded } = await import("./jpegs.ts");
    const pdf = await withJpegsDecoded(view.pdf, 2 * MOST_PIXELS);
    const colour = await withPdfjs(pdf, async (document) => renderPage(await document.getPage(1), scale));
    return { colour, toPage: [1 / scale, 0, 0, -1 / scale, view.box.left, view.box.bottom] };
  }
  const stored = await decodeImage(view.image, MOST_PIXELS);
  const colour = view.image.inverted ? negative(stored) : stored;
  const [a, b, c, d] = view.matrix;
  const mirrored = a * d - b * c < 0;
  // Fax pixels are twice as high as they are wide.
  const height = clamp(Math.round((colour.width * Math.hypot(c, d)) / Math.hypot(a, b)), 1, 3 * colour.height);
  const square = !mirrored && Math.abs(height / colour.height - 1) < 0.02;
  const squared = square
    ? colour
    : await toRaster(fromRaster(colour).flip(mirrored).resize(colour.width, height, { fit: "fill" }), colour.channels);
  return {
    colour: squared,
    toPage: chain([1 / squared.width, 0, 0, (mirrored ? 1 : -1) / squared.height, 0, mirrored ? 0 : 1], view.matrix),
  };
}

function inkOf(grey: Raster): Pick<Ink, "contrast" | "threshold" | "blobs"> {
  const contrast = contrastOf(grey);
  const threshold = inkThreshold(contrast);
  return { contrast, threshold, blobs: findBlobs(contrast, threshold) };
}

async function atFindingSize(grey: Raster): Promise<{ small: Raster; ink: ReturnType<typeof inkOf> }> {
  const pixels = grey.width * grey.height;
  const at = async (scale: number) => {
    const small = Math.abs(scale - 1) < 0.05 ? grey : await resized(grey, scale);
    return { small, ink: inkOf(small) };
  };
  const first = await at(Math.min(pixels < FINDING.pixels / 3 ? 2 : 1, Math.sqrt(FINDING.pixels / pixels)));
  const size = letterSize(first.ink.blobs);
  if (size >= FINDING.smallest && size <= FINDING.largest) return first;
  const aim = size < FINDING.smallest ? FINDING.aim : FINDING.largest;
  return at(Math.min(3, Math.sqrt(MOST_PIXELS / pixels), (aim / size) * (first.small.width / grey.width)));
}

/** A panel as dark ink on light paper, with plain paper where its box reaches past it. */
function negativeOf(panel: Panel, grey: Raster): Raster {
  const inverted = negative(warp(grey, translation(panel.left, panel.top), widthOf(panel), heightOf(panel), 0));
  const paper = levelAt(histogramOf(inverted.data), 0.85);
  for (let x = 0; x < inverted.width; x++) {
    const [top, bottom] = panel.rowsAt(panel.left + x);
    for (let y = 0; y < inverted.height; y++)
      if (panel.top + y < top || panel.top + y >= bottom) inverted.data[y * inverted.width + x] = paper;
  }
  return inverted;
}

function coreOf({ words, toPage, angle }: SeenLine): TurnedBox {
  const box = {
    left: words[0].edges[0],
    right: words[words.length - 1].edges.at(-1) ?? 0,
    top: LINE.baseline - 0.6 * LINE.size,
    bottom: LINE.baseline,
  };
  return { ...transformBox(box, chain(toPage, frame(angle))), angle };
}

/** The same ink can be read twice, as dark and as light or in two directions. The fuller, surer reading stays. */
function withoutRivals({ lines, unread, ...rest }: Sighting): Sighting {
  const merit = ({ words }: SeenLine): number =>
    sum(words.flatMap(({ confidences }) => confidences.map((confidence) => confidence ** 4)));
  const taken = new Grid<TurnedBox>(48);
  const isFree = (box: TurnedBox): boolean =>
    !taken.near(inFrame(box, 0)).some((other) => {
      const [large, small] = areaOf(other) > areaOf(box) ? [other, box] : [box, other];
      return areaOf(intersection(large, inFrame(small, large.angle))) > 0.4 * areaOf(inFrame(small, large.angle));
    });
  const kept = new Set<SeenLine>();
  for (const line of lines.toSorted((a, b) => merit(b) - merit(a))) {
    const core = coreOf(line);
    if (!isFree(core)) continue;
    kept.add(line);
    taken.add(core, inFrame(core, 0));
  }
  return { ...rest, lines: lines.filter((line) => kept.has(line)), unread: unread.filter(isFree) };
}

/** Finds and reads the lines of a view. `letters` are those of the source language, where it is known. */
export async function look(view: View, reader: Reader, letters: string | undefined): Promise<Sighting> {
  const { colour, toPage } = await rasterOf(view);
  const grey = toGrey(colour);
  const sheet: ScanImage = { colour, grey, toPage, read: (crops) => reader.read(crops, letters) };
  const { small, ink } = await atFindingSize(grey);
  const toSheet = scaling(grey.width / small.width, grey.height / small.height);
  const sighting: Sighting = { lines: [], rules: [], clutter: [], panels: [], unread: [] };
  await new Scanner(sheet, { ...ink, toSheet, light: false }, sighting).scan();
  for (const panel of darkPanels(small)
    .sort((a, b) => areaOf(b) - areaOf(a))
    .slice(0, MOST_PANELS)) {
    const light = {
      ...inkOf(negativeOf(panel, small)),
      toSheet: chain(translation(panel.left, panel.top), toSheet),
      light: true,
    };
    const found = sighting.lines.length;
    await new Scanner(sheet, light, sighting).scan();
    if (sighting.lines.length === found) continue;
    // To the search for dark ink, the panel itself was clutter.
    const ground = { ...transformBox(panel, chain(toSheet, toPage, frame(0))), angle: 0 };
    sighting.panels.push(ground);
    const written = sighting.lines.slice(found).map((line) => upright(boxOfMask(line)));
    const isPanel = (box: Box): boolean => {
      // What lies well inside it, as a speech bubble does, is still in the way.
      const around = grow(box, Math.max(widthOf(box), heightOf(box)));
      return (
        holds(ground, centreOf(box)) && (!contains(ground, around) || written.some((line) => touches(line, around)))
      );
    };
    sighting.clutter = sighting.clutter.filter((box) => !isPanel(inFrame(box, 0)));
  }
  return withoutRivals(sighting);
}
