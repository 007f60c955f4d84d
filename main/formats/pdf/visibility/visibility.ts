import type { PDFRawStream } from "@cantoo/pdf-lib";
import { areaOf, type Box, centreOf, holds } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import type { Glyph } from "../objects/glyph.ts";
import { recipeFor } from "../objects/image-recipe.ts";
import { isTrueAt } from "../objects/objects.ts";
import { negative, type Raster } from "../pixels/raster.ts";
import { coveredParts } from "./patches.ts";
import { Screen, type Verdict } from "./screening.ts";
import { seenShares } from "./seen-shares.ts";
import { markTwins } from "./twins.ts";

/** A glyph of which less shows cannot be read alone, and one of which far less shows not even within its word. */
const LEGIBLE = { alone: 0.5, inWord: 0.15 };
const THUMBNAIL_PIXELS = 40_000;
const MOST_THUMBNAILS = 64;

const isBlank = ({ text }: Glyph): boolean => text !== "" && !text.trim();

/** A stamp or a signature may blot a letter here and there, while a bar takes several in a row. */
function unseenAmong(glyphs: Glyph[], shares: Map<Glyph, number>): Glyph[] {
  const isFaint = (glyph: Glyph): boolean => glyph.hidden || (shares.get(glyph) ?? 1) < LEGIBLE.alone;
  const inked = glyphs.filter((glyph) => !isBlank(glyph) && !Number.isNaN(shares.get(glyph)));
  return splitWhere(inked, (glyph, others) => isFaint(glyph) !== isFaint(last(others))).flatMap((stretch) => {
    const isBlot = stretch.length < 3 && stretch.every((glyph) => (shares.get(glyph) ?? 0) >= LEGIBLE.inWord);
    return isFaint(stretch[0]) && !isBlot ? stretch.filter((glyph) => shares.has(glyph)) : [];
  });
}

/** Decides what a reader sees of a file's pages. */
export class Visibility {
  readonly #file: PdfFile;
  /** Backgrounds recur on every page. */
  readonly #thumbnails = new Map<PDFRawStream, Raster | undefined>();
  /** What rendering found, since a page is drawn again to write it or to show it. */
  readonly #shares = new Map<PdfPage, number[]>();

  constructor(file: PdfFile) {
    this.#file = file;
  }

  /** Marks the glyphs that nobody sees or that are drawn twice, and the covered parts of images. */
  async mark(page: PdfPage, drawing: Drawing): Promise<void> {
    const { glyphs, shapes } = drawing;
    const verdicts = await this.#screen(drawing);
    for (const [index, glyph] of glyphs.entries()) {
      glyph.hidden = verdicts[index] === "unpainted" || verdicts[index] === "concealed";
      glyph.concealed = verdicts[index] === "concealed";
    }
    const doubtful = glyphs.filter((glyph, index) => verdicts[index] === "doubtful" && !isBlank(glyph));
    if (doubtful.length > 0) {
      const shares = this.#shares.get(page) ?? (await seenShares(this.#file, page, drawing, doubtful));
      this.#shares.set(page, shares);
      for (const glyph of unseenAmong(glyphs, new Map(doubtful.map((one, index) => [one, shares[index]]))))
        Object.assign(glyph, { hidden: true, concealed: true });
    }
    markTwins(glyphs);
    drawing.covered = await coveredParts(this.#file, page, drawing);
    // A scan's recognised text lies unseen under or over it, and is concealed only where the scan is.
    const scans = shapes.filter(({ image, box }) => image && areaOf(box) > 0.5 * areaOf(page.box));
    const patches = new Grid<Box>(32, [...drawing.covered.values()].flat());
    for (const glyph of scans.length + drawing.covered.size > 0 ? glyphs.filter(({ hidden }) => hidden) : []) {
      const [x, y] = centreOf(glyph.box);
      if (patches.near({ left: x, right: x, top: y, bottom: y }).length > 0) glyph.concealed = true;
      else if (scans.some(({ box, order }) => order > glyph.show.order && holds(box, [x, y]))) glyph.concealed = false;
    }
  }

  /** Screens the glyphs, and again if that showed which images they lie on. */
  async #screen(drawing: Drawing): Promise<Verdict[]> {
    const wanted = new Set<PDFRawStream>();
    const screen = new Screen(drawing, ({ image }) => {
      if (image && !this.#thumbnails.has(image.stream)) wanted.add(image.stream);
      return image && this.#thumbnails.get(image.stream);
    });
    const verdicts = drawing.glyphs.map((glyph) => screen.judge(glyph));
    for (let count = 0; count < wanted.size; ) {
      for (const stream of [...wanted].slice(count)) {
        count++;
        if (this.#thumbnails.size < MOST_THUMBNAILS) this.#thumbnails.set(stream, await this.#thumbnail(stream));
      }
      for (const [index, glyph] of drawing.glyphs.entries())
        if (verdicts[index] === "doubtful") verdicts[index] = screen.judge(glyph);
    }
    return verdicts;
  }

  async #thumbnail(stream: PDFRawStream): Promise<Raster | undefined> {
    if (isTrueAt(stream, "ImageMask")) return undefined;
    const { decodeImage } = await import("../pixels/decode.ts");
    try {
      const recipe = await recipeFor(this.#file.context, stream);
      const raster = await decodeImage(recipe, THUMBNAIL_PIXELS);
      return recipe.inverted ? negative(raster) : raster;
    } catch {
      // The glyphs on it stay doubtful, and rendering decides.
      return undefined;
    }
  }
}
