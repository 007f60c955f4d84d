import { afterAll, describe, expect, test } from "vitest";
import { NeuralEngines } from "../../main/engines/neural/neural-engines.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { textWith } from "../support/engine.ts";
import { line, mixedLine, pdfOf } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { useReview } from "../support/review.ts";
import { soon, useWindow } from "../support/window.ts";

const CORRECTED = {
  source: "Der Auftraggeber zahlt die Rechnung innerhalb eines Monats.",
  target: "The principal pays the invoice within a month.",
};
const LATER = "Der Auftraggeber kann den Vertrag jederzeit kündigen.";
const UNRELATED = "Morgen regnet es im Norden.";
const contract = () =>
  pdfOf([line(CORRECTED.source, 50, 500) + line(UNRELATED, 50, 400) + line(LATER, 50, 300), line(LATER, 50, 300)]);

describe("a memory", () => {
  const engines = new NeuralEngines(undefined, "cpu");
  afterAll(() => engines.close());
  const say = async (text, units = [], pair = { from: "de", to: "en" }) =>
    (await textWith(engines, pair, text, { memory: new MemoryIndex(units) })).text;

  test("lends its words to other sentences, and leaves unrelated ones alone", async () => {
    expect(await say(LATER)).not.toMatch(/principal/);
    expect(await say(LATER, [CORRECTED])).toMatch(/^The principal (may|can) terminate the contract at any time/);
    expect(await say(UNRELATED, [CORRECTED])).toBe(await say(UNRELATED));
  });

  test("lends a word that the model would never think of, from a unit of several sentences too", async () => {
    const unit = {
      source: `${UNRELATED} Der Hund schläft im Garten.`,
      target: "Tomorrow it will rain in the north. The mastiff sleeps in the garden.",
    };
    expect(await say("Der Hund schläft im Haus.", [unit])).toBe("The mastiff sleeps in the house.");
  });

  test("does so on the way through English", async () => {
    const pair = { from: "de", to: "fr" };
    const unit = { source: "Der Mieter zahlt die Miete monatlich.", target: "Le preneur paie le loyer chaque mois." };
    expect(await say("Der Mieter darf Tiere halten.", [], pair)).not.toMatch(/preneur/);
    expect(await say("Der Mieter darf Tiere halten.", [unit], pair)).toMatch(/^Le preneur/);
  });

  test("decides the quotation marks, if it leaves no doubt", async () => {
    const pair = { from: "en", to: "de" };
    const units = Array.from({ length: 20 }, (_, n) => ({ source: `Tab ${n}`, target: `Register "${n}"` }));
    expect(await say('She said "thank you".', units, pair)).toMatch(/"\w.*"/);
    expect(await say('She said "thank you".', units.slice(1), pair)).toMatch(/„\w.*“/);
  });

  test("gives one party's name to no other", async () => {
    const unit = {
      source: "Der Mieter trägt die Nebenkosten.",
      target: "The lessee bears the service charges.",
    };
    expect(await say("Der Vermieter kann vom Mieter eine Kaution verlangen.", [unit])).toMatch(
      /^The landlord.* the lessee/,
    );
  });

  test("lends neither its figures nor its names, and takes no noun for a name", async () => {
    const unit = {
      source: "Herr Weber holt den Server am 12. Mai ab.",
      target: "Mr Weber collects the Server on 12 May.",
    };
    expect(await say("Herr Yilmaz holt den Server am 27. Mai ab.", [unit])).toBe(
      "Mr Yilmaz collects the Server on 27 May.",
    );
    expect(await say("Herr Weber holt den Drucker am 12. Mai ab.", [unit])).toMatch(/printer/i);
    expect(await say("Herr Braun holt den Server am 3. Juni wieder ab.", [unit])).toMatch(
      /^Mr\.? Braun .*(3 June|June 3)/,
    );
  });
});

describe("in a review", () => {
  const { open } = useReview();

  test("confirming redrafts what it bears on, marks it, and undoing takes that back", async () => {
    const { ask, entries } = await open(await contract());
    const before = await entries();
    const { undo } = await ask("confirm", { segment: before[0].id, target: CORRECTED.target });
    const [, unrelated, ...later] = await entries();
    expect(unrelated).toEqual(before[1]);
    for (const entry of later)
      expect(entry).toMatchObject({
        status: "draft",
        target: expect.stringMatching(/principal/),
        earlier: before[2].target,
      });
    await ask("edit", { edits: [{ segment: later[0].id, target: "Mine." }] });
    await ask("apply", { patch: undo });
    expect((await entries()).slice(2).map(({ target, earlier }) => [target, earlier])).toEqual([
      ["Mine.", undefined],
      [before[2].target, undefined],
    ]);
  });

  test("a near match says what it was repaired from", async () => {
    const sources = ["Wir liefern 20 Kisten, wenn Sie zahlen.", "Wir liefern 35 Kisten wenn Sie zahlen."];
    const { ask, entries } = await open(await pdfOf(sources.map((text) => line(text, 50, 300))));
    await ask("confirm", { segment: (await entries())[0].id, target: "On payment, 20 crates ship." });
    const repaired = { status: "memory", target: "On payment, 35 crates ship.", repairedFrom: sources[0] };
    expect((await entries())[1]).toMatchObject(repaired);
  });

  test("a completion follows whole and begun words, and brings addresses and styles along", async () => {
    const parts = [
      ["serif", "Bitte schreiben Sie bis "],
      ["bold", "Freitag"],
      ["serif", " an info@beispiel.de."],
    ];
    const { ask, entries } = await open(await pdfOf([line(LATER, 50, 500) + mixedLine(parts, 50, 300)]));
    const [plain, tagged] = await entries();
    const complete = (typed, { id } = plain) => ask("complete", { segment: id, typed });
    expect(await complete("")).toBe(plain.target);
    expect(await complete("At any time, the cus")).toMatch(/^tomer (may|can) terminate the contract\.$/);
    expect(await complete("The customer is entitled ")).toMatch(/^to terminate the contract at any time\.$/);
    expect(await complete("The customer is entitled")).toMatch(/^ to terminate/);
    for (const [typed, rest] of Object.entries({ fro: "m", Septem: "ber", wheneve: "r", regardles: "s" }))
      expect(await complete(`The customer may withdraw ${typed}`)).toMatch(new RegExp(`^${rest}\\b`));
    expect(await complete("日本 <b> ⓐ ⟪")).not.toMatch(/[ⓐ⟪⟫]/);
    expect(await complete("Kindly wr", tagged)).toMatch(/^ite (?=.*‹1›Friday‹\/1›)(?=.*info@beispiel\.de)/);
    expect(await complete("Kindly write to info@be", tagged)).toMatch(/^ispiel\.de (by|until) ‹1›Friday/);
  });
});

describe.skipIf(lacks("chromium"))("in the window", () => {
  const { open } = useWindow();

  test("Tab takes a word of the grey text and Enter all, and a correction shows further down", async () => {
    const { page, rows, text, press, type, retype } = await open(await contract());
    const grey = () => page.locator(".completion").evaluateAll((found) => found[0]?.dataset.text);
    expect(await grey()).toBeUndefined();
    await retype("The principal pays the inv");
    await soon(grey).toMatch(/^oice within/);
    await press("Tab", "Tab");
    expect(await text()).toBe("The principal pays the invoice within");
    await press("Escape");
    expect(await grey()).toBeUndefined();
    await type(" a");
    await soon(grey).toBe(" month.");
    await press("Enter");
    expect(await text()).toBe(CORRECTED.target);
    await press("Control+Enter");
    await rows.nth(2).locator(".changed").waitFor();
    await rows.nth(2).click();
    await soon(() => page.locator(".origin ins").first().textContent()).toMatch(/principal/);
    expect(await rows.nth(1).locator(".changed").count()).toBe(0);
  });
});
