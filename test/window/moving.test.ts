import { describe, expect, test } from "vitest";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { drop, soon, useWindow } from "../support/window.ts";

const pagesOf = (count) => pdfOf(Array.from({ length: count }, () => line(SENTENCE, 50, 550)));

describe.skipIf(lacks("chromium"))("moving about", () => {
  const { open, home } = useWindow();
  const current = (page) => page.locator("[name=page]").inputValue();
  /** How far below the top of each pane a page begins. */
  const offsets = (page, number) =>
    page
      .locator(`.pane [data-page="${number}"]`)
      .evaluateAll((sheets) =>
        sheets.map((it) =>
          Math.round(it.getBoundingClientRect().top - it.closest(".pane").getBoundingClientRect().top),
        ),
      );

  test("zooming and resizing keep the place late in a document, and a jump shows the page's top", async () => {
    const { page, press, type, finished } = await open(await pagesOf(70));
    await finished();
    await press("Control+p");
    await type("61\n");
    await soon(() => offsets(page, 61)).toEqual([14, 14]);
    await page.locator(".pane.target").evaluate((pane) => pane.scrollBy(0, 100));
    await soon(() => offsets(page, 61)).toEqual([-86, -86]);
    await press("Control+=", "Control+=", "Control+-", "Control+-", "Control+-", "Control+0");
    for (const width of [900, 1280]) await page.setViewportSize({ width, height: 860 });
    await soon(async () => (await offsets(page, 61)).map((top) => Math.abs(top + 86) <= 1)).toEqual([true, true]);
    expect(await current(page)).toBe("61");
    await page.locator(".pane.target").evaluate((pane) => pane.scrollBy(0, 480));
    await press("Alt+PageDown");
    await soon(() => offsets(page, 62)).toEqual([14, 14]);
  });

  test("PageDown scrolls from within the editor, and arrow keys move among the thumbnails", async () => {
    const { page, editor, press, finished } = await open(await pagesOf(12));
    await finished();
    await press("PageDown", "PageDown");
    await soon(() => current(page)).toBe("2");
    await page.getByRole("button", { name: /^Page 1,/ }).click();
    await press("ArrowDown", "ArrowDown");
    expect(await current(page)).toBe("3");
    await press("End");
    await page.locator(".thumbnail:focus[aria-label^='Page 12']").waitFor();
    await press("ArrowUp", "Enter");
    await editor.and(page.locator(":focus")).waitFor();
    expect(await current(page)).toBe("11");
  });

  test("it says what is being drawn and that it has finished, under a top bar of one line", async () => {
    const name = `über ${"lange Namen ".repeat(9)}.pdf`;
    const { page, delay } = await home({ locale: "de" });
    const release = await delay("proof");
    await drop(page, "body", name, await pagesOf(2));
    await page.locator(".pane.source").getByText("Die Seite wird gezeichnet").first().waitFor();
    release();
    await page.getByRole("status").getByText("Alle 2 Seiten sind übersetzt").waitFor();
    expect(await page.locator(".thumbnail .caption span").first().getAttribute("data-text")).toMatch(/^Güte ≈\d+$/);
    expect(await page.locator("h1").textContent()).toBe(name);
    expect((await page.locator(".top-bar").boundingBox()).height).toBeLessThan(45);
  });
});
