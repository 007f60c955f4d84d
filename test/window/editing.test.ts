import { describe, expect, test } from "vitest";
import { line, lines, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { soon, useWindow } from "../support/window.ts";

const spaced = (texts) => lines(texts, 50, 500, { leading: 60 });

describe.skipIf(lacks("chromium"))("editing", () => {
  const { open } = useWindow();
  const button = (page, name) => page.getByRole("button", { name, exact: true });

  test("a search follows the pages as they arrive, and Replace all waits for the last", async () => {
    const pages = Array.from({ length: 30 }, (_, page) => line(`Der Hund schläft seit ${page + 2} Stunden.`, 50, 300));
    const { page, rows, press, type } = await open(await pdfOf(pages));
    await press("Control+.", "Control+f");
    await type("dog");
    await page.getByLabel("Replace with").fill("hound");
    await button(page, "Replace all").click();
    await page.getByText("Replaced in 30 segments").waitFor();
    await page.getByRole("textbox", { name: /^Find/ }).fill("hound");
    await soon(() => rows.count()).toBe(30);
  });

  test("replacing keeps a draft's score, and repeats with their confirmed segment", async () => {
    const { page, press, type, retype, statuses, rows } = await open(
      await pdfOf(spaced([SENTENCE, SENTENCE, "Der Hund spielt."])),
    );
    await retype("The dog naps.");
    await press("Control+Enter");
    await soon(statuses).toEqual(["confirmed", "repeat", "draft"]);
    const thumbnail = () => page.locator(".thumbnail").getAttribute("aria-label");
    await press("Control+f");
    await type("dog");
    await page.getByLabel("Replace with").fill("cur");
    await button(page, "Replace all").click();
    await page.getByText("Replaced in 3 segments").waitFor();
    await button(page, "This page").click();
    expect(await statuses()).toEqual(["confirmed", "repeat", "edited"]);
    expect(await rows.nth(1).locator(".target").textContent()).toBe("The cur naps.");
    expect(await thumbnail()).not.toMatch(/score 100/);
  });

  test("keys alone go on from a confirmation, replace everywhere and lead back to the text", async () => {
    const { page, rows, text, press, type } = await open(
      await pdfOf(spaced(["Die Katze spielt.", SENTENCE, "Der Hund spielt."])),
    );
    await press("Control+Enter", "Home", "Delete");
    await type("t");
    expect(await text()).toMatch(/^the dog/);
    await press("Control+f");
    await type("dog");
    await press("Tab");
    await type("cur");
    await press("Control+Enter");
    await page.getByText("Replaced in 2 segments").waitFor();
    await press("Escape");
    await page.locator(".editor:focus").waitFor();
    expect([await rows.count(), await text()]).toEqual([3, expect.stringMatching(/^the cur/)]);
  });

  test("a heading is merged with what follows it, and its alternatives go with its old source", async () => {
    const heading = (text, y) => line(text, 50, y, { font: "bold", size: 16 });
    const content = heading("Erster Teil", 540) + line(SENTENCE, 50, 500) + heading("Zweiter Teil", 400);
    const { page, rows, press } = await open(await pdfOf(content));
    await press("F4");
    await page.locator(".suggestion").first().waitFor();
    await press("Control+j");
    await soon(() => rows.locator(".source").allTextContents()).toEqual([`Erster Teil ${SENTENCE}`, "Zweiter Teil"]);
    expect(await page.locator(".suggestion").count()).toBe(0);
  });

  test("approving asks about errors and keeps their flags, counted alike everywhere, and a double click approves once", async () => {
    const pages = [
      spaced(["Die Katze spielt.", "Der Hund spielt."]),
      line(SENTENCE, 50, 400),
      line("Guten Morgen", 50, 300),
    ];
    const { page, rows, press, retype, finished } = await open(await pdfOf(pages));
    await finished();
    await press("Control+a", "Backspace", "Alt+ArrowDown", "Control+a", "Backspace", "Control+Shift+Enter");
    await page.getByRole("dialog", { name: "Approve page 1 with errors?" }).waitFor();
    await button(page, "Approve anyway").click();
    await page.getByRole("button", { name: /^Page 1, approved, 2 flags/ }).waitFor();
    await page.locator(".counts", { hasText: "2 flags" }).waitFor();
    await button(page, "Approve page").dblclick({ delay: 150 });
    await page.getByRole("button", { name: /^Page 2, approved/ }).waitFor();

    await button(page, "Flagged").click();
    await soon(() => rows.count()).toBe(2);
    await retype("The cat is playing.");
    await press("Alt+ArrowDown");
    await soon(() => rows.count()).toBe(1);
    expect(await page.getByRole("button", { name: /^Page 3, approved/ }).count()).toBe(0);
  });
});
