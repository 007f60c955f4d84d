import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { builtFile } from "../../main/support/folders.ts";
import { launchBrowser } from "../browser.ts";
import { inWindow } from "./in-window.ts";
import { data, excerpt, interline, measure, printHead, printRow, run, work } from "./setup.ts";

/** From the packages debian-faq and debian-faq-de, installed or unpacked. */
const FAQ = process.env.INTERLINE_BENCHMARK_FAQ ?? "/usr/share/doc/debian/FAQ";

function faq(language: string, ending: string): string {
  const path = work(`faq.${language}.${ending}`);
  writeFileSync(path, gunzipSync(readFileSync(join(FAQ, `debian-faq.${language}.${ending}.gz`))));
  return path;
}

const secondsOf = (command: string[]): string => measure(command).seconds.toFixed(1);

function throughLibrary(method: string, ...inputs: unknown[]): string {
  const call = `await (await import(process.argv[1])).${method}(...JSON.parse(process.argv[2]))`;
  const library = pathToFileURL(builtFile("library.js")).href;
  return secondsOf([process.execPath, "--input-type=module", "-e", call, library, JSON.stringify(inputs)]);
}

function throughBatch(input: string, options: string[]): string {
  for (const folder of ["in", "out"]) rmSync(work(folder), { recursive: true, force: true });
  mkdirSync(work("in"));
  copyFileSync(input, join(work("in"), basename(input)));
  return secondsOf(interline("batch", work("in"), "-o", work("out"), "--to", "en", ...options));
}

/** Times each kind of work through every door that offers it, on a small and a large input. `only` picks rows. */
export async function doors(only = ""): Promise<void> {
  const browser = await launchBrowser();
  const [german, english] = ["de", "en"].map((language) => faq(language, "pdf"));
  const page = excerpt(german, 0, 12, 12);
  // Both editions begin their first chapter on this page, and drift apart afterwards.
  const firstPages = [german, english].map((input) => excerpt(input, 0, 9, 9));
  const memory = work("faq.tmx");

  const translation = async (name: string, input: string, { ending = extname(input), memory = "" } = {}) => {
    if (!name.includes(only)) return;
    const output = work(`translated${ending}`);
    const options = memory ? ["--memory", memory] : [];
    const keepsFormat = ending === extname(input);
    const inReview = () =>
      inWindow(browser, [input], async (tab, started) => {
        await tab.locator(".finished").waitFor();
        return ((performance.now() - started) / 1000).toFixed(1);
      });
    printRow(
      name,
      secondsOf(interline("translate", input, "-o", output, "--to", "en", "--force", ...options)),
      throughLibrary("translateFile", input, { to: "en", output, force: true, memory: memory || undefined }),
      keepsFormat ? throughBatch(input, options) : "",
      keepsFormat && !memory ? await inReview() : "",
    );
  };
  const command = (name: string, args: string[], ...inputs: unknown[]): void => {
    if (name.includes(only)) printRow(name, secondsOf(interline(...args)), throughLibrary(args[0], ...inputs), "", "");
  };

  // Models are prepared on first use.
  const scan = excerpt(german, 200, 12, 12);
  run(interline("translate", scan, "-o", work("warm.pdf"), "--to", "en", "--force"));
  await inWindow(browser, [scan], (tab) => tab.locator(".finished").waitFor());

  printHead("Work, in seconds", "Command", "Library", "Batch", "Window");
  await translation("PDF, 1 page", page);
  await translation("PDF, 77 pages", german);
  await translation("Scan, 1 page", scan);
  await translation("Scan, 12 pages", excerpt(german, 200, 12, 23));
  await translation("PDF to Word, 1 page", page, { ending: ".docx" });
  await translation("PDF to Word, 77 pages", german, { ending: ".docx" });
  await translation("Word, a contract", data("editable", "de_contract_word.docx"));
  await translation("Word, a specification", data("editable", "de_specification_word.docx"));
  await translation("Slides, 13", data("editable", "fr_standard_overview_powerpoint.pptx"));
  await translation("Workbook, 16 kB", data("editable", "de_it_systems_excel.xlsx"));
  await translation("Workbook, 400 kB", data("editable", "fr_app_audit_grid_excel.xlsx"));
  await translation("Text, 24,000 words", faq("de", "txt"));
  for (const [size, source, target] of [
    ["1 page", ...firstPages],
    ["77 pages", german, english],
  ]) {
    command(`\`analyse\`, ${size}`, ["analyse", source], [source]);
    command(`\`align\`, ${size}`, ["align", source, target, "-o", memory, "--force"], source, target);
    if (only === "") command(`\`check\` of that memory`, ["check", memory], memory);
  }
  if (only === "") {
    await translation("With that memory, a contract", data("editable", "de_contract_word.docx"), { memory });
    await translation("With that memory, the text", faq("de", "txt"), { memory });
  }
  await browser.close();
}
