import { remember } from "../../../support/lists.ts";
import { Visibility } from "../visibility/visibility.ts";
import type { Drawing } from "./drawing.ts";
import type { PdfFile, PdfPage } from "./file.ts";
import { FontTable } from "./fonts.ts";
import { interpret } from "./interpreter.ts";
import { Linework } from "./linework.ts";
import { PageStreams } from "./streams.ts";

/** Each lesson has pdf.js parse the font anew. So after a few, fonts learn the codes of many pages at once. */
const FREE_LESSONS = 6;
const LOOKAHEAD = 24;

/** Gives the drawing of any page of a file. */
export class Drawings {
  readonly #file: PdfFile;
  readonly #fonts: FontTable;
  readonly #visibility: Visibility;
  readonly #previewed = new Set<PdfPage>();
  readonly #early = new Map<PdfPage, Promise<Drawing>>();
  #repeatLessons = 0;

  constructor(file: PdfFile) {
    this.#file = file;
    this.#fonts = new FontTable(file.context);
    this.#visibility = new Visibility(file);
  }

  /** `upcoming` are the pages that will be asked for next. */
  draw(page: PdfPage, upcoming: PdfPage[] = []): Promise<Drawing> {
    const drawing = this.#early.get(page) ?? this.#draw(page, upcoming);
    this.#early.delete(page);
    return drawing;
  }

  /** For a look at a page before its turn. The drawing, or the failure, is kept until then. */
  drawEarly(page: PdfPage, upcoming: PdfPage[]): Promise<Drawing> {
    return remember(this.#early, page, () => this.#draw(page, upcoming));
  }

  async #draw(page: PdfPage, upcoming: PdfPage[]): Promise<Drawing> {
    const streams = new PageStreams(page);
    let drawing = interpret(this.#file, streams, this.#fonts);
    const { puzzled } = this.#fonts;
    if (puzzled.length > 0) {
      const keepsAsking = puzzled.some((font) => font.isTaught) && ++this.#repeatLessons > FREE_LESSONS;
      for (const other of keepsAsking ? upcoming.slice(0, LOOKAHEAD) : []) this.#preview(other);
      await this.#fonts.learn().catch(() => this.#learnAlone(streams));
      drawing = interpret(this.#file, streams, this.#fonts);
    }
    if (drawing.isSketch) drawing = interpret(this.#file, streams, this.#fonts, new Linework(page.box, drawing));
    await this.#visibility.mark(page, drawing);
    return drawing;
  }

  /** A font that cannot be learned must cost only the pages that use it. */
  #learnAlone(streams: PageStreams): Promise<void> {
    for (const font of this.#fonts.puzzled) font.unknown.clear();
    interpret(this.#file, streams, this.#fonts);
    return this.#fonts.learn();
  }

  #preview(page: PdfPage): void {
    if (this.#previewed.has(page)) return;
    this.#previewed.add(page);
    try {
      interpret(this.#file, new PageStreams(page), this.#fonts);
    } catch {
      // The page will fail again, and be reported, when its turn comes.
    }
  }
}
