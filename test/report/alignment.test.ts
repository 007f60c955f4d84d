import fc from "fast-check";
import { expect, test } from "vitest";
import { alignTexts } from "../../main/jobs/report/align.ts";
import { pairPages } from "../../main/jobs/report/pairing.ts";

const SENTENCES = [
  [
    "The council shall publish a report on the harbour every year.",
    "Each year the council shall publish a report on the harbour.",
  ],
  [
    "Ships longer than ninety metres must take a pilot on board.",
    "Vessels longer than ninety metres must take on a pilot.",
  ],
  [
    "Fees are due within thirty days after the invoice arrives.",
    "Fees fall due within thirty days after the invoice is received.",
  ],
  [
    "Children under twelve may enter the museum without paying.",
    "Children under twelve may enter the museum free of charge.",
  ],
  [
    "Smoking is forbidden in all warehouses and near fuel tanks.",
    "Smoking is prohibited in all warehouses and beside fuel tanks.",
  ],
  [
    "Lost property is kept at the north gate for six weeks.",
    "Lost property will be kept at the north gate for six weeks.",
  ],
];
const [outputs, references] = [0, 1].map(
  (side) =>
    (...pages) =>
      pages.map((page) => [...String(page)].map((at) => SENTENCES[at][side]).join(" ")),
);
const dealt = ({ pairs }) => pairs.map(({ page, reference }) => [page, reference.replace(/\s+/g, " ").trim()]);
const numbered = (texts) => texts.map((text, index) => [index + 1, text]);

test("matching pages are paired by number, without a word", () => {
  const pairing = pairPages(outputs("01", "", "23"), references("01", "", "23"));
  expect(pairing).toMatchObject({ alignment: "number", notices: [] });
  expect(dealt(pairing)).toEqual(numbered(references("01", "", "23")));
});

test.each([
  ["runs over", ["0", "123", "45"], /pages 1–2 had to be aligned by content/],
  ["has its pages in another order", ["45", "01", "23"], /pages 1–3 had to be aligned by content/],
  ["has no page breaks", ["012345"], /has 1 page against 3/],
  ["has more pages", ["0", "1", "2", "34", "5"], /has 5 pages against 3/],
])("a reference that %s is dealt out by content", (_, pages, notice) => {
  const pairing = pairPages(outputs("01", "23", "45"), references(...pages));
  expect(dealt(pairing)).toEqual(numbered(references("01", "23", "45")));
  expect(pairing).toMatchObject({ alignment: "content", notices: [expect.stringMatching(notice)] });
});

test("pages without a counterpart are named, on both sides", () => {
  const pairing = pairPages(outputs("0", "1", "2"), ["Annual brochure", ...references("0", "1")]);
  expect(dealt(pairing)).toEqual(numbered(references("0", "1")));
  expect(pairing.notices.join(" ")).toMatch(/Not scored.*page 3\. Left out.*on its page 1\./);
});

test("an untranslated page between good ones is scored, and called unlike", () => {
  const [first, , third] = outputs("0", "1", "2");
  const pairing = pairPages([first, "Schiffe brauchen einen Lotsen.", third], ["Cover", ...references("0", "1", "2")]);
  expect(dealt(pairing)).toEqual(numbered(references("0", "1", "2")));
  expect(pairing.notices.at(-1)).toMatch(/Little in common.*: page 2\./);
});

test("pages that are not to be scored take no text from those that are", () => {
  const pairing = pairPages([undefined, ...outputs("23"), undefined], references("012345"));
  expect(dealt(pairing)).toEqual([[2, ...references("23")]]);
});

test("Chinese is aligned without spaces", () => {
  const pages = ["委员会每年发表一份关于港口的报告。", "长度超过九十米的船舶必须带领航员。"];
  expect(dealt(pairPages(pages, [pages.join("")]))).toEqual(numbered(pages));
});

test("any text is either dealt out once or reported as left out", () => {
  const page = fc
    .array(fc.constantFrom(...SENTENCES.flat(), "(", "\n", "犬。", "— 7"), { maxLength: 5 })
    .map((parts) => parts.join(" "));
  const pages = fc.array(page, { minLength: 1, maxLength: 5 });
  const letters = (texts) => texts.join("").replace(/\s/g, "").length;
  fc.assert(
    fc.property(pages, pages, (own, wanted) => {
      const { matches, leftOut } = alignTexts(own, wanted);
      const missing = letters(wanted) - letters(matches.map((match) => match?.text ?? ""));
      expect(missing).toBeGreaterThanOrEqual(0);
      expect(missing > 0).toBe(leftOut.pages.length > 0);
    }),
    { seed: 7, numRuns: 400 },
  );
});

test("a text cut into other pages is put back exactly", () => {
  const sentences = Array.from(
    { length: 40 },
    (_, at) => `Rule ${at} gives w${at} to x${at} and y${at} for z${at} days.`,
  );
  const cuts = fc
    .uniqueArray(fc.integer({ min: 1, max: 39 }), { maxLength: 8 })
    .map((places) =>
      [0, ...places.sort((a, b) => a - b)].map((from, at, all) => sentences.slice(from, all[at + 1]).join(" ")),
    );
  fc.assert(
    fc.property(cuts, cuts, (own, wanted) => void expect(dealt(pairPages(own, wanted))).toEqual(numbered(own))),
    { seed: 7, numRuns: 200 },
  );
});
