import { mkdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { drop, soon, useWindow } from "../support/window.ts";

const locked = ({ document }) => document.encrypt({ userPassword: "geheim" });
const onePage = (text = SENTENCE) => pdfOf(line(text, 50, 300));

describe.skipIf(lacks("chromium"))("dialogs and batches", () => {
  const { file, open, start } = useWindow();
  const button = (page, name) => page.getByRole("button", { name, exact: true });
  async function choose(page, item) {
    await button(page, "Export").click();
    await page.getByRole("menuitem", { name: item }).click();
  }

  test("the report takes a reference with its password, keeps it, leads to a page, and scores it as one edits", async () => {
    const { page, press, retype } = await open(
      await pdfOf([line(SENTENCE, 50, 300), line("Die Katze spielt im Haus.", 50, 200)]),
    );
    const wanted = "The cat is romping about in the house.";
    const reference = await pdfOf([line("The dog is sleeping in the garden.", 50, 300), line(wanted, 50, 200)], locked);
    await press("Control+Shift+y");
    await drop(page, "dialog section", "en.pdf", reference);
    await page.getByLabel("Password").waitFor();
    expect(await page.getByText("Scored against").count()).toBe(0);
    await page.keyboard.type("geheim\n");
    await page.getByText("Scored against en.pdf").waitFor();
    await page
      .getByRole("navigation", { name: /weakest first/ })
      .getByRole("button")
      .first()
      .click();
    await page.locator(".target .editor:focus").waitFor();
    await page.getByRole("button", { name: /^Page 2.* chrF \d\d against/ }).waitFor();
    await retype(wanted);
    await page.getByRole("button", { name: /^Page 2.* chrF 100 against/ }).waitFor();
    await press("Control+Shift+y");
    await page.frameLocator("iframe").getByText("en.pdf").first().waitFor();
  });

  test("an empty TMX is not exported, its error can be dismissed in a dialog, and none outlasts the document", async () => {
    const { page, press } = await open(await onePage());
    const error = page.getByRole("alert").filter({ hasText: "No segment is confirmed" });
    await choose(page, /TMX/);
    await error.waitFor();
    await press("F1");
    await button(page, "Dismiss").click();
    await press("Escape");
    expect(await error.count()).toBe(0);
    await choose(page, /TMX/);
    await error.waitFor();
    await drop(page, "body", "next.pdf", await onePage("Die Katze spielt im Haus."));
    await page.getByRole("heading", { name: "next.pdf" }).waitFor();
    expect(await error.count()).toBe(0);

    const names = [];
    page.on("download", (download) => names.push(download.suggestedFilename()));
    for (const way of [/side by side/, /page after page/]) await choose(page, way);
    await soon(() => names.toSorted()).toEqual(["next.de-en.alternate.pdf", "next.de-en.pdf"]);
  });

  test("a shortcut is taken from another command only on request", async () => {
    const { page, press } = await open(await onePage());
    await press("F1");
    await page.getByRole("button", { name: /^Copy source Ctrl/ }).click();
    await press("Control+j");
    await page.getByRole("alert").getByText("Ctrl+J is the shortcut of “Merge with next”").waitFor();
    await button(page, "Merge with next Ctrl+J").waitFor();
    await button(page, "Give it to “Copy source”").click();
    await button(page, "Copy source Ctrl+J").waitFor();
    await button(page, "Restore the usual keys").click();
    await button(page, "Merge with next Ctrl+J").waitFor();
  });

  test("a language without a model is marked, and does not carry over to the next file", async () => {
    const { page, text } = await open(await onePage());
    const menu = page.getByLabel("Target language");
    await menu.locator("optgroup[label*=model] [value=nl]").waitFor({ state: "attached" });
    await menu.selectOption("nl");
    await page.getByRole("alert").getByRole("button").first().waitFor();
    await drop(page, "body", "next.pdf", await onePage("Die Katze spielt im Haus."));
    await soon(text).toMatch(/cat/);
  });

  test("the batch form outlasts a reload, ignores a second click, and lists every file", async () => {
    mkdirSync(file("post"));
    file("post/hund.pdf", await onePage());
    file("post/leer.pdf", "");
    file("post/lied.mp3", "la");
    const { page } = await start(file("post"));
    await page.getByLabel("Layout").selectOption("side");
    await page.reload();
    expect(await page.getByLabel("Layout").inputValue()).toBe("side");
    await button(page, "Convert").dblclick({ delay: 150 });
    await page.getByText("Done: 1 translated, 1 failed, 1 left out.").waitFor();
    expect(await page.locator(".file b").allTextContents()).toEqual(["hund.pdf", "leer.pdf", "lied.mp3"]);
  });
});
