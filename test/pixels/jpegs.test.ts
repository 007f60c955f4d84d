import { deflateSync } from "node:zlib";
import { PDFContext } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { excerpt } from "../../main/formats/pdf/objects/excerpt.ts";
import { withJpegsDecoded } from "../../main/formats/pdf/pixels/jpegs.ts";
import { useEngine } from "../support/engine.ts";
import { LETTER, pdfOf } from "../support/fixtures.ts";
import { render, textOf } from "../support/inspect.ts";
import { imageOf } from "../support/scans.ts";

const { translate } = useEngine();
const CONTENT = "q 420 0 0 119 0 476 cm /upper Do Q q 420 0 0 119 0 357 cm /lower Do Q";

/** The letter's top in two strips that meet within a line: one in colour and deflated again, and one as a grey negative. */
async function strips(context) {
  const strip = async (top) => (await imageOf(LETTER, 144)).extract({ left: 0, top, width: 840, height: 238 });
  const jpeg = (pixels) => pixels.jpeg({ quality: 90, chromaSubsampling: "4:4:4" }).toBuffer();
  const common = { Subtype: "Image", Width: 840, Height: 238, BitsPerComponent: 8 };
  const colour = await jpeg((await strip(0)).tint("#fc8"));
  const grey = await jpeg((await strip(238)).negate().toColourspace("b-w"));
  return {
    upper: context.stream(deflateSync(colour), {
      ...common,
      ColorSpace: "DeviceRGB",
      Filter: ["FlateDecode", "DCTDecode"],
    }),
    lower: context.stream(grey, { ...common, ColorSpace: "DeviceGray", Filter: "DCTDecode", Decode: [1, 0] }),
  };
}

async function excerptOf(change = (images) => images) {
  const context = PDFContext.create();
  const images = Object.entries(change(await strips(context), context)).map(([name, image]) => [
    name,
    context.register(image),
  ]);
  const resources = context.obj({ XObject: Object.fromEntries(images) });
  return excerpt(context, { box: { left: 0, top: 0, right: 420, bottom: 595 }, content: CONTENT, resources });
}

const jpegsIn = (pdf) => Buffer.from(pdf).toString("latin1").split("/DCTDecode").length - 1;

test("a page looks the same with its JPEGs decoded beforehand", async () => {
  const before = await excerptOf();
  const after = await withJpegsDecoded(before, 1e7);
  expect([before, after].map(jpegsIn)).toEqual([2, 0]);
  const theirs = await render(before, 2);
  const ours = await render(after, 2);
  expect(theirs.data.filter((value) => value < 100).length).toBeGreaterThan(5000);
  expect(ours.data.filter((value, at) => Math.abs(value - theirs.data[at]) > 16)).toHaveLength(0);
});

test("large JPEGs are decoded smaller, and a damaged one is left as it is", async () => {
  const damaged = ({ upper, lower }, context) => ({
    upper,
    lower: context.stream(
      "no JPEG",
      Object.fromEntries(lower.dict.entries().map(([name, value]) => [name.decodeText(), value])),
    ),
  });
  const after = await withJpegsDecoded(await excerptOf(damaged), 1e5);
  expect(jpegsIn(after)).toBe(1);
  expect(Buffer.from(after).toString("latin1")).toContain("/Width 420");
});

test("a scan in JPEG strips is translated", async () => {
  const input = await pdfOf(CONTENT, async ({ context, resource }) => {
    for (const [name, image] of Object.entries(await strips(context))) resource("XObject", name, image);
  });
  expect(await textOf((await translate(input)).out)).toMatch(
    /Member States shall ensure that .*competent authorities.*children/i,
  );
});
