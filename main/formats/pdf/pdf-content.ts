import { centreOf } from "../../../shared/geometry.ts";
import { localeOf } from "../../../shared/languages.ts";
import { type Part, pageOfBlock } from "../../../shared/segment.ts";
import type { Content, Output, Paragraph, Passage, Preview, Target, Writer } from "../format.ts";
import type { Passage as PrintedText } from "./arrange/passage.ts";
import { type Specimen, Typefaces } from "./fonts/typefaces.ts";
import { Drawings } from "./objects/drawings.ts";
import type { SourceDocument } from "./open/source.ts";
import type { PlacedSegment } from "./page.ts";
import { marksOf } from "./preview/marks.ts";
import type { Proofs } from "./preview/proofs.ts";
import type { AnnotationText } from "./read/annotation-texts.ts";
import { annotationMarks, annotationPassage, isAnnotation, partOf, translationsOf } from "./segments/annotations.ts";
import { Paragraphs } from "./segments/paragraphs.ts";
import { Passages } from "./segments/passages.ts";
import { phrasesOf } from "./segments/phrases.ts";
import type { ReadPage } from "./segments/read-page.ts";
import { type ReadingSetup, ReadPages } from "./segments/read-pages.ts";
import { isFromRegion } from "./segments/regions.ts";
import { isBoxOf, type SetPage, setPage } from "./typeset/set-page.ts";
import { withUnreadNotes } from "./typeset/unread-notes.ts";
import type { WordWriter } from "./word/word-writer.ts";
import { AnnotationWording } from "./write/fields.ts";
import { PdfWriter } from "./write/pdf-writer.ts";

interface Setup extends ReadingSetup {
  proofs: Proofs;
  title: string | undefined;
  specimens: Record<string, Specimen[]>;
  password: string | undefined;
  /** A copy of the file for a writer to use up. */
  reopen(): Promise<SourceDocument>;
}

/** Words decide how many pages are held at once, and a plan of few words is heavy all the same. */
const SHAPES_TO_A_WORD = 4;

/** Extracting is to read and arrange a page; merging is to typeset and write it. */
export class PdfContent implements Content {
  readonly #setup: Setup;
  readonly #typefaces: Typefaces;
  readonly #pages: ReadPages;
  readonly #paragraphs: Paragraphs;
  readonly #passages: Passages;
  readonly #previewed: AnnotationWording;

  constructor(setup: Setup) {
    const wanted = new Set(setup.pages);
    this.#setup = setup;
    this.#typefaces = new Typefaces(localeOf(setup.pair), setup.source.file, setup.specimens);
    this.#previewed = new AnnotationWording(setup.source.file, localeOf(setup.pair));
    this.#pages = new ReadPages(setup);
    this.#passages = new Passages(this.#pages, setup.pair, setup.reader.joinerFor(setup.pair.from), setup.title);
    this.#paragraphs = new Paragraphs(async (number, urgent) => {
      const loaded = wanted.has(number) ? await this.#pages.load(number, urgent).catch(() => undefined) : undefined;
      return loaded?.read.page;
    });
  }

  async load(page: number, urgent: boolean): ReturnType<Content["load"]> {
    const { read, cached } = await this.#pages.load(page, urgent);
    await this.#pages.readRegions(page);
    const { runs, rules, areas } = read.reading;
    const words = Math.max(runs.length, Math.floor((rules.length + areas.length) / SHAPES_TO_A_WORD));
    return { words, scanned: read.reading.isScan, cached };
  }

  async paragraphs(page: number, urgent: boolean): Promise<Paragraph[]> {
    const { read } = await this.#pages.load(page, urgent);
    const chains = await this.#paragraphs.touching(read.page, urgent);
    await this.#pages.readRegions(page);
    const added = this.#pages.get(page)?.page.blocks.filter(isFromRegion) ?? [];
    return [
      ...[...chains, ...added.map((block) => [block])].flatMap((chain) => this.#passages.paragraph(chain) ?? []),
      ...read.annotations.map((text) => ({ parts: [partOf(text)] })),
    ];
  }

  blocks(page: number): Part[] {
    const blocks = this.#pages.get(page)?.page.blocks ?? [];
    return [
      ...blocks.map((block) => ({ block: block.id, start: 0, end: this.#passages.textOf(block).text.length })),
      ...this.#annotationsOn(page).map(partOf),
    ];
  }

  passage(parts: Part[]): Passage | undefined {
    if (!isAnnotation({ parts })) return this.#passages.passage(parts);
    return annotationPassage(this.#annotationsOn(pageOfBlock(parts[0].block)), parts);
  }

  drafted(page: number): void {
    this.#pages.dropFeatures(page);
  }

  /** A page's neighbours are needed to find where its paragraphs begin and end. */
  release(isUnwritten: (page: number) => boolean): void {
    for (const number of this.#pages.numbers) {
      const { page } = this.#pages.get(number) as ReadPage;
      if ([number - 1, number, number + 1].some(isUnwritten) || this.#paragraphs.reaches(page, isUnwritten)) continue;
      this.#paragraphs.forget(page);
      this.#passages.forget(number);
      this.#pages.forget(number);
    }
  }

  anchor(id: string): ReturnType<NonNullable<Content["anchor"]>> {
    const block = this.#passages.block(id);
    return block && { point: [...centreOf(block)], owns: (box) => isBoxOf(box, block) };
  }

  preview(page: number, targets: Target[]): Preview {
    const { proofs, reader, adjustments } = this.#setup;
    // Each phrase names its segment, so that the segment's words can be found on the page.
    const traced = this.#placed(targets).map((placed) => {
      const phrases = placed.target.map((phrase) => ({ ...phrase, style: { ...phrase.style, segment: placed.id } }));
      return { ...placed, target: phrases };
    });
    const set = this.#set(page, traced);
    const originsOf = (parts: Part[]) => this.#passages.printed(parts)?.origins ?? [];
    this.#teach(this.#previewed, page, targets);
    const marks = () => {
      const own = marksOf(set, originsOf);
      const annotations = annotationMarks(this.#annotationsOn(page), targets);
      const [source, target] = [own.source, own.target].map((side) => ({ ...side, ...annotations }));
      return { ...own, source, target, regions: adjustments(page).regions };
    };
    return {
      ...set.fit,
      printed: { marks, pdf: () => proofs.target(set, reader.erase, this.#previewed) },
    };
  }

  async #pdfWriter(output: Output): Promise<PdfWriter> {
    const { singlePass, pageReader, reopen } = this.#setup;
    const source = singlePass ? this.#setup.source : await reopen();
    const drawings = singlePass ? pageReader.drawings : new Drawings(source.file);
    return new PdfWriter({ ...this.#setup, source, drawings, output, locale: localeOf(this.#setup.pair) });
  }

  async #wordWriter(): Promise<WordWriter> {
    const { source, pageReader, proofs, reader, pages, pair } = this.#setup;
    const { WordWriter } = await import("./word/word-writer.ts");
    return new WordWriter({
      file: source.file,
      drawings: pageReader.drawings,
      proofs,
      erase: reader.erase,
      pages,
      locale: localeOf(pair),
    });
  }

  async writer(output: Output): Promise<Writer> {
    const writer = await (output.ending === "docx" ? this.#wordWriter() : this.#pdfWriter(output));
    return {
      write: async (page, targets) => {
        this.#teach(writer.wording, page, targets);
        const set = this.#set(page, this.#placed(targets));
        const { unreadNote } = output;
        const noted = unreadNote ? withUnreadNotes(set, unreadNote, localeOf(this.#setup.pair), this.#typefaces) : set;
        return writer.write(noted, this.#pages.takeDrawing(page));
      },
      finish: (translate) => writer.finish(translate),
    };
  }

  #annotationsOn(page: number): AnnotationText[] {
    return this.#pages.get(page)?.annotations ?? [];
  }

  #teach(wording: AnnotationWording, page: number, targets: Target[]): void {
    const texts = this.#annotationsOn(page);
    wording.learn(page, texts, translationsOf(texts, targets));
  }

  #placed(targets: Target[]): PlacedSegment[] {
    return targets
      .filter((target) => !isAnnotation(target))
      .map((target) => {
        const { id, parts, changed } = target;
        return { id, parts, changed, target: phrasesOf(this.#passages.printed(parts) as PrintedText, target) };
      });
  }

  #set(page: number, segments: PlacedSegment[]): SetPage {
    const { pair, adjustments } = this.#setup;
    return setPage(
      this.#pages.get(page) as ReadPage,
      segments,
      adjustments(page).boxes,
      localeOf(pair),
      this.#typefaces,
    );
  }
}
