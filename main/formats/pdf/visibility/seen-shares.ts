import { grow, intersection, touches, transformBox, union } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { numbers, syntaxOf } from "../objects/content.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import type { Glyph } from "../objects/glyph.ts";
import { Resources } from "../objects/resources.ts";
import type { Content } from "../objects/rewrite.ts";
import { contentWith, differenceAt, renderVersions } from "./versions.ts";

/** Out of 255: the least difference that shows. Screens and paper tell dark shades apart less well than light ones. */
const NOTICEABLE = { light: 9, dark: 30 };
const DARK = 70;
/** Fainter pixels are a glyph's blurred edge. */
const INKED = 0.4;

function inBlack({ context }: PdfFile, glyphs: Glyph[]): Content {
  const resources = new Resources(context, undefined);
  const shown = glyphs.map(
    ({ show, matrix, code }) =>
      `${resources.add("Font", show.font.entry)} 1 Tf ${numbers(matrix)} Tm ${syntaxOf(code)} Tj`,
  );
  return { content: `BT ${shown.join("\n")} ET`, resources };
}

/**
 * How much of each glyph's ink a reader sees. The page is painted as a viewer paints it, with the glyphs and without
 * them: where that makes no difference they are not seen, whatever the cause.
 */
export async function seenShares(file: PdfFile, page: PdfPage, drawing: Drawing, glyphs: Glyph[]): Promise<number[]> {
  const region = intersection(grow(union(glyphs.map(({ box }) => box)), 1), page.box);
  const tested = new Set(glyphs);
  const grid = new Grid(48, glyphs, ({ box }) => box);
  const version = (withTested: boolean): Content =>
    contentWith(file, drawing, {
      glyph: (glyph) => (tested.has(glyph) ? withTested : glyph.show.clips || grid.near(glyph.box).length > 0),
      shape: ({ box }) => grid.near(box).length > 0,
      overlays: drawing.overlays.filter(({ box }) => touches(box, region)),
    });
  const { rasters, toPixels } = await renderVersions(file, region, [
    version(true),
    version(false),
    inBlack(file, glyphs),
  ]);
  const [shown, without, ink] = rasters;
  return glyphs.map(({ box }) => {
    const { left, top, right, bottom } = transformBox(box, toPixels);
    let all = 0;
    let seen = 0;
    for (let y = Math.max(0, Math.round(top)); y < Math.min(ink.height, Math.round(bottom)); y++) {
      for (let x = Math.max(0, Math.round(left)); x < Math.min(ink.width, Math.round(right)); x++) {
        const pixel = y * ink.width + x;
        const strength = 1 - ink.data[3 * pixel] / 255;
        if (strength < INKED) continue;
        const isDark = without.data.subarray(3 * pixel, 3 * pixel + 3).every((value) => value < DARK);
        all += strength;
        if (differenceAt(shown, without, pixel) >= strength * (isDark ? NOTICEABLE.dark : NOTICEABLE.light))
          seen += strength;
      }
    }
    return all > 0 ? seen / all : Number.NaN;
  });
}
