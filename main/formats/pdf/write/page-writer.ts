import type { Drawings } from "../objects/drawings.ts";
import type { PdfFile } from "../objects/file.ts";
import { compressed, key } from "../objects/objects.ts";
import { paintOverlay } from "../objects/overlays.ts";
import { Rewriter } from "../objects/rewrite.ts";
import { type Page, SURE, textOf } from "../page.ts";
import type { PageReading } from "../read/page-reader.ts";
import type { Setting } from "../typeset/setting.ts";
import { carryAnnotations, moveAnnotations } from "./annotations.ts";
import { EmbeddedFonts } from "./embedded-fonts.ts";
import { type Eraser, erasedImages } from "./images.ts";
import { Pen } from "./pen.ts";
import { clearingFor } from "./removals.ts";
import { Tagger } from "./tags.ts";

/** Edits a file's pages: the replaced text goes, and the translation is drawn last, so that no fill or clip can hide it. */
export class PageWriter {
  readonly fonts: EmbeddedFonts;
  readonly #file: PdfFile;
  readonly #drawings: Drawings;
  readonly #eraser: Eraser;
  readonly #rewriter: Rewriter;

  constructor(file: PdfFile, drawings: Drawings, eraser: Eraser) {
    this.fonts = new EmbeddedFonts(file.context);
    this.#file = file;
    this.#drawings = drawings;
    this.#eraser = eraser;
    this.#rewriter = new Rewriter(file.context);
  }

  /** If this fails, the page is as it was. */
  async write(reading: PageReading, { blocks, rules }: Page, settings: Setting[]): Promise<void> {
    const { context, pages } = this.#file;
    const { page, drawing } = reading;
    const conceals = drawing.covered.size > 0 || drawing.glyphs.some(({ concealed }) => concealed);
    if (conceals || drawing.overlays.length > 0) await this.#keepOriginal(reading);
    if (settings.length === 0 && !conceals) return;
    const clearing = clearingFor(
      reading,
      settings.map(({ block }) => block),
    );
    for (const index of settings.flatMap(({ shapes }) => shapes ?? [])) clearing.shapes?.add(drawing.shapes[index]);
    const images = await erasedImages(context, drawing, clearing, rules, this.#eraser);
    const drawings = new Map([[page.number, drawing]]);
    for (const {
      piece: { atom },
    } of settings.flatMap(({ lines }) => lines.flat())) {
      if (atom && !drawings.has(atom.page)) drawings.set(atom.page, await this.#drawings.draw(pages[atom.page - 1]));
    }
    const { content, resources } = this.#rewriter.rewrite(drawing, { ...clearing, images });
    const pen = new Pen(context, resources, this.fonts, drawings);
    const tagger = new Tagger(this.#file, page, drawing);
    const settingOf = new Map(settings.map((setting) => [setting.block, setting]));
    const drawn = blocks.flatMap((block) => {
      const setting = settingOf.get(block);
      if (setting) return { block, text: pen.draw(setting) };
      const isSure = block.lines.every(({ runs }) => runs.every(({ seen }) => seen && seen.confidence >= SURE));
      return reading.isScan && isSure && block.lines.some(({ runs }) => /[\p{L}\p{N}•]/u.test(textOf(runs)))
        ? { block, text: block.lines.map((line) => pen.overlay(line)).join("\n") }
        : [];
    });
    const tagged = drawn.map(({ block, text }) => tagger.wrap(block, text, resources));
    const objects = settings.flatMap(({ block }) =>
      block.lines.flatMap(({ runs }) => runs.filter(({ object }) => object)),
    );
    const remains = pen.remains(objects, drawing, page.box);
    tagger.silence(drawing.glyphs.filter(({ concealed }) => concealed));
    page.dict.set(key("Contents"), context.register(compressed(context, [content, remains, ...tagged].join("\n"))));
    page.dict.set(key("Resources"), resources.dict);
    // A thumbnail or an editor's private copy of the page would still hold the source.
    for (const stale of ["Thumb", "PieceInfo"]) page.dict.delete(key(stale));
    moveAnnotations(context, page, blocks, settings);
    carryAnnotations(page, drawing, objects, pen.moved);
  }

  /** Keeps the original for a bilingual file: without what it conceals, and with its annotations painted in. */
  async #keepOriginal(reading: PageReading): Promise<void> {
    const { context } = this.#file;
    const { page, drawing } = reading;
    const clearing = clearingFor(reading, []);
    const images = await erasedImages(context, drawing, clearing, [], this.#eraser);
    const { content, resources } = this.#rewriter.rewrite(drawing, { ...clearing, images });
    const overlays = drawing.overlays.map((overlay) => paintOverlay(overlay, resources));
    page.asSeen = { content: content + overlays.join("\n"), resources: resources.dict };
  }
}
