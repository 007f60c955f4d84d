import { mkdirSync, readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { writeTmx } from "../../main/resources/exchange/tmx.ts";
import { range } from "../../main/support/lists.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { drop, soon, useWindow } from "../support/window.ts";

const letter = await pdfOf(line(SENTENCE, 50, 400));

describe.skipIf(lacks("chromium"))("projects in the window", () => {
  const { file, start } = useWindow();
  const handles = (page) => {
    const click = (name) => page.getByRole("button", { name, exact: true }).last().click();
    const pick = async (name, path) =>
      (await Promise.all([page.waitForEvent("filechooser"), click(name)]))[0].setFiles(path);
    return { click, pick };
  };

  test("a client's wording is looked after in its project, and stays there", async () => {
    const { page, text, press } = await start();
    const { click, pick } = handles(page);
    await click("Projects…");
    await click("New project…");
    await page.getByLabel("Name").fill("Acme");
    await click("Create");
    await page.getByLabel("Instructions for a language model").fill("Be brief.");
    await click("Save");
    await page.getByText("are saved").last().waitFor();
    await press("Escape");
    await drop(page, "body", "letter.pdf", letter);
    await soon(text).toContain("dog");

    await press("Control+Shift+e");
    await pick("Import…", file("terms.csv", "de;en\nHund;hound\nGarten;#N/A"));
    await page.getByText("1 term taken, 1 skipped. No translation: line 3.").last().waitFor();
    await soon(text).toContain("hound");
    await click("Edit Hund");
    await page.getByRole("textbox", { name: "Translation" }).last().fill("mastiff");
    await press("Enter");
    await soon(text).toContain("mastiff");
    await click("Delete Hund");
    await soon(text).toContain("dog");
    await click("Undo");
    await soon(text).toContain("mastiff");

    await click("Memory");
    const filler = range(250).map((number) => ({ source: `Satz ${number}`, target: `Sentence ${number}` }));
    await pick(
      "Import…",
      file("old.tmx", writeTmx([{ source: SENTENCE, target: "A wrong unit." }, ...filler], { from: "de", to: "en" })),
    );
    await soon(text).toBe("A wrong unit.");
    for (const shown of ["101–200 of 251", "201–251 of 251"]) {
      await click("Next entries");
      await page.getByText(shown).waitFor();
    }
    await page.getByRole("searchbox").fill("wrong hund");
    await page.getByText("1–1 of 1").waitFor();
    await click("History");
    await page.getByText("from old.tmx").waitFor();
    await page.getByRole("row", { name: "old.tmx" }).getByRole("button").click();
    await page.getByRole("dialog", { name: "Take back the import" }).getByRole("button", { name: "Take back" }).click();
    await soon(text).toContain("mastiff");
    await page.getByText("from terms.csv").waitFor();
    await press("Escape", "Control+Shift+x");

    await page.locator(".recent").waitFor();
    await page.getByLabel("Project", { exact: true }).selectOption("Default");
    await soon(() => page.locator(".recent").count()).toBe(0);
    await drop(page, "body", "letter.pdf", letter);
    await click("Start afresh in “Default”");
    await soon(text).toContain("dog");
  });

  test("a project is exported, erased and imported, and a batch works in it", async () => {
    mkdirSync(file("folder"));
    file("folder/a.pdf", letter);
    const { page, press } = await start(file("folder"), "--project", "Beta");
    const { click, pick } = handles(page);
    await page.getByLabel("Project", { exact: true }).waitFor();
    await press("Control+Shift+e");
    await pick("Import…", file("beta.csv", "de;en\nHund;beagle"));
    await page.getByText("beagle").waitFor();
    await press("Escape");
    await click("Projects…");
    const [download] = await Promise.all([page.waitForEvent("download"), click("Export…")]);
    await download.saveAs(file("beta.zip"));
    await click("Erase…");
    await click("Erase");
    await page.getByText("“Beta” is erased.").waitFor();
    await click("Projects…");
    await pick("Import a project…", file("beta.zip"));
    await page.getByText("0 documents, 1 term").waitFor();
    await press("Escape");
    await click("Convert");
    await soon(async () => textOf(readFileSync(file("folder (en)/a.pdf")))).toContain("beagle");
  });
});
