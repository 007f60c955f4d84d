import { mkdirSync, readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { writeTmx } from "../../main/resources/exchange/tmx.ts";
import { range } from "../../main/support/lists.ts";
import { line, lines, pdfOf, SENTENCE } from "../support/fixtures.ts";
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

  test("past translations are aligned, a new document's terms are offered, and its words are counted", async () => {
    const { page, text, press } = await start("--project", "Gamma");
    const { click } = handles(page);
    const choose = (label, path) => page.getByRole("group", { name: label }).locator("input").setInputFiles(path);
    const german = [SENTENCE, "Die Kaution beträgt 900 Euro.", "Die Kinder spielen auf der Straße."];
    await click("Align past translations…");
    await choose("Originals", file("old.de.txt", german.join("\n\n")));
    await choose(
      "Translations",
      file("old.en.txt", "The dog sleeps in the garden. The deposit is 600 euros. The children play in the street."),
    );
    await click("Align");
    await page.getByText("The figures differ").waitFor();
    await page.getByRole("button", { name: "Add 2 pairs" }).waitFor();
    await page.getByRole("textbox", { name: "Translation" }).fill("The surety is 900 euros.");
    await click("Add 3 pairs to the memory");

    const sentences = [
      "Die Aufsichtsbehörde prüft den Mietvertrag und die Rechnung.",
      german[1],
      "Die Rechnung zum Mietvertrag geht an die Aufsichtsbehörde.",
    ];
    await drop(page, "body", "new.pdf", await pdfOf(lines(sentences, 50, 400, { leading: 40 })));
    await click("Choose translations");
    await page
      .getByRole("row")
      .filter({ has: page.getByLabel("Add Aufsichtsbehörde") })
      .getByLabel("Translation")
      .fill("watchdog");
    await click("Add 1 term");
    await soon(text).toContain("watchdog");
    await page.getByText("The surety is 900 euros.").waitFor();

    await click("Menu");
    await page.getByRole("menuitem", { name: "File" }).click();
    await page.getByRole("menuitem", { name: "Count words…" }).click();
    await soon(() => page.getByRole("row", { name: "100%" }).getByRole("cell").allTextContents()).toEqual([
      "100%",
      "1",
      "5",
      "25",
      "29",
    ]);
    const [download] = await Promise.all([page.waitForEvent("download"), click("Export CSV…")]);
    await soon(async () => readFileSync(await download.path(), "utf8")).toContain("new.pdf,Total,3,21,");
    await press("Escape");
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
