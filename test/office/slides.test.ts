import { expect, test } from "vitest";
import { openOffice } from "../../main/formats/office/open.ts";
import { shouting, textsOf, writeWith } from "../support/blocks.ts";
import { CHART, expectValid, partOf, presentationFile, shape, slidePart, workbookFile } from "../support/office.ts";

const LONG = "A translation that is a good deal longer";

async function translated(shapes, target, related = []) {
  const { bytes, misfits } = await writeWith(
    openOffice(presentationFile([slidePart("sld", "slide", shapes, related)])),
    () => target,
  );
  return { bytes, slide: partOf(bytes, "ppt/slide.xml"), flags: [...misfits.values()].flat() };
}

test("text that fits its shape keeps its size", async () => {
  expect((await translated(shape("Kurz", { size: [400, 30] }), LONG)).slide).not.toContain("sz=");
});

test("text that does not fit shrinks until it does", async () => {
  // In Arial at 18 points the line is 304 points long, and the shape leaves it 246.
  const { slide, flags } = await translated(shape("Kurz", { size: [260, 30] }), LONG);
  expect(Number(/sz="(\d+)"/.exec(slide)[1]) / 1800).toBeCloseTo(246 / 304, 1);
  expect(flags).toEqual([]);
});

test("text that cannot fit is flagged", async () => {
  expect(await translated(shape("Kurz", { size: [60, 30] }), LONG)).toMatchObject({
    slide: expect.stringContaining('sz="1080"'),
    flags: ["overflow"],
  });
});

test("a placeholder is measured by its layout, and stores the scale where PowerPoint shrinks it", async () => {
  const placeholder = '<p:ph type="title"/>';
  const styles = '<a:lvl1pPr><a:defRPr sz="3600"/></a:lvl1pPr>';
  const layout = slidePart(
    "sldLayout",
    "slideLayout",
    shape("Titel", { size: [506, 55], placeholder, styles, autofit: "<a:normAutofit/>" }),
  );
  const { bytes, slide } = await translated(shape("Kurz", { placeholder }), LONG, [layout]);
  expect(Number(/<a:bodyPr><a:normAutofit fontScale="(\d+)"/.exec(slide)[1]) / 100_000).toBeCloseTo(492 / 608, 1);
  expectValid(bytes, "pptx", [expect.stringContaining("slideMaster' is missing")]);
});

test("notes and charts belong to their slide's page, and a chart's workbook changes with it", async () => {
  const workbook = {
    name: "ppt/embeddings/data.xlsx",
    type: "spreadsheetml.sheet",
    relation: "package",
    bytes: workbookFile([["Umsatz", 3]]),
  };
  const xml = `<c:chartSpace${CHART}><c:strCache><c:pt idx="0"><c:v>Umsatz</c:v></c:pt></c:strCache><c:numCache><c:pt idx="0"><c:v>3e5</c:v></c:pt></c:numCache></c:chartSpace>`;
  const related = [
    slidePart("notes", "notesSlide", shape("Notiz")),
    { name: "ppt/chart.xml", type: "drawingml.chart", xml, related: [workbook] },
  ];
  const document = openOffice(
    presentationFile([
      slidePart("sld", "slide", shape("Eins"), related),
      slidePart("sld", "slide", shape("Zwei"), [], "second"),
    ]),
  );
  expect(document.pages.map((page) => page.map(({ text }) => text))).toEqual([
    ["Eins", "Umsatz", "Notiz"],
    ["Zwei"],
    [],
  ]);
  const { bytes } = await writeWith(document, shouting);
  expect(partOf(bytes, "ppt/chart.xml")).toBe(xml.replace("Umsatz", "UMSATZ"));
  expect(textsOf(openOffice(bytes))).toEqual(["EINS", "UMSATZ", "NOTIZ", "ZWEI"]);
});
