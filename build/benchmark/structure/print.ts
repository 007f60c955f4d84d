import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { range } from "../../../main/support/lists.ts";
import { launchBrowser } from "../../browser.ts";
import { data, run, work } from "../setup.ts";
import { madeUpDocument } from "./pages.ts";

const MADE_UP = { documents: 20, pages: 25 };
const OFFICE_PAGES = "1-8";
const EXPORTERS: Record<string, string> = { docx: "writer", pptx: "impress" };

/** Prints the documents to fit on as tagged PDFs, unless they are there already, and returns their paths. */
export async function printedDocuments(): Promise<string[]> {
  const folder = work("printed");
  mkdirSync(folder, { recursive: true });
  const madeUp = range(MADE_UP.documents).map((index) => join(folder, `made-up-${index}.pdf`));
  if (!madeUp.every(existsSync)) {
    await using browser = await launchBrowser();
    const page = await browser.newPage();
    for (const [index, path] of madeUp.entries()) {
      await page.setContent(madeUpDocument(`document ${index}`, MADE_UP.pages));
      await page.pdf({ path, tagged: true, preferCSSPageSize: true });
    }
  }
  for (const [ending, exporter] of Object.entries(EXPORTERS)) {
    const wanted = readdirSync(data("editable")).filter(
      (name) => name.endsWith(ending) && !existsSync(join(folder, name.replace(ending, "pdf"))),
    );
    const options = {
      UseTaggedPDF: { type: "boolean", value: "true" },
      PageRange: { type: "string", value: OFFICE_PAGES },
    };
    const filter = `pdf:${exporter}_pdf_Export:${JSON.stringify(options)}`;
    const profile = `-env:UserInstallation=${pathToFileURL(work("office-profile"))}`;
    const files = wanted.map((name) => data("editable", name));
    if (files.length > 0) run(["soffice", profile, "--headless", "--convert-to", filter, "--outdir", folder, ...files]);
  }
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}
