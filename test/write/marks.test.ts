import { describe, expect, test } from "vitest";
import { useEngine } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { widthOf } from "../support/fonts.ts";
import { darkShare, find, itemsOf, render, textOf } from "../support/inspect.ts";
import { retype } from "../typeset/retype.ts";

const { translate } = useEngine();

describe("marks", () => {
  const struck = (before, words, after) =>
    `${line(before + words + after, 30, 400)} 1 0 0 RG ${30 + widthOf(before)} 403.5 m ${30 + widthOf(before + words)} 403.5 l S`;

  test("a struck amount and its correction stay two figures", async () => {
    const { out } = await translate(await pdfOf(struck("Die monatliche Miete beträgt ", "900 Euro", " 700 Euro.")));
    expect(await textOf(out)).toMatch(/rent.*900\D+700/);
  });

  test("a struck word is translated apart from its sentence, and stays struck", async () => {
    const { out } = await translate(await pdfOf(struck("Die Frist beträgt ", "drei", " sechs Monate.")));
    expect(await textOf(out)).toMatch(/three six months/);
    const { data, width, height } = await render(out);
    const row = height - 807;
    const red = [...Array(width).keys()].filter(
      (x) => data[3 * (row * width + x)] - data[3 * (row * width + x) + 1] > 100,
    );
    expect(red.length / 2).toBeLessThan(widthOf("three") + 2);
    expect(red.length).toBeGreaterThan(10);
  });

  test("bold by overprinting within one operator is bold, and is read once", async () => {
    const twice = [..."Hund"]
      .map((letter) => `(${letter}) ${(1000 * widthOf(letter)) / 11 - 30} (${letter}) 30`)
      .join(" ");
    const { page } = await retype(await pdfOf(`BT /serif 11 Tf 30 400 Td [${twice}] TJ ET`), "en", () => undefined);
    expect(page.blocks[0].lines[0].runs).toMatchObject([{ text: "Hund", style: { bold: true } }]);
  });

  test("a fraction moves whole", async () => {
    const left = 33 + widthOf("Mit der Wahrscheinlichkeit");
    const fraction = `${line("1", left + 12, 405, { size: 8 })} ${left} 402.7 28 0.4 re f ${line("2000000", left, 395, { size: 8 })}`;
    const { out } = await translate(
      await pdfOf(
        line("Mit der Wahrscheinlichkeit", 30, 400) + fraction + line("gewinnt der Spieler.", left + 31, 400),
      ),
    );
    const [upper, lower] = await Promise.all(
      [/^1$/, /^2000000$/].map(async (pattern) => find(await itemsOf(out), pattern)),
    );
    expect([upper.x - lower.x, upper.y - lower.y, lower.x === left]).toEqual([
      expect.closeTo(12, 0),
      expect.closeTo(10, 0),
      false,
    ]);
  });
});

test("no underline of a numbered heading stays under or after its translation", async () => {
  const heading = "3.1. Zusammensetzung der Stoffe";
  const input = await pdfOf(`${line(heading, 30, 400)} 30 397.5 ${widthOf(heading) + 8} 0.8 re f`);
  const page = await render(
    (await retype(input, "en", (source) => (source.length > 4 ? "Substances" : undefined))).out,
  );
  const shares = [
    [31, 44],
    [52, 95],
    [110, 170],
  ].map(([left, right]) => darkShare(page, [left, 397.5, right, 398]));
  expect(shares.map(Math.round)).toEqual([1, 1, 0]);
});
