import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileWords } from "../../main/language/spelling/compile-words.ts";
import { germanWords } from "../../main/language/spelling/german.ts";
import { canSpell, misspelt, suggestions } from "../../main/language/spelling/index.ts";
import { NO_WORD, WordList } from "../../main/language/spelling/word-list.ts";

test.each([
  ["en", "colour color don’t The pre-tax half-hearted GDPR A4 user@example.org Москва", "recieve teh well-knwon"],
  ["en-GB", "colour", "color"],
  ["EN_us", "color", "colour"],
  [
    "de",
    "Straße Und größer E-Mail EU-Verordnung Verwaltungs- -schiffe",
    "Strasse nähmlich daß verordnung EU-Verodnung",
  ],
  [
    "de-AT",
    "Datenschutzfolgenabschätzungspflicht Schulhofbegrünungsantrag Schreibtischlampenkabel cloudbasierte",
    "Datenschutzfolgenabschäzung Kündigungfrist Schreibtischlammpe",
  ],
  ["de-CH", "Strasse Fussgängerstreifen", "Strase"],
  ["fr", "l’homme aujourd'hui peut-être Œuvre qu’il dit-elle", "language dévelopement"],
  ["ro", "țară ţară într-o România", "tzara multumesc"],
])("%s tells right words from wrong", async (language, right, wrong) => {
  expect(await misspelt(`${right} ${wrong}`.split(" "), language)).toEqual(wrong.split(" "));
});

test.each([
  ["en", "recieve", "receive"],
  ["de", "Strasse", "Straße"],
  ["de", "verordnung", "Verordnung"],
  ["de", "Gefluegel", "Geflügel"],
  ["de", "Cloudvertrgasklausel", "Cloudvertragsklausel"],
  ["fr", "aujourd’hiu", "aujourd’hui"],
  ["ro", "multumesc", "mulțumesc"],
])("%s suggests for %s", async (language, word, right) => expect(await suggestions(word, language)).toContain(right));

test("a language without a dictionary has no findings", async () => {
  expect(["fr-CA", "es", "constructor"].map(canSpell)).toEqual([true, false, false]);
  expect([await misspelt(["xqzt"], "es"), await suggestions("xqzt", "es")]).toEqual([[], []]);
});

test("a word list holds just its words", () => {
  const word = fc.string({ unit: fc.constantFrom(..."abä,-"), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(word, { size: "medium" }), fc.array(word), (words, others) => {
      const list = new WordList(compileWords(words));
      for (const any of [...words, ...others]) {
        expect(list.has(any)).toBe(words.includes(any));
        expect(list.after(list.start, any) !== NO_WORD).toBe(words.some((listed) => listed.startsWith(any)));
      }
    }),
    { seed: 1 },
  );
});

test("the German list has lost no word in compiling", () => {
  const json = readFileSync(createRequire(import.meta.url).resolve("all-the-german-words"));
  const list = germanWords();
  expect(JSON.parse(json.toString()).filter((word) => !list.has(word))).toEqual([]);
});
