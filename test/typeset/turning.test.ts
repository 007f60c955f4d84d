import { expect, test } from "vitest";
import { line, lines, PARAGRAPH, pdfOf } from "../support/fixtures.ts";
import { darkShare, render } from "../support/inspect.ts";
import { paragraphsOf, retype } from "./retype.ts";

const hebrew = (text) => (/\p{Ll}{3}/u.test(text) ? text.replace(/\p{L}/gu, "ו") : undefined);

/** Sets a page in Hebrew, and finds each block's new box by its source text. */
async function turned(content, edit = undefined) {
  const { out, settings, page } = await retype(await pdfOf(content, edit), "he", hebrew);
  const sourceOf = ({ lines: [{ runs }] }) => runs.map(({ text }) => text).join("");
  const find = (start) => settings.find(({ block }) => sourceOf(block).startsWith(start));
  return { out, find, edge: Math.max(...page.blocks.map(({ right }) => right)) };
}

const BODY = lines(PARAGRAPH, 50, 490);

test("a heading, an indent and a list change sides in their column", async () => {
  const { find, edge, out } = await turned(
    line("Allgemeines", 50, 530, { font: "bold", size: 16 }) +
      line(PARAGRAPH[0].slice(4), 70, 490) +
      lines(PARAGRAPH.slice(1), 50, 476.5) +
      lines(["1.", "2."], 60, 410) +
      lines(["Die Kinder spielen.", "ACME"], 80, 410),
  );
  const [first, second] = find("Mitglied").lines;
  expect([find("Allgemeines").box.right, first[0].right, second[0].right].map((right) => edge - right)).toEqual(
    [0, 20, 0].map((indent) => expect.closeTo(indent, 0)),
  );
  expect([find("1."), find("2."), find("DieKinder"), find("ACME")].map(({ box }) => edge - box.right)).toEqual(
    [10, 10, 30, 30].map((indent) => expect.closeTo(indent, 0)),
  );
  expect((await paragraphsOf(out, "he")).slice(2)).toEqual(["1.", hebrew("Die Kinder spielen."), "2.", "ACME"]);
});

test("so does a number that the paragraph wraps under", async () => {
  const { find, edge } = await turned(
    line("(2)", 50, 490) + line(PARAGRAPH[0].slice(4), 75, 490) + lines(PARAGRAPH.slice(1), 50, 476.5),
  );
  expect([find("(2)").box.right, find("Mitglied").lines[0][0].right].map((right) => edge - right)).toEqual(
    [0, 25].map((indent) => expect.closeTo(indent, 0)),
  );
});

test("a label goes to the end of its field, but a footnote does not stop at its rule", async () => {
  const footnote = `50 100 120 0.5 re f\n${line("(1)", 50, 88)}${line("Siehe oben.", 70, 88)}`;
  const { find, edge } = await turned(`${BODY}${line("Vorname", 50, 400)}50 370 120 20 re f\n${footnote}`);
  expect([find("Vorname").box.right, find("(1)").box.right]).toEqual([expect.closeTo(170, 0), expect.closeTo(edge, 0)]);
});

test("a drawn bullet goes with its item", async () => {
  const { find, edge, out } = await turned(`${BODY}60 412 3 3 re f\n${line("Die Kinder spielen.", 70, 410)}`);
  const [bullet] = find("DieKinder").lines[0];
  expect([bullet.piece.text, edge - (bullet.left + bullet.right) / 2]).toEqual(["•", expect.closeTo(11.5, 0)]);
  expect(darkShare(await render(out), [55, 408, 68, 420])).toBe(0);
});

test("a cell's text keeps its padding on the other side, and figures stay", async () => {
  const { find } = await turned(
    `50 400 150 20 re 200 400 100 20 re 50 380 150 20 re 200 380 100 20 re S\n${lines(["Schrauben", "Bretter aus Holz"], 54, 406, { leading: 20 })}${line("100", 280, 406)}${line("5", 291, 386)}`,
  );
  expect([find("Schrauben"), find("Bretter")].map(({ box }) => Math.round(box.right))).toEqual([196, 196]);
  expect(find("100")).toBeUndefined();
});

test("a line of a table of contents is mirrored whole", async () => {
  const row = (title, y) => line(title, 50, y) + line(". ".repeat(38).trim(), 105, y) + line("17", 325, y);
  const { find, edge } = await turned(row("Einleitung", 490) + row("Ergebnisse", 470));
  expect([find("17").box.left, find("Einleitung").box.right]).toEqual([expect.closeTo(50, 0), expect.closeTo(edge, 0)]);
  expect(find("....").box.right).toBeLessThan(find("Einleitung").box.left);
});

test("columns stay where they are, and a label stays clear of the picture beside it", async () => {
  const column = [
    "Die Kinder spielen heute im Garten",
    "und der Hund schläft lange unter",
    "dem Baum hinter dem Haus.",
  ];
  const { find } = await turned(
    `${lines(column, 40, 490)}${lines(["Am Abend kommen alle wieder in", ...column.slice(1)], 220, 490)}150 300 200 80 re f\n${line("Abbildung", 40, 340)}`,
  );
  expect(find("DieKinder").box.right).toBeLessThan(215);
  expect(find("AmAbend").box.left).toBeGreaterThan(215);
  expect(find("Abbildung").box.right).toBeLessThan(150);
});

test("a right-to-left page goes back to the left in English, and stays on the right in Arabic", async () => {
  const { out, edge } = await turned(
    BODY + lines(["1.", "2."], 50, 410) + lines(["Die Kinder spielen.", "Der Hund schläft."], 70, 410),
  );
  const again = async (locale, word) =>
    (await retype(out, locale, (text) => (/ו/.test(text) ? text.replace(/ו+/g, word) : undefined), { from: "he" }))
      .settings;
  const english = await again("en", "it");
  const arabic = await again("ar", "لا");
  const [margin] = english.map(({ box }) => box.left);
  expect(english.map(({ box }) => Math.round(Math.abs(box.left - margin)))).toEqual([0, 0, 20, 0, 20]);
  expect(english[1].lines[0].map(({ piece }) => piece.text).join("")).toBe("1.");
  expect(arabic.map(({ box }) => Math.round(edge - box.right))).toEqual([0, 20, 20]);
});
