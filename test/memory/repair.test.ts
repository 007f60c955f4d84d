import fc from "fast-check";
import { expect, test } from "vitest";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { repair } from "../../main/resources/memory/repair.ts";

const DE_EN = { from: "de", to: "en" };

test.each([
  ["Wir zahlen, wenn Sie liefern.", "We pay on delivery.", "Wir zahlen wenn Sie liefern.", "We pay on delivery."],
  ["Die Frist endet.", "Time is up.", "Die Frist endet:", "Time is up:"],
  ["Die Frist endet.", "Time is up.", "DIE FRIST ENDET", "TIME IS UP"],
  ["Die Frist endet.", "Time is up.", "die Frist endet;", "time is up;"],
  [
    "Es kostet 1.200,50 € für 3 Tage.",
    "3 days cost €1,200.50.",
    "Es kostet 80,25 € für 14 Tage.",
    "14 days cost €80.25.",
  ],
  ["Siehe Artikel 1 oben.", "See Article 1 above.", "Siehe Artikel 12 oben.", "See Article 12 above."],
  ["Von 2 bis 5 Uhr.", "Between 2 and 5.", "Von 5 bis 7 Uhr.", "Between 5 and 7."],
  ["Frau Weber berät Sie.", "Ms Weber will advise you.", "Frau Yilmaz berät Sie.", "Ms Yilmaz will advise you."],
  // What might come out wrong is left to the engine.
  ["Wir zahlen heute.", "We pay today.", "Wir zahlen nie.", undefined],
  ["Wir zahlen heute.", "We pay today.", "Wir zahlen heute nicht.", undefined],
  ["Es sind 5 % mehr.", "It is 5% more.", "Es sind 5 € mehr.", undefined],
  ["Es bleiben 2 Fahrer.", "Two drivers stay.", "Es bleiben 3 Fahrer.", undefined],
  ["Bitte 2 Fahrer senden.", "Send 2 drivers.", "Bitte 1 Fahrer senden.", undefined],
  ["Raum 4 hat 4 Türen.", "4 doors lead to room 4.", "Raum 4 hat 6 Türen.", undefined],
  ["Am 2. Tag gehen wir.", "We leave on the 2nd day.", "Am 3. Tag gehen wir.", undefined],
  ["Wir fragen Sie morgen.", "We will ask you tomorrow.", "Wir fragen sie morgen.", undefined],
  ["Kommen Sie morgen.", "Come tomorrow.", "Kommen Sie morgen?", undefined],
  ["DIE FRIST ENDET", "TIME IS UP", "Die Frist endet", undefined],
])("%s (%s) for %s", (source, target, sentence, expected) => {
  expect(repair({ source, target }, sentence, DE_EN)?.target).toBe(expected);
});

test("a minus belongs to its figure", () => {
  const unit = { source: "Lagern Sie es bei 5 Grad.", target: "Keep it at 5 degrees." };
  expect(repair(unit, "Lagern Sie es bei -5 Grad.", DE_EN)?.target).toBe("Keep it at -5 degrees.");
});

test("a repaired translation has the sentence's figures, each in its place", () => {
  const figures = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 3, maxLength: 3 });
  const source = ([a, b, c]) => `Seite ${a}, Tabelle ${b} und Anhang ${c}`;
  const target = ([a, b, c]) => `Annex ${c}, and table ${b} on page ${a}`;
  const property = fc.property(figures, figures, (known, wanted) => {
    const found = repair({ source: source(known), target: target(known) }, source(wanted), DE_EN);
    if (found || new Set(known).size === 3) expect(found.target).toBe(target(wanted));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a correction is among the examples, however many older units hold its word", () => {
  const older = Array.from({ length: 3000 }, (_, n) => ({
    source: n % 100 ? `Die Lieferung ${n} kommt am Montag an.` : `Der Auftraggeber prüft die Lieferung ${n} am Montag.`,
    target: `Unit ${n}`,
  }));
  const memory = new MemoryIndex(older);
  const targets = () => memory.examples("Der Auftraggeber prüft die Lieferung.").map(({ target }) => target);
  expect(targets()).not.toContain("The principal pays.");
  memory.add({ source: "Der Auftraggeber zahlt.", target: "The principal pays." });
  expect(targets()).toContain("The principal pays.");
  memory.remove("Der Auftraggeber zahlt.");
  expect(targets()).not.toContain("The principal pays.");
  expect(memory.examples("Katzen schlafen gern.")).toEqual([]);
});
