import fc from "fast-check";
import { expect, test } from "vitest";
import { conventionEdits } from "../../main/language/conventions.ts";

const followed = (text, locale) =>
  conventionEdits(text, locale).reduceRight(
    (done, edit) => done.slice(0, edit.start) + edit.text + done.slice(edit.end),
    text,
  );

test.each([
  ["en", `He said "colour" and ‘color’; it's „so“.`, `He said "colour" and ‘color’; it's „so“.`],
  ["en-US", `"It's a 'grey' centre," she realised.`, "“It’s a ‘gray’ center,” she realized."],
  ["en-GB", `Color is "organized" by the members' program.`, "Colour is ‘organised’ by the members’ program."],
  [
    "en-GB",
    "The size may surprise the World Health Organization.",
    "The size may surprise the World Health Organization.",
  ],
  [
    "en-US",
    "Labour Party rules advise a compromise on colour.org.",
    "Labour Party rules advise a compromise on colour.org.",
  ],
  ["en-CA", "We organise the color.", "We organize the colour."],
  ["de", `Er sagte "ein 'großes' Wort" zum 24" Schirm.`, `Er sagte „ein ‚großes‘ Wort“ zum 24" Schirm.`],
  ["de", `So endet es."`, "So endet es.“"],
  ["de-CH", "Die „Straße“ ist groß.", "Die «Strasse» ist gross."],
  ["fr", `Il dit: "c'est ça!" à 10:30; non?`, "Il dit\u00a0: «\u00a0c’est ça\u202f!\u00a0» à 10:30\u202f; non\u202f?"],
  ["fr", "Le « mot » ; voir https://a.org/?b", "Le «\u00a0mot\u00a0»\u202f; voir https://a.org/?b"],
  ["fr-CA", "Voici : quoi ?", "Voici\u00a0: quoi?"],
  ["pl", `To "słowo".`, "To „słowo”."],
  ["ro", "Aşa şi ţara", "Așa și țara"],
  ["el", `Είναι "καλό"?`, "Είναι «καλό»;"],
  ["he", `מע"מ ו"מילה"`, `מע"מ ו"מילה"`],
  ["ar", "نعم, هل دفعت 1,500?  لا; لماذا?", "نعم، هل دفعت 1,500?  لا؛ لماذا؟"],
  ["zh", `他说: "好", 价格是 1,234.5 元 (含税).`, "他说：“好”，价格是 1,234.5 元（含税）。"],
  ["zh-TW", "他说“头发”很长.", "他說「頭髮」很長。"],
  ["ja", `彼は"はい"と言い, 帰った.`, "彼は「はい」と言い、帰った。"],
])("%s writes %s as it should", (locale, text, expected) => {
  expect(followed(text, locale)).toBe(expected);
});

test("edits come in order and apart, and leave figures and atoms alone", () => {
  const unit = fc.constantFrom(..."\"'«»“”„ ,.;:!?()", " ", "mot", "好", "نعم", "12", "\ufffc");
  const locale = fc.constantFrom("fr", "de-CH", "en-GB", "zh", "ja", "ar");
  const property = fc.property(fc.array(unit, { maxLength: 20 }), locale, (units, tag) => {
    const text = units.join("");
    const kept = (some) => some.replace(/[^\p{L}\d\ufffc]/gu, "");
    const bounds = conventionEdits(text, tag).flatMap(({ start, end }) => [start, end]);
    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    expect(kept(followed(text, tag))).toBe(kept(text));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
