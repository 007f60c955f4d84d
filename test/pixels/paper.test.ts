import { readFileSync } from "node:fs";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { asPhotographed, perspectiveOf } from "../../main/formats/pdf/open/perspective.ts";
import { findSheet } from "../../main/formats/pdf/open/sheet-corners.ts";
import { blobOf, findBlobs } from "../../main/formats/pdf/pixels/blobs.ts";
import { blank } from "../../main/formats/pdf/pixels/raster.ts";
import { fromRaster, toRaster } from "../../main/formats/pdf/pixels/sharp.ts";
import { findTextLines } from "../../main/formats/pdf/pixels/text-lines.ts";
import { useEngine } from "../support/engine.ts";
import { LETTER, line, lines, PARAGRAPH } from "../support/fixtures.ts";
import { find, itemsOf, open } from "../support/inspect.ts";
import { imageOf, scanOf, spoiled } from "../support/scans.ts";

const { translate, file } = useEngine();
const SEED = { seed: 23, numRuns: 60 };

async function read(input) {
  const text = file("text.txt");
  return { ...(await translate(input, { to: "de", text })), text: readFileSync(text, "utf8") };
}

const ITEMS = [
  ["Kaffee", "3,25"],
  ["Kuchen", "14,85"],
  ["Wasser", "2,75"],
  ["Summe", "27,45"],
];

test.each(["-", "=", "*"])("a receipt ruled with %s is read upright, and its rules are not flagged", async (sign) => {
  const mono = { font: "mono", size: 10 };
  const rows = ITEMS.map(([item, price], at) => {
    const y = 170 - 36 * at;
    return (
      line(item, 10, y, mono) +
      line(price, 150, y, mono) +
      lines([sign.repeat(30), sign.repeat(30)], 10, y - 12, { ...mono, leading: 11 })
    );
  });
  const bars = Array.from({ length: 40 }, (_, at) => `${20 + 4 * at} 6 ${1 + ((at * at) % 3) / 2} 24 re f`).join(" ");
  const { text, flags } = await read(await scanOf(await imageOf(rows.join("") + bars, 200, [200, 190]), { dpi: 200 }));
  expect(text.split(/\s+/).filter(Boolean).sort()).toEqual(ITEMS.flat().sort());
  expect(flags).not.toContain("unread");
});

test("print that fades along its lines is read to their ends", async () => {
  const image = await imageOf(lines(PARAGRAPH, 20, 70), 150, [340, 100]);
  const faded = await spoiled(
    image,
    (value, { x, chance }) => 245 - (255 - value) * (x < 0.5 ? 0.9 : 0.2) + 6 * chance,
  );
  expect((await read(await scanOf(faded))).text).toMatch(
    /dass die zuständigen Behörden jedes Jahr.*wenn keine Partei/s,
  );
});

test("a fax's oblong pixels are made square", async () => {
  const fax = await (await imageOf(LETTER, 204))
    .resize(1190, 810, { fit: "fill" })
    .threshold(160)
    .tiff({ compression: "lzw", xres: 204 / 25.4, yres: 98 / 25.4 })
    .toBuffer();
  const { out, text } = await read(fax);
  const [, , width, height] = await open(out, async (document) => (await document.getPage(1)).view);
  expect([width, height].map(Math.round)).toEqual([420, 595]);
  expect(text).toContain("Mitgliedstaaten");
});

/** The letter on a grained desk, as a camera sees it with the sheet's corners at these points. */
async function photographed(corners) {
  const photo = { width: 1200, height: 1500 };
  const perspective = perspectiveOf(photo, corners);
  const [a, b, c, d, e, f, g, h, i] = perspective.toPhoto;
  const { width, height } = perspective.straight;
  const near = ([x, y]) => {
    const distance = ([u, v]) =>
      Math.hypot((a * u + b * v + c) / (g * u + h * v + i) - x, (d * u + e * v + f) / (g * u + h * v + i) - y);
    const places = Array.from({ length: (width * height) >> 6 }, (_, at) => [
      (8 * at) % width,
      8 * Math.floor((8 * at) / width),
    ]);
    return places.reduce((one, other) => (distance(other) < distance(one) ? other : one));
  };
  const [[left, top], [right, bottom]] = [corners[0], corners[2]].map(near);
  const sheet = await (await imageOf(LETTER))
    .resize(right - left, bottom - top, { fit: "fill" })
    .png()
    .toBuffer();
  const desk = blank(width, height);
  for (let at = 0; at < desk.data.length; at++)
    desk.data[at] = 70 + 30 * Math.sin(at / width / 2 + Math.sin((at % width) / 40));
  const flat = await toRaster(
    sharp(
      await fromRaster(desk)
        .composite([{ input: sheet, left, top }])
        .removeAlpha()
        .png()
        .toBuffer(),
    ),
    1,
  );
  return fromRaster(asPhotographed(flat, perspective)).jpeg({ quality: 90 }).toBuffer();
}

test("a photographed sheet is straightened in a PDF, and keeps its perspective in an image", async () => {
  const photo = await photographed([
    [260, 240],
    [1050, 90],
    [1120, 1420],
    [140, 1230],
  ]);
  const { out } = await translate(photo);
  expect((await read(photo)).text).toMatch(
    /Die Mitgliedstaaten stellen sicher, dass die zuständigen Behörden jedes Jahr/,
  );
  expect(Math.abs(((find(await itemsOf(out), /Member/).angle + 180) % 360) - 180)).toBeLessThan(1);
  const [before, after] = await Promise.all(
    [photo, (await translate(photo, { ending: "png" })).out].map((bytes) => toRaster(sharp(bytes).resize(120, 150), 1)),
  );
  const changed = before.data.filter((level, at) => Math.abs(level - after.data[at]) > 60);
  expect(changed.length).toBeLessThan(0.005 * before.data.length);
});

test("a sheet's corners are found wherever they lie", () => {
  const shift = fc.integer({ min: -25, max: 25 });
  fc.assert(
    fc.property(fc.array(fc.tuple(shift, shift), { minLength: 4, maxLength: 4 }), (shifts) => {
      const corners = [
        [50, 50],
        [200, 50],
        [200, 250],
        [50, 250],
      ].map(([x, y], at) => [x + shifts[at][0], y + shifts[at][1]]);
      const isInside = (x, y) =>
        corners.every(
          ([fromX, fromY], at) =>
            (corners[(at + 1) % 4][0] - fromX) * (y - fromY) > (corners[(at + 1) % 4][1] - fromY) * (x - fromX),
        );
      const photo = blank(250, 300);
      const found = findSheet({
        ...photo,
        data: photo.data.map((_, at) => (isInside((at % 250) + 0.5, Math.floor(at / 250) + 0.5) ? 220 : 60)),
      });
      for (const [at, [x, y]] of corners.entries())
        expect(Math.hypot(found[at][0] - x, found[at][1] - y)).toBeLessThan(6);
    }),
    SEED,
  );
});

test("blobs hold every pixel above the threshold, and no other", () => {
  const levels = fc.array(fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, fc.nat(255)), {
    minLength: 91,
    maxLength: 91,
  });
  fc.assert(
    fc.property(levels, fc.nat(254), (values, threshold) => {
      const blobs = findBlobs({ width: 13, height: 7, channels: 1, data: Uint8Array.from(values) }, threshold);
      expect(blobs.reduce((total, { area }) => total + area, 0)).toBe(
        values.filter((value) => value > threshold).length,
      );
    }),
    SEED,
  );
});

test("a signature stays, and gets a note in brackets where one is asked for", async () => {
  const signature = "1.2 w 60 30 m 70 90 90 90 80 30 c 100 80 110 10 125 55 c 135 20 150 75 190 35 c S";
  const scan = await scanOf(await imageOf(lines(PARAGRAPH, 20, 160) + signature, 200, [340, 190]), { dpi: 200 });
  const notesIn = async (options) => {
    const { out } = await translate(scan, { to: "en", ...options });
    return (await itemsOf(out)).filter(({ text }) => text.includes("["));
  };
  expect(await notesIn({})).toEqual([]);
  const notes = await notesIn({ unreadNote: "signature" });
  expect(notes.map(({ text }) => text)).toEqual(["[signature]"]);
  expect(notes[0].x).toBeGreaterThan(190);
  expect(notes[0].y).toBeLessThan(80);
});

test("stops that are typed after a space belong to their line, and do not cut it", () => {
  const blobs = [..."xxxxxxxx . xxxxxxxxx ."].flatMap((sign, cell) => {
    const [width, height] = sign === "." ? [8, 8] : [18, 22];
    const left = 22 * cell + (22 - width) / 2;
    const rows = Array.from({ length: height }, (_, row) => [100 - height + row, left, left + width]);
    return sign === " " ? [] : blobOf(Int32Array.from(rows.flat()));
  });
  expect(findTextLines(blobs, 22).lines.map((found) => found.blobs.length)).toEqual([blobs.length]);
});
