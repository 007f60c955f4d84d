import { expect, test } from "vitest";
import { Drawings } from "../../main/formats/pdf/objects/drawings.ts";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { MOST_SHAPES } from "../../main/formats/pdf/objects/linework.ts";
import { Rewriter } from "../../main/formats/pdf/objects/rewrite.ts";
import { range } from "../../main/support/lists.ts";
import { contains, grow, union } from "../../shared/geometry.ts";
import { useEngine } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { darkShare, render, textOf } from "../support/inspect.ts";

const { translate } = useEngine();

const DRAWN = { left: 20, top: 20, right: 260, bottom: 220 };
const PLACES = range(MOST_SHAPES + 4000).map((at) => [20 + 2 * (at % 120), 20 + Math.floor(at / 120)]);
const HATCHED = [30, 30, 250, 210];
const WAYS = {
  "each on its own": PLACES.map(([x, y]) => `${x} ${y} m ${x + 2} ${y + 1} l S`),
  "in one path": [...PLACES.map(([x, y]) => `${x} ${y} m ${x + 2} ${y + 1} l`), "S"],
  "each in its own space": PLACES.map(([x, y]) => `q 1 0 0 1 ${x} ${y} cm 0 0 m 2 1 l S Q`),
  "as forms": PLACES.map(([x, y]) => `q 1 0 0 1 ${x} ${y} cm /Stroke Do Q`),
};
const planOf = (content) =>
  pdfOf(content, ({ form }) => {
    form("Stroke", "0 0 m 2 1 l S");
  });

test.each(Object.keys(WAYS))("a plan's strokes, %s, are kept as a few boxes", async (way) => {
  const file = await openPdf(Buffer.from(await planOf(line("Garten", 50, 400) + WAYS[way].join("\n"))));
  const drawing = await new Drawings(file).draw(file.pages[0]);
  expect(drawing.shapes.length).toBeLessThan(10);
  const covered = union(drawing.shapes.filter(({ kind }) => kind === "linework").map(({ box }) => box));
  expect([contains(covered, DRAWN), contains(grow(DRAWN, 4), covered)]).toEqual([true, true]);
  const { content } = new Rewriter(file.context).rewrite(drawing, { glyphs: new Set(), linework: "all" });
  expect(content.length).toBeLessThan(200);
  expect(content).toContain("Tj");
});

test("a plan keeps its strokes, and what they blot out stays hidden", async () => {
  const blot = range(40).map((at) => `${50 + at} 346 m ${50 + at} 361 l S`);
  const text = line("Der Hund schläft im Garten.", 50, 400) + line("Quast", 52, 350);
  const { out } = await translate(await planOf(text + [...WAYS["each on its own"], "1.2 w", ...blot].join("\n")));
  expect(await textOf(out)).toMatch(/^The dog .* garden\.$/);
  expect(darkShare(await render(out), HATCHED)).toBeGreaterThan(0.9);
});

test("the strokes within a box can be taken out, as for a region that is typed over", async () => {
  const file = await openPdf(Buffer.from(await planOf(WAYS["each on its own"].join("\n"))));
  const drawing = await new Drawings(file).draw(file.pages[0]);
  const linework = [{ left: 20, top: 20, right: 24, bottom: 23 }];
  const { content } = new Rewriter(file.context).rewrite(drawing, { glyphs: new Set(), linework });
  expect([content.match(/\bn\b/g).length, content.match(/S/g).length]).toEqual([6, PLACES.length - 6]);
});
