import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PDFHexString, PDFString } from "@cantoo/pdf-lib";
import { describe, expect, test } from "vitest";
import { useEngine } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { darkShare, itemsOf, open, render, textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";

const { translate, file } = useEngine();
const PAGE = line(SENTENCE, 50, 400);
const annotationsOf = (bytes) => open(bytes, async (document) => (await document.getPage(1)).getAnnotations());

test("a link moves onto its word and keeps its named destination", async () => {
  const start = "Bitte lesen Sie heute noch einmal sehr genau den ";
  let widths;
  const input = await pdfOf(
    [line(`${start}Bericht durch.`, 50, 400), PAGE],
    ({ context, catalog, pages, set, widthOf }) => {
      widths = widthOf;
      const Rect = [50 + widthOf(start), 397, 50 + widthOf(`${start}Bericht`), 410];
      set(pages[0], "Annots", [context.register(context.obj({ Subtype: "Link", Rect, Dest: PDFString.of("ziel") }))]);
      set(catalog, "Names", { Dests: { Names: [PDFString.of("ziel"), [pages[1].ref, "Fit"]] } });
    },
  );
  const { out } = await translate(input);
  const [link] = await annotationsOf(out);
  const text = await textOf(out);
  const left = 50 + widths(text.slice(0, text.indexOf("report")));
  expect(Math.abs(link.rect[0] - left) + Math.abs(link.rect[2] - left - widths("report"))).toBeLessThan(4);
  expect(
    await open(out, async (document) => document.getPageIndex((await document.getDestination(link.dest))[0])),
  ).toBe(1);
});

const withWorkings = async ({ document, context, catalog, pages, set }) => {
  const outline = context.nextRef();
  const item = context.register(
    context.obj({
      Title: PDFHexString.fromText("Die Geschichte der Stadt"),
      Parent: outline,
      Dest: [pages[1].ref, "Fit"],
    }),
  );
  context.assign(outline, context.obj({ First: item, Last: item, Count: 1 }));
  set(catalog, "Outlines", outline);
  set(catalog, "PageLabels", { Nums: [0, { S: "r" }] });
  const field = context.register(
    context.obj({
      Subtype: "Widget",
      FT: "Tx",
      T: PDFString.of("name"),
      V: PDFString.of("Müller \\(senior\\\\"),
      Rect: [50, 200, 200, 220],
    }),
  );
  set(catalog, "AcroForm", { Fields: [field] });
  set(pages[0], "Annots", [
    field,
    context.obj({ Subtype: "Text", Rect: [10, 10, 30, 30], Contents: PDFString.of("Bitte prüfen") }),
  ]);
  await document.attach(Buffer.from("<rechnung/>"), "rechnung.xml");
  document.setTitle("Mein Titel");
  document.setLanguage("de-DE");
};

const workingsOf = (bytes, password = undefined) =>
  open(
    bytes,
    async (document) => {
      const [bookmark] = await document.getOutline();
      const { info } = await document.getMetadata();
      const annotations = await (await document.getPage(1)).getAnnotations();
      const attachments = await document.getAttachments();
      return {
        bookmark: [bookmark.title.toLowerCase(), await document.getPageIndex(bookmark.dest[0])],
        labels: await document.getPageLabels(),
        attachments: [...(attachments instanceof Map ? attachments.values() : Object.values(attachments))].map(
          ({ filename }) => filename,
        ),
        info: [info.Title, info.Language],
        annotations: annotations.map((annotation) => annotation.fieldValue ?? annotation.contentsObj.str).sort(),
      };
    },
    password,
  );

const WORKINGS = {
  bookmark: ["the history of the city", 1],
  labels: ["i", "ii"],
  attachments: ["rechnung.xml"],
  info: ["Mein Titel", "en"],
  annotations: [expect.stringMatching(/check/i), "Müller (senior\\"],
};

test("the outline and comments are translated, and names in fields, attachments, labels and metadata survive", async () => {
  expect(await workingsOf((await translate(await pdfOf([PAGE, PAGE], withWorkings))).out)).toEqual(WORKINGS);
});

test("a tagged paragraph owns its translation, and no longer speaks the source", async () => {
  const content = `/P <</MCID 0>> BDC /Span <</ActualText (Der Hund)>> BDC ${PAGE} EMC EMC`;
  const input = await pdfOf(content, ({ context, catalog, pages: [page], set }) => {
    const root = context.nextRef();
    const element = context.register(context.obj({ S: "P", P: root, K: 0, Pg: page.ref }));
    context.assign(root, context.obj({ Type: "StructTreeRoot", K: [element], ParentTree: { Nums: [0, [element]] } }));
    set(page, "StructParents", 0);
    set(catalog, "StructTreeRoot", root);
  });
  const { out, path } = await translate(input);
  const [tree, { items }] = await open(out, async (document) => {
    const page = await document.getPage(1);
    return [await page.getStructTree(), await page.getTextContent({ includeMarkedContent: true })];
  });
  const { id } = items
    .slice(
      0,
      items.findIndex(({ str }) => str?.includes("dog")),
    )
    .findLast((item) => item.id);
  expect(tree.children[0]).toMatchObject({ role: "P", children: expect.arrayContaining([{ type: "content", id }]) });
  if (!lacks("pdftotext")) expect(execFileSync("pdftotext", [path, "-"], { encoding: "utf8" })).not.toContain("Hund");
});

test("a PDF/A claim and a signature are withdrawn, and the user is told", async () => {
  const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:id="http://www.aiim.org/pdfa/ns/id/" xmlns:dc="http://purl.org/dc/elements/1.1/" id:part="2"><id:conformance>B</id:conformance><dc:format>pdf</dc:format></rdf:Description></rdf:RDF></x:xmpmeta>`;
  const input = await pdfOf(PAGE, ({ context, catalog, set }) => {
    set(catalog, "Metadata", context.register(context.stream(xmp, { Type: "Metadata", Subtype: "XML" })));
    set(catalog, "AcroForm", {
      SigFlags: 3,
      Fields: [context.register(context.obj({ FT: "Sig", T: PDFString.of("sign"), V: { ByteRange: [0, 1, 2, 3] } }))],
    });
  });
  const { out, report } = await translate(input);
  const { metadata, info } = await open(out, (document) => document.getMetadata());
  expect(metadata.getRaw()).toBe(xmp.replace(' id:part="2"', "").replace("<id:conformance>B</id:conformance>", ""));
  expect(info.IsSignaturesPresent).toBe(false);
  expect(report.notices).toEqual([
    expect.stringContaining("PDF/A claim was removed"),
    expect.stringContaining("signature was removed"),
  ]);
});

describe.skipIf(lacks("qpdf"))("an encrypted file", () => {
  const encrypted = async (user, ...how) => {
    execFileSync("qpdf", [
      "--allow-weak-crypto",
      "--encrypt",
      user,
      "chef",
      ...how,
      "--",
      file("plain.pdf", await pdfOf([PAGE, PAGE], withWorkings)),
      file("locked.pdf"),
    ]);
    return readFileSync(file("locked.pdf"));
  };
  const lockOf = (path, password) =>
    execFileSync("qpdf", [`--password=${password}`, "--show-encryption", path], { encoding: "utf8" });

  test.each([
    ["40", "--print=n"],
    ["128", "--use-aes=n"],
    ["128", "--use-aes=y", "--cleartext-metadata"],
    ["256", "--modify=none"],
  ])("with a key of %s bits and %s comes out locked the same way", async (...how) => {
    const { out, path } = await translate(await encrypted("geheim", ...how), { password: "geheim" });
    expect(await textOf(out, 1, "geheim")).toContain("dog");
    expect(await workingsOf(out, "geheim")).toEqual(WORKINGS);
    await expect(textOf(out)).rejects.toThrow("No password given");
    expect(lockOf(path, "chef")).toBe(lockOf(file("locked.pdf"), "chef"));
  });

  test("that opens without a password keeps its restrictions", async () => {
    const { path } = await translate(await encrypted("", "256", "--print=none"));
    expect(lockOf(path, "")).toContain("print high resolution: not allowed");
  });

  test.each([
    ["whose trailer no longer names its lock", "/Encrypt", "/Encrxpt"],
    ["whose lock holds a wrong key", /\/UE <.{16}/, `/UE <${"0".repeat(16)}`],
  ])("%s is refused", async (_, sound, broken) => {
    const whole = await pdfOf(PAGE, ({ document }) => document.encrypt({ userPassword: "", ownerPassword: "chef" }));
    const damaged = Buffer.from(Buffer.from(whole).toString("latin1").replace(sound, broken), "latin1");
    await expect(translate(damaged)).rejects.toMatchObject({
      kind: "unreadable",
      message: expect.stringContaining("encrypted"),
    });
  });

  test("that was decrypted, but still holds its lock, is translated", async () => {
    const input = await pdfOf(PAGE, ({ context }) => context.register(context.obj({ Filter: "Standard", V: 2, R: 3 })));
    expect((await translate(input)).report.pages[0].segments).toBeGreaterThan(0);
  });

  test.each([
    [undefined, "give its password with --password"],
    ["falsch", "the password is wrong"],
  ])("is refused with the password %s", async (password, message) => {
    await expect(translate(await encrypted("geheim", "256"), { password })).rejects.toMatchObject({
      kind: "password",
      message: expect.stringContaining(message),
    });
  });
});

describe("a bilingual file", () => {
  test.each([0, 90, 180, 270])(
    "has the original on the reader's left when the page is turned by %i",
    async (rotation) => {
      const input = await pdfOf(PAGE, ({ pages: [page], set }) => set(page, "Rotate", rotation));
      const { out } = await translate(input, { bilingual: "side" });
      const items = await itemsOf(out);
      const viewport = await open(out, async (document) => (await document.getPage(1)).getViewport({ scale: 1 }));
      const [original, translation] = items.map(({ x, y }) => viewport.convertToViewportPoint(x, y));
      expect(items.map(({ text }) => text)).toEqual([SENTENCE, expect.stringContaining("dog")]);
      expect([translation[0] - original[0], translation[1] - original[1]]).toEqual([viewport.width / 2, 0]);
      expect(darkShare(await render(out), [0, 0, viewport.width / 2, viewport.height])).toBeGreaterThan(0);
    },
  );

  test("alternates, with bookmarks on the translation and labels on both", async () => {
    const { out } = await translate(await pdfOf([PAGE, PAGE], withWorkings), { bilingual: "alternate", pages: "2" });
    expect(await Promise.all([1, 2, 3].map((page) => textOf(out, page)))).toEqual([
      SENTENCE,
      SENTENCE,
      expect.stringContaining("dog"),
    ]);
    expect(await workingsOf(out)).toMatchObject({ labels: ["i", "ii", "ii"], bookmark: [expect.any(String), 2] });
  });
});

test("what does not fit is listed by page, under an id that --pages does not change", async () => {
  const input = await pdfOf([PAGE, `49 398.5 26 6.5 re S ${line("Consignee", 50, 400, { size: 6 })}`]);
  const all = await translate(input, { from: "en", to: "ro" });
  const one = await translate(input, { from: "en", to: "ro", pages: "2" });
  expect(all.report.pages[1].findings).toMatchObject([{ flags: ["overflow"], source: "Consignee", segment: "2.0.0" }]);
  expect(one.report.pages).toEqual([all.report.pages[1]]);
});
