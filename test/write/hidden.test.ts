import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { PDFHexString } from "@cantoo/pdf-lib";
import { beforeAll, describe, expect, test } from "vitest";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { at, key } from "../../main/formats/pdf/objects/objects.ts";
import { serialise } from "../../main/formats/pdf/write/serialise.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, lines, pdfOf } from "../support/fixtures.ts";
import { darkShare, find, itemsOf, open, render, textOf } from "../support/inspect.ts";
import { imageOf, scanOf } from "../support/scans.ts";

const file = scratch();
const env = { INTERLINE_HOME: file("home") };
const SECRET = /Quast|Xaver/;
const HEAD = "Nach Ansicht der Staatsanwaltschaft hat ";
const TAIL = " den Vertrag unterschrieben.";
const TEXT = line(`${HEAD}Xaver Quast${TAIL}`, 30, 400);
/** Where the name lies. */
const [LEFT, RIGHT] = [213.5, 268.5];
const RECT = [LEFT, 396, RIGHT, 410];
const BAR = `${LEFT} 396 ${RIGHT - LEFT} 14 re`;
const QUAD = [LEFT, 410, RIGHT, 410, LEFT, 396, RIGHT, 396];
const ZIGZAG = [397, 399, 401, 403, 405, 407, 409].flatMap((y, row) =>
  row % 2 ? [RIGHT, y, LEFT, y] : [LEFT, y, RIGHT, y],
);
const BLACK_PIXEL = "BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 00> EI";

function translate(name, bytes, ...options) {
  const [out, text, report] = ["pdf", "txt", "json"].map((ending) => file(`${name}.out.${ending}`));
  const args = [
    file(`${name}.pdf`, bytes),
    "-o",
    out,
    "--from",
    "de",
    "--to",
    "en",
    "--text",
    text,
    "--report",
    report,
  ];
  const { status, stderr } = interline(["translate", ...args, "--device", "cpu", ...options], { env });
  return {
    status,
    stderr,
    out: readFileSync(out),
    text: readFileSync(text, "utf8"),
    report: readFileSync(report, "utf8"),
  };
}

/** Each is a page's content, and perhaps an annotation with the content of its appearance. */
const BARS = {
  "a filled rectangle": [`${TEXT} ${BAR} f`],
  "a thick stroke": [`${TEXT} 14 w ${LEFT} 403 m ${RIGHT} 403 l S`],
  "a picture": [`${TEXT} q ${RIGHT - LEFT} 0 0 14 ${LEFT} 396 cm ${BLACK_PIXEL} Q`],
  "a black ground": [`${BAR} f ${TEXT}`],
  "a nearly black ground": [`0.06 g ${BAR} f 0 g ${TEXT}`],
  "a black picture as its ground": [`q ${RIGHT - LEFT} 0 0 14 ${LEFT} 396 cm ${BLACK_PIXEL} Q ${TEXT}`],
  "a multiplied fill": [`${TEXT} /multiply gs ${BAR} f`],
  "layers of a translucent marker": [`${TEXT} /wash gs ${`${BAR} f `.repeat(6)}`],
  "a square annotation": [TEXT, { Subtype: "Square" }, `${BAR} f`],
  "a square annotation without an appearance": [TEXT, { Subtype: "Square", IC: [0] }],
  "a redaction that was only marked": [TEXT, { Subtype: "Redact", QuadPoints: QUAD }, `1 0 0 RG ${BAR} S`],
  "a scribble": [TEXT, { Subtype: "Ink", InkList: [ZIGZAG], C: [0], BS: { W: 2.5 } }],
  "a black highlight": [
    TEXT,
    { Subtype: "Highlight", QuadPoints: QUAD, C: [0, 0, 0], Contents: PDFHexString.fromText("Quast") },
  ],
  "a stamp": [TEXT, { Subtype: "Stamp" }, `${BAR} f`],
  "a form field": [TEXT, { Subtype: "Widget", FT: "Btn", Ff: 65536 }, `${BAR} f`],
  "a bar in place of removed text": [`${line(HEAD, 30, 400)} ${line(TAIL, RIGHT, 400)} ${BAR} f`],
};
const OTHERS = {
  "a white fill": [`${TEXT} 1 g ${BAR} f`],
  "a hole in the clip": [`0 0 420 595 re ${BAR} W* n ${TEXT}`],
  "a correction": [TEXT, { Subtype: "FreeText" }, `1 g ${BAR} f 0 g ${line("Eva Klein", LEFT + 2, 400)}`],
  "a bar over two lines": [
    `${lines(["Der Vertrag wurde gestern von Xaver", "Quast im Rathaus unterschrieben."], 30, 400)}`,
    {
      Subtype: "Redact",
      Rect: [29, 383, 200, 410],
      QuadPoints: [168, 410, 200, 410, 168, 397, 200, 397, 29, 396, 57, 396, 29, 383, 57, 383],
    },
  ],
  "a bar on a page that needs no translation": [`${line("Xaver Quast", LEFT, 400)} ${BAR} f`],
};
const LEGIBLE = {
  "a yellow highlight": [TEXT, { Subtype: "Highlight", QuadPoints: QUAD, C: [1, 1, 0] }],
  "a frame": [TEXT, { Subtype: "Square", C: [1, 0, 0] }],
  "a hidden annotation": [TEXT, { Subtype: "Square", IC: [0], F: 2 }],
  "a note's icon": [TEXT, { Subtype: "Text" }, `${BAR} f`],
  "a translucent wash": [`${TEXT} /wash gs 1 0 0 rg ${BAR} f`],
  "a line through it": [`${TEXT} ${LEFT} 403 m ${RIGHT} 403 l S`],
};

function documentOf(kinds) {
  return pdfOf(
    Object.values(kinds).map(([content]) => content),
    ({ context, pages, set, resource }) => {
      resource("ExtGState", "multiply", { BM: "Multiply" });
      resource("ExtGState", "wash", { ca: 0.5 });
      for (const [index, [, entries, drawn]] of Object.values(kinds).entries()) {
        const form = { Subtype: "Form", BBox: RECT, Resources: pages[index].Resources() };
        const AP = drawn && { N: context.register(context.stream(drawn, form)) };
        if (entries) set(pages[index], "Annots", [context.register(context.obj({ Rect: RECT, AP, ...entries }))]);
      }
    },
  );
}

/** The left and right ends of the solid black stretch in the line. */
function barIn(page) {
  const dark = [...Array(420).keys()].filter((x) => darkShare(page, [x, 398.5, x + 3, 407]) > 0.97);
  return [dark[0], dark.at(-1) + 3];
}

describe("text under a cover", () => {
  const kinds = { ...BARS, ...OTHERS };
  const pageOf = (kind) => Object.keys(kinds).indexOf(kind) + 1;
  let input;
  let result;
  beforeAll(async () => {
    input = await documentOf(kinds);
    result = translate("covers", input);
  }, 120_000);

  test("is in no text and no report", () => {
    expect(result.status).toBe(0);
    expect(result.text + result.report).not.toMatch(SECRET);
  });

  test.each(Object.keys(kinds))("leaves the file with %s", async (kind) => {
    const notes = await open(result.out, async (document) => (await document.getPage(pageOf(kind))).getAnnotations());
    expect((await textOf(result.out, pageOf(kind))) + JSON.stringify(notes)).not.toMatch(SECRET);
  });

  test.each(Object.keys(BARS))("%s travels with its sentence", async (kind) => {
    const items = await itemsOf(result.out, pageOf(kind));
    const [left, right] = barIn(await render(result.out, 2, pageOf(kind)));
    expect(right - left).toBeGreaterThan(40);
    expect(right - left).toBeLessThan(62);
    expect(Math.abs(left - LEFT)).toBeGreaterThan(5);
    expect(items.filter((item) => item.x < right - 2 && item.right > left + 2)).toEqual([]);
    expect(find(items, /signed/).x).toBeGreaterThan(left);
  });

  test("a correction moves to where the translation needs it", async () => {
    const number = pageOf("a correction");
    const [{ rect }] = await open(result.out, async (document) => (await document.getPage(number)).getAnnotations());
    expect(find(await itemsOf(result.out, number), /signed/).x - rect[2]).toBeCloseTo(0, -1);
  });

  test("stays covered on the original's side of a bilingual file", async () => {
    const { out } = translate("both", await documentOf({ square: BARS["a square annotation"] }), "--bilingual", "side");
    expect(await textOf(out)).toMatch(/^(?!.*Quast).*Staatsanwaltschaft/);
    expect(darkShare(await render(out), RECT)).toBeGreaterThan(0.95);
  });

  test("is in no XLIFF file and no store", () => {
    const xliff = file("covers.xlf");
    expect(interline(["export", file("covers.pdf"), "-o", xliff, "--from", "de", "--to", "en"], { env }).status).toBe(
      0,
    );
    expect(readFileSync(xliff, "utf8")).toMatch(/Staatsanwaltschaft/);
    const stored = readdirSync(env.INTERLINE_HOME, { recursive: true, withFileTypes: true }).filter((one) =>
      one.isFile(),
    );
    for (const path of [xliff, ...stored.map(({ parentPath, name }) => join(parentPath, name))])
      expect(readFileSync(path, "latin1")).not.toMatch(SECRET);
  });
});

test("text that shows through a mark is translated with its sentence", async () => {
  const { text } = translate("legible", await documentOf(LEGIBLE));
  expect(text.match(/Quast.*signed/g)).toHaveLength(Object.keys(LEGIBLE).length);
});

test.each([
  ["an annotation", "", [{ Subtype: "Square", Rect: RECT, IC: [0] }]],
  ["a stroke", `14 w ${LEFT} 403 m ${RIGHT} 403 l S`, []],
])("what %s covers on a scan is neither read nor kept in the image", async (name, over, annotations) => {
  const recognised = line("Xaver Quast", LEFT, 400, { before: "3 Tr" });
  const scan = await openPdf(
    await scanOf(await imageOf(TEXT + line("Die Kinder spielen im Garten.", 30, 360)), { over: recognised + over }),
  );
  scan.pages[0].dict.set(
    key("Annots"),
    scan.context.obj(annotations.map((one) => scan.context.register(scan.context.obj(one)))),
  );
  const { out, text, report } = translate(name, await serialise(scan));
  expect(text).toMatch(/█.*signed/);
  expect(text + report + (await textOf(out))).not.toMatch(SECRET);
  const bare = await openPdf(out);
  const [image] = at(bare.pages[0].resources, "XObject").keys();
  bare.pages[0].dict.set(key("Contents"), bare.context.register(bare.context.stream(`420 0 0 595 0 0 cm ${image} Do`)));
  expect(darkShare(await render(await serialise(bare)), RECT)).toBe(0);
});

describe("a page with damaged content", () => {
  const sentences = [...Array(40).keys()].map((index) => `Der Mieter ${index * 7919} zahlt die Miete im Voraus.`);
  const content = Buffer.from(lines(sentences, 30, 570), "latin1");
  const spoiled = (bytes, value, length) =>
    Buffer.from(bytes).fill(value, bytes.length >> 1, (bytes.length >> 1) + length);
  const packed = deflateSync(content);
  const stored = deflateSync(content, { level: 0 });
  const DAMAGE = {
    "zeros in plain content": [spoiled(content, 0, 500)],
    "noise in plain content": [spoiled(content, Buffer.from([0xc3, 0x91, 0x20, 0xfe]), 300)],
    "plain content that breaks off": [content.subarray(0, content.lastIndexOf("<") + 20)],
    "zeros in packed content": [spoiled(packed, 0, 100), "FlateDecode"],
    "one changed byte in packed content": [spoiled(stored, stored[stored.length >> 1] ^ 1, 1), "FlateDecode"],
    "packed content that breaks off": [packed.subarray(0, packed.length >> 1), "FlateDecode"],
    "a missing font": [Buffer.from(content.toString("latin1").replaceAll("/serif", "/gone"), "latin1")],
    "a missing form": [Buffer.from(`${content} /lost Do`)],
  };
  let result;
  beforeAll(async () => {
    const pages = [...Object.keys(DAMAGE), "sound"].map(() => line("Der Hund schläft im Garten.", 30, 400));
    const input = await pdfOf(pages, ({ context, pages, set, form }) => {
      context.delete(form("lost", ""));
      context.register(context.flateStream("sound"));
      for (const [index, [bytes, Filter]] of Object.values(DAMAGE).entries())
        set(pages[index], "Contents", context.register(context.stream(bytes, { Filter })));
    });
    result = translate("damaged", input);
  }, 120_000);

  test.each(Object.keys(DAMAGE).map((kind, index) => [kind, index]))(
    "by %s stays as it was, and is named",
    async (kind, index) => {
      expect(JSON.parse(result.report).pages[index].error).toMatch(/damaged/);
      expect(Buffer.from((await openPdf(result.out)).pages[index].contents[0].contents)).toEqual(DAMAGE[kind][0]);
    },
  );

  test("does not cost the other pages their translation", () => {
    expect(result.text).toMatch(/dog/);
    expect(result.stderr).toMatch(/damaged/);
  });
});

describe("the user is told", () => {
  const withXfa =
    (fields) =>
    ({ context, catalog, set }) =>
      set(catalog, "AcroForm", { Fields: fields, XFA: context.register(context.stream("<xdp/>")) });

  test("that an XFA form's text was not reached", async () => {
    expect(translate("xfa", await pdfOf(line("Please wait.", 30, 400), withXfa([]))).stderr).toMatch(/XFA form/);
  });

  test("that a form with fields loses its XFA version, which would hide the translation", async () => {
    const { out, stderr } = translate("hybrid", await pdfOf(TEXT, withXfa([{ FT: "Tx" }])));
    expect(stderr).toMatch(/XFA version was removed/);
    expect(at((await openPdf(out)).catalog, "AcroForm", "XFA")).toBeUndefined();
  });

  test("that no text was found", async () => {
    const input = file("blank.pdf", await pdfOf(["50 50 100 100 re f", `${line("Xaver Quast", LEFT, 400)} ${BAR} f`]));
    const { stderr } = interline(["translate", input, "-o", file("blank.en.pdf"), "--to", "en"], { env });
    expect(stderr).toMatch(/No text was found/);
    expect(stderr).not.toMatch(/already/);
  });

  test("which sentences are in a third language, and they stay", () => {
    const foreign = [
      "Le locataire ne peut pas fumer dans le logement.",
      "Арендатор не может сдавать жильё в субаренду.",
      "承租人不得在房间内吸烟。",
    ];
    const input = file("mixed.txt", ["Der Hund schläft im Garten.", ...foreign].join("\n\n"));
    interline(
      ["translate", input, "-o", file("mixed.en.txt"), "--from", "de", "--to", "en", "--report", file("mixed.json")],
      { env },
    );
    const { findings } = JSON.parse(readFileSync(file("mixed.json"), "utf8")).pages[0];
    expect(findings.filter(({ flags }) => flags.includes("language")).map(({ target }) => target)).toEqual(foreign);
  });
});
