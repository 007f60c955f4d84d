import { PDFString } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { LETTER, line, lines, mixedLine, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { darkShare, find, open as inspect, itemsOf, render, textOf } from "../support/inspect.ts";
import { useReview } from "../support/review.ts";
import { imageOf, scanOf } from "../support/scans.ts";

const { open } = useReview();
const checksOf = ({ problems }) => problems.map(({ check }) => check);
const proofOf = ({ ask }, page = 1) => ask("proof", { page, side: "target" });

test("an edit is on the page, in the export, and gone again after undo", async () => {
  const review = await open(await pdfOf(LETTER));
  const [heading] = await review.entries();
  const { undo } = await review.ask("edit", { edits: [{ segment: heading.id, target: "Ground rules <b> & (co)" }] });
  const proof = await proofOf(review);
  const pdf = await review.pdf();
  expect(await textOf(proof)).toContain("Ground rules <b> & (co)");
  expect(Buffer.compare((await render(proof)).data, (await render(pdf)).data)).toBe(0);
  await review.ask("apply", { patch: undo });
  expect(await textOf(await review.pdf())).toMatch(/General provisions/i);
});

test("a bookmark follows its corrected heading", async () => {
  const withBookmark = ({ context, catalog, set }) => {
    const item = context.register(context.obj({ Title: PDFString.of("Allgemeine Bestimmungen") }));
    set(catalog, "Outlines", { First: item, Last: item });
  };
  const review = await open(await pdfOf(LETTER, withBookmark));
  await review.ask("edit", { edits: [{ segment: (await review.entries())[0].id, target: "Ground rules" }] });
  expect(await inspect(await review.pdf(), (document) => document.getOutline())).toMatchObject([
    { title: "Ground rules" },
  ]);
});

test("tags carry styles and formulas to wherever they are put", async () => {
  const parts = [
    ["serif", "Der Wert "],
    ["symbol", "a"],
    ["serif", " ist "],
    ["bold", "sehr wichtig"],
    ["serif", " für uns."],
  ];
  const review = await open(await pdfOf(mixedLine(parts, 50, 500)));
  const [{ id, source, labels }] = await review.entries();
  expect([source, labels]).toEqual(["Der Wert ‹1/› ist ‹2›sehr wichtig‹/2› für uns.", { 1: "α", 2: "bold" }]);
  await review.ask("edit", { edits: [{ segment: id, target: "We ‹2›treasure‹/2› the value ‹1/›." }] });
  const pdf = await review.pdf();
  expect(await textOf(pdf)).toBe("We treasure the value α.");
  expect(find(await itemsOf(pdf), /treasure/).font).toMatch(/Bold/);
});

test.each([
  ["The price is 1,234.56 euros.", []],
  ["The price is 1,234.65 euros.", ["figures"]],
  ["The price is 1,234.56 euros", ["punctuation"]],
  ["Der Preis beträgt 1.234,56 Euro.", ["copied"]],
  ["The price is ‹3/› 1,234.56 euros.", ["placeholder"]],
  [" ", ["untranslated"]],
  [`1,234.56 ${"euros and more words ".repeat(200)}.`, ["overflow", "repetition", "length"]],
])("the checks on “%.40s”", async (target, checks) => {
  const review = await open(await pdfOf(line("Der Preis beträgt 1.234,56 Euro.", 50, 500)));
  const { pages } = await review.ask("edit", { edits: [{ segment: (await review.entries())[0].id, target }] });
  expect(checksOf(pages[0].entries[0])).toEqual(checks);
  if (!target.trim()) expect(await textOf(await review.pdf())).toBe("Der Preis beträgt 1.234,56 Euro.");
});

test("a confirmed segment reaches its repeats and other documents, but never a person's own wording", async () => {
  const review = await open(await pdfOf([1, 2, 3].map(() => line(SENTENCE, 50, 300))));
  const [first, second] = await review.entries();
  await review.ask("edit", { edits: [{ segment: second.id, target: "My own words." }] });
  await review.ask("confirm", { segment: first.id, target: "The hound naps in the yard." });
  const entries = await review.entries();
  expect(entries.map(({ status, target }) => `${status} ${target}`)).toEqual([
    "confirmed The hound naps in the yard.",
    "edited My own words.",
    "repeat The hound naps in the yard.",
  ]);
  expect(checksOf(entries[1])).toContain("inconsistent");
  const other = await open(
    await pdfOf(lines([SENTENCE, "Der Hund schläft im Haus."], 50, 300, { leading: 60 })),
    review,
  );
  const [same, similar] = await other.entries();
  expect(same).toMatchObject({ status: "memory", target: "The hound naps in the yard." });
  const { matches } = await other.ask("suggest", { segment: similar.id });
  expect(matches).toMatchObject([{ source: SENTENCE, markup: "The hound naps in the yard." }]);
});

test("a new term reaches the drafts, and leaves what a person wrote", async () => {
  const texts = ["Wir senden Ihnen die Rechnung morgen.", "Die Rechnung ist schon bezahlt."];
  const review = await open(await pdfOf(lines(texts, 50, 400, { leading: 60 })));
  const ids = (await review.entries()).map(({ id }) => id);
  await review.ask("edit", { edits: [{ segment: ids[1], target: "The tab is paid already." }] });
  await review.ask("addTerm", { term: { source: "Rechnung", target: "statement" } });
  const [draft, mine] = await review.entries();
  expect(draft.target).toContain("statement");
  expect([mine.target, checksOf(mine)]).toEqual(["The tab is paid already.", ["term"]]);
});

test("splitting and merging keep every word of a person's translation, across pages too", async () => {
  const review = await open(
    await pdfOf([line("Der Hund schläft, die Katze spielt", 50, 300), line("im Garten", 50, 300)]),
  );
  const [first, second] = await review.entries();
  await review.ask("edit", { edits: [{ segment: first.id, target: "The hound naps, the kitten romps" }] });
  await review.ask("split", { segment: first.id, at: first.source.indexOf("die") });
  const halves = await review.entries();
  expect(halves.slice(0, 2).map(({ source, target }) => [source, target])).toEqual([
    ["Der Hund schläft,", "The hound naps,"],
    ["die Katze spielt", "the kitten romps"],
  ]);
  await review.ask("merge", { segment: halves[1].id, next: second.id });
  const [, merged] = await review.entries();
  expect(merged).toMatchObject({ source: "die Katze spielt im Garten", target: `the kitten romps ${second.target}` });
  const pdf = await review.pdf();
  expect(`${await textOf(pdf, 1)} ${await textOf(pdf, 2)}`).toBe(`The hound naps, ${merged.target}`);
});

test("a segment left untranslated keeps its glyphs, and the translation under it", async () => {
  const review = await open(await pdfOf(line(SENTENCE, 50, 300)));
  const [{ id: segment }] = await review.entries();
  await review.ask("edit", { edits: [{ segment, target: "Mine." }] });
  await review.ask("keep", { segment, kept: true });
  expect(await itemsOf(await review.pdf())).toMatchObject([{ text: SENTENCE, font: expect.stringMatching(/Times/) }]);
  await review.ask("keep", { segment, kept: false });
  expect(await textOf(await review.pdf())).toBe("Mine.");
});

test("a translation is set inside the box that it is given", async () => {
  const review = await open(await pdfOf(line(SENTENCE, 50, 300)));
  await review.entries();
  const [{ id: block }] = (await review.ask("marks", { page: 1 })).blocks;
  await review.ask("resize", { block, box: { left: 200, right: 260, top: -500, bottom: -440 } });
  const items = await itemsOf(await review.pdf());
  expect(items.length).toBeGreaterThan(1);
  for (const { x, right, y, size } of items)
    expect([x >= 200, right <= 260.1, y > 440 && y < 500, size]).toEqual([true, true, true, 11]);
});

test("approving confirms a page, and an edit takes the approval away", async () => {
  const review = await open(await pdfOf(LETTER));
  const [{ id: segment }] = await review.entries();
  expect((await review.ask("approve", { page: 1, approved: true })).pages[0].approved).toBe(true);
  expect(new Set((await review.entries()).map(({ status }) => status))).toEqual(new Set(["confirmed"]));
  expect((await review.ask("edit", { edits: [{ segment, target: "Rules" }] })).pages[0].approved).toBe(false);
});

test("a corrected transcript is what gets translated", async () => {
  const review = await open(await scanOf(await imageOf(line(SENTENCE, 50, 300))));
  const [{ id: segment, fromPixels }] = await review.entries();
  await review.ask("transcribe", { segment, transcript: "Die Katze schläft im Garten." });
  expect([fromPixels, await textOf(await proofOf(review))]).toEqual([true, expect.stringMatching(/^The cat /)]);
});

test("a marked region is read, and one that cannot be read can be typed over", async () => {
  const scribble = "2 w 60 200 m 90 230 110 170 140 205 c S\n";
  const review = await open(await scanOf(await imageOf(line(SENTENCE, 50, 300) + scribble)), { read: "text" });
  expect(await review.entries()).toEqual([]);
  await review.ask("markRegion", { page: 1, box: { left: 40, right: 220, top: 290, bottom: 318 } });
  await review.ask("markRegion", { page: 1, box: { left: 55, right: 145, top: 185, bottom: 216 } });
  const [read, blank] = await review.entries();
  expect([read.source, blank.source]).toEqual([SENTENCE, "[…]"]);
  await review.ask("edit", { edits: [{ segment: blank.id, target: "Seen" }] });
  const pdf = await review.pdf();
  expect(await textOf(pdf)).toMatch(/^The dog .* garden\. Seen$/);
  expect(darkShare(await render(pdf), [100, 186, 145, 215])).toBe(0);
});

test("work follows its text to another reading path, and is kept in view where the text is gone", async () => {
  const content = line(SENTENCE, 50, 300) + line("Die Kinder spielen im Haus.", 50, 200);
  const review = await open(await scanOf(await imageOf(content), { over: line("Anlage zum Vertrag", 50, 500) }));
  const entries = await review.entries();
  const [note, first] = [/Anlage/, /Hund/].map((word) => entries.find(({ source }) => word.test(source)));
  await review.ask("edit", {
    edits: [
      { segment: note.id, target: "Rider" },
      { segment: first.id, target: "Hush." },
    ],
  });
  const reading = (read) => review.ask("configure", { settings: { from: "de", to: "en", device: "cpu", read } });
  await reading("text");
  expect(await review.entries()).toMatchObject([{ target: "Rider" }, { target: "Hush.", detached: true }]);
  await reading("pixels");
  expect(await textOf(await review.pdf())).toMatch(/^Rider Hush\. The children/);
});

test("the page in view is done first, and stopping ends an export that waits", async () => {
  const pages = Array.from({ length: 40 }, (_, page) => line(`Der Hund schläft seit ${page} Stunden.`, 50, 300));
  const { ask, engine, id } = await open(await pdfOf(pages));
  const done = async () => (await engine.open({ source: { document: id } })).pages.map(({ number }) => number);
  await ask("run", { running: false });
  const waiting = expect(ask("export", { format: "pdf" })).rejects.toMatchObject({ kind: "interrupted" });
  await new Promise(setImmediate);
  await ask("run", { running: false });
  await waiting;
  await ask("visit", { place: { page: 30 } });
  await ask("run", { running: true });
  await ask("export", { format: "docx" });
  const order = await done();
  expect([order.length, order.indexOf(30) < order.indexOf(20)]).toEqual([40, true]);
});
