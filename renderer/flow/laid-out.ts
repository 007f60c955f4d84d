import type { PDFDocumentProxy } from "pdfjs-dist";
import type { Box } from "../../shared/geometry.ts";

/** A stretch of a page's letters, and its box in shares of the page. */
interface Item extends Box {
  start: number;
  end: number;
}

interface PageText {
  letters: string;
  items: Item[];
}

/** A segment that is cut by the end of a page or a cell is found by its first letters. */
const OPENING = 24;
/** How many pages on either side of the expected one are searched. */
const REACH = 30;

/** Spaces, hyphens and capitals depend on the layout. */
export const lettersOf = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** A document as LibreOffice has laid it out. Its pages are not the review's, so segments are found by their text. */
export class LaidOut {
  readonly id = crypto.randomUUID();
  readonly pdf: PDFDocumentProxy;
  readonly #texts = new Map<number, Promise<PageText>>();

  constructor(pdf: PDFDocumentProxy) {
    this.pdf = pdf;
  }

  #textOf(number: number): Promise<PageText> {
    const text = this.#texts.get(number) ?? this.#read(number);
    this.#texts.set(number, text);
    return text;
  }

  async #read(number: number): Promise<PageText> {
    const page = await this.pdf.getPage(number);
    const { width, height } = page.getViewport({ scale: 1 });
    const text: PageText = { letters: "", items: [] };
    for (const item of (await page.getTextContent()).items) {
      if (!("str" in item)) continue;
      const start = text.letters.length;
      text.letters += lettersOf(item.str);
      const [x, y] = item.transform.slice(4);
      text.items.push({
        start,
        end: text.letters.length,
        left: x / width,
        right: (x + item.width) / width,
        top: 1 - (y + 0.9 * item.height) / height,
        bottom: 1 - (y - 0.25 * item.height) / height,
      });
    }
    return text;
  }

  /** The page near `expected` that shows a text. Where several or none do, the one with most of the texts `around` it. */
  async pageWith(wanted: string, around: string[], expected: number): Promise<number> {
    let best = { page: expected, score: 0 };
    for (let step = 0; step <= 2 * REACH; step++) {
      const page = expected + (step % 2 === 0 ? -step / 2 : (step + 1) / 2);
      if (page < 1 || page > this.pdf.numPages) continue;
      const { letters } = await this.#textOf(page);
      const shows = (text: string): boolean => text !== "" && letters.includes(text.slice(0, 2 * OPENING));
      const share = around.filter(shows).length / (around.length + 1);
      const score = Number(shows(wanted)) + share;
      if (score > best.score) best = { page, score };
      if (score >= 1.5) break;
    }
    return best.page;
  }

  /** The boxes of each text on a page. A place goes to the longest text that it spells. */
  async boxesOn(page: number, texts: string[]): Promise<Box[][]> {
    const { letters, items } = await this.#textOf(page);
    const boxes = texts.map((): Box[] => []);
    let free = letters;
    for (const [index, whole] of [...texts.entries()].sort(([, a], [, b]) => b.length - a.length)) {
      const text = free.includes(whole) ? whole : whole.slice(0, OPENING);
      const start = text ? free.indexOf(text) : -1;
      if (start < 0) continue;
      const end = start + text.length;
      free = free.slice(0, start) + " ".repeat(text.length) + free.slice(end);
      boxes[index] = items
        .filter((item) => item.start < end && item.end > start && item.end > item.start)
        .map((item) => {
          const at = (offset: number): number =>
            item.left +
            (item.right - item.left) * Math.min(1, Math.max(0, (offset - item.start) / (item.end - item.start)));
          return { top: item.top, bottom: item.bottom, left: at(start), right: at(end) };
        });
    }
    return boxes;
  }
}
