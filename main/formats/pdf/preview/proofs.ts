import { type PDFObject, PDFRef } from "@cantoo/pdf-lib";
import { rememberRecent } from "../../../support/lists.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { Drawings } from "../objects/drawings.ts";
import { excerpt } from "../objects/excerpt.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import { at, dictAt, entriesOf, itemsAt } from "../objects/objects.ts";
import { Rewriter } from "../objects/rewrite.ts";
import { contentOf } from "../objects/streams.ts";
import type { SetPage } from "../typeset/set-page.ts";
import type { AnnotationWording } from "../write/fields.ts";
import type { Eraser } from "../write/images.ts";
import { PageWriter } from "../write/page-writer.ts";

/** What an annotation needs to be drawn. Its other entries lead to other pages or to actions. */
const APPEARANCE =
  "Type Subtype Rect QuadPoints AP AS F C IC CA BS Border MK DA FT Ff V InkList L Vertices RD OC".split(" ");
const RECENT = 6;

/** Single pages as small PDFs, written as the export will write them, but without changing the open file. */
export class Proofs {
  readonly #file: PdfFile;
  readonly #drawings: Drawings;
  readonly #recent = new Map<PdfPage, Promise<Drawing>>();
  /** Erasing a scan is slow, and an edit seldom changes what is erased. */
  readonly #erased = new Map<string, ReturnType<Eraser>[]>();
  #writing = 0;
  /** The last object that the file had before the proofs now being written. */
  #clean = Number.POSITIVE_INFINITY;

  constructor(file: PdfFile, drawings: Drawings) {
    this.#file = file;
    this.#drawings = drawings;
  }

  async source(number: number): Promise<Uint8Array> {
    const page = this.#file.pages[number - 1];
    // Resources can be shared by all pages, and rewriting leaves out the images that this one does not use.
    const { content, resources } = new Rewriter(this.#file.context).rewrite(await this.#drawing(page), {
      glyphs: new Set(),
    });
    return this.#excerpt(this.#standIn(page), content, resources.dict);
  }

  async target({ reading, page, settings }: SetPage, erase: Eraser, wording?: AnnotationWording): Promise<Uint8Array> {
    const original = this.#file.pages[page.number - 1];
    if (settings.length + original.annotations.length === 0) return this.source(page.number);
    const drawing = await this.#drawing(original);
    const standIn = this.#standIn(original);
    const replaced = settings.map(({ block }) => `${block.id} ${block.left} ${block.top}`).join();
    const erased = rememberRecent(this.#erased, RECENT, replaced, () => []);
    let calls = 0;
    const { context } = this.#file;
    const writer = new PageWriter(this.#file, this.#drawings, (erasure) => {
      erased[calls] ??= erase(erasure);
      return erased[calls++];
    });
    const before = context.largestObjectNumber;
    this.#writing++;
    this.#clean = Math.min(this.#clean, before);
    try {
      await writer.write({ ...reading, page: standIn, drawing }, page, settings);
      wording?.show(standIn, writer.fonts);
      writer.fonts.embedAll();
      const content = contentOf({ ...standIn, contents: itemsAt(standIn.dict, "Contents") });
      return await this.#excerpt(standIn, content, dictAt(standIn.dict, "Resources"));
    } finally {
      if (--this.#writing === 0) this.#sweep();
    }
  }

  /** Drops the objects that proofs have added to the file. */
  #sweep(): void {
    const { context } = this.#file;
    for (let number = this.#clean + 1; number <= context.largestObjectNumber; number++)
      context.delete(PDFRef.of(number));
    this.#clean = Number.POSITIVE_INFINITY;
  }

  #drawing(page: PdfPage): Promise<Drawing> {
    return rememberRecent(this.#recent, RECENT, page, () => this.#drawings.draw(page));
  }

  /** A copy of a page that can be written to, and that is in no structure tree. */
  #standIn(page: PdfPage): PdfPage {
    const { context } = this.#file;
    const annotations = page.annotations.map((annotation) =>
      context.obj(
        Object.fromEntries(APPEARANCE.map((name) => [name, at(annotation, name) ?? at(annotation, "Parent", name)])),
      ),
    );
    const dict = context.obj({ ...entriesOf(page.dict, ["StructParents"]), Annots: annotations });
    return { ...page, dict, annotations };
  }

  #excerpt({ box, dict, rotation }: PdfPage, content: string, resources: PDFObject | undefined): Promise<Uint8Array> {
    const { context, catalog } = this.#file;
    const entries = { Rotate: context.obj(rotation), Annots: at(dict, "Annots"), Group: at(dict, "Group") };
    return excerpt(context, {
      box,
      content,
      resources: resources ?? context.obj({}),
      entries,
      layers: at(catalog, "OCProperties"),
    });
  }
}
