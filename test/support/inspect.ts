import { withPdfjs } from "../../main/formats/pdf/objects/pdfjs.ts";
import { toGrey } from "../../main/formats/pdf/pixels/raster.ts";
import { renderPage } from "../../main/formats/pdf/pixels/render.ts";

/** Outputs are read back with pdf.js, which shares no code with our own text reader. */
export const open = (bytes, use, password) => withPdfjs(new Uint8Array(bytes), use, password);

export function itemsOf(bytes, number = 1, password = undefined) {
  return open(
    bytes,
    async (document) => {
      const page = await document.getPage(number);
      const { items } = await page.getTextContent();
      await page.getOperatorList();
      return items
        .filter(({ str }) => str.trim())
        .map(({ str, transform: [a, b, c, d, x, y], width, fontName }) => ({
          text: str,
          x,
          y,
          right: x + width,
          size: Math.hypot(c, d),
          angle: (Math.atan2(b, a) * 180) / Math.PI,
          font: page.commonObjs.has(fontName) ? page.commonObjs.get(fontName).name : "",
        }));
    },
    password,
  );
}

export async function textOf(bytes, number = 1, password = undefined) {
  const items = await itemsOf(bytes, number, password);
  const joined = items.map(({ text, x, y }, index) =>
    index > 0 && Math.abs(y - items[index - 1].y) < 1 && Math.abs(x - items[index - 1].right) < 1 ? text : ` ${text}`,
  );
  return joined
    .join("")
    .replace(/(?<=\p{Ll})- (?=\p{Ll})/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

export const find = (items, pattern) => items.find(({ text }) => pattern.test(text));

export const render = (bytes, scale = 2, number = 1) =>
  open(bytes, async (document) => renderPage(await document.getPage(number), scale));

/** The grey levels in a box given in points, as [left, bottom, right, top], of a page rendered at `scale`. */
export function greysIn(raster, [left, bottom, right, top], scale = 2) {
  const { data, width, height } = toGrey(raster);
  const values = [];
  for (let y = Math.round(height - top * scale); y < height - bottom * scale; y++) {
    for (let x = Math.round(left * scale); x < right * scale; x++) values.push(data[y * width + x]);
  }
  return values;
}

export const darkShare = (raster, box, scale) => {
  const greys = greysIn(raster, box, scale);
  return greys.filter((value) => value < 110).length / greys.length;
};
