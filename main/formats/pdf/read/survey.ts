import { median, quantile, range, sum } from "../../../support/lists.ts";
import { type Specimen, specimensOf } from "../fonts/typefaces.ts";
import type { PdfPage } from "../objects/file.ts";
import { type Run, textOf } from "../page.ts";
import { legibleText } from "./legibility.ts";
import type { PageReader } from "./page-reader.ts";

/** What holds for a whole document, whichever pages are translated. */
export interface Sample {
  texts: string[];
  /** Whether a scanned page could not be read at all. */
  isIllegible: boolean;
  /** In a typewritten document, a monospaced face is no sign of code. */
  monoIsCode: boolean;
  title?: string;
  specimens: Record<string, Specimen[]>;
}

const SAMPLED_PAGES = 6;
/** Characters enough to tell the language. */
const ENOUGH = 400;
const AT_ONCE = 2;
const LONGEST_TITLE = 200;

/** The first page's largest words. A file's own idea of its title is often that of a template. */
function titleAmong(runs: Run[]): string | undefined {
  const level = runs.filter(({ angle, fixed }) => angle === runs[0].angle && !fixed);
  const sizes = level.flatMap(({ text, style }) => (/\p{L}{2}/u.test(text) ? style.size : []));
  const largest = quantile(sizes, 1);
  const title = textOf(level.filter(({ style }) => style.size === largest));
  return largest > median(sizes) && title.length <= LONGEST_TITLE ? title : undefined;
}

/** Pixels are read only if the language is to be `detected`, and the text layer is not enough for that. */
export async function samplePages(pages: PdfPage[], reader: PageReader, detected: boolean): Promise<Sample> {
  const count = Math.min(SAMPLED_PAGES, pages.length);
  const sample = range(count).map((index) => pages[Math.floor((index * pages.length) / count)]);
  const texts: string[] = [];
  const sampled: Run[][] = [];
  let monoLead = 0;
  let title: string | undefined;
  for (const page of sample) {
    // A page that fails here is reported when its turn comes.
    const { runs } = await reader.glance(page, sample).catch(() => ({ runs: [] }));
    texts.push(textOf(runs.filter(({ fixed }) => !fixed)));
    if (page === pages[0]) title = titleAmong(runs);
    sampled.push(runs);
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
  return { texts, isIllegible, monoIsCode: monoLead <= 0, title, specimens: specimensOf(sampled.flat()) };
}
