import { PDFArray, PDFNumber } from "@cantoo/pdf-lib";
import { commonest } from "../../../support/lists.ts";
import type { Marks } from "../objects/canvas.ts";
import { Name, syntaxOf } from "../objects/content.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import type { Glyph } from "../objects/glyph.ts";
import { at, dictOf, key, nameAt, numberAt, numberOf } from "../objects/objects.ts";
import type { Resources } from "../objects/resources.ts";
import { inlineAncestry, ownersOf } from "../objects/structure.ts";
import type { Block } from "../page.ts";

/** Gives new text the marked content that its source had: its place in the structure tree and its layer. */
export class Tagger {
  readonly #file: PdfFile;
  readonly #page: PdfPage;
  readonly #drawing: Drawing;
  readonly #owners: PDFArray | undefined;

  constructor(file: PdfFile, page: PdfPage, drawing: Drawing) {
    this.#file = file;
    this.#page = page;
    this.#drawing = drawing;
    this.#owners = ownersOf(file, page);
  }

  wrap(block: Block, content: string, resources: Resources): string {
    const sources = block.lines
      .flatMap(({ runs }) => runs.flatMap((run) => run.glyphs ?? []))
      .map((index) => this.#drawing.glyphs[index].show.marks);
    const marks: Marks = sources.length > 0 ? commonest(sources, (source) => source) : this.#imageMarks();
    const layered = marks.layer ? `/OC ${resources.add("Properties", marks.layer)} BDC\n${content}\nEMC` : content;
    if (!this.#owners) return layered;
    this.#forget(sources, ["ActualText", "Lang"]);
    return `${this.#adopt(this.#owners, marks.tag) ?? "/Artifact BMC"}\n${layered}\nEMC`;
  }

  /** The structure tree must not go on speaking for glyphs that were concealed. */
  silence(glyphs: Glyph[]): void {
    this.#forget(
      glyphs.map(({ show }) => show.marks),
      ["ActualText", "Alt", "E", "T"],
    );
  }

  #forget(sources: Marks[], entries: string[]): void {
    for (const tag of new Set(sources.map((source) => source.tag))) {
      for (const element of inlineAncestry(this.#file, this.#owners?.lookup(tag ?? -1)))
        for (const stale of entries) element.delete(key(stale));
    }
  }

  #imageMarks(): Marks {
    return this.#drawing.shapes.find(({ image }) => image)?.marks ?? {};
  }

  /** Adds a new id to the element that owns `tag`, right after it, and returns the operator that opens it. */
  #adopt(owners: PDFArray, tag: number | undefined): string | undefined {
    const element = dictOf(owners.lookup(tag ?? -1));
    if (tag === undefined || !element) return undefined;
    const { context } = this.#file;
    const kids = at(element, "K");
    const id = owners.size();
    const list = kids instanceof PDFArray ? kids : context.obj(kids ? [element.get(key("K"))] : []);
    const onPage = (holder: typeof kids): boolean => (at(holder, "Pg") ?? at(element, "Pg")) === this.#page.dict;
    const place = list
      .asArray()
      .findIndex(
        (_, index) =>
          (numberOf(list.lookup(index)) ?? numberAt(list.lookup(index), "MCID")) === tag && onPage(list.lookup(index)),
      );
    list.insert(
      place < 0 ? list.size() : place + 1,
      onPage(element) ? PDFNumber.of(id) : context.obj({ Type: "MCR", Pg: this.#page.ref, MCID: id }),
    );
    element.set(key("K"), list);
    owners.push(owners.get(tag));
    return `${syntaxOf(new Name(nameAt(element, "S") ?? "P"))} <</MCID ${id}>> BDC`;
  }
}
