import type { Drawing } from "./drawing.ts";
import type { PdfFile, PdfPage } from "./file.ts";
import { FontTable } from "./fonts.ts";
import { interpret } from "./interpreter.ts";
import { markHidden } from "./visibility.ts";

/** Fonts learn the codes of this many pages at once, since each lesson has pdf.js parse them anew. */
const LOOKAHEAD = 24;

/** Gives the drawing of any page of a file. */
export class Draughtsman {
  readonly #file: PdfFile;
  readonly #fonts: FontTable;
  readonly #previewed = new Set<PdfPage>();

  constructor(file: PdfFile) {
    this.#file = file;
    this.#fonts = new FontTable(file.context);
  }

  /** `upcoming` are the pages that will be asked for next. */
  async draw(page: PdfPage, upcoming: PdfPage[] = []): Promise<Drawing> {
    let drawing = interpret(this.#file, page, this.#fonts);
    if (this.#fonts.isPuzzled) {
      for (const other of upcoming.slice(0, LOOKAHEAD)) this.#preview(other);
      await this.#fonts.learn();
      drawing = interpret(this.#file, page, this.#fonts, drawing.canvas);
    }
    markHidden(drawing);
    return drawing;
  }

  #preview(page: PdfPage): void {
    if (this.#previewed.has(page)) return;
    this.#previewed.add(page);
    try {
      interpret(this.#file, page, this.#fonts);
    } catch {
      // The page will fail again, and be reported, when its turn comes.
    }
  }
}
