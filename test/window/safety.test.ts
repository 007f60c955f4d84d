import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { line, lines, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { darkShare, render, textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { imageOf, scanOf } from "../support/scans.ts";
import { drop, soon, useWindow } from "../support/window.ts";

const CAT = "Die Katze spielt im Haus.";
const TWO_SENTENCES = line(`${SENTENCE} ${CAT}`, 50, 500);

describe.skipIf(lacks("chromium"))("a translator's work in the window", () => {
  const { file, open, home, serve, visit, start } = useWindow();

  test("the Enter that goes to a page does not land in its first segment", async () => {
    const { page, press, type, statuses, finished } = await open(await pdfOf([line(CAT, 50, 500), TWO_SENTENCES]));
    await finished();
    await press("Alt+PageDown", "Control+Shift+Enter");
    await page.getByRole("button", { name: /^Page 2, approved/ }).waitFor();
    const edits = [];
    page.on("request", (request) => request.url().endsWith("/edit") && edits.push(request));
    await press("Alt+PageUp", "Control+p");
    await type("2\n\n");
    await soon(statuses).toEqual(["confirmed", "confirmed"]);
    expect(edits).toEqual([]);
  });

  test("a page that arrives does not take the focus from a menu", async () => {
    const { page, editor, press } = await home();
    // The document opens at once, but its first page has yet to be translated.
    await drop(page, "body", "a.pdf", await pdfOf(line("Niemand hat diesen Satz je zuvor gesehen.", 50, 500)));
    await page.getByRole("button", { name: "Menu" }).press("Enter");
    await page.locator("[role=menuitem]:focus").waitFor();
    await editor.waitFor();
    await press("s");
    await page.locator("[role=menuitem]:focus", { hasText: "Segment" }).waitFor();
    expect(await page.locator(".row").getAttribute("data-status")).toBe("draft");
  });

  test("a second tab sees the first one's edits, and overwrites none that it has not seen", async () => {
    const first = await open(await pdfOf(TWO_SENTENCES));
    const second = await visit(first.server, first.context);
    await second.page.getByRole("button", { name: /^document\.pdf/ }).click();
    await second.editor.waitFor();
    await first.retype("From the first tab.");
    await soon(second.text).toBe("From the first tab.");

    const release = await second.delay("confirm");
    await second.press("Control+Enter");
    await first.retype("Better still.");
    await first.saved();
    release();
    await second.page.getByRole("alert").waitFor();
    expect(await second.rows.locator(".target").first().textContent()).toBe("Better still.");
    expect((await first.statuses())[0]).toBe("edited");
  });

  test("after a restart the old tab says what is not stored, and stores it once the new address is opened", async () => {
    const old = await start(file("restart.pdf", await pdfOf(line(CAT, 50, 400))));
    await old.editor.waitFor();
    await old.server.stop();
    const server = await serve();
    await old.retype("Typed in between.");
    await old.page
      .getByRole("alert")
      .filter({ hasText: /is not stored.*Typed in between\./ })
      .waitFor();
    const fresh = await visit(server, old.context);
    await old.saved();
    await fresh.page.getByRole("button", { name: /^restart\.pdf/ }).click();
    await soon(fresh.text).toBe("Typed in between.");
  });

  test("keys that follow a merge at once go into the merged translation, and confirm nothing unseen", async () => {
    const { page, text, press, type, retype, delay, statuses, saved } = await open(await pdfOf(TWO_SENTENCES));
    await press("Alt+ArrowDown");
    await retype("Second.");
    await press("Alt+ArrowUp");
    await retype("First");
    await saved();
    const release = await delay("merge");
    await press("Control+j", "Control+Enter");
    await type("!x");
    await press("Backspace");
    await page.getByText("the segment has just changed").waitFor();
    release();
    await soon(async () => (await text()).replace("!", "")).toBe("First Second.");
    await saved();
    expect([await statuses(), await text()]).toEqual([["edited"], expect.stringContaining("!")]);
  });

  test("a corrected transcript is translated before anything is confirmed, and can be emptied on the way", async () => {
    const { page, text, press, type, statuses, saved } = await open(
      await scanOf(await imageOf(line(SENTENCE, 50, 500))),
    );
    const transcript = page.getByRole("textbox", { name: "Transcript" });
    await press("Control+Enter");
    await soon(statuses).toEqual(["confirmed"]);
    await press("F2");
    await type("!");
    await soon(statuses).toEqual(["edited"]);
    await press("Control+z", "Control+z");
    await soon(statuses).toEqual(["draft"]);
    await press("F2", "Control+a", "Backspace");
    await saved();
    expect(await transcript.textContent()).toBe("");
    await type(CAT);
    await press("Control+Enter");
    await soon(text).toMatch(/^The cat .*house\.$/);
    expect([await statuses(), await transcript.textContent()]).toEqual([["draft"], CAT]);
  });

  test("an exception among repeats stays local, until it is given to all; undo takes that back", async () => {
    const { page, rows, press, type, retype } = await open(
      await pdfOf(lines(Array(3).fill(CAT), 50, 500, { leading: 60 })),
    );
    const targets = () => rows.locator(".target").allTextContents();
    await retype("Rule.");
    await press("Control+Enter");
    await soon(targets).toEqual(["Rule.", "Rule.", "Rule."]);
    await press("Alt+ArrowDown");
    await retype("Exception.");
    await press("Control+Enter");
    const offer = page.getByRole("status").getByRole("button", { name: "Use for all repeats" });
    await offer.waitFor();
    await press("Control+Shift+u");
    await type("Why?");
    expect(await targets()).toEqual(["Rule.", "Exception.", "Rule."]);
    await offer.click();
    await soon(targets).toEqual(Array(3).fill("Exception."));
    await press("Control+z");
    await soon(targets).toEqual(["Rule.", "Exception.", "Rule."]);
  });

  test("a region over a picture leaves it alone until something is typed, and can be removed", async () => {
    const picture = "2 w 140 442 m 160 460 200 436 280 452 c 200 440 l S\n";
    const { page, rows, press, retype, exported } = await open(await pdfOf(line(SENTENCE, 50, 560) + picture));
    const ink = async () => darkShare(await render(await exported()), [200, 425, 280, 460]);
    const before = await ink();
    await press("Control+Shift+f");
    await page.getByRole("application").waitFor();
    // The page may still be finding its size, so the region is drawn until it lies where it was meant to.
    await soon(async () => {
      const sheet = await page.locator(".pane.source .sheet").boundingBox();
      const scale = sheet.width / 420;
      const moveTo = (x, y) => page.mouse.move(sheet.x + x * scale, sheet.y + (595 - y) * scale);
      await moveTo(100, 490);
      await page.mouse.down();
      await moveTo(300, 420);
      await page.mouse.up();
      const drawn = await page.getByRole("application").boundingBox();
      const now = await page.locator(".pane.source .sheet").boundingBox();
      return [drawn.x - now.x, drawn.y - now.y, drawn.width].map((pixels) =>
        Math.round((42 * pixels) / now.width - 0.2),
      );
    }).toEqual([10, 10, 20]);
    await page.getByRole("button", { name: "Translate", exact: true }).click();
    await soon(() => rows.count()).toBe(2);
    expect([await ink(), await textOf(await exported())]).toEqual([before, expect.not.stringContaining("…")]);
    await retype("Seen");
    expect([await textOf(await exported()), await ink()]).toEqual([expect.stringMatching(/Seen$/), 0]);
    await page.getByRole("button", { name: "Remove the region" }).click();
    await soon(() => rows.count()).toBe(1);
    expect(await ink()).toBe(before);
  });

  test("a correction made through a batch's Review reaches the output folder, but not over someone else's", async () => {
    mkdirSync(file("post"));
    file("post/hund.pdf", await pdfOf(line(SENTENCE, 50, 450)));
    const output = file("post (en)/hund.pdf");
    const { page, editor, retype, press } = await start(file("post"));
    await page.getByRole("button", { name: "Convert" }).click();
    await page.getByRole("button", { name: "Review hund.pdf" }).click();
    await editor.waitFor();
    await retype("Corrected.");
    await page.getByText("In the output folder").waitFor();
    await soon(() => textOf(readFileSync(output))).toBe("Corrected.");
    await retype("Corrected again.");
    await press("Control+Shift+x");
    await page.getByRole("button", { name: "Convert" }).click();
    await page.getByText("Done: 1 already done.").waitFor();
    expect(await textOf(readFileSync(output))).toBe("Corrected again.");

    await page.getByRole("button", { name: "Review hund.pdf" }).click();
    await editor.waitFor();
    writeFileSync(output, "signed elsewhere");
    await retype("Too late.");
    await page.getByRole("alert").filter({ hasText: "has been changed since" }).waitFor();
    expect(readFileSync(output, "utf8")).toBe("signed elsewhere");
  });
});
