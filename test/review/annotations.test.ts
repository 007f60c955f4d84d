import { PDFHexString, PDFString } from "@cantoo/pdf-lib";
import { beforeAll, expect, test } from "vitest";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { at, textAt } from "../../main/formats/pdf/objects/objects.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { darkShare, render } from "../support/inspect.ts";
import { useReview } from "../support/review.ts";

const { open } = useReview();
const text = PDFHexString.fromText;
const FIELD = [30, 500, 330, 520];

/** One field shows on both pages. The bar over the name has a note that quotes it. */
const form = () =>
  pdfOf(
    [line("Die Miete ist zu zahlen.", 30, 560) + line("Eva Klein", 30, 300), line("Guten Morgen", 30, 560)],
    ({ context, catalog, pages, set }) => {
      const add = (entries) => context.register(context.obj(entries));
      const field = add({ FT: "Tx", T: text("Schaden"), V: text("Der Hund schläft.") });
      const widgets = pages.map(() => add({ Subtype: "Widget", Parent: field, Rect: FIELD }));
      const note = add({
        Subtype: "Text",
        Contents: text("Das ist gut.\rDer Vertrag endet."),
        Rect: [30, 400, 50, 420],
      });
      const bar = add({
        Subtype: "Square",
        IC: [0],
        Contents: text("Hier steht Eva Klein."),
        Rect: [28, 295, 90, 312],
      });
      set(pages[0], "Annots", [widgets[0], note, bar]);
      set(pages[1], "Annots", [widgets[1]]);
      set(catalog, "AcroForm", { Fields: [field], DA: PDFString.of("/Helv 10 Tf 0 g") });
    },
  );

let review;
let entries;
beforeAll(async () => {
  review = await open(await form());
  entries = await review.entries();
});

test("a field's value and each line of a note are listed once, after their page's text, but a cover's note is not", () => {
  expect(entries.map(({ source }) => source)).toEqual([
    "Die Miete ist zu zahlen.",
    "Der Hund schläft.",
    "Das ist gut.",
    "Der Vertrag endet.",
    "Guten Morgen",
  ]);
});

test("a value is marked at its field, and cannot be merged with the page's text", async () => {
  const { target } = await review.ask("marks", { page: 1 });
  expect(target[entries[1].id]).toMatchObject([{ left: 30, right: 330, top: -520 }]);
  await expect(review.ask("merge", { segment: entries[0].id, next: entries[1].id })).rejects.toMatchObject({
    code: "cannotMerge",
  });
});

test("corrections show in the proof and reach the file, in every widget of the field", async () => {
  const long = "The dog of the tenant on the second floor is fast asleep.";
  const edits = [
    { segment: entries[1].id, target: long },
    { segment: entries[3].id, target: "The lease ends." },
  ];
  await review.ask("edit", { edits });
  const farEnd = [200, 500, 270, 520];
  expect(darkShare(await render(await review.ask("proof", { page: 1, side: "target" })), farEnd)).toBeGreaterThan(0.02);
  const out = await review.pdf();
  const [widget, note] = (await openPdf(out)).pages[0].annotations;
  expect(textAt(at(widget, "Parent"), "V")).toBe(long);
  expect(textAt(note, "Contents")).toMatch(/good\.\rThe lease ends\.$/);
  expect(darkShare(await render(out, 2, 2), farEnd)).toBeGreaterThan(0.02);
});
