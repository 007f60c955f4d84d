import fc from "fast-check";
import { expect, test } from "vitest";
import { readConfig } from "../../main/engines/neural/inference/model-config.ts";
import { decodePage } from "../../main/engines/neural/inference/reading/decode-page.ts";
import { bestPath, framesOf, handicapsFor } from "../../main/engines/neural/inference/reading/frames.ts";
import { EDGE, spellingModels } from "../../main/engines/neural/inference/reading/spelling-model.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { LANGUAGES } from "../../shared/languages.ts";

const { alphabet } = readConfig(EMBEDDED_MODEL).reader;
const textOf = (path) => path.map(({ index }) => alphabet[index]).join("");

/** In `seen`, {ce} is a character that looks like c, and somewhat like e; {c~} may be nothing. Its shape is its last. */
function lineOf(seen, letters) {
  const glyphs = [...seen.matchAll(/\{(.)(.)\}|./gu)].flatMap(([sure, likelier, other]) => [
    other ? { [likelier.replace("~", "\0")]: 0.7, [other.replace("~", "\0")]: 0.3 } : { [sure]: 1 },
    { "\0": 1 },
  ]);
  const logits = glyphs.flatMap((chances) => [...alphabet].map((character) => Math.log(chances[character] ?? 1e-9)));
  const shapes = [...seen.matchAll(/(.)\}|(?<!\{)[^{]/gu)].map(([sure, other]) => other ?? sure);
  return {
    frames: framesOf(Float32Array.from(logits), handicapsFor(alphabet, letters)),
    featuresAt: (frame) => Float32Array.from(alphabet, (character) => Number(character === shapes[frame >> 1])),
  };
}

function decode(lines, language) {
  const letters = LANGUAGES[language]?.letters;
  return decodePage(
    lines.map((line) => lineOf(line, letters)),
    alphabet,
    letters,
  );
}

const read = (line, language) => textOf(decode([line], language)[0]);

test.each([
  ["de", "Die B{ce}hörde prü{tf}t den Antra{qg}", "Die Behörde prüft den Antrag"],
  ["de", "Grundst{uü}cksverkehrs{qg}enehmigung", "Grundstücksverkehrsgenehmigung"],
  ["de", "Die Ste11e für die Fami1ie, bitte zah1en", "Die Stelle für die Familie, bitte zahlen"],
  ["de", "nach Anhang I{lI} und Kapitel VIIl", "nach Anhang II und Kapitel VIII"],
  ["de", "die Kontakt{~ }daten{.,} die er angibt{.,} Er", "die Kontaktdaten, die er angibt. Er"],
  ["de", 'die „Norm" (ABI. und BGBI. I)', "die „Norm“ (ABl. und BGBl. I)"],
  ["en", "it breaks the ABI.", "it breaks the ABI."],
  ["en", "the report{~ }is late", "the report is late"],
  ["en", "she didn{k'}t {cs}ay TOTA{IL} AMO{VU}NT", "she didn't say TOTAL AMOUNT"],
  ["fr", "{Il}a soci{eé}té {1l}'avait dit", "la société l'avait dit"],
  ["pl", "Umowa zosta{tł}a podpisana", "Umowa została podpisana"],
  ["ru", "Договор {pр}асторгнут", "Договор расторгнут"],
])("in %s, %s is read as %s", (language, seen, meant) => {
  expect(read(seen, language)).toBe(meant);
});

test("a page's sure words choose the language where none is given", () => {
  expect(read("Nous avons reçu votre lettre et nous vous répondons d{eé}j{aà}")).toMatch(/déjà$/);
  expect(read("Wir haben Ihren Brief erhalten und danken Ihnen daf{uü}r")).toMatch(/dafür$/);
});

test.each([
  ["2O16", "2016"],
  ["2002/58{J/}EG", "2002/58/EG"],
  ["2002/58JEG", "2002/58/EG"],
  ["97{|/}7/EG,", "97/7/EG,"],
  ["1{l1}5,00", "115,00"],
])("the digits of %s keep together", (seen, meant) => {
  expect(read(seen, "de")).toBe(meant);
});

test.each([
  "1a",
  "10ml",
  "100g",
  "1fach",
  "A1B0",
  "7{.~}42",
  "{38}{56},{08}0",
  "H{AO}{NU}S-42",
  "a1b0c7",
  "MA{1I}L",
  "S{DO}N",
])("the amount or code %s is not bent towards a word", (seen) => {
  for (const language of ["de", "en", "fr"]) expect(read(seen, language)).toBe(seen.replace(/\{(.).\}/g, "$1"));
});

test("a chosen letter is as sure as its shape is clear, and a digit as the picture makes it", () => {
  const [unclear, twin, amount] = decode(["Behörd{ce}", "Fami1ie", "4{O0}0"], "de");
  expect(unclear.at(-1).confidence).toBeCloseTo(0.7);
  expect(twin[4].confidence).toBeGreaterThan(0.9);
  expect(amount[1].confidence).toBeCloseTo(0.3);
});

test("a point that may have been missed casts doubt on the amount", () => {
  const [path] = decode(["7{~.}42"], "de");
  expect(textOf(path)).toBe("742");
  expect(Math.min(...path.map(({ confidence }) => confidence))).toBeCloseTo(0.7);
});

test("a doubtful shape is read as the character that has that shape elsewhere on the page", () => {
  const amount = (others) => textOf(decode([others, "4{38}0"], "de")[1]);
  expect(amount("77 55")).toBe("430");
  expect(amount("33 88")).toBe("480");
});

test("a name that the page has for sure elsewhere is read alike", () => {
  const lines = ["das CSIRT meldet", "ein CS{~I}RT"];
  expect(textOf(decode(lines, "de")[1])).toBe("ein CSIRT");
  expect(read(lines[1], "de")).toBe("ein CSRT");
});

test("a narrow letter that fills two frames is doubled only where spelling asks for it", () => {
  const smeared = (text) => {
    const line = lineOf(text, LANGUAGES.de.letters);
    const frames = line.frames.map((frame, at) => (at === 2 * text.indexOf("l") + 1 ? line.frames[at - 1] : frame));
    return textOf(decodePage([{ ...line, frames }], alphabet, LANGUAGES.de.letters)[0]);
  };
  expect(["algemeinen", "Zahlung"].map(smeared)).toEqual(["allgemeinen", "Zahlung"]);
});

test("whatever was seen for sure stays, unless it has twins", () => {
  const characters = fc.constantFrom(..."abcdefäßXYZ23456789.,-/()€ '");
  fc.assert(
    fc.property(fc.string({ unit: characters, maxLength: 30 }), (text) => {
      expect(read(text, "de")).toBe(textOf(bestPath(lineOf(text).frames)));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([" ", " sch", " verordn", "xq"])("after '%s', the German model's probabilities add up to one", (context) => {
  const model = spellingModels().get("de");
  const chances = [...`${EDGE}abcdefghijklmnopqrstuvwxyzäöü`].map((next) =>
    Math.exp(-model.cost(context + next, context.length)),
  );
  expect(chances.reduce((a, b) => a + b)).toBeCloseTo(1, 1);
});
