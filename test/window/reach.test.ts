import axe from "axe-core";
import { IntlMessageFormat } from "intl-messageformat";
import { describe, expect, test } from "vitest";
import { CATALOGUES } from "../../shared/messages/index.ts";
import { LETTER, mixedLine, pdfOf } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { drop, useWindow } from "../support/window.ts";

function argumentsOf(message) {
  const inside = (parts) =>
    parts.flatMap(({ type, value, options = {} }) => [
      ...(type !== 0 && value ? [value] : []),
      ...Object.values(options).flatMap((option) => inside(option.value)),
    ]);
  return [...new Set(inside(new IntlMessageFormat(message, "en").getAst()))].sort();
}

test.each(["de", "fr"])("the %s catalogue has every message, with the same values", (language) => {
  const outline = (catalogue) => Object.entries(catalogue).map(([key, message]) => [key, argumentsOf(message)]);
  expect(outline(CATALOGUES[language])).toEqual(outline(CATALOGUES.en));
});

describe.skipIf(lacks("chromium"))("the window's reach", () => {
  const { open, home } = useWindow();

  test.each([
    ["de-AT", "de", "Seite freigeben", /Zahl/],
    ["fr-CA", "fr", "Approuver la page", /chiffre|nombre/i],
    ["sv-SE", "en", "Approve page", /17/],
  ])("a system in %s gets it in %s, checks included", async (locale, language, approve, check) => {
    const { page, retype } = await open(await pdfOf(LETTER), { locale });
    await page.getByRole("button", { name: approve }).waitFor();
    expect(await page.locator("html").getAttribute("lang")).toBe(language);
    await retype("General provisions 17");
    await page.locator(".checks").getByText(check).first().waitFor();
  });

  test("axe finds nothing on any screen, in either theme", async () => {
    const { page, editor, press, type, finished } = await home();
    const violations = [];
    const check = async (screen) => {
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const found = await page.evaluate("axe.run({ iframes: false, resultTypes: ['violations'] })");
        for (const { id, nodes } of found.violations)
          violations.push([screen, colorScheme, id, nodes[0].html.slice(0, 200)].join(" "));
      }
    };
    await page.evaluate(axe.source);
    await check("start");
    const styled = [
      ["serif", "Das ist "],
      ["bold", "wichtig"],
      ["symbol", "a"],
    ];
    await drop(page, "body", "a.pdf", await pdfOf([LETTER + mixedLine(styled, 50, 300), LETTER]));
    await Promise.all([editor.waitFor(), finished()]);
    await type(" 17 wrnog");
    await page.locator(".misspelt").waitFor();
    await press("Control+f");
    await type("the");
    await check("review");
    await press("Escape");
    for (const keys of ["F1", "Control+Shift+e", "Control+Shift+d", "Control+Shift+y", "Control+e"]) {
      await press(keys);
      await page.getByRole("dialog").waitFor();
      await check(keys);
      await press("Escape");
    }
    await press("Control+Shift+x");
    await page.getByRole("button", { name: "Languages and models" }).click();
    await page.getByRole("dialog").getByRole("row").nth(2).waitFor();
    await check("models");
    await press("Escape");
    await page.getByRole("button", { name: "Convert a folder" }).click();
    await check("batch");
    expect(violations).toEqual([]);
  });
});
