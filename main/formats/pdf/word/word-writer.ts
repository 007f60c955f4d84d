import { exposedNotice } from "../../../support/outputs.ts";
import type { Fit, WrittenFile, WrittenPage } from "../../format.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { Drawings } from "../objects/drawings.ts";
import type { PdfFile } from "../objects/file.ts";
import type { Proofs } from "../preview/proofs.ts";
import type { SetPage } from "../typeset/set-page.ts";
import { AnnotationWording } from "../write/fields.ts";
import type { Eraser } from "../write/images.ts";
import { writtenPage } from "../write/written-page.ts";
import { writeDocument } from "./document.ts";
import type { Sheet } from "./items.ts";
import { sheetOf, untranslatedSheet } from "./sheet.ts";

interface Setup {
  file: PdfFile;
  drawings: Drawings;
  proofs: Proofs;
  erase: Eraser;
  pages: number[];
  locale: string;
}

/** Text that flows always fits. */
const NO_MISFITS: Fit["misfits"] = new Map();

/** Gathers a translation's pages, and gives them as a Word file that can be edited. */
export class WordWriter {
  readonly wording: AnnotationWording;
  readonly #setup: Setup;
  readonly #sheets = new Map<number, Sheet>();

  constructor(setup: Setup) {
    this.#setup = setup;
    this.wording = new AnnotationWording(setup.file, setup.locale);
  }

  async write(set: SetPage, kept: Drawing | undefined): Promise<WrittenPage> {
    const { file, drawings, proofs, erase } = this.#setup;
    const { number, blocks } = set.page;
    const original = file.pages[number - 1];
    const drawing = kept ?? (await drawings.draw(original));
    const emptied = blocks.map((block) => ({ block, scale: 1, lines: [], box: block, flags: [] }));
    const sheet = await sheetOf(set, {
      pages: file.pages,
      drawing,
      wording: this.wording,
      proof: (kind) =>
        kind === "source"
          ? proofs.source(number)
          : proofs.target(kind === "blank" ? { ...set, settings: emptied } : set, erase),
    });
    this.#sheets.set(number, sheet);
    return { ...writtenPage(set, { ...set.reading, page: original, drawing }), misfits: NO_MISFITS };
  }

  async finish(): Promise<WrittenFile> {
    const { file, proofs, pages, locale } = this.#setup;
    const sheets: Sheet[] = [];
    for (const number of pages) {
      // The report says why the page failed. One that cannot even be drawn is left out.
      const drawn = () => proofs.source(number).then((proof) => untranslatedSheet(file.pages[number - 1], proof));
      const sheet = this.#sheets.get(number) ?? (await drawn().catch(() => undefined));
      if (sheet) sheets.push(sheet);
    }
    const isPrivate = !!file.encryption;
    const notices = isPrivate ? [exposedNotice("The Word file")] : [];
    return { bytes: await writeDocument(sheets, locale), notices, isPrivate };
  }
}
