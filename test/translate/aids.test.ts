import { afterAll, expect, test } from "vitest";
import { modelFolder, Workshop } from "../../main/engines/neural/workers/workshop.ts";
import { Glossary } from "../../shared/glossary.ts";
import { ATOM } from "../../shared/segment.ts";

const workshop = new Workshop(modelFolder(), "cpu");
afterAll(() => workshop.close());
const DE_EN = { from: "de", to: "en" };
const glossaryOf = (terms, pair = DE_EN) =>
  new Glossary(
    Object.entries(terms).map(([source, target]) => ({ source, target })),
    pair,
  );
const withTerms = async (text, terms, pair = DE_EN) =>
  (await workshop.translator(pair, 1, { glossary: glossaryOf(terms, pair) })).text(text);

test.each([
  ["Verantwortlicher", "Pflichten des Verantwortlichen", "Verantwortlichen"],
  ["Vertrag", "Alle Verträge enden.", "Verträge"],
  ["personenbezogene Daten", "Schutz personenbezogener Daten", "personenbezogener Daten"],
  ["Leiter", "Wir leiten das weiter.", undefined],
  ["ES", "Es regnet, sagt es.", undefined],
  ["Rat", "Die Rate steigt.", undefined],
])("the term %s in “%s”", (term, text, found) => {
  const [use] = glossaryOf({ [term]: "x" }).find(text);
  expect(use && text.slice(use.start, use.end)).toBe(found);
});

test("a term counts as used in any number, and not inside another short word", () => {
  const glossary = glossaryOf({ Behörde: "authority", Gesetz: "act" });
  expect(glossary.missing("Die Behörden", "The authorities")).toEqual([]);
  expect(glossary.missing("Das Gesetz", "The contract")).toHaveLength(1);
});

test.each([
  ["Der Verantwortliche informiert die betroffene Person.", { Verantwortlicher: "data steward" }, /^The data steward /],
  ["Wir senden Ihnen die Rechnung morgen zu.", { Rechnung: "Zorblax slip" }, /Zorblax slip/],
  ["Rechnung", { Rechnung: "bill of sale" }, /^Bill of sale$/],
  ["Bitte öffnen Sie das Fenster.", { Fenster: "Fenster" }, /open the Fenster/],
])("the glossary decides in “%s”", async (text, terms, wanted) => {
  const translation = await withTerms(text, terms);
  expect(translation.text).toMatch(wanted);
  expect(translation.text).not.toMatch(/[⟪⟫ⓐ]/);
  expect(translation.flags).toEqual([]);
});

test("a term survives the way through English", async () => {
  const pair = { from: "de", to: "fr" };
  const { text } = await withTerms("Wir senden Ihnen die Rechnung morgen zu.", { Rechnung: "note de frais" }, pair);
  expect(text).toContain("note de frais");
});

test("a remembered sentence is used as it is, with its formulas in their places", async () => {
  const units = { "Für x gilt die Regel 2.": "The 2nd maxim holds for x." };
  const memory = { exact: (source) => units[source] && { source, target: units[source] } };
  const translator = await workshop.translator(DE_EN, 1, { memory });
  expect(await translator.sentence({ text: `Für ${ATOM} gilt die Regel 2.`, atoms: ["x"] })).toMatchObject({
    text: `The 2nd maxim holds for ${ATOM}.`,
    remembered: true,
    flags: [],
  });
});

test("the beam offers several wordings", async () => {
  const translator = await workshop.translator(DE_EN, 1, {});
  const found = await translator.alternatives({ text: "Die Sitzung wurde wegen schlechten Wetters verschoben." });
  expect(new Set(found.map(({ text }) => text)).size).toBeGreaterThanOrEqual(3);
});
