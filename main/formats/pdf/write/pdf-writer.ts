import { Failure } from "../../../../shared/errors.ts";
import { cached } from "../../../support/cache.ts";
import type { Output, ReadOptions, WrittenFile, WrittenPage } from "../../format.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { Drawings } from "../objects/drawings.ts";
import { openPdf, type PdfPage } from "../objects/file.ts";
import { imageFormatOf } from "../open/image-formats.ts";
import { imageDocuments, type SourceDocument } from "../open/source.ts";
import type { InkMask } from "../pixels/sighting.ts";
import type { SetPage } from "../typeset/set-page.ts";
import { makeBilingual } from "./bilingual.ts";
import { translateCatalogue } from "./catalogue.ts";
import { withdrawClaims } from "./claims.ts";
import { AnnotationWording } from "./fields.ts";
import { PageWriter } from "./page-writer.ts";
import { serialise } from "./serialise.ts";
import { writtenPage } from "./written-page.ts";

interface Setup extends Pick<ReadOptions, "pages" | "reader" | "cache"> {
  /** It is used up. */
  source: SourceDocument;
  password: string | undefined;
  drawings: Drawings;
  output: Output;
  locale: string;
}

/** Pages whose fonts are learnt ahead. */
const UPCOMING = 32;

/** Writes a translation into its file page by page, and then gives it as a PDF or an image. */
export class PdfWriter {
  readonly wording: AnnotationWording;
  readonly #setup: Setup;
  readonly #pageWriter: PageWriter;
  readonly #written: PdfPage[] = [];
  readonly #masks = new Map<PdfPage, InkMask[]>();

  constructor(setup: Setup) {
    const { source, drawings, reader, cache } = setup;
    this.#setup = setup;
    this.wording = new AnnotationWording(source.file, setup.locale);
    this.#pageWriter = new PageWriter(source.file, drawings, (erasure) =>
      cached(cache, erasure, () => reader.erase(erasure)),
    );
  }

  /** `kept` is the page's drawing, where it is at hand. */
  async write(set: SetPage, kept: Drawing | undefined): Promise<WrittenPage> {
    const { source, drawings, output } = this.#setup;
    const { page, settings } = set;
    const original = source.file.pages[page.number - 1];
    const drawing =
      kept ?? (await drawings.draw(original, source.file.pages.slice(page.number, page.number + UPCOMING)));
    const reading = { ...set.reading, page: original, drawing };
    await this.#pageWriter.write(reading, page, settings);
    this.#written.push(original);
    if (output.mask)
      this.#masks.set(
        original,
        reading.seen.map(({ columns, toPage, bend }) => ({ columns, toPage, bend })),
      );
    return writtenPage(set, reading);
  }

  async finish(translate: (text: string) => Promise<string>): Promise<WrittenFile> {
    const { source, password, pages, output, locale } = this.#setup;
    const { file, image } = source;
    await translateCatalogue(file, locale, translate);
    const { fonts } = this.#pageWriter;
    for (const page of this.#written) this.wording.show(page, fonts);
    this.wording.commit();
    const notices = withdrawClaims(file);
    fonts.embedAll();
    const translated = pages.map((number) => file.pages[number - 1]);
    if (output.bilingual) makeBilingual(file, translated, output.bilingual);
    const pdf = await serialise(file);

    const format = imageFormatOf(`output.${output.ending}`);
    const maskFormat = imageFormatOf(output.mask ?? "");
    const mask = image && maskFormat && (await (await imageDocuments()).textMask(image, this.#masks, maskFormat));
    if (image && format)
      return {
        bytes: await (await imageDocuments()).renderAsImage(new Uint8Array(pdf), image, format),
        notices,
        pdf,
        mask,
      };
    await openPdf(Buffer.from(pdf.buffer, pdf.byteOffset, pdf.length), password).catch((error) =>
      Promise.reject(new Failure("outputDoesNotOpen", { cause: error })),
    );
    return { bytes: pdf, notices, pdf, mask };
  }
}
