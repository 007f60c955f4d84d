import { type LanguagePair, localeOf } from "../../shared/languages.ts";
import type { Markup } from "../../shared/markup.ts";
import type { TagPair } from "../../shared/resources.ts";
import { type Part, pageOfBlock, type Segment } from "../../shared/segment.ts";
import type { Draft, Engine } from "../engines/engine.ts";
import { alternativesFrom } from "../engines/line-up.ts";
import type { Content, Paragraph, Target } from "../formats/format.ts";
import type { Aids } from "../resources/aids.ts";
import { overlap, pagesOf } from "../segments/parts.ts";
import { styledTextOf, Tagging } from "../segments/tagging.ts";
import { fold } from "../support/fold.ts";
import { last } from "../support/lists.ts";
import { attach } from "./attach.ts";
import type { Corrections } from "./corrections.ts";
import { type Cut, cutAt, cutParagraph, type Keyed, segmentOf } from "./cut.ts";
import type { DraftSetup } from "./drafts.ts";
import { quotedLike } from "./drafts.ts";
import { LayeredDrafts } from "./layered-drafts.ts";
import { DocumentNotes } from "./notes.ts";
import { resolve, type Wording } from "./resolver.ts";

export interface ResolvedSegment extends Cut, Wording {
  id: string;
  /** With the reviewer's corrections to the transcript. */
  source: Markup;
  /** As an engine gets it. */
  segment: Segment;
  /** The engine's own translation, if one has been made, whether or not it stands. */
  draft?: Draft;
}

export interface ResolvedPage {
  number: number;
  /** All that touch the page, in reading order. */
  segments: ResolvedSegment[];
  /** A person's work on text that the page, as it is now read, does not have. */
  detached: Keyed[];
}

export interface TranslationSetup extends DraftSetup {
  content: Content;
  corrections: Corrections;
  /** The pages to translate. */
  pages: number[];
  /** Set where the pages are texts that have nothing to do with each other. */
  unrelated?: boolean;
  /** Set where first drafts are shown while the stronger engine works. It is then asked only by `improve`. */
  improvesLater?: boolean;
}

type PageCuts = { cuts: { cut: Cut; segment: Segment }[]; detached: Keyed[] };

const lastPageOf = ({ parts }: Cut): number => pageOfBlock(last(parts).block);

/** Nothing, unless the translation begins with the typed text. */
function restAfter(typed: string, translation: Markup, tagging: Tagging): Markup | undefined {
  const tokens = tagging.read(translation);
  const text = tokens.map((token) => token.text).join("");
  if (!`${text.replace(/\s/g, " ")} `.startsWith(typed)) return undefined;
  const rest = tokens.map((token) => ({ ...token, text: token.text.slice(Math.max(0, typed.length - token.start)) }));
  return tagging.write(rest.filter((token) => token.text));
}

/** An empty translation must not wipe the text from the page. */
export function targetOf({ id, parts, tagging, source, target, status }: ResolvedSegment): Target {
  const tokens = tagging.read(target);
  if (tokens.length === 0) return { id, parts, tokens: tagging.read(source), changed: false };
  return { id, parts, tokens, changed: status !== "kept" && target !== tagging.source };
}

/** A document's translation as it stands, a page at a time and in any order. Every door works through one of these. */
export class DocumentTranslation {
  readonly pair: LanguagePair;
  readonly pages: number[];
  readonly content: Content;
  readonly engine: Engine;
  readonly corrections: Corrections;
  readonly aids: () => Aids;
  readonly setup: TranslationSetup;
  readonly #drafts: LayeredDrafts;
  readonly #notes: DocumentNotes;
  readonly #paragraphs = new Map<number, Paragraph[]>();

  constructor(setup: TranslationSetup) {
    this.pair = setup.pair;
    this.pages = setup.pages;
    this.content = setup.content;
    this.engine = setup.engine;
    this.corrections = setup.corrections;
    this.aids = setup.aids;
    this.setup = setup;
    this.#notes = new DocumentNotes(setup.content, setup.unrelated ? [] : setup.pages, setup.pair.from);
    this.#drafts = new LayeredDrafts(setup);
  }

  /** The languages as other tools name them. */
  get tags(): TagPair {
    return { from: this.pair.from, to: localeOf(this.pair) };
  }

  /**
   * Reads a page and has the engine draft what it must. Work that was changed meanwhile may not show in the answer.
   * Unless it `redrafts`, a draft stands although its terms or examples have changed. `onDraft` is told the share of the
   * drafts that are still to come.
   */
  async translate(
    number: number,
    urgent = false,
    redrafts = true,
    onDraft?: (left: number) => void,
  ): Promise<ResolvedPage & { canImprove: boolean }> {
    this.#drafts.learn(await this.#notes.opening());
    this.#paragraphs.set(number, await this.content.paragraphs(number, urgent));
    const reached = this.corrections.on(number, "segment").flatMap(([, work]) => pagesOf(work.parts));
    for (const page of new Set(reached)) await this.content.load(page, urgent).catch(() => undefined);
    const found = this.#cuts(number);
    const making: Promise<void>[] = [];
    for (const { cut, segment } of found.cuts) {
      this.#resolve(cut, segment, () => {
        const stands = !redrafts && this.#drafts.get(segment, lastPageOf(cut));
        if (!stands) making.push(this.#drafts.make(segment, lastPageOf(cut), urgent));
        return undefined;
      });
    }
    let left = making.length;
    await Promise.all(making.map((draft) => draft.then(() => onDraft?.(--left / making.length))));
    this.content.drafted?.(number);
    const improvements = this.#improvements(found, urgent);
    if (!this.setup.improvesLater) await Promise.all(improvements.map((improve) => improve()));
    return { ...this.#resolved(number, found), canImprove: improvements.length > 0 };
  }

  /** Has the stronger engine translate a drafted page's untouched segments. */
  async improve(number: number, urgent: boolean, onSegment: () => void): Promise<void> {
    await Promise.all(this.#improvements(this.#cuts(number), urgent).map((improve) => improve().then(onSegment)));
  }

  #improvements({ cuts }: PageCuts, urgent: boolean): (() => Promise<void>)[] {
    if (!this.setup.stronger) return [];
    return cuts.flatMap(({ cut, segment }) => {
      const { engine, status } = this.#resolve(cut, segment, () => this.#drafts.get(segment, lastPageOf(cut)));
      return (status === "draft" && engine && this.#drafts.improvement(segment, lastPageOf(cut), urgent)) || [];
    });
  }

  /** A page that has been translated, with the latest work on it and the drafts that there are. */
  page(number: number): ResolvedPage {
    return this.#resolved(number, this.#cuts(number));
  }

  cutAt(parts: Part[]): Cut | undefined {
    return cutAt(this.content, parts);
  }

  /** The engine's draft of a cut, also where other words stand in its place. */
  async draft(cut: Cut): Promise<Draft> {
    const segment = this.#segmentOf(cut);
    await this.#drafts.make(segment, lastPageOf(cut), true);
    return this.#drafts.get(segment, lastPageOf(cut)) ?? this.draft(cut);
  }

  async alternatives(resolved: ResolvedSegment): Promise<Markup[]> {
    const { segment } = resolved;
    const request = this.#drafts.requestFor(segment, true);
    const others = this.pair.from === this.pair.to ? [] : await alternativesFrom(this.setup, segment, request);
    return [...new Set([...others, (await this.draft(resolved)).target])];
  }

  /** What could follow the words that a person has typed, if the engine can say or its draft begins with them. */
  async completion({ segment, draft }: ResolvedSegment, typed: Markup): Promise<Markup> {
    const tagging = Tagging.of(segment);
    // The full stop keeps the space that says that the last word is finished.
    const text = fold(`${styledTextOf(typed, {}).text}.`).slice(0, -1);
    const drafted = draft && restAfter(text, draft.target, tagging);
    if (drafted !== undefined || this.pair.from === this.pair.to) return drafted ?? "";
    const whole = await this.engine.complete?.(segment, this.#drafts.requestFor(segment, true), text);
    return restAfter(text, quotedLike(this.aids(), whole ?? ""), tagging) ?? "";
  }

  /** In a single pass, lets go of all that the pages which are still to be written do not need. */
  release(isUnwritten: (page: number) => boolean): void {
    for (const page of this.#paragraphs.keys()) if (!isUnwritten(page)) this.#paragraphs.delete(page);
    const reached = new Set([...this.#paragraphs.values()].flat().flatMap(({ parts }) => pagesOf(parts)));
    this.#drafts.release((page) => isUnwritten(page) || reached.has(page));
    this.content.release?.(isUnwritten);
  }

  #cuts(number: number): PageCuts {
    const { content, pair } = this;
    const { memory } = this.aids();
    const paragraphs = this.#paragraphs.get(number) ?? [];
    const pages = new Set([number, ...paragraphs.flatMap(({ parts }) => pagesOf(parts))]);
    const works = new Map([...pages].flatMap((page) => this.corrections.on(page, "segment")));
    // A person's work on one of a paragraph's sentences keeps the paragraph cut, even if the memory holds it whole.
    const isWorkedOn = ({ parts }: Paragraph): boolean => works.values().some((work) => overlap(work.parts, parts));
    const { cuts, detached } = attach(
      paragraphs.flatMap((paragraph) =>
        cutParagraph(content, paragraph, pair.from, isWorkedOn(paragraph) ? undefined : memory),
      ),
      [...works].map(([key, work]) => ({ key, work })),
      (parts) => this.cutAt(parts),
    );
    const places = new Map(content.blocks(number).map(({ block }, index) => [block, index]));
    const here = cuts.flatMap((cut) => {
      const part = cut.parts.find(({ block }) => pageOfBlock(block) === number);
      return part ? { cut, place: places.get(part.block) ?? 0, start: part.start } : [];
    });
    return {
      cuts: here
        .sort((a, b) => a.place - b.place || a.start - b.start)
        .map(({ cut }) => ({ cut, segment: this.#segmentOf(cut) })),
      detached: detached.filter(({ work }) => work.page === number),
    };
  }

  #segmentOf(cut: Cut): Segment {
    const segment = segmentOf(this.content, cut, this.pair.from);
    segment.context.names = this.#notes.namesIn(segment);
    return segment;
  }

  #resolve(cut: Cut, segment: Segment, draftOf: () => Draft | undefined): Wording {
    return resolve(
      cut,
      segment,
      { corrections: this.corrections, memory: this.aids().memory, pair: this.pair },
      draftOf,
    );
  }

  #resolved(number: number, { cuts, detached }: PageCuts): ResolvedPage {
    const segments = cuts.map(({ cut, segment }): ResolvedSegment => {
      const draft = this.#drafts.get(segment, lastPageOf(cut));
      const source = cut.own?.work.transcript ?? cut.tagging.source;
      return { ...cut, ...this.#resolve(cut, segment, () => draft), id: segment.id, source, segment, draft };
    });
    return { number, segments, detached };
  }
}
