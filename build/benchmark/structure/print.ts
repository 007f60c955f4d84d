import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { range } from "../../../main/support/lists.ts";
import { launchBrowser } from "../../browser.ts";
import { sampleOf } from "../random.ts";
import { data, run, work } from "../setup.ts";
import { Author } from "./pages/author.ts";
import { madeUpDocument, typeOf } from "./pages/pages.ts";
import { debianChapters, stocks } from "./pages/stock.ts";

const MADE_UP = { documents: 64, pages: 25 };
const DEBIAN = { chapters: 5, characters: 40_000, pages: "1-4" };
const OFFICE_PAGES = "1-12";
const EXPORTERS: Record<string, string> = { docx: "writer", pptx: "impress", xlsx: "calc" };

/** Tags cannot say how a paragraph is aligned, so this hands that over as its language. */
const ANNOTATE = `for (const element of document.querySelectorAll("p, h1, h2, h3, h4")) {
  const align = { center: "centre", right: "right", justify: "justify" }[getComputedStyle(element).textAlign] ?? "left";
  element.lang = "x-" + align;
}`;

/** The start of a chapter in some page design, without the pictures and style sheets that it links to. */
function restyled(html: string, name: string): string {
  const author = new Author(name);
  const style = `@page { size: A4; margin: 50pt ${author.between(40, 120)}pt }
    body, table { ${typeOf(author)} } body { columns: ${author.pick([1, 1, 2])} } pre, .navheader { display: none }
    p { margin: ${author.pick([0, 0.5, 1])}em 0; text-align: ${author.pick(["left", "justify"])} } td p { margin: 0 }`;
  const body = html
    .slice(html.indexOf("<body"), DEBIAN.characters)
    .replace(/<img[^>]*>/g, "")
    .replace(/(<(t[dh]|dt)\b[^>]*>)((?:(?!<p|<table).)*?)(?=<\/\2>)/gs, "$1<p>$3</p>");
  return `<!doctype html><meta charset="utf-8"><style>${style}</style>${body}`;
}

async function printWebPages(folder: string): Promise<void> {
  const madeUp = range(MADE_UP.documents).map((index) => ({
    name: `made-up-${index}`,
    html: () => madeUpDocument(`document ${index}`, MADE_UP.pages),
    pageRanges: "",
  }));
  const documented = stocks().flatMap(({ language }) =>
    sampleOf(debianChapters(language), DEBIAN.chapters, language).map((html, index) => {
      const name = `debian-${language}-${index}`;
      return { name, html: () => restyled(html, name), pageRanges: DEBIAN.pages };
    }),
  );
  await using browser = await launchBrowser();
  const page = await browser.newPage();
  for (const { name, html, pageRanges } of [...madeUp, ...documented]) {
    const path = join(folder, `${name}.pdf`);
    if (existsSync(path)) continue;
    await page.setContent(html());
    await page.evaluate(ANNOTATE);
    await page.pdf({ path, pageRanges, tagged: true, preferCSSPageSize: true, printBackground: true });
  }
}

function printOfficeFiles(folder: string): void {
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
}

/** Prints the documents to fit on as tagged PDFs, unless they are there already, and returns their paths. */
export async function printedDocuments(): Promise<string[]> {
  const folder = work("printed");
  mkdirSync(folder, { recursive: true });
  await printWebPages(folder);
  printOfficeFiles(folder);
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}
