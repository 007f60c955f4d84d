import { describe, expect, test } from "vitest";
import { line, mixedLine, pdfOf } from "../support/fixtures.ts";
import { find, itemsOf, textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { soon, useWindow } from "../support/window.ts";

const TAGGED = [
  ["serif", "Der "],
  ["bold", "Wert"],
  ["serif", " von "],
  ["symbol", "a"],
  ["serif", " ist für uns alle sehr "],
  ["bold", "wichtig"],
  ["serif", "."],
];

describe.skipIf(lacks("chromium"))("tags in the editor", () => {
  const { open } = useWindow();
  const styled = (editor) => editor.locator(".style").allTextContents();

  test("one key styles a selection as often as the source does, and inserts a fixed item under its number", async () => {
    const { page, editor, press, type, retype, exported } = await open(await pdfOf(mixedLine(TAGGED, 50, 500)));
    await retype("The worth");
    await press("Control+Shift+ArrowLeft", "F9", "End", "F9");
    await type(" of ");
    await press("F9");
    await type(" is vital");
    await press("Control+Shift+ArrowLeft", "F9", "End", "F9");
    await type(".");
    expect(await styled(editor)).toEqual(["worth", "vital"]);
    expect(
      await editor
        .locator(".style")
        .first()
        .evaluate((span) => getComputedStyle(span).fontWeight),
    ).toBe("700");
    const atoms = await page
      .locator(".row .atom")
      .evaluateAll((all) => all.map((it) => it.dataset.id + it.textContent));
    expect(atoms).toEqual(["2α", "2α"]);
    const pdf = await exported();
    expect(await textOf(pdf)).toBe("The worth of α is vital.");
    expect(find(await itemsOf(pdf), /vital/).font).toMatch(/Bold/);

    await press("Control+a", "F9");
    expect((await styled(editor)).join("")).toBe("The worth of α is vital.");
    await press("F9");
    expect(await styled(editor)).toEqual([]);
  });

  test("no keystroke leaves part of a tag, and cutting and pasting moves it whole", async () => {
    const { page, editor, text, press, type, exported } = await open(await pdfOf(mixedLine(TAGGED, 50, 500)));
    await press("Control+Shift+s");
    await soon(text).toBe("Der Wert von α ist für uns alle sehr wichtig.");
    await press(...Array(8).fill("Backspace"));
    await soon(() => styled(editor)).toEqual(["Wert"]);
    await press("Home", ...Array(14).fill("Shift+ArrowRight"), "Control+x", "End", "Control+v");
    await soon(text).toMatch(/sehr Der Wert von α$/);
    expect(await styled(editor)).toEqual(["Wert"]);
    await press("Backspace");
    await type("x");
    await page.getByRole("complementary").locator(".checks .error").waitFor();
    expect(await textOf(await exported())).toBe("ist für uns alle sehr Der Wert von x");
  });

  test("replacing crosses styles, and keeps them and capitals", async () => {
    const content = mixedLine(TAGGED, 50, 500) + line("Der Hund schläft.", 50, 300);
    const { page, editor, rows, press, type, retype, saved } = await open(await pdfOf(content));
    await retype("The old deal");
    await press("Control+Shift+ArrowLeft", "F9", "Alt+ArrowDown");
    await retype("THE OLD DEAL ends, as the old deal says.");
    await saved();
    await press("Control+f");
    await type("the old deal");
    await page.getByLabel("Replace with").fill("a new pact");
    await page.getByRole("button", { name: "Replace all" }).click();
    await page.getByText("Replaced in 2 segments").waitFor();
    await page.getByRole("button", { name: "This page" }).click();
    await editor.waitFor();
    expect(await rows.locator(".target").allTextContents()).toEqual([
      "A new pact",
      "A NEW PACT ends, as a new pact says.",
    ]);
    expect(await styled(rows.locator(".target"))).toEqual(["pact"]);
  });
});
