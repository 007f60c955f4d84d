import fc from "fast-check";
import { expect, test } from "vitest";
import { readXliff, writeXliff } from "../../main/resources/exchange/xliff.ts";
import { toMarkup } from "../../shared/markup.ts";

const DIGEST = "ab".repeat(32);
const HEAD = { name: "a & b.pdf", digest: DIGEST, id: "12ef", from: "de", to: "en-GB" };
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

test("a closing code finds its partner by rid or by id, which count apart", () => {
  const codes = '<bpt id="1">{}</bpt><bpt id="2" rid="1">[</bpt>a<ept id="1">{}</ept>b<ept id="3" rid="1">]</ept>';
  expect(returned(`<target>${codes}</target>`).target).toBe("‹1›‹2›a‹/1›b‹/2›");
});

test("memoQ's working file keeps its states, its locked translations and its comments", () => {
  const comments = '<mq:comments><mq:comment>Why?</mq:comment><mq:comment deleted="true">No</mq:comment></mq:comments>';
  const units = [
    ['mq:status="ManuallyConfirmed"', `<target>One</target>${comments}`],
    ['mq:status="Proofread"', '<target>One<mrk mtype="x-mq-tc" mq:tctype="del">s</mrk></target>'],
    ['mq:status="PartiallyEdited" translate="no" mq:locked="locked"', "<target>One</target>"],
    ['mq:status="PreTranslated"', "<target>One</target>"],
    ['mq:status="NotStarted" translate="no"', "<target/>"],
  ].map(([state, rest], id) => `<trans-unit id="${id}" ${state}><source>Eins</source>${rest}</trans-unit>`);
  const head = '<file datatype="x-MemoQ.DocConverters.XliffConverter"><header><tool tool-id="MQ"/></header>';
  const { rows } = read(`<xliff version="1.2" xmlns:mq="MQXliff">${head}<body>${units.join("")}</body></file></xliff>`);
  expect(rows.map(({ status, target, comment }) => [status, target, comment])).toEqual([
    ["confirmed", "One", "Why?"],
    ["approved", "One", undefined],
    ["edited", "One", undefined],
    ["draft", "One", undefined],
    ["kept", undefined, undefined],
  ]);
});

test("prefixes, UTF-16, a changed region and a rebuilt head lose nothing", () => {
  const text = written()
    .replace(/<(\/?)(?=\w)/g, "<$1xlf:")
    .replace("xmlns=", "xmlns:xlf=")
    .replace("UTF-8", "UTF-16")
    .replace('"de"', '"de_de"')
    .replace(/ (?:build-num|product-version)="[^"]*"/g, "");
  expect(read(Buffer.from(`\ufeff${text}`, "utf16le"))).toEqual({ ...HEAD, from: "de-DE", rows: [ROW] });
  expect(read(written().replace(/<\/?group[^>]*>/g, ""))).toMatchObject(HEAD);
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
  const row = fc
    .record(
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
    )
    .map((made) => (made.status === "kept" ? { ...made, target: made.source } : made));
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      expect(read(writeXliff({ ...HEAD, rows }))).toEqual({ ...HEAD, rows });
    }),
    { seed: 1 },
  );
  expect(read(written({ target: undefined })).rows[0].target).toBeUndefined();
});
