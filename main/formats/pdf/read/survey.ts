import { range, sum } from "../../../support/lists.ts";
import type { PdfPage } from "../objects/file.ts";
import { textOf } from "../page.ts";
import { legibleText } from "./legibility.ts";
import type { PageReader } from "./page-reader.ts";

/** What holds for a whole document, whichever pages are translated. */
export interface Sample {
  texts: string[];
  /** Whether a scanned page could not be read at all. */
  isIllegible: boolean;
  /** In a typewritten document, a monospaced face is no sign of code. */
  monoIsCode: boolean;
}

const SAMPLED_PAGES = 6;
/** Characters enough to tell the language. */
const ENOUGH = 400;
const AT_ONCE = 2;

/** Pixels are read only if the language is to be `detected`, and the text layer is not enough for that. */
export async function samplePages(pages: PdfPage[], reader: PageReader, detected: boolean): Promise<Sample> {
  const count = Math.min(SAMPLED_PAGES, pages.length);
  const sample = range(count).map((index) => pages[Math.floor((index * pages.length) / count)]);
  const texts: string[] = [];
  let monoLead = 0;
  for (const page of sample) {
    // A page that fails here is reported when its turn comes.
    const { runs } = (await reader.textLayer(page, sample).catch(() => undefined))?.layer ?? { runs: [] };
    texts.push(textOf(runs.filter(({ fixed }) => !fixed)));
    monoLead += sum(runs.map(({ text, style }) => (style.family === "mono" ? 1 : -1.5) * text.length));
  }
  let isIllegible = false;
  for (let at = 0; detected && at < count && texts.join("").length < ENOUGH; at += AT_ONCE) {
    const readings = sample
      .slice(at, at + AT_ONCE)
      .map((page) => reader.read(page, undefined).then(legibleText, () => ""));
    for (const text of await Promise.all(readings)) {
      isIllegible ||= text === undefined;
      texts.push(text ?? "");
    }
  }
  return { texts, isIllegible, monoIsCode: monoLead <= 0 };
}
