import { expect, test } from "vitest";
import { openOffice } from "../../main/formats/office/open.ts";
import { textsOf } from "../support/blocks.ts";
import { lacks } from "../support/needs.ts";
import { paragraph, run, wordFile } from "../support/office.ts";
import { soon, useWindow } from "../support/window.ts";

const { open } = useWindow();
const FIRST = "Der Hund schläft im Garten.";
const SECOND = "Die Katze trinkt jeden Morgen ihre Milch.";

test.skipIf(lacks("chromium"))(
  "Markdown is shown as paragraphs that follow the edits, and exported as Markdown",
  async () => {
    const { page, retype, saved, exported, text } = await open(Buffer.from(`# ${FIRST}\n\n- ${SECOND}\n`), {
      name: "notes.md",
    });
    await retype("The dog sleeps.");
    await soon(() => page.locator(".text-view .target").first().innerText()).toBe("The dog sleeps.");
    await page.locator(".text-view .source").getByText(SECOND).click();
    await soon(text).toMatch(/cat/);
    await saved();
    expect((await exported()).toString()).toMatch(/^# The dog sleeps\.\n\n- The cat .*\n$/);
  },
);

test.skipIf(lacks("chromium", "soffice"))(
  "a Word file is laid out by LibreOffice, again after an edit",
  async () => {
    const file = wordFile(paragraph(run(FIRST)) + paragraph(run(SECOND)));
    const { page, retype, exported, text } = await open(file, { name: "letter.docx" });
    await page.locator('.layout-pane.source [data-segment="1.1.0"] rect').click();
    await soon(text).toMatch(/cat/);
    const mark = page.locator('.layout-pane.target [data-segment="1.1.0"] rect');
    const before = Number(await mark.getAttribute("width"));
    await retype("Meow.");
    await soon(async () => Number(await mark.getAttribute("width"))).toBeLessThan(before / 3);
    expect(textsOf(openOffice(await exported()))[1]).toBe("Meow.");
  },
  180_000,
);
