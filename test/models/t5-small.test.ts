import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { addModel } from "../../main/engines/models/add.ts";
import { installedAs } from "../../main/engines/models/installed.ts";
import { NeuralEngines } from "../../main/engines/neural/neural-engines.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { Glossary } from "../../shared/glossary.ts";
import { pairOf } from "../../shared/languages.ts";
import { segmentOf, textWith, useEngine } from "../support/engine.ts";
import { lines, pdfOf } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { unless } from "../support/needs.ts";
import { imageOf, scanOf } from "../support/scans.ts";

// A home of its own, which is kept: the other tests must meet the embedded model, and the download takes 243 MB.
vi.stubEnv("INTERLINE_HOME", join(process.env.INTERLINE_HOME, "with-t5-small"));

describe.skipIf(unless(installedAs("t5-small"), "the model t5-small, which only CI downloads"))(
  "t5-small, fetched by name",
  () => {
    const { say, translate } = useEngine();
    const engines = new NeuralEngines(undefined, "cpu");
    const EN_DE = { from: "en", to: "de" };
    beforeAll(() => addModel({ model: "t5-small" }));
    afterAll(() => engines.close());

    test("translates a PDF, and a scan through its transcript", async () => {
      const content = lines(["The house is wonderful."], 20, 40);
      const files = [await pdfOf(content, undefined, [220, 80]), await scanOf(await imageOf(content, 150, [220, 80]))];
      for (const [index, bytes] of files.entries()) {
        const { out, report } = await translate(bytes, EN_DE);
        expect(await textOf(out)).toContain("Das Haus ist wunderbar.");
        expect([report.model, report.scans]).toEqual(["t5-small", [undefined, "transcript"][index]]);
      }
    });

    test.each([
      [
        "The invoice totals 1,234.56 euros and was sent on 4.5.2027.",
        "de",
        /^Die Rechnung .*1\.234,56 Euro.* 4\.5\.2027/,
      ],
      ["The invoice totals 1,234.56 francs.", "de-CH", /^Die Rechnung .*1['’]234\.56/],
      [
        "Write to info@example.com or read https://example.com/help/page_1 first.",
        "de",
        /^Schreiben .*info@example\.com .*https:\/\/example\.com\/help\/page_1\b/,
      ],
      ["The sign 日本 means Japan, and Łódź is a city.", "de", /日本 bedeutet Japan, und Łódź ist eine Stadt/],
      ["The law¹ applies to all companies.", "de", /^Das Gesetz¹ gilt/],
      ["She said “good morning” to us.", "de", /^Sie .*„[Gg]uten Morgen“/],
      ["GENERAL PROVISIONS", "de", /^ALLGEMEINE BESTIMMUNGEN$/],
      ["The children play in the garden.", "fr", /^Les enfants jouent dans le jardin\.$/],
    ])("keeps what must be kept in “%s”", async (source, to, wanted) => {
      expect(await say(source, { from: "en", to })).toMatch(wanted);
    });

    test("keeps formulas in their places, and knows which words belong together", async () => {
      const text = "The value ‹1/› is larger than the ‹3›small‹/3› number ‹2/›.";
      const found = await (await engines.engine(EN_DE, { beam: 1 })).translate(segmentOf(text), {});
      expect(found).toMatchObject({
        target: "Der Wert ‹1/› ist größer als die ‹3›kleine‹/3› Zahl ‹2/›.",
        flags: [],
      });
    });

    test.each([
      ["de", "We will send you the invoice tomorrow.", "invoice", "Zahlschein"],
      ["de", "The controller informs the authority.", "controller", "Datenhüter"],
      ["de", "We will send you the invoice tomorrow.", "invoice", "Счёт"],
      ["fr", "We will send you the invoice tomorrow.", "invoice", "note de frais"],
    ])("follows the glossary into %s in “%s”", async (to, text, source, target) => {
      const pair = pairOf("en", to);
      const found = await textWith(engines, pair, text, { glossary: new Glossary([{ source, target }], pair) });
      expect(found).toMatchObject({ text: expect.stringContaining(target), flags: [] });
      expect(found.text).not.toMatch(/QZ|invoice|Rechnung|facture/i);
    });

    test("gives way to the memory, and offers several wordings", async () => {
      const memory = new MemoryIndex([{ source: "Good day.", target: "Grüezi." }]);
      const translator = await engines.engine(EN_DE, { beam: 1 });
      expect((await textWith(engines, EN_DE, "Good day. The house is wonderful.", { memory })).text).toBe(
        "Grüezi. Das Haus ist wunderbar.",
      );
      const found = await translator.alternatives(segmentOf("The meeting was postponed because of bad weather."), {});
      expect(new Set(found).size).toBeGreaterThanOrEqual(3);
    });

    test("takes over from the embedded model on the way through English", async () => {
      expect(await say("Der Hund kostet 1.234,50 Euro.", { to: "fr" })).toMatch(/^Le chien coûte 1\u00a0234,50/);
      expect((await engines.engine({ from: "de", to: "fr" }, { beam: 1 })).account().model).toBe("embedded + t5-small");
    });
  },
);
