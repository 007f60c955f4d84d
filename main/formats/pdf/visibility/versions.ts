import { areaOf, type Box, heightOf, type Matrix, widthOf } from "../../../../shared/geometry.ts";
import { numbers } from "../objects/content.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import { excerpt } from "../objects/excerpt.ts";
import type { PdfFile } from "../objects/file.ts";
import type { Glyph } from "../objects/glyph.ts";
import { at } from "../objects/objects.ts";
import { type Overlay, paintOverlay } from "../objects/overlays.ts";
import { withPdfjs } from "../objects/pdfjs.ts";
import { type Content, Rewriter } from "../objects/rewrite.ts";
import type { Raster } from "../pixels/raster.ts";
import { renderPage } from "../pixels/render.ts";

/** Pixels a point, which is enough for the strokes of small print. */
const SCALE = 2;
const MOST_PIXELS = 2_500_000;

/** Some of what a page paints. Linework hides nothing, and is always left out. */
export interface Selection {
  glyph(glyph: Glyph): boolean;
  shape(shape: Shape): boolean;
  overlays: Overlay[];
}

export function contentWith({ context }: PdfFile, drawing: Drawing, selection: Selection): Content {
  const { content, resources } = new Rewriter(context).rewrite(drawing, {
    glyphs: new Set(drawing.glyphs.filter((glyph) => !selection.glyph(glyph))),
    shapes: new Set(drawing.shapes.filter((shape) => !selection.shape(shape))),
    linework: "all",
  });
  return { content: content + selection.overlays.map((one) => paintOverlay(one, resources)).join("\n"), resources };
}

/** Paints several versions of one part of a page, in one go so that they share their fonts and images. */
export async function renderVersions(
  { context, catalog }: PdfFile,
  box: Box,
  versions: Content[],
): Promise<{ rasters: Raster[]; toPixels: Matrix }> {
  const scale = Math.min(SCALE, Math.sqrt(MOST_PIXELS / areaOf(box)));
  const width = Math.ceil(scale * widthOf(box));
  const height = Math.ceil(scale * heightOf(box));
  const BBox = [box.left, box.top, box.right, box.bottom];
  const forms = versions.map(({ content, resources }) =>
    context.register(
      context.stream(Buffer.from(content, "latin1"), { Subtype: "Form", BBox, Resources: resources.dict }),
    ),
  );
  const placed = forms.map((_, index) => {
    const top = (forms.length - index) * height;
    return `q ${numbers([scale, 0, 0, scale, -scale * box.left, top - scale * box.bottom])} cm /V${index} Do Q`;
  });
  const pdf = await excerpt(context, {
    box: { left: 0, top: 0, right: width, bottom: forms.length * height },
    content: placed.join("\n"),
    resources: context.obj({ XObject: Object.fromEntries(forms.map((form, index) => [`V${index}`, form])) }),
    layers: at(catalog, "OCProperties"),
  });
  const { data } = await withPdfjs(pdf, async (document) => renderPage(await document.getPage(1), 1));
  const size = 3 * width * height;
  return {
    rasters: forms.map((_, index) => ({
      width,
      height,
      channels: 3,
      data: data.subarray(index * size, (index + 1) * size),
    })),
    toPixels: [scale, 0, 0, -scale, -scale * box.left, scale * box.bottom],
  };
}

/** The largest difference between two rasters in any channel of a pixel. */
export function differenceAt({ data: a }: Raster, { data: b }: Raster, pixel: number): number {
  const at = 3 * pixel;
  return Math.max(Math.abs(a[at] - b[at]), Math.abs(a[at + 1] - b[at + 1]), Math.abs(a[at + 2] - b[at + 2]));
}
