import fc from "fast-check";
import { expect, test } from "vitest";
import { readXliff, writeXliff } from "../../main/resources/exchange/xliff.ts";
import { toMarkup } from "../../shared/markup.ts";

const DIGEST = "ab".repeat(32);
const HEAD = { name: "a & b.pdf", digest: DIGEST, from: "de", to: "en-GB" };
const ROW = {
  id: "3.1",
  page: 3,
  source: "‹1›Eins‹/1› ‹2/›. Zwei.",
  target: "‹1›One‹/1› ‹2/›. Two.",
  labels: { 1: "bold", 2: "x < 1" },
  status: "draft",
};
const read = (content) => readXliff(Buffer.from(content));
const written = (row = {}) => writeXliff({ ...HEAD, rows: [{ ...ROW, ...row }] });
/** Our file, after a tool has put something else in place of its target. */
const returned = (target, row = {}) => read(written(row).replace(/<target.*<\/target>/, target)).rows[0];
const mark = (mid, text) => `<mrk mtype="seg" mid="${mid}">${text}</mrk>`;
const SEGMENTED = `<seg-source>${mark(1, '<g id="1">Eins</g> <x id="2"/>.')} ${mark(2, "Zwei.")}</seg-source>`;
const FIRST = mark(1, '<g id="1">One</g> <x id="2"/>.');

test("tags are written as g and x, and as bx and ex where they do not nest", () => {
  expect(written()).toContain('<source><g id="1" ctype="bold">Eins</g> <x id="2" equiv-text="x &lt; 1"/>. Zwei.<');
  expect(written({ target: "a‹/3›‹4›" })).toContain('>a<ex id="3"/><bx id="4"/></target>');
});

test.each([
  ["segments", `${SEGMENTED}<target>${FIRST} ${mark(2, "Two.")}</target>`],
  ["segments without spaces", `${SEGMENTED}<target>${FIRST}${mark(2, "Two.")}</target>`],
  ["merged segments", `<target>${mark(1, '<g id="1">One</g> <x id="2"/>. Two.')}${mark(2, "")}</target>`],
  ["indentation", `${SEGMENTED}<target>\r\n\t${FIRST}\r\n\t${mark(2, "Two.")}\r\n\t</target>`],
  ["paired codes", '<target><bpt id="1">{}</bpt>One<ept id="1">{}</ept> <ph id="2">{}</ph>. Two.</target>'],
  ["empty codes", '<target><bpt id="1"></bpt>One<ept id="1"></ept> <ph id="2"></ph>. Two.</target>'],
  ["codes paired by rid", '<target><bx id="1" rid="a"/>One<ex id="7" rid="a"/> <x id="2"/>. Two.</target>'],
  [
    "our tags inside renumbered codes",
    '<target><bpt id="5">&lt;g id="1"></bpt>One<ept id="5">&lt;/g></ept> <ph id="6">&lt;x id="2"/></ph>. Two.</target>',
  ],
  [
    "tracked changes, foreign formatting and suggestions",
    `<target><g id="1">One</g> <x id="2"/>. <mrk mtype="x-sdl-deleted">Too</mrk><g id="Italic">Two</g>.</target>
    <alt-trans><target>Other</target><note>a match</note></alt-trans><mq:target xmlns:mq="q">Old</mq:target>`,
  ],
])("a target comes back with %s", (_, target) => expect(returned(target)).toEqual({ ...ROW, status: "edited" }));

test("a sentence that was left out keeps its source, and the row is not confirmed", () => {
  const row = returned(`${SEGMENTED}<target state="translated">${FIRST} ${mark(2, "")}</target>`);
  expect(row).toMatchObject({ target: "‹1›One‹/1› ‹2/›. Zwei.", status: "edited" });
});

test.each([
  "",
  '<target state="translated"/>',
  `${SEGMENTED}<target>${mark(1, "")} ${mark(2, "")}</target>`,
  "<alt-trans><target>Other</target></alt-trans>",
])("%j is no translation", (target) => expect(returned(target)).toEqual({ ...ROW, target: undefined }));

test.each([
  ["translated", "confirmed"],
  ["final", "approved"],
  ["needs-adaptation", "edited"],
  ["x-rejected", "edited"],
])("an approved row that comes back as %s is %s", (state, status) => {
  expect(returned(`<target state="${state}">x</target>`, { status: "approved" }).status).toBe(status);
});

test("prefixes, UTF-16, a changed region and a rebuilt head lose nothing", () => {
  const text = written()
    .replace(/<(\/?)(?=\w)/g, "<$1xlf:")
    .replace("xmlns=", "xmlns:xlf=")
    .replace("UTF-8", "UTF-16")
    .replace('"de"', '"de_de"')
    .replace(/ build-num="[^"]*"/, "");
  expect(read(Buffer.from(`\ufeff${text}`, "utf16le"))).toEqual({ ...HEAD, from: "de-DE", rows: [ROW] });
  expect(read(written().replace(/<\/?group[^>]*>/g, "")).digest).toBe(DIGEST);
});

test.each([
  ['<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.1"/>', /XLIFF 2/],
  ["<tmx/>", /not XLIFF/],
  ['<xliff version="1.2"/>', /no document/],
  ['<xliff version="1.2"><file/><file/></xliff>', /several documents/],
  ['<xliff version="1.2"><file datatype="x-sdlfilterframework2"/></xliff>', /working file/],
  ["Not XML at all", /not well-formed/],
])("%s is refused", (content, message) => expect(() => read(content)).toThrow(message));

test("a bitext comes back from its file", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aü <>&\"'😀\u00a0", "a\nb", "‹1›", "]]>", "&#0;") });
  const tag = fc.oneof(
    fc.record({ kind: fc.constantFrom("open", "close"), id: fc.constantFrom(1, 3) }),
    fc.constant({ kind: "atom", id: 2 }),
  );
  const markup = fc.array(fc.oneof(text, tag)).map((inlines) => `${toMarkup(inlines)}.`);
  const row = fc.record(
    {
      id: text,
      page: fc.integer({ min: 1, max: 3 }),
      source: markup.map((rest) => `‹1›a‹/1›‹2/›${rest}`),
      target: markup,
      labels: fc.record({ 1: fc.constantFrom("bold", "bold italic"), 2: text.map((label) => `${label}²`) }),
      status: fc.constantFrom("draft", "edited", "confirmed", "approved", "kept"),
      comment: text.map((comment) => `${comment}?`),
    },
    { requiredKeys: ["id", "page", "source", "target", "labels", "status"] },
  );
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      expect(read(writeXliff({ ...HEAD, rows }))).toEqual({ ...HEAD, rows });
    }),
    { seed: 1 },
  );
  expect(read(written({ target: undefined })).rows[0].target).toBeUndefined();
});
