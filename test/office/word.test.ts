import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { Document, ImageRun, Packer, Paragraph } from "docx";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { openOffice } from "../../main/formats/office/open.ts";
import { parseXml } from "../../main/formats/office/xml.ts";
import { backwards, shouting, textsOf, writeWith } from "../support/blocks.ts";
import { scratch } from "../support/engine.ts";
import { lacks } from "../support/needs.ts";
import { expectValid, paragraph, partOf, run, wordFile, wordPart } from "../support/office.ts";

const home = scratch();
const BY = 'w:author="A" w:date="2024-01-01T00:00:00Z"';
const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const code = (text) => `${mark("begin")}<w:r><w:instrText>${text}</w:instrText></w:r>${mark("separate")}`;
const field = (text, result) => code(text) + run(result) + mark("end");
const inserted = (text, id = 1) => `<w:ins w:id="${id}" ${BY}>${run(text)}</w:ins>`;
const deleted = (text, id = 2) =>
  `<w:del w:id="${id}" ${BY}><w:r><w:delText xml:space="preserve">${text}</w:delText></w:r></w:del>`;
const bookmark = (content, id = 3) =>
  `<w:bookmarkStart w:id="${id}" w:name="b${id}"/>${content}<w:bookmarkEnd w:id="${id}"/>`;
const link = (text) => `<w:hyperlink w:anchor="b3">${run(text)}</w:hyperlink>`;
const control = (content, kind = "") =>
  `<w:sdt><w:sdtPr><w:id w:val="7"/>${kind}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;

/** The text with the names of whatever encloses or marks it. */
const outline = (xml) =>
  xml
    .replace(/<w:fldChar w:fldCharType="(\w+)"\/>/g, "{$1}")
    .replace(
      /<(\/?)w:(ins|del|hyperlink|sdt|bookmarkStart|bookmarkEnd|commentRangeStart|commentRangeEnd|tab|br)\b[^>]*>/g,
      "[$1$2]",
    )
    .replace(/<[^>]*>/g, "");

async function translated(body, translate, locale?) {
  const { bytes } = await writeWith(openOffice(wordFile(body)), translate, locale);
  return partOf(bytes, "word/document.xml");
}
const sourcesOf = (body, related?) => textsOf(openOffice(wordFile(body, related)));

describe("sentences", () => {
  test("are whole across revision ids, proofing marks and formatting that nobody sees", () => {
    const runs = [
      '<w:r w:rsidR="00A1"><w:t>Der Ver</w:t></w:r><w:proofErr w:type="spellStart"/>',
      run("trag ", '<w:spacing w:val="-2"/><w:lang w:val="de-DE"/>'),
      '<w:bookmarkStart w:id="0" w:name="_GoBack"/><w:bookmarkEnd w:id="0"/>',
      run("gilt ", '<w:b w:val="0"/><w:color w:val="auto"/>'),
      run("ab ", "<w:b/>") + run("heute", '<w:b w:val="true"/><w:noProof/>'),
    ];
    expect(sourcesOf(paragraph(...runs))).toEqual(["Der Vertrag gilt ‹1›ab heute‹/1›"]);
  });

  test("end at tabs and at the breaks of an address, but not at a break in their midst", async () => {
    const lines = (...texts) => paragraph(texts.map((text) => run(text)).join("<w:r><w:br/></w:r>"));
    expect(
      sourcesOf(lines("Firma Nord", "Hafen 3") + paragraph(run("Name"), "<w:r><w:tab/></w:r>", run("Ort"))),
    ).toEqual(["Firma Nord", "Hafen 3", "Name", "Ort"]);
    expect(
      outline(
        await translated(lines("Wir liefern die Ware", "am nächsten Tag"), () => "We deliver the goods the next day"),
      ),
    ).toBe("We deliver the goods[br]the next day");
  });

  test("hold neither deleted nor hidden text, whether a run or its style hides it", () => {
    const styles = wordPart(
      "styles",
      "styles",
      '<w:style w:type="character" w:styleId="H"><w:rPr><w:vanish/></w:rPr></w:style>',
    );
    const body = paragraph(
      run("Wir zahlen "),
      deleted("nicht "),
      run("geheim ", "<w:vanish/>"),
      run("sofort"),
      run(" intern", '<w:rStyle w:val="H"/>'),
    );
    expect(sourcesOf(body, [styles])).toEqual(["Wir zahlen sofort", "nicht", "geheim", "intern"]);
  });
});

describe("what encloses words", () => {
  test("follows them", async () => {
    const body = paragraph(
      bookmark(run("Roter")),
      run(" Wein auf "),
      link("Seite"),
      run(" "),
      field("PAGE", "4"),
      run(" im "),
      field("REF b3", "Anhang"),
    );
    expect(sourcesOf(body)).toEqual(["‹1›Roter‹/1› Wein auf ‹2›Seite‹/2› ‹3/› im ‹4›Anhang‹/4›"]);
    expect(outline(await translated(body, () => "‹4›Annexe‹/4›, ‹3/› ‹2›page‹/2› : vin ‹1›rouge‹/1›"))).toBe(
      "{begin}REF b3{separate}Annexe{end}, {begin}PAGE{separate}4{end} [hyperlink]page[/hyperlink] : vin [bookmarkStart]rouge[bookmarkEnd]",
    );
  });

  test("keeps a tracked replacement together", async () => {
    const body = paragraph(run("Ein "), deleted("rotes"), inserted("blaues"), run(" Haus"));
    const targets = { "Ein ‹1›blaues‹/1› Haus": "Une maison ‹1›bleue‹/1›", rotes: "rouge" };
    expect(outline(await translated(body, (text) => targets[text]))).toBe(
      "Une maison [del]rouge[/del][ins]bleue[/ins]",
    );
  });

  test("keeps a deleted sentence between its neighbours", async () => {
    const body = paragraph(run("Ja. "), deleted("Vielleicht. "), run("Das steht hier schon seit langer Zeit."));
    const translate = (text) => (text === "Vielleicht." ? "Maybe." : "Yes, that is right. It is old.");
    expect(outline(await translated(body, translate))).toBe("Yes, that is right. [del]Maybe. [/del]It is old.");
  });

  test("stays valid when tags are lost, doubled or reordered", async () => {
    const makers = [
      (id) => inserted("neu", id),
      (id) => deleted("alt ", id),
      (id) => bookmark(run("Marke") + link("Verweis"), id),
      () => field("PAGE", "1"),
      () => code("HYPERLINK x") + run("ein ") + field("PAGEREF b3", "2") + run(" Ziel", "<w:i/>") + mark("end"),
      (id) => control(run("Feld")).replace('"7"', `"${id}"`),
      (id) => run("fett", `<w:b/><w:rPrChange w:id="${id}" ${BY}><w:rPr/></w:rPrChange>`),
      () => run(" und "),
    ];
    const abuses = [backwards, (text) => `${text} und ${text}`, (text) => text.replace(/‹[^›]*›/g, "")];
    const choices = fc.sample(fc.array(fc.constantFrom(...makers), { minLength: 2, maxLength: 6 }), {
      seed: 1,
      numRuns: 120,
    });
    let id = 10;
    const body = choices.map((some) => paragraph(run("Satz "), ...some.map((make) => make(id++)))).join("");
    let turn = 0;
    const { bytes } = await writeWith(openOffice(wordFile(body)), (text) => abuses[turn++ % 3](text));
    expectValid(bytes, "docx");
    const xml = partOf(bytes, "word/document.xml");
    for (const kept of [/"begin"/g, /"end"/g, /<w:bookmarkStart/g, /<w:bookmarkEnd/g, /<w:delText/g])
      expect(xml.match(kept).length).toBe(body.match(kept).length);
    for (const written of xml.split("</w:p>")) {
      let marks = (outline(written).match(/\{\w+\}/g) ?? []).join("");
      for (let round = 0; round < 6; round++) marks = marks.replaceAll("{begin}{separate}{end}", "");
      expect(marks).toBe("");
    }
  });
});

describe("all text is reached", () => {
  const box = `<w:r><w:pict><w:txbxContent>${paragraph(run("Kasten"))}</w:txbxContent></w:pict></w:r>`;
  const body = [
    paragraph(
      '<w:pPr><w:pStyle w:val="T"/></w:pPr>',
      code("TOC"),
      run("Einleitung"),
      "<w:r><w:tab/></w:r>",
      field("PAGEREF b3", "1"),
    ),
    paragraph(mark("end"), run("Einleitung")),
    paragraph(
      run("Davor "),
      `<mc:AlternateContent><mc:Choice Requires="w">${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`,
    ),
    paragraph(
      run("Ort ist "),
      control(run("Wählen"), '<w:dropDownList><w:listItem w:displayText="Stadt" w:value="1"/></w:dropDownList>'),
    ),
    `<w:tbl><w:tr><w:tc>${paragraph(run("Spalte"))}</w:tc></w:tr><w:tr><w:tc>${paragraph(run("Zelle"))}</w:tc></w:tr></w:tbl>`,
  ].join("");
  const related = [
    wordPart("styles", "styles", '<w:style w:type="paragraph" w:styleId="T"><w:name w:val="toc 1"/></w:style>'),
    wordPart("header", "hdr", paragraph(run("Kopf"))),
    wordPart(
      "footnotes",
      "footnotes",
      `<w:footnote w:id="1">${paragraph("<w:r><w:footnoteRef/></w:r>", run(" Note"))}</w:footnote>`,
    ),
    wordPart("comments", "comments", `<w:comment w:id="1" ${BY}>${paragraph(run("Frage"))}</w:comment>`),
    wordPart("numbering", "numbering", '<w:abstractNum><w:lvl><w:lvlText w:val="Artikel %1"/></w:lvl></w:abstractNum>'),
  ];
  const file = wordFile(body, related);

  test("and listed once, though the file holds it twice", () => {
    const document = openOffice(file);
    expect(textsOf(document)).toEqual([
      "Einleitung",
      "Davor",
      "Kasten",
      "Ort ist ‹1/›",
      "Wählen",
      "Stadt",
      "Spalte",
      "Zelle",
      "Note",
      "Kopf",
      "Frage",
      "Artikel ‹1/›",
    ]);
    expect(document.pages[0].find(({ text }) => text === "Zelle").context.columnHeader).toBe("Spalte");
  });

  test("and translated everywhere, while other parts keep their bytes", async () => {
    const { bytes } = await writeWith(openOffice(file), shouting);
    const text = partOf(bytes, "word/document.xml").replace(/<[^>]*>/g, "");
    expect(text).toBe("TOCEINLEITUNGPAGEREF b31EINLEITUNGDAVOR KASTENKASTENORT IST WÄHLENSPALTEZELLE");
    expect(partOf(bytes, "word/numbering.xml")).toContain('"ARTIKEL %1"');
    expect(partOf(bytes, "word/styles.xml")).toBe(partOf(file, "word/styles.xml"));
    expect((await writeWith(openOffice(file), () => undefined)).bytes).toEqual(file);
  });
});

test("sets the language and the direction", async () => {
  const body = paragraph(
    '<w:pPr><w:keepNext/><w:jc w:val="both"/></w:pPr>',
    run("Hallo", '<w:b/><w:sz w:val="30"/><w:lang w:val="de-DE"/>'),
  );
  expect(await translated(body, () => "Hello", "en-GB")).toContain('<w:lang w:val="en-GB"/>');
  const { bytes } = await writeWith(openOffice(wordFile(body)), () => "مرحبا", "ar");
  expect(partOf(bytes, "word/document.xml")).toMatch(
    /<w:keepNext\/><w:bidi\/>.*<w:bCs\/>.*<w:szCs w:val="30"\/><w:rtl\/><w:lang w:bidi="ar-EG"\/>/,
  );
  expectValid(bytes, "docx");
  expect(partOf((await writeWith(openOffice(bytes), () => "Hello")).bytes, "word/document.xml")).toContain(
    '<w:bidi w:val="0"/>',
  );
});

test("a translation stays text", async () => {
  const xml = await translated(paragraph(run("Text")), () => 'a <w:br/> & "b" \u0001');
  expect(parseXml(xml).name).toBe("w:document");
  expect(xml).toContain("a &lt;w:br/&gt; &amp; &quot;b&quot;");
});

describe("a file that cannot be translated names the cause", () => {
  const good = wordFile(paragraph(run("Text")));
  const compound = Buffer.from("d0cf11e0a1b11ae1", "hex");
  const changed = (files) => zipSync({ ...unzipSync(good), ...files });
  const { "word/document.xml": _, ...withoutBody } = unzipSync(good);
  const bomb = Buffer.from(zipSync({ big: randomBytes(3_000_000) }, { level: 1 }));
  bomb.writeUInt32LE(2 ** 31, bomb.lastIndexOf("PK\x01\x02") + 24);

  test.each([
    ["binaryOffice", Buffer.concat([compound, Buffer.from("WordDocument", "utf16le")])],
    ["encryptedOffice", Buffer.concat([compound, Buffer.from("EncryptedPackage", "utf16le")])],
    ["damagedArchive", good.slice(0, -60)],
    ["damagedPart", changed({ "word/document.xml": Buffer.from("<w:document><w:body>") })],
    ["missingPart", zipSync(withoutBody)],
    ["openDocument", zipSync({ mimetype: Buffer.from("application/vnd.oasis.opendocument.text") })],
    ["notOffice", Buffer.from("Text")],
    ["tooManyUnpackedBytes", bomb],
    ["tooDeep", wordFile("<w:sdt>".repeat(1000))],
  ])("%s", (cause, bytes) => {
    expect(() => openOffice(bytes)).toThrow(expect.objectContaining({ code: cause }));
  });

  test("and signatures and macros get a notice", async () => {
    const file = changed({
      "_xmlsignatures/sig1.xml": Buffer.from("<a/>"),
      "word/vbaProject.bin": Buffer.from("code"),
    });
    const { notices, bytes } = await writeWith(openOffice(file), shouting);
    expect(notices).toEqual([expect.stringContaining("signed"), expect.stringContaining("macros")]);
    expect(partOf(bytes, "word/vbaProject.bin")).toBe("code");
  });
});

test.skipIf(lacks("soffice"))("the preview fetches nothing that a file links to", async () => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url)))).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  vi.stubEnv("INTERLINE_HOME", home());
  const picture = new ImageRun({
    type: "png",
    data: readFileSync("docs/pictures/window.png"),
    transformation: { width: 90, height: 90 },
  });
  const bytes = await Packer.toBuffer(
    new Document({ sections: [{ children: [new Paragraph({ children: [picture] })] }] }),
  );
  const outside = `Target="http://127.0.0.1:${server.address().port}/a.png" TargetMode="External"`;
  const linked = zipSync({
    ...unzipSync(bytes),
    "word/document.xml": Buffer.from(partOf(bytes, "word/document.xml").replace("r:embed", "r:link")),
    "word/_rels/document.xml.rels": Buffer.from(
      partOf(bytes, "word/_rels/document.xml.rels").replace(/Target="media[^"]*"/, outside),
    ),
  });
  const pdf = await openOffice(linked).print();
  server.close();
  expect([Buffer.from(pdf).toString("latin1", 0, 4), requests]).toEqual(["%PDF", []]);
});
