import { deflateSync } from "node:zlib";
import { PDFName, PDFRef } from "@cantoo/pdf-lib";
import { describe, expect, test } from "vitest";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { useEngine } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { open, textOf } from "../support/inspect.ts";

const { translate } = useEngine();
const bomb = deflateSync(Buffer.alloc(140 * 2 ** 20, " "), { level: 3 });
const PAGE = line(SENTENCE, 50, 400);

/** A sound PDF with more objects after it. */
async function followedBy(...parts) {
  return Buffer.concat([await pdfOf(PAGE), ...["\n", ...parts, "\n%%EOF"].map((part) => Buffer.from(part))]);
}

const stream = (entries, bytes) => [
  `90 0 obj <<${entries} /Length ${bytes.length}>> stream\n`,
  bytes,
  "\nendstream endobj",
];

describe("a file is refused for", () => {
  test.each([
    ["an object stream", "/FlateDecode", bomb],
    ["an object stream behind two filters", "[/FlateDecode /FlateDecode]", deflateSync(bomb)],
  ])("%s that unpacks past the limit", async (_, filter, bytes) => {
    await expect(
      openPdf(await followedBy(...stream(`/Type /ObjStm /N 1 /First 4 /Filter ${filter}`, bytes))),
    ).rejects.toMatchObject({ kind: "limit", message: expect.stringContaining("decompressed stream") });
  });

  test("arrays nested past the limit, but not up to it", async () => {
    const nested = (depth) => followedBy(`90 0 obj ${"[".repeat(depth)}${"]".repeat(depth)} endobj`);
    await expect(openPdf(await nested(65))).rejects.toMatchObject({ kind: "limit" });
    expect((await openPdf(await nested(64))).pages).toHaveLength(1);
  });

  test("damage that would have it read over and over", async () => {
    await expect(openPdf(await followedBy("90 0 obj ( ".repeat(3000)))).rejects.toThrow("damaged");
  });
});

test("a cross-reference stream that claims billions of entries does no harm", async () => {
  const claim = stream("/Type /XRef /Size 99999999999 /W [0 0 0]", Buffer.from("x"));
  expect((await openPdf(await followedBy(...claim))).pages).toHaveLength(1);
});

test.each([
  ["a false count", ({ catalog, set }) => set(catalog.Pages(), "Count", -1)],
  ["a page without a type", ({ pages }) => pages[0].delete(PDFName.of("Type"))],
  ["a page with kids", ({ pages, set }) => set(pages[0], "Kids", 7)],
  ["an impossible reference", ({ catalog, set }) => set(catalog, "Metadata", PDFRef.of(1, 2 ** 40))],
  ["an impossible object", ({ context }) => context.indirectObjects.set(PDFRef.of(99_999_999_999), context.stream(""))],
  [
    "metadata that does not unpack",
    ({ context, catalog, set }) => set(catalog, "Metadata", context.register(context.stream("x", { Filter: 7 }))),
  ],
])("a file with %s gets a sound translation", async (_, damage) => {
  const { out } = await translate(await pdfOf(PAGE, damage));
  expect(await open(out, async ({ numPages }) => numPages)).toBe(1);
  expect(await textOf(out)).toMatch(/dog/);
});

test("a branch of the page tree that has lost its kids is not taken for a page", async () => {
  const bytes = (await pdfOf(PAGE)).toString("latin1").replace("/Kids", "/Kits");
  await expect(openPdf(Buffer.from(bytes, "latin1"))).rejects.toThrow("page 1 is missing");
});

test("text in a font without a name is translated", async () => {
  const nameless = await pdfOf(line(SENTENCE, 50, 400, { font: "F" }), ({ resource }) =>
    resource("Font", "F", { Type: "Font", Subtype: "Type1", Encoding: "WinAnsiEncoding" }),
  );
  expect(await textOf((await translate(nameless)).out)).toMatch(/dog/);
});

describe("a page is kept in the original for", () => {
  const errorsOf = async (second, edit) =>
    (await translate(await pdfOf([PAGE, second], edit))).report.pages.map(({ error }) => error);

  test("content that is past the limit only in sum", async () => {
    const part = deflateSync(Buffer.alloc(50 * 2 ** 20, " "), { level: 3 });
    const errors = await errorsOf("", ({ context, pages, set }) => {
      const ref = context.register(context.stream(part, { Filter: "FlateDecode" }));
      set(pages[1], "Contents", [ref, ref, ref]);
    });
    expect(errors).toEqual([undefined, expect.stringContaining("page's content")]);
  });

  test("a million characters", async () => {
    expect(await errorsOf(line("a".repeat(1_000_001), 50, 400))).toEqual([
      undefined,
      "more than 1,000,000 characters on a page",
    ]);
  });

  test("a font that unpacks past the limit", async () => {
    const errors = await errorsOf(line(SENTENCE, 50, 400, { font: "huge" }), ({ context, resource }) => {
      const ToUnicode = context.register(context.stream(bomb, { Filter: "FlateDecode" }));
      resource("Font", "huge", { Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", ToUnicode });
    });
    expect(errors).toEqual([undefined, expect.stringContaining("decompressed stream")]);
  });
});
