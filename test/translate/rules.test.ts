import fc from "fast-check";
import { expect, test } from "vitest";
import { faultsOf } from "../../main/checks/list.ts";
import { mask, unmask } from "../../main/engines/neural/guards/masked.ts";
import { protect } from "../../main/engines/neural/guards/protect.ts";
import { localiseFigure } from "../../main/language/figures.ts";
import { clauseCut, splitSentences } from "../../main/language/sentences.ts";

test.each([
  ["de", "en", "", "1.234,56", " €", "1,234.56"],
  ["de", "en", "rund ", "10.000", " Menschen", "10,000"],
  ["de", "en", "vom ", "4.5.2016", "", "4.5.2016"],
  ["de", "en", "Abschnitt ", "3.1", "", "3.1"],
  ["de", "en", "die Absätze ", "1,2", " und 3", "1,2"],
  ["de", "en", "Nr. ", "1.234", "", "1.234"],
  ["de", "en", "", "10 000 000", " EUR", "10 000 000"],
  ["de", "fr", "", "1.234,5", "", "1\u00a0234,5"],
  ["en", "de", "$", "1,234.56", "", "1.234,56"],
  ["en", "de", "", "3.5", " million", "3,5"],
  ["en", "de", "Python ", "3.5", " is", "3.5"],
  ["en", "de", "in section ", "0.2", "", "0.2"],
  ["en", "de", "", "192.168.0.1", "", "192.168.0.1"],
])("%s to %s: %s%s%s", (from, to, before, figure, after, expected) => {
  expect(localiseFigure(figure, before, after, { from, to })).toBe(expected);
});

test("an amount keeps its value in both directions", () => {
  const property = fc.property(fc.integer({ min: 0, max: 2e9 }), (cents) => {
    const [de, en] = ["de", "en"].map((language) =>
      (cents / 100).toLocaleString(language, { minimumFractionDigits: 2 }),
    );
    expect(localiseFigure(de, "", " €", { from: "de", to: "en" })).toBe(en);
    expect(localiseFigure(en, "", " €", { from: "en", to: "de" })).toBe(de);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["de", ["Er kam am 3. Oktober mit Dr. Weber, z. B. per Zug.", "Das gilt nach Artikel 5.", "„Wirklich?“", "Ja."]],
  ["en", ["Mr. Smith of Acme Inc. lives in the U.S. Virgin Islands.", "He is 40.", "Good."]],
  ["de", ["Ich zahle mtl. EUR 40 für 5 kg.", "Das ist gut."]],
])("sentences in %s", (language, sentences) => {
  const text = sentences.join(" ");
  expect(splitSentences(text, language).map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
});

const words = fc.constantFrom(
  "Haus",
  "z.",
  "B.",
  "3.",
  "1.234,5",
  "Ja.",
  "(¹)",
  "日本",
  "ⓑ",
  "a@b.de",
  "und;",
  "www.x.org/a",
  "\ufffc",
);
const texts = fc.array(words, { minLength: 1, maxLength: 8 }).map((list) => list.join(" "));

test.each([
  ["der Hund schläft im Garten, und die Kinder spielen ".repeat(120).trim(), " "],
  ["犬は庭で寝ています".repeat(400), ""],
])("text without stops is cut into clauses that a model can take", (text, space) => {
  const clauses = splitSentences(text, "de").map(({ start, end }) => text.slice(start, end));
  expect(clauses.join(space)).toBe(text);
  expect(clauses.filter(({ length }) => length > 300 || length < 50)).toEqual([]);
});

test("splitting into sentences loses nothing", () => {
  fc.assert(
    fc.property(
      texts,
      (text) =>
        splitSentences(text, "de")
          .map(({ start, end }) => text.slice(start, end))
          .join(" ") === text,
    ),
    { seed: 1 },
  );
});

test("whatever the model does with placeholders, each protected part comes back once", () => {
  const marks = { placeholders: "ⓐⓑⓒⓓⓔⓕⓖⓗ", all: /[ⓐ-ⓗ]/g };
  const mangle = fc.constantFrom(
    (text) => text,
    (text) => text.replace(/[ⓐⓒ]/g, ""),
    (text) => `${text} ⓐⓗ`,
  );
  const property = fc.property(texts, mangle, (text, change) => {
    const hidden = protect(text, { from: "de", to: "de" }, (character) => character < "ÿ");
    const masked = mask(
      text,
      hidden.map((item, index) => ({ ...item, text: marks.placeholders[index] })),
    );
    const draft = { text: change(masked.text), links: [] };
    unmask(draft, text, hidden, marks);
    expect(draft.links.map(({ start, end }) => draft.text.slice(start, end)).sort()).toEqual(
      hidden.map((item) => item.text).sort(),
    );
    expect(draft.text.match(marks.all) ?? []).toEqual(text.match(marks.all) ?? []);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a long text is cut at its strongest clause end", () => {
  const text = "eins zwei drei, vier fünf sechs; sieben acht, neun zehn elf zwölf";
  expect(text.slice(0, clauseCut(text))).toBe("eins zwei drei, vier fünf sechs;");
});

test.each([
  ["Es starben 120 Menschen.", "108 people died.", ["figures"]],
  ["Siehe Unterabsatz 1 dieses Artikels.", "See the first subparagraph of this Article.", []],
  ["Verhütung, Ermittlung und Aufdeckung", "prevention, detection and detection", ["repetition"]],
  ["rot, gelb, grün, blau, grau, weiß, braun", "red, yellow, green, grey, white, brown", ["omission"]],
  ["rot, gelb, grün, blau, grau, weiß, braun", "red, yellow, green, blue, green, white, brown", ["omission"]],
  ["rot, gelb, grün, blau, grau, weiß, braun", "red, yellow, green, blue, grey, green, white, brown", ["omission"]],
  ["red, yellow, green, blue, grey, white, pink, and brown", "rot, gelb, grün, blau, grau, weiß, rosa und braun", []],
  [
    "Er sagte, dass sie, wenn nötig, kommen, bleibe offen.",
    "He said it was open whether they would come if needed.",
    [],
  ],
  ["immer weniger Menschen", "fewer and fewer people", []],
  ["Abl. vom Montag, S. 1.", "COMMISSION DECISION of Monday, p. 1.", ["invented"]],
  [
    "Die Behörde prüft die Anträge und teilt das Ergebnis allen Beteiligten schriftlich mit.",
    "The authority checks.",
    ["length"],
  ],
])("checks: %s", (source, target, flags) => {
  expect(faultsOf(source, target, { from: "de", to: "en" })).toEqual(flags);
});
