import { expect, test } from "vitest";
import { runsOfPage } from "../../main/formats/pdf/arrange/mirror.ts";
import { faceOf } from "../../main/formats/pdf/fonts/faces.ts";
import { specimensOf, Typefaces } from "../../main/formats/pdf/fonts/typefaces.ts";
import { line, lines, PARAGRAPH, pdfOf } from "../support/fixtures.ts";
import { darkShare, find, itemsOf, render } from "../support/inspect.ts";
import { retype } from "./retype.ts";

const WIDE = [700, 595];

test("drawn bullets move up with their items when one gets shorter", async () => {
  const item = (y) => `32 ${y + 1.5} 4 4 re f\n${lines(PARAGRAPH, 45, y)}`;
  const words = ["Short text here.", "Second item."];
  const { out } = await retype(await pdfOf(item(400) + item(346)), "en", () => words.shift());
  expect(find(await itemsOf(out), /Second/).y).toBeCloseTo(386.5, 0);
  const picture = await render(out);
  const inkAt = (y) => darkShare(picture, [32, y + 1.5, 36, y + 5.5]);
  expect([inkAt(386.5), inkAt(346)]).toEqual([expect.closeTo(1, 0), 0]);
});

test("a table in the next column does not hold a paragraph in its place, but a note in the margin does", async () => {
  const column = lines(PARAGRAPH, 30, 500) + lines(PARAGRAPH, 30, 440);
  const table = lines(["Nitrat", "Eisen"], 350, 440) + lines(["12,4", "0,02"], 500, 440) + lines(PARAGRAPH, 350, 380);
  const secondAt = async (beside) => {
    const words = ["Short text here.", "Second paragraph."];
    const translate = (_, { left }) => (left < 40 ? words.shift() : undefined);
    return find(
      await itemsOf((await retype(await pdfOf(column + beside, undefined, WIDE), "en", translate)).out),
      /Second/,
    ).y;
  };
  expect(await secondAt(table)).toBeGreaterThan(470);
  expect(await secondAt(line("Wichtig", 350, 440))).toBeCloseTo(440, 0);
});

test("a cell of two lines grows to its border before it takes a third", async () => {
  const content = `30 440 150 75 re S\n${lines(["Name des", "zuständigen Amts"], 34, 502)}`;
  const { settings } = await retype(
    await pdfOf(content),
    "en",
    () => "Name of the competent authority or public office",
  );
  expect([settings[0].lines.length, settings[0].scale]).toEqual([2, 1]);
});

test("a longer label takes the start of its line to write on, and a shorter one leaves the line alone", async () => {
  const input = await pdfOf(line(`Ort: ${"_".repeat(30)}`, 30, 400) + line("Datum:", 230, 400));
  const set = async (label) =>
    (await retype(input, "en", (source) => (source === "Ort:" ? label : undefined))).settings;
  const [label, blank] = await set("Place of signing:");
  expect([label.scale, label.lines.length]).toEqual([1, 1]);
  expect(blank.lines[0][0].left).toBeGreaterThan(label.box.right);
  expect(blank.lines[0].at(-1).right).toBeCloseTo(blank.block.right);
  expect(await set("At:")).toHaveLength(1);
});

test("a paragraph that begins beside a picture goes on beside it at full size", async () => {
  const picture = "150 498 40 30 re f\n";
  const content = `${picture}${line("Dann wird das Gerät", 195, 500)}${lines(["ausgeschaltet und vom Netz getrennt, bevor die Klappe an der", "Rückseite geöffnet wird."], 30, 486.5)}`;
  const target = "The device is then switched off and unplugged before the flap at the back is opened.";
  const { settings } = await retype(await pdfOf(content), "en", () => target);
  expect(settings).toMatchObject([{ scale: 1, flags: [] }]);
  expect(settings[0].lines[0][0].left).toBeGreaterThan(190);
});

test("a highlight that sits high or low goes with its words, and the disc behind a letter stays", async () => {
  const sentence = (y) => line("Der Vertrag beginnt am", 30, y) + line("Stichtag", 138, y);
  const disc = `1 0 0 rg 27 294 16 16 re f 0 g\n${line("N", 31, 298)}${line("Das ist neu.", 46, 298)}`;
  const { page } = await retype(
    await pdfOf(`1 1 0 rg 137 398 39 19 re f 0 g\n${sentence(400)}${disc}`),
    "en",
    () => {},
  );
  expect(page.areas.map(({ left }) => left)).toEqual([27]);
});

test("a condensed typeface is set in its own design, narrowed", async () => {
  const input = await pdfOf(lines(PARAGRAPH, 30, 400, { font: "sans" }));
  const { page } = await retype(input, "en", () => {});
  const runs = runsOfPage(page).map((run) => ({
    ...run,
    right: run.left + 0.82 * (run.right - run.left),
    style: { ...run.style, font: "Unknown-Narrow" },
  }));
  const { face, stretch } = new Typefaces("en", undefined, specimensOf(runs)).substituteFor(runs[0].style);
  expect(face === faceOf("Arimo", runs[0].style)).toBe(true);
  expect(stretch).toBeCloseTo(0.82);
});
