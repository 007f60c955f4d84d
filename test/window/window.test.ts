import { mkdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LETTER, line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { imageOf, scanOf } from "../support/scans.ts";
import { drop, soon, useWindow } from "../support/window.ts";

describe.skipIf(lacks("chromium"))("the window", () => {
  const { file, start } = useWindow();

  test("open, translate, edit, kill, reopen and export", async () => {
    const letter = file("Brief.pdf", await pdfOf([LETTER, line(SENTENCE, 50, 300)]));
    const first = await start();
    const [chooser] = await Promise.all([
      first.page.waitForEvent("filechooser"),
      first.page.getByText("Open a document").click(),
    ]);
    await chooser.setFiles(letter);
    await soon(() => first.editor.textContent()).toMatch(/^General provisions$/i);
    const picture = () => first.page.locator('.pane.target [data-page="1"] canvas[data-current=true]').screenshot();
    const before = await picture();
    await first.retype("Ground rules");
    await first.press("Control+Enter");
    await soon(async () => before.equals(await picture())).toBe(false);

    process.kill(first.server.enginePid(), "SIGKILL");
    await first.retype("Typed while the engine was dead.");
    await first.saved();
    await first.press("Alt+PageDown");
    await soon(() => first.editor.textContent()).toMatch(/dog/);
    await first.retype("The last words.");
    await first.saved();
    await first.page.waitForResponse(/visit/, { timeout: 1000 }).catch(() => {});
    await first.server.stop("SIGKILL");
    await first.page.close();

    const second = await start();
    await second.page.getByRole("button", { name: /^Brief\.pdf/ }).click();
    await soon(() => second.editor.textContent()).toBe("The last words.");
    const pdf = await second.exported();
    expect(await textOf(pdf, 1)).toMatch(/Ground rules Typed while the engine was dead\. The contract/);
    expect(await textOf(pdf, 2)).toBe("The last words.");
  });

  test("a segment picked in one place is marked in all three, and the panes move together", async () => {
    const { page, editor, press } = await start(file("linked.pdf", await pdfOf([LETTER, LETTER, LETTER])));
    await editor.waitFor();
    await page.locator('.pane.target .mark[data-segment="1.3.0"] rect').click();
    await soon(() => editor.textContent()).toMatch(/children/);
    const marked = page.locator("[data-selected=true], .row[aria-current=true]");
    expect(await marked.evaluateAll((all) => all.map(({ dataset }) => dataset.segment))).toEqual(
      Array(3).fill("1.3.0"),
    );
    await press("Control+=");
    await page.getByRole("button", { name: /^Page 3/ }).click();
    const tops = () =>
      page
        .locator('.pane [data-page="3"]')
        .evaluateAll((all) => all.map((sheet) => Math.round(sheet.getBoundingClientRect().top / 50)));
    await soon(tops).toEqual([1, 1]);
  });

  test("a translator's round, from the keyboard alone", async () => {
    const { page, editor, press, retype, exported } = await start(file("keys.pdf", await pdfOf(`${LETTER}% keys`)));
    const fillIn = async (first, second) => {
      await page.keyboard.type(first);
      await press("Tab");
      await page.keyboard.type(second);
    };
    const shows = (text) => page.getByRole("complementary").getByText(text).waitFor();
    await editor.waitFor();
    for (const _ of [1, 2]) await press("Alt+ArrowDown");
    await soon(() => editor.textContent()).toMatch(/^The contract/);
    await press("Control+e");
    await fillIn("Vertrag", "covenant\n");
    await soon(() => editor.textContent()).toMatch(/^The covenant/);

    await retype("The covenant endds on 13 March.");
    await Promise.all([shows("has become"), shows("endds")]);
    await press("F7");
    await page.getByRole("button", { name: "ends", exact: true }).press("Enter");
    await soon(() => editor.textContent()).toBe("The covenant ends on 13 March.");
    await press("Control+z");
    await soon(() => editor.textContent()).toContain("endds");
    await press("Control+Shift+z");
    await soon(() => editor.textContent()).toContain("ends on");

    await press("Alt+ArrowDown");
    await press("F4");
    await page.locator(".suggestion").first().waitFor();
    const draft = await editor.textContent();
    await press("Control+1");
    await soon(() => editor.textContent()).not.toBe(draft);
    await press("Control+Shift+u");
    await page.keyboard.type("Which garden?");
    await press("Control+b");
    await page.getByRole("application").press("Shift+ArrowRight");
    await press("Enter");

    await press("Control+f");
    await fillIn("covenant", "$& pact");
    await page.getByRole("button", { name: "Replace all" }).press("Enter");
    await page.getByText("Replaced in 1 segment").waitFor();
    await press("Escape");
    await press("Control+Shift+Enter");
    await page.getByRole("button", { name: /^Page 1, approved/ }).waitFor();
    expect(await textOf(await exported())).toContain("The $& pact ends on 13 March.");

    await press("Control+Shift+y");
    await page.getByText("Without one, the scores are estimates").waitFor();
    await drop(
      page,
      "dialog section",
      "reference.txt",
      Buffer.from("The pact ends on 13 March. The price is 1,234.56 euros."),
    );
    await page.frameLocator("iframe").getByText("reference.txt").first().waitFor();
  });

  test("an encrypted file asks for its password, and a scan shows its lines and a transcript", async () => {
    const scan = await scanOf(await imageOf(line("Die Kinder spielen im Haus.", 50, 500)));
    const locked = await pdfOf(line("Guten Morgen", 50, 500), ({ document }) =>
      document.encrypt({ userPassword: "geheim" }),
    );
    const { page, editor, press, retype } = await start(file("locked.pdf", locked));
    await page.getByLabel("Password").fill("falsch");
    await press("Enter");
    await page.getByText("That password is wrong.").waitFor();
    await page.keyboard.type("geheim\n");
    await soon(() => editor.textContent()).toMatch(/Good morning/i);

    await drop(page, "body", "scan.pdf", scan);
    await page.locator(".line-images canvas").waitFor();
    await press("F2");
    await retype("Die Katzen spielen im Haus.\n");
    await soon(() => editor.textContent()).toMatch(/cats/);
  });

  test("a language without a model says so, and leads to the one to download", async () => {
    const { page, editor } = await start(file("wahl.pdf", await pdfOf(line("Die Katze schläft im Garten.", 50, 500))));
    await editor.waitFor();
    await page.getByLabel("Target language").selectOption("nl");
    await page.getByRole("alert").getByRole("button", { name: "Languages and models" }).click();
    await page.getByRole("button", { name: /^Download opus-mt.*nl.* MB\)/ }).waitFor();
    await page.keyboard.press("Escape");
    await page.getByLabel("Target language").selectOption("en");
    await soon(() => editor.textContent()).toMatch(/cat/);
  });

  test("a folder is converted, and a result opens in review", async () => {
    mkdirSync(file("post"));
    file("post/hund.PDF", await pdfOf(line("Der Hund schläft im Haus.", 50, 500)));
    file("post/kaputt.pdf", "%PDF-1.4 and no more");
    const { page, editor } = await start(file("post"));
    await page.getByRole("button", { name: "Convert" }).click();
    await page.getByText("Done: 1 translated, 1 failed.").waitFor();
    expect(await textOf(readFileSync(file("post (en)/hund.PDF")))).toMatch(/dog/);
    await page.getByRole("button", { name: "Review hund.PDF" }).click();
    await soon(() => editor.textContent()).toMatch(/dog/);
  });
});
