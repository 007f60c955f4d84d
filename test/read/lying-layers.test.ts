import { describe, expect, test } from "vitest";
import { useEngine } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { dejaVu, withFont } from "../support/fonts.ts";
import { textOf } from "../support/inspect.ts";
import { paragraphsOf } from "../typeset/retype.ts";

const { translate } = useEngine();

describe("a text layer that lies", () => {
  test.each(["(", "?", "\ufffd"])("a ligature that is called %s is read", async (lie) => {
    const input = await withFont(
      "Odd",
      dejaVu("Serif"),
      ["Wir ﬁnden den Hund im Garten.", "Die Kinder beﬁnden sich im Haus."],
      { ﬁ: lie },
    );
    expect(await textOf((await translate(input)).out)).toMatch(/^We.* find\w* the dog.*children are/);
  });

  test("a space without a name is a space", async () => {
    const input = await withFont("Odd", dejaVu("Serif"), ["Der\u00a0Hund\u00a0schläft."], { "\u00a0": "\ufffd" });
    expect(await paragraphsOf(input, "de")).toEqual(["Der Hund schläft."]);
  });

  test.each([
    ["Der Mieter darf n i c h t rauchen.", "Der Mieter darf nicht rauchen."],
    ["Jetzt spenDen unD helfen", "JETZT SPENDEN UND HELFEN"],
    ["Wähle a b c d e", "Wähle a b c d e"],
    ["Mit JavaScript und iPhone", "Mit JavaScript und iPhone"],
  ])("%s reads %s", async (stored, read) => {
    expect(await paragraphsOf(await pdfOf(line(stored, 30, 400)), "de")).toEqual([read]);
  });
});
