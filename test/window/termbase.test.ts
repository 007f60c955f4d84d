import { describe, expect, test } from "vitest";
import { line, pdfOf } from "../support/fixtures.ts";
import { lacks } from "../support/needs.ts";
import { soon, useWindow } from "../support/window.ts";

describe.skipIf(lacks("chromium"))("built-in terms in the window", () => {
  const { open } = useWindow();

  test("a built-in term is shown as such, and one click bars it in other documents too", async () => {
    const pages = (label) => pdfOf([line(label, 50, 500) + line("Der Hund schläft heute im Garten.", 50, 400)]);
    const first = await open(await pages("Gehaltsabrechnung"));
    await soon(first.text).toBe("Payslip");
    const term = first.page.locator(".built-in-term");
    expect(await term.textContent()).toContain("Gehaltsabrechnung → payslipBuilt-in term");
    await term.getByRole("button", { name: "Never use" }).click();
    await soon(first.text).not.toBe("Payslip");

    const second = await open(await pages("Gehaltsabrechnung:"), { name: "second.pdf" });
    await soon(second.text).toMatch(/:$/);
    expect(await second.text()).not.toMatch(/payslip/i);
  });
});
