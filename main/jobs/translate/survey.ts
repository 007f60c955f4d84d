import { type Language, parseLanguage } from "../../../shared/languages.ts";
import { servedLanguages } from "../../engines/models/installed.ts";
import type { PdfPage } from "../../formats/pdf/objects/file.ts";
import { textOf } from "../../formats/pdf/page.ts";
import { illegible, legibleText } from "../../formats/pdf/read/legibility.ts";
import type { PageReader } from "../../formats/pdf/read/page-reader.ts";
import { detectLanguage } from "../../language/detect-language.ts";
import { range, sum } from "../../support/lists.ts";

/** What holds for a whole document, whichever pages are translated. */
export interface Survey {
  /** Missing where nothing could be read. */
  language: Language | undefined;
  /** In a typewritten document, a monospaced face is no sign of code. */
  monoIsCode: boolean;
}

const SAMPLED_PAGES = 6;
/** Characters enough to tell the language. */
const ENOUGH = 400;
const AT_ONCE = 2;

export async function survey(
  pages: PdfPage[],
  reader: PageReader,
  wanted: { from?: string; to: string },
): Promise<Survey> {
  const from = wanted.from === undefined ? undefined : parseLanguage(wanted.from);
  const to = parseLanguage(wanted.to);
  const count = Math.min(SAMPLED_PAGES, pages.length);
  const sample = range(count).map((index) => pages[Math.floor((index * pages.length) / count)]);
  const texts: string[] = [];
  const words: { length: number; mono: boolean }[] = [];
  for (const page of sample) {
    // A page that fails here is reported when its turn comes.
    const { runs } = (await reader.textLayer(page, sample).catch(() => undefined))?.layer ?? { runs: [] };
    texts.push(textOf(runs.filter(({ fixed }) => !fixed)));
    words.push(...runs.map(({ text, style }) => ({ length: text.length, mono: style.family === "mono" })));
  }
  const monoIsCode = sum(words.map(({ length, mono }) => (mono ? length : -1.5 * length))) <= 0;
  let refused = false;
  for (let at = 0; !from && at < count && texts.join("").length < ENOUGH; at += AT_ONCE) {
    const readings = sample
      .slice(at, at + AT_ONCE)
      .map((page) => reader.read(page, undefined).then(legibleText, () => ""));
    for (const text of await Promise.all(readings)) {
      refused ||= text === undefined;
      texts.push(text ?? "");
    }
  }
  const language = from ?? detectLanguage(texts, to, servedLanguages());
  if (!language && refused) throw illegible();
  return { language, monoIsCode };
}
