import { afterAll, expect, test } from "vitest";
import { NeuralEngines } from "../../main/engines/neural/neural-engines.ts";
import { recalled } from "../../main/segments/recall.ts";
import { Tagging } from "../../main/segments/tagging.ts";
import { Glossary } from "../../shared/glossary.ts";
import { segmentOf, textWith } from "../support/engine.ts";

const engines = new NeuralEngines(undefined, "cpu");
afterAll(() => engines.close());
const DE_EN = { from: "de", to: "en" };
const glossaryOf = (terms, pair = DE_EN) =>
  new Glossary(
    Object.entries(terms).map(([source, target]) => ({ source, target })),
    pair,
  );
const withTerms = async (text, terms, pair = DE_EN) =>
  textWith(engines, pair, text, { glossary: glossaryOf(terms, pair) });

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
  const source = Tagging.of({ source: "Für ‹1/› gilt die Regel 2.", labels: { 1: "x" } });
  expect(recalled(source, "The 2nd maxim holds for x.")).toEqual({
    target: "The 2nd maxim holds for ‹1/›.",
    flags: [],
  });
});

test("the beam offers several wordings", async () => {
  const translator = await engines.engine(DE_EN, { beam: 1 });
  const found = await translator.alternatives(segmentOf("Die Sitzung wurde wegen schlechten Wetters verschoben."), {});
  expect(new Set(found).size).toBeGreaterThanOrEqual(3);
});
