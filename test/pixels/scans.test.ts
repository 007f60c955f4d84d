import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import * as hb from "harfbuzzjs";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { useEngine } from "../support/engine.ts";
import { LETTER, line, lines, mixedLine, PARAGRAPH, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { darkShare, find, greysIn, itemsOf, open, render, textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { imageOf, scanOf, spoiled } from "../support/scans.ts";
import { groundOf } from "./ground.ts";

const { translate, file } = useEngine();
const ENGLISH = /Member States shall ensure that .*competent authorities.*(31 March|March 31).*children.*1,234\.56/i;
/** Where the letter's paragraph was. */
const TEXT = [45, 440, 380, 502];

describe("a scan", () => {
  test.each([72, 150, 600])("at %i dpi is translated, and its ink is gone but its rule stays", async (dpi) => {
    const input = await scanOf(await imageOf(LETTER, dpi), { dpi });
    const { out, report } = await translate(input, { from: undefined });
    const ground = await groundOf(out);
    const heading = find(await itemsOf(out), /General/i);
    expect(await textOf(out)).toMatch(ENGLISH);
    expect(report).toMatchObject({ from: "de", pages: [{ read: "pixels" }] });
    expect(Math.min(...greysIn(ground, TEXT))).toBeGreaterThan(235);
    expect(darkShare(ground, [52, 520, 368, 521])).toBeGreaterThan(0.8);
    expect(heading.font).toContain("Tinos-Bold");
    expect(Math.abs(heading.size - 16) + Math.abs(heading.x - 50) + Math.abs(heading.y - 530)).toBeLessThan(3);
    expect(out.length).toBeLessThan(1.5 * input.length + 25_000);
  });

  test.each([2, -7, 90, 180, 270])("turned by %i degrees is set at that angle", async (degrees) => {
    const { out } = await translate(await scanOf((await imageOf(LETTER)).rotate(degrees, { background: "white" })));
    expect(await textOf(out)).toMatch(/Member States.*March.*children/i);
    expect(Math.abs(((find(await itemsOf(out), /Member/).angle + degrees + 540) % 360) - 180)).toBeLessThan(0.25);
  });

  test("with uneven light, speckle and print showing through is read, and its paper restored", async () => {
    const behind = await (await imageOf(lines([...PARAGRAPH, ...PARAGRAPH, ...PARAGRAPH], 60, 500, { leading: 21 })))
      .flop()
      .greyscale()
      .raw()
      .toBuffer();
    const paper = (value, { x, chance, channel, pixel }) =>
      chance < 0.0004
        ? 40
        : value * (1 - 0.4 * x) * (channel === 2 ? 0.85 : 1) * (0.88 + (0.12 * behind[pixel]) / 255) +
          16 * (chance - 0.5);
    const { out } = await translate(await scanOf(await spoiled(await imageOf(LETTER), paper), { quality: 50 }));
    const ground = await groundOf(out);
    const mean = (box) => greysIn(ground, box).reduce((total, value, _, all) => total + value / all.length, 0);
    expect(await textOf(out)).toMatch(ENGLISH);
    expect(await textOf(out)).toMatch(/Euros?\.?$|1,234\.56\.$/i);
    for (const left of [60, 280])
      expect(Math.abs(mean([left, 476, left + 30, 496]) - mean([left, 100, left + 30, 120]))).toBeLessThan(8);
    expect(darkShare(ground, TEXT)).toBeLessThan(0.002);
  });

  test("keeps light text light on its dark band, and coloured sans-serif text so", async () => {
    const content = `0.1 0.2 0.4 rg 30 380 360 50 re f ${line(SENTENCE, 50, 400, { before: "1 g", size: 14 })}${line("Die Kinder spielen heute im Haus.", 50, 300, { font: "sans", before: "0.8 0 0 rg" })}`;
    const { out } = await translate(await scanOf(await imageOf(content)));
    const page = await render(out);
    const ground = await groundOf(out);
    expect(await textOf(out)).toMatch(/dog.*children/);
    expect(Math.max(...greysIn(page, [45, 395, 250, 415]))).toBeGreaterThan(220);
    expect(Math.max(...greysIn(ground, [45, 395, 250, 415]))).toBeLessThan(70);
    expect(find(await itemsOf(out), /children/).font).toMatch(/Arimo|Carlito/);
    expect(page.data.some((red, at) => at % 3 === 0 && red > 170 && page.data[at + 1] < 70)).toBe(true);
  });

  test.skipIf(lacks("pdftotext"))("that lies askew copies out in reading order", async () => {
    const { path } = await translate(await scanOf((await imageOf(LETTER)).rotate(2, { background: "white" })));
    expect(execFileSync("pdftotext", [path, "-"], { encoding: "utf8" }).replace(/\s+/g, " ")).toMatch(ENGLISH);
  });

  test("finds light text on a thin band that lies askew", async () => {
    const image = await imageOf(
      `${LETTER}0.3 0.4 0.55 rg 30 294 360 19 re f ${line("Beschreibung der Ware", 50, 300, { before: "1 g", font: "bold" })}`,
    );
    expect(await textOf((await translate(await scanOf(image.rotate(1.5, { background: "white" })))).out)).toMatch(
      /Description of/,
    );
  });

  test("takes no colour from a band that passes close to a line", async () => {
    const image = await imageOf(`${line(SENTENCE, 50, 400)}0.2 g 30 376 360 20 re f`);
    const { out } = await translate(await scanOf(image.rotate(0.8, { background: "white" }), { quality: 80 }));
    expect(await textOf(out)).toContain("dog");
    expect(Math.min(...greysIn(await groundOf(out), [55, 408, 170, 413]))).toBeGreaterThan(225);
  });

  test("of a ruled table is translated cell by cell", async () => {
    const grid = `${[415, 395, 375].map((y) => `45 ${y} m 265 ${y} l `).join("")}${[45, 115, 265].map((x) => `${x} 375 m ${x} 415 l `).join("")}S `;
    const cells =
      lines(["Wasser", "Brot"], 50, 401, { leading: 20 }) +
      lines(["aus der Schweiz", "vom Markt in der Stadt"], 120, 401, { leading: 20 });
    const { out } = await translate(await scanOf(await imageOf(grid + cells)));
    expect((await itemsOf(out)).map(({ text, x }) => [text.toLowerCase(), Math.round(x / 10)])).toEqual([
      ["water", 5],
      ["from switzerland", 12],
      ["bread", 5],
      [expect.stringContaining("market"), 12],
    ]);
    expect(darkShare(await groundOf(out), [114.6, 376, 115.4, 414])).toBeGreaterThan(0.4);
  });

  test("invents no text for a picture or a signature, and leaves them as they are", async () => {
    const loops = Array.from(
      { length: 9 },
      (_, at) =>
        `${70 + 13 * at} ${330 + (at % 3) * 14} ${50 + 15 * at} ${290 - (at % 4) * 5} ${72 + 14 * at} ${308 + at} c`,
    ).join(" ");
    const image = await spoiled(
      await imageOf(`${line(SENTENCE, 50, 400)}60 300 m ${loops} S`),
      (value, { x, y, chance }) =>
        y > 0.6 && y < 0.9
          ? 128 + 90 * Math.sin(70 * x + 9 * Math.sin(50 * y)) * Math.cos(110 * y) + 60 * (chance - 0.5)
          : value,
    );
    const input = await scanOf(image);
    const { out } = await translate(input);
    expect(await textOf(out)).toMatch(/^The dog [a-z ]+\.$/);
    expect(greysIn(await render(out), [0, 0, 420, 370])).toEqual(greysIn(await render(input), [0, 0, 420, 370]));
  });

  test("loses its old OCR layer", async () => {
    const over = lines(PARAGRAPH, 50, 490, { before: "3 Tr" }) + line("Rest vom Rand", 300, 20, { before: "3 Tr" });
    const text = await textOf((await translate(await scanOf(await imageOf(LETTER), { over }))).out);
    expect(text).toMatch(ENGLISH);
    expect(text).not.toMatch(/Mitglied|Rand/);
  });

  test("in layers loses its text from the mask", async () => {
    const { data, info } = await (await imageOf(LETTER, 300)).greyscale().raw().toBuffer({ resolveWithObject: true });
    const stride = Math.ceil(info.width / 8);
    const bits = new Uint8Array(stride * info.height).fill(255);
    for (const [at, value] of data.entries())
      if (value < 128)
        bits[Math.floor(at / info.width) * stride + ((at % info.width) >> 3)] &= ~(128 >> ((at % info.width) & 7));
    const input = await pdfOf("420 0 0 595 0 0 cm /paper Do /ink Do", ({ context, resource }) => {
      const tint = (grey, more = {}) =>
        context.stream(Buffer.alloc(64 * 64, grey), {
          Subtype: "Image",
          Width: 64,
          Height: 64,
          ColorSpace: "DeviceGray",
          BitsPerComponent: 8,
          ...more,
        });
      const Mask = context.register(
        context.stream(deflateSync(bits), {
          Subtype: "Image",
          Width: info.width,
          Height: info.height,
          ImageMask: true,
          Filter: "FlateDecode",
        }),
      );
      resource("XObject", "paper", tint(230));
      resource("XObject", "ink", tint(20, { Mask }));
    });
    const { out } = await translate(input);
    expect(await textOf(out)).toMatch(ENGLISH);
    expect(new Set(greysIn(await groundOf(out), TEXT))).toEqual(new Set([230]));
  });

  test("flags a sentence that is hard to read, and still translates it", async () => {
    const { out, flags } = await translate(
      await scanOf(await imageOf(`${LETTER}0.45 g 128 476 13 7 re f 200 489 9 8 re f`)),
    );
    expect(flags).toContain("doubtful");
    expect(await textOf(out)).toMatch(/Member States.*report/);
  });

  test("with more pixels than the limit is refused", async () => {
    const entries = {
      Subtype: "Image",
      Width: 30_000,
      Height: 30_000,
      ColorSpace: "DeviceGray",
      BitsPerComponent: 8,
      Filter: "FlateDecode",
    };
    const input = await pdfOf("420 0 0 595 0 0 cm /scan Do", ({ context, resource }) =>
      resource("XObject", "scan", context.stream("x", entries)),
    );
    await expect(translate(input)).rejects.toMatchObject({
      kind: "limit",
      message: expect.stringContaining("600,000,000 pixels"),
    });
  });

  test.each([{ Width: 300 }, { Width: 0, Height: 300 }, { Width: 300, Height: -300 }])(
    "whose size is given as %o is refused for that",
    async (size) => {
      const entries = { Subtype: "Image", ColorSpace: "DeviceGray", BitsPerComponent: 8, ...size };
      const input = await pdfOf("400 0 0 400 20 20 cm /scan Do", ({ context, resource }) =>
        resource("XObject", "scan", context.flateStream(new Uint8Array(300 * 300), entries)),
      );
      await expect(translate(input)).rejects.toThrow("an image lacks its width or height");
    },
  );
});

describe("on a page with a text layer", () => {
  test("--read pixels ignores that layer, and still removes it", async () => {
    const { out, report } = await translate(await pdfOf(LETTER), { read: "pixels" });
    expect(report.pages[0].read).toBe("pixels");
    expect(await textOf(out)).toMatch(ENGLISH);
    expect(await textOf(out)).not.toMatch(/Mitglied|Kinder|Preis/);
  });

  test("a font whose Unicode is useless is read from its pixels", async () => {
    const map = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <00> <ff> <e000> endbfrange";
    const input = await pdfOf(
      lines(PARAGRAPH, 50, 490, { font: "odd" }) + line(SENTENCE, 50, 300),
      ({ context, resource }) =>
        resource("Font", "odd", {
          Type: "Font",
          Subtype: "Type1",
          BaseFont: "Times-Roman",
          Encoding: "WinAnsiEncoding",
          ToUnicode: context.register(context.stream(map)),
        }),
    );
    const { out, report } = await translate(input);
    expect(report.pages[0].read).toBe("both");
    expect(await textOf(out)).toMatch(/^Member States[ -~]+dog[ -~]+$/);
  });

  test("figures in such a font travel with their sentence instead", async () => {
    const map = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <00> <ff> <e000> endbfrange";
    const parts = ["Der Vertrag von ", "2019", " endet im Jahr ", "2345", " nach Artikel ", "67", "."];
    const input = await pdfOf(
      mixedLine(
        parts.map((text, at) => [at % 2 ? "odd" : "serif", text]),
        50,
        300,
      ),
      ({ context, resource }) =>
        resource("Font", "odd", {
          Type: "Font",
          Subtype: "Type1",
          BaseFont: "Times-Roman",
          ToUnicode: context.register(context.stream(map)),
        }),
    );
    const { report } = await translate(input);
    expect(report.pages[0]).toMatchObject({ read: "text", segments: 1, findings: [] });
  });

  test("a damaged figure is reported, and the page's text is still translated", async () => {
    const entries = {
      Subtype: "Image",
      Width: 300,
      Height: 300,
      ColorSpace: "DeviceGray",
      BitsPerComponent: 8,
      Filter: "DCTDecode",
    };
    const input = await pdfOf(`${LETTER}200 0 0 200 50 50 cm /figure Do`, ({ context, resource }) =>
      resource("XObject", "figure", context.stream("no JPEG", entries)),
    );
    const { out, flags } = await translate(input);
    expect([await textOf(out), flags]).toEqual([expect.stringMatching(ENGLISH), ["unread"]]);
  });

  test("text drawn as outlines is replaced", async () => {
    const face = new hb.Face(
      new hb.Blob(readFileSync("node_modules/@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf")),
    );
    const font = new hb.Font(face);
    let x = 0;
    const paths = [..."Die Kinder spielen heute mit dem Hund im Garten."].map((letter) => {
      const id = font.nominalGlyph(letter.codePointAt(0));
      const left = x;
      x += font.glyphHAdvance(id);
      const operators = { M: "m", L: "l", Q: "v", Z: "h" };
      return font
        .glyphToJson(id)
        .map(({ type, values }) => `${values.map((v, at) => (at % 2 ? v : v + left)).join(" ")} ${operators[type]}`)
        .join(" ");
    });
    const { out } = await translate(
      await pdfOf(`${14 / face.upem} 0 0 ${14 / face.upem} 40 400 cm ${paths.join(" ")} f`),
    );
    expect(await textOf(out)).toMatch(/children.*dog/);
    expect(darkShare(await groundOf(out), [0, 380, 420, 420])).toBe(0);
  });

  test("text in a figure is translated, and a logo is left alone", async () => {
    const picture = await (
      await imageOf(lines([SENTENCE, "Das Wasser ist kalt."], 10, 70, { leading: 30 }), 200, [200, 100])
    )
      .png()
      .toBuffer();
    const content = `${lines([...PARAGRAPH, ...PARAGRAPH], 50, 490)}q 200 0 0 100 50 200 cm /figure Do Q q 110 0 0 55 290 530 cm /figure Do Q`;
    const input = await pdfOf(content, async ({ document, resource, context }) => {
      const image = await document.embedPng(picture);
      await image.embed();
      resource("XObject", "figure", context.lookup(image.ref));
    });
    const { out } = await translate(input);
    expect((await textOf(out)).match(/water is cold/g)).toHaveLength(1);
    expect(greysIn(await render(out), [290, 530, 400, 585])).toEqual(
      greysIn(await render(input), [290, 530, 400, 585]),
    );
  });
});

describe("an image", () => {
  test.each(["png", "jpeg", "webp", "tiff"])(
    "in %s comes back in that format and size, with its text and mask",
    async (format) => {
      const text = file("text.txt");
      const mask = file("mask.png");
      const { out } = await translate(await (await imageOf(LETTER)).toFormat(format).toBuffer(), {
        ending: format,
        text,
        mask,
      });
      expect(await sharp(out).metadata()).toMatchObject({ format, width: 875, height: 1240 });
      expect(readFileSync(text, "utf8").replaceAll("\n", " ")).toMatch(ENGLISH);
      const raster = { data: await sharp(mask).greyscale().raw().toBuffer(), width: 875, height: 1240, channels: 1 };
      expect(1 - darkShare(raster, TEXT, 150 / 72)).toBeGreaterThan(0.08);
      expect(darkShare(raster, [0, 1, 419, 380], 150 / 72)).toBe(1);
      const again = await translate(out, { from: undefined, to: "de" });
      expect(again.report.from).toBe("en");
    },
  );

  test("is turned the way its EXIF says", async () => {
    const photo = await (await imageOf(LETTER)).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const { out } = await translate(photo);
    const [, , width, height] = await open(out, async (document) => (await document.getPage(1)).view);
    expect(height).toBeGreaterThan(width);
    expect(find(await itemsOf(out), /Member/).angle).toBeCloseTo(0);
  });

  test("of several pages keeps them all", async () => {
    const pages = await Promise.all(
      [SENTENCE, "Das Wasser ist heute kalt."].map(async (text) =>
        (await imageOf(line(text, 20, 50), 150, [200, 100])).png().toBuffer(),
      ),
    );
    const tiff = await sharp(pages, { join: { animated: true } })
      .tiff({ compression: "lzw" })
      .toBuffer();
    expect(await textOf((await translate(tiff)).out, 2)).toMatch(/water is cold/);
    expect((await sharp((await translate(tiff, { ending: "tif" })).out).metadata()).pages).toBe(2);
    await expect(translate(tiff, { ending: "png" })).rejects.toThrow("needs a TIFF or a PDF");
  });
});
