import { centreOf, holds } from "../../../shared/geometry.ts";
import { type LanguagePair, localeOf } from "../../../shared/languages.ts";
import type { Markup } from "../../../shared/markup.ts";
import type { TagPair } from "../../../shared/resources.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import type { Work } from "../../../shared/work.ts";
import type { PdfFile } from "../../formats/pdf/objects/file.ts";
import type { Block, Page, PlacedSegment } from "../../formats/pdf/page.ts";
import type { Looker } from "../../formats/pdf/read/page-reader.ts";
import { viewOf } from "../../formats/pdf/read/views.ts";
import { idOf, type Part, pagesOf, passageReader } from "../../formats/pdf/segments/parts.ts";
import type { Draft, ReadPage } from "../../formats/pdf/segments/read-page.ts";
import { withRegion } from "../../formats/pdf/segments/regions.ts";
import { Tagging } from "../../formats/pdf/segments/tagging.ts";
import { typesetPage } from "../../formats/pdf/typeset/page.ts";
import type { Setting } from "../../formats/pdf/typeset/setting.ts";
import type { Library } from "../../resources/store/library.ts";
import { attach, type Cut, type Keyed } from "./attach.ts";
import type { Drafter } from "./drafter.ts";
import { type Ledger, pagesOfWork } from "./ledger.ts";
import { type Wording, wordingOf } from "./wording.ts";

export interface Piece extends Cut, Wording {
  id: string;
  /** With the reviewer's corrections to the transcript. */
  source: Markup;
}

/** A page with everything that has been decided about it, typeset. */
export interface Galley {
  sheet: ReadPage;
  /** With the reviewer's boxes. */
  page: Page;
  pieces: Piece[];
  detached: Keyed[];
  segments: PlacedSegment[];
  settings: Setting[];
}

export const isBoxOf = (work: Extract<Work, { kind: "box" }>, block: Block): boolean =>
  holds(block, work.over) &&
  Math.hypot(centreOf(block)[0] - work.over[0], centreOf(block)[1] - work.over[1]) < block.lines[0].size;

function segmentOf({ id, parts, tagging, source, target, status, score, flags }: Piece): PlacedSegment {
  // An empty translation must not wipe the text from the page.
  const shown = tagging.read(target).length > 0 ? target : source;
  const phrases = tagging.phrases(shown).map((phrase) => ({ ...phrase, style: { ...phrase.style, segment: id } }));
  const changed = status !== "kept" && shown === target && target !== tagging.source;
  return { id, parts, source: tagging.passage.text, target: phrases, changed, score, flags };
}

/** The translation as it stands: a person's work over the machine's drafts. */
export class Revision {
  readonly drafter: Drafter;
  readonly ledger: Ledger;
  readonly library: Library;
  readonly #file: PdfFile;
  readonly #look: Looker;
  /** Pages on which the reviewer has marked regions. */
  readonly #extended = new Map<number, { regions: string; sheet: ReadPage; drafts: Draft[] }>();

  constructor(file: PdfFile, look: Looker, drafter: Drafter, ledger: Ledger, library: Library) {
    this.#file = file;
    this.#look = look;
    this.drafter = drafter;
    this.ledger = ledger;
    this.library = library;
  }

  get pair(): LanguagePair {
    return this.drafter.stages.translator.pair;
  }

  get locale(): string {
    return localeOf(this.pair);
  }

  /** The languages as other tools name them. */
  get tags(): TagPair {
    return { from: this.pair.from, to: this.locale };
  }

  /** Does all the slow work that `pieces` and `galley` need for a page. */
  async prepare(number: number, urgent: boolean): Promise<void> {
    await this.drafter.draft(number, urgent);
    const reached = new Set([number, ...this.ledger.on(number, "segment").flatMap(([, work]) => pagesOfWork(work))]);
    for (const page of reached) {
      if (page <= this.#file.pages.length && (await this.drafter.read(page).catch(() => undefined)))
        await this.#extend(page);
    }
  }

  /** In reading order. */
  pieces(number: number): { pieces: Piece[]; detached: Keyed[] } {
    const drafts = [...this.drafter.drafts(number), ...(this.#extended.get(number)?.drafts ?? [])];
    const pages = new Set([number, ...drafts.flatMap(({ parts }) => pagesOf(parts))]);
    const works = new Map([...pages].flatMap((page) => this.ledger.on(page, "segment")));
    const { cuts, detached } = attach(
      drafts,
      [...works].map(([key, work]) => ({ key, work })),
      this.tagger(),
    );
    const places = new Map(this.#sheet(number)?.page.blocks.map(({ id }, index) => [id, index]));
    const here = cuts.flatMap((cut) => {
      const part = cut.parts.find(({ block }) => pageOfBlock(block) === number);
      return part ? { cut, place: places.get(part.block) ?? 0, start: part.start } : [];
    });
    const pieces = here
      .sort((a, b) => a.place - b.place || a.start - b.start)
      .map(({ cut }) => ({
        ...cut,
        ...wordingOf(cut, this.ledger, this.library.memory),
        id: idOf(cut.parts),
        source: cut.own?.work.transcript ?? cut.tagging.source,
      }));
    return { pieces, detached: detached.filter(({ work }) => work.page === number) };
  }

  galley(number: number): Galley {
    const sheet = this.#sheet(number) as ReadPage;
    const boxes = this.ledger.on(number, "box");
    const blocks = sheet.page.blocks.map((block) => {
      const [, work] = boxes.findLast(([, other]) => isBoxOf(other, block)) ?? [];
      return work ? { ...block, place: work.box } : block;
    });
    const page = { ...sheet.page, blocks };
    const { pieces, detached } = this.pieces(number);
    const segments = pieces.map(segmentOf);
    const settings = typesetPage(page, segments, this.locale);
    return { sheet, page, pieces, detached, segments, settings };
  }

  block(id: string): Block | undefined {
    const extended = this.#extended.get(pageOfBlock(id));
    return extended ? extended.sheet.page.blocks.find((block) => block.id === id) : this.drafter.block(id);
  }

  tagger(): (parts: Part[]) => Tagging | undefined {
    const passageAt = passageReader((id) => this.block(id), this.drafter.stages.joins);
    return (parts) => {
      const passage = passageAt(parts);
      return passage && new Tagging(passage);
    };
  }

  #sheet(number: number): ReadPage | undefined {
    return this.#extended.get(number)?.sheet ?? this.drafter.sheet(number);
  }

  async #extend(number: number): Promise<void> {
    const boxes = this.ledger.on(number, "region").map(([, { box }]) => box);
    const regions = JSON.stringify(boxes);
    const page = this.#file.pages[number - 1];
    if (boxes.length === 0) return void this.#extended.delete(number);
    if (this.#extended.get(number)?.regions === regions) return;
    const drawing = await this.drafter.stages.reader.drawings.draw(page);
    let sheet: ReadPage = await this.drafter.read(number);
    let drafts: Draft[] = [];
    for (const box of boxes) {
      const plan = { kind: "whole" as const, box, images: [], imagesOnly: false };
      const { lines } = await this.#look(await viewOf(this.#file, page, drawing, plan, sheet.reading.runs), undefined);
      const found = withRegion(sheet, page, box, lines, this.pair.from);
      const translated = await Promise.all(
        found.added.map((block) => this.drafter.translate([block], true, found.sheet)),
      );
      sheet = found.sheet;
      drafts = [...drafts, ...translated.flat()];
    }
    this.#extended.set(number, { regions, sheet, drafts });
  }
}
