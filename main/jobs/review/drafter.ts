import { pageOfBlock } from "../../../shared/segment.ts";
import type { TextTranslator } from "../../engines/neural/guards/text-translator.ts";
import { type Chain, Flow } from "../../formats/pdf/arrange/flow.ts";
import type { PdfPage } from "../../formats/pdf/objects/file.ts";
import type { Block } from "../../formats/pdf/page.ts";
import { featuresOf } from "../../formats/pdf/read/page-reader.ts";
import { type Part, passageReader } from "../../formats/pdf/segments/parts.ts";
import { type Draft, dropFeatures, type ReadPage, sheetOf } from "../../formats/pdf/segments/read-page.ts";
import { translateChain } from "../../formats/pdf/segments/segments.ts";
import { Tagging } from "../../formats/pdf/segments/tagging.ts";
import { remember } from "../../support/lists.ts";
import { readArranged, type Stages } from "../translate/pipeline.ts";

/** A sheet with the drafts of every paragraph that touches it. */
export interface Drafted {
  sheet: ReadPage;
  paragraphs: { blocks: string[]; drafts: Draft[] }[];
}

interface Paragraph {
  blocks: string[];
  drafts: Promise<Draft[]>;
}

export interface DraftStages extends Omit<Stages, "readAhead"> {
  /** For what someone is waiting to see. */
  urgent: TextTranslator;
  kept: { get(page: number): Drafted | undefined; set(page: number, drafted: Drafted): void };
}

/** Pages whose fonts are learnt ahead. More would keep an edit waiting. */
const UPCOMING = 3;

/** The machine's share of a review: reads and translates pages in any order, each only once. */
export class Drafter {
  readonly stages: DraftStages;
  readonly #pages: PdfPage[];
  readonly #reading = new Map<number, Promise<ReadPage>>();
  readonly #sheets = new Map<number, ReadPage>();
  readonly #drafted = new Map<number, Drafted>();
  /** By each of its blocks. The first page to ask decides where a paragraph ends, so no block is in two. */
  readonly #paragraphs = new Map<string, Paragraph>();

  constructor(pages: PdfPage[], stages: DraftStages) {
    this.#pages = pages;
    this.stages = stages;
  }

  sheet(number: number): ReadPage | undefined {
    return this.#sheets.get(number);
  }

  block(id: string): Block | undefined {
    return this.sheet(pageOfBlock(id))?.page.blocks[Number(id.split(".")[1])];
  }

  /** Of the paragraphs that touch a page, in reading order. */
  drafts(number: number): Draft[] {
    return this.#drafted.get(number)?.paragraphs.flatMap(({ drafts }) => drafts) ?? [];
  }

  /** Whether a page that has been read needs no more of the model. */
  isDrafted(number: number): boolean {
    return this.#drafted.has(number);
  }

  read(number: number, urgent = false): Promise<ReadPage> {
    return remember(this.#reading, number, async () => {
      const kept = this.stages.kept.get(number);
      const upcoming = urgent ? [] : this.#pages.slice(number, number + UPCOMING);
      const sheet = kept?.sheet ?? sheetOf(await readArranged(this.#pages[number - 1], this.stages, upcoming));
      for (const { blocks, drafts } of kept?.paragraphs ?? []) this.#claim({ blocks, drafts: Promise.resolve(drafts) });
      if (kept) this.#drafted.set(number, kept);
      this.#sheets.set(number, sheet);
      return sheet;
    });
  }

  async draft(number: number, urgent: boolean): Promise<void> {
    const sheet = await this.read(number, urgent);
    if (!this.isDrafted(number)) {
      for (const chain of await this.#chainsTouching(number, urgent)) {
        const free = chain.filter(({ id }) => !this.#paragraphs.has(id));
        if (free.length > 0) this.#claim({ blocks: free.map(({ id }) => id), drafts: this.translate(free, urgent) });
      }
      const own = [...new Set(sheet.page.blocks.flatMap(({ id }) => this.#paragraphs.get(id) ?? []))];
      const paragraphs = await Promise.all(own.map(async ({ blocks, drafts }) => ({ blocks, drafts: await drafts })));
      dropFeatures(sheet);
      this.#drafted.set(number, { sheet, paragraphs });
      this.stages.kept.set(number, { sheet, paragraphs });
    }
    const touched = this.drafts(number).flatMap(({ parts }) => parts.map(({ block }) => pageOfBlock(block)));
    for (const other of new Set(touched)) await this.read(other, urgent);
  }

  /** `sheet` holds the chain where it is not part of its page as first read. */
  async translate(chain: Chain, urgent: boolean, sheet?: ReadPage): Promise<Draft[]> {
    const { joins, translator } = this.stages;
    const on = (page: number): ReadPage => sheet ?? (this.sheet(page) as ReadPage);
    const segments = await translateChain(chain, urgent ? this.stages.urgent : translator, {
      joins,
      featuresOf: (page, run, offset) => featuresOf(on(page).reading, run, offset),
      amidTarget: on(chain[0].page).inTarget,
    });
    const passageAt = passageReader((id) => chain.find((block) => block.id === id), joins);
    return segments.flatMap(({ parts, target, score, flags }): Draft[] => {
      const passage = passageAt(parts as Part[]);
      return passage ? [{ parts, score, flags, target: new Tagging(passage).ofPhrases(target) }] : [];
    });
  }

  #claim(paragraph: Paragraph): void {
    // Its pages report a failure, but may not be waiting for it yet.
    paragraph.drafts.catch(() => undefined);
    for (const id of paragraph.blocks) remember(this.#paragraphs, id, () => paragraph);
  }

  /** Reads as far before and after a page as its paragraphs run. */
  async #chainsTouching(number: number, urgent: boolean, first = Math.max(1, number - 1)): Promise<Chain[]> {
    const flow = new Flow();
    const chains: Chain[] = [];
    for (let at = first; at <= this.#pages.length && (at <= number || flow.holdsOpen(number)); at++) {
      const sheet = await this.read(at, urgent).catch(() => undefined);
      chains.push(...(sheet ? flow.add(sheet.page) : flow.close()));
    }
    const own = [...chains, ...flow.close()].filter((chain) => chain.some(({ page }) => page === number));
    const opening = this.sheet(first)?.page.blocks.find(({ role }) => role === "text");
    const mayStartEarlier = first > 1 && own.some(([block]) => block === opening && !this.#paragraphs.has(block.id));
    return mayStartEarlier ? this.#chainsTouching(number, urgent, first - 1) : own;
  }
}
