import { randomUUID } from "node:crypto";
import { dataOf, Failure } from "../../../shared/errors.ts";
import { plainText } from "../../../shared/markup.ts";
import { messagesFor, type Translate } from "../../../shared/messages/index.ts";
import type { DocumentOptions } from "../../../shared/options.ts";
import type { PageState } from "../../../shared/review.ts";
import type { Change, JobOptions, ReviewEvent, RunState } from "../../../shared/review-api.ts";
import type { Patch, Settings } from "../../../shared/work.ts";
import { accountOf, type LineUp } from "../../engines/line-up.ts";
import type { Output, Preview } from "../../formats/format.ts";
import { type ResolvedPage, type ResolvedSegment, targetOf } from "../../pipeline/document-translation.ts";
import { type Writing, writeTranslation } from "../../pipeline/write-translation.ts";
import { withSettingsOf } from "../../resources/store/projects.ts";
import { range, remember } from "../../support/lists.ts";
import { selectPages } from "../../support/page-range.ts";
import { CatchUp } from "./catch-up.ts";
import { Improver } from "./improver.ts";
import { pagesOfWork, sourceOfWork } from "./ledger.ts";
import type { OpenDocument } from "./open-document.ts";
import { stateOf } from "./page-state.ts";
import type { Reference } from "./report.ts";
import { type Resources, type Revision, startRevision } from "./revision.ts";
import { Scheduler } from "./scheduler.ts";

export interface Services extends Resources {
  tell(event: ReviewEvent): void;
}

/** What a session is started with, besides the settings that are stored with its document. */
export interface Start {
  job?: JobOptions;
  /** The target if the document turns out to be in the language that the settings name. */
  otherwise?: string;
}

/** A change's answer waits for this many of its pages. */
const ANSWERED_PAGES = 3;
/** The page in view is set again no more often than this while its better drafts come in. */
const SHOWING_MS = 2000;

const sourcesKept = new WeakMap<PageState, Set<string>>();
const sourcesOn = (state: PageState): Set<string> =>
  remember(sourcesKept, state, () => new Set(state.entries.map(({ source }) => plainText(source))));

/** One document being translated and reviewed under one choice of languages, reading path and device. */
export class Session {
  readonly document: OpenDocument;
  readonly options: DocumentOptions;
  readonly services: Services;
  readonly revision: Promise<Revision>;
  readonly scheduler: Scheduler;
  readonly pages = new Map<number, PageState>();
  /** The latest report, as its files would read. */
  report: Record<"report-html" | "report-json", string> | undefined;
  reference: Reference | undefined;
  /** Words notices in the language of whoever opened the document. */
  messages = messagesFor([]);
  readonly #improver: Improver;
  readonly #catchUp: CatchUp;
  readonly #state: RunState;
  readonly #selected: Set<number>;
  /** Pages that the stronger engine is at work on. */
  readonly #improving = new Set<number>();
  #lineUp: LineUp | undefined;
  #latest: { page: number; preview: Preview } | undefined;
  #version = 0;
  #stopped = false;
  #isHeld = false;

  constructor(document: OpenDocument, settings: Settings, services: Services, { job, otherwise }: Start = {}) {
    const all = range(document.file.pageCount).map((index) => index + 1);
    const pages = selectPages(all, job?.pages);
    this.document = document;
    this.options = withSettingsOf(document.project, { ...settings, ...job, beam: job?.beam ?? 1 });
    this.services = services;
    this.#selected = new Set(pages);
    this.#state = { run: randomUUID(), settings, progress: { state: "starting" } };
    this.scheduler = new Scheduler(pages, {
      read: async (page) => {
        const { content } = (await this.revision).translation;
        const loaded = await content.load(page, false).catch(() => undefined);
        return { needsModel: !loaded?.cached, scanned: !!loaded?.scanned };
      },
      finish: async (page, urgent) => this.#show([await this.#refresh(page, urgent)]),
      progressed: () => this.#advanced(),
    });
    this.#improver = new Improver({
      improve: (page) => this.#improve(page),
      focused: () => this.scheduler.focused,
      progressed: () => this.#advanced(),
    });
    this.#catchUp = new CatchUp(this.scheduler, {
      redraft: (page, urgent) => this.#redraft(page, urgent),
      refresh: async (page, urgent) => this.#show([await this.#refresh(page, urgent)]),
    });
    this.revision = services.engines.prepared(this.options).then(async (engines) => {
      engines.warmUp();
      const revision = await startRevision(document, this.options, services, { pages, otherwise });
      const { tags, setup } = revision.translation;
      this.#lineUp = setup;
      this.#progressed({ from: tags.from, settings: { ...settings, to: tags.to } });
      return revision;
    });
    this.revision.catch((error) => this.#progressed({ progress: { state: "failed", error: dataOf(error) } }));
  }

  get t(): Translate {
    return this.messages.t;
  }

  get state(): RunState {
    return { ...this.#state };
  }

  /** Waits until the pages are there to be worked on. */
  async on(...pages: number[]): Promise<Revision> {
    const revision = await this.revision;
    for (const page of new Set(pages)) {
      if (!this.#selected.has(page)) throw new Failure("noSuchPage", { page });
      await this.scheduler.page(page);
    }
    return revision;
  }

  async whole(): Promise<Revision> {
    const revision = await this.revision;
    if (this.#stopped) throw new Failure("documentClosed");
    await this.scheduler.finished();
    await this.#catchUp.settled();
    // Whoever has stopped the stronger engine gets the pages as they stand.
    if (!this.#isHeld) this.#improver.run(true);
    await this.#improver.settled();
    return revision;
  }

  /** The whole translation as it stands. */
  async written(output: Output, onPage?: Writing["onPage"]): ReturnType<typeof writeTranslation> {
    this.document.file.checkOutput(output);
    const { translation } = await this.whole();
    return writeTranslation(translation, { output, readAhead: 0, singlePass: false, onPage });
  }

  /** Starts or stops the engines. `byUser` tells a person's stop from a session that is only opened without starting. */
  run(running: boolean, byUser = false): void {
    this.#isHeld = !running && byUser;
    this.scheduler.run(running);
    this.#improver.run(running);
  }

  focus(page: number): void {
    this.scheduler.focus(page);
    if (this.#improver.left > 0) this.#improver.proceed();
  }

  /** Throws why, for a page that failed. */
  async preview(page: number): Promise<Preview> {
    await this.on(page);
    return this.#latest?.page === page ? this.#latest.preview : (await this.#layOut(page, true)).preview;
  }

  /** Stores a change, then sets again the pages that it touches and those that repeat its text. */
  async commit(patch: Patch): Promise<Change> {
    const undo = (await this.revision).ledger.apply(patch);
    this.#latest = undefined;
    this.scheduler.giveWay();
    const works = [...patch, ...undo].flatMap(([, work]) => work ?? []);
    const sources = new Set(works.flatMap((work) => (work.kind === "segment" ? plainText(sourceOfWork(work)) : [])));
    const touched = [...new Set(works.flatMap(pagesOfWork))].filter((page) => this.pages.has(page));
    const answered = touched.splice(0, ANSWERED_PAGES);
    const pages = await Promise.all(answered.map((page) => this.#refresh(page, true)));
    const repeating = this.pages
      .values()
      .filter((state) => !pages.includes(state) && !sourcesOn(state).isDisjointFrom(sources));
    const teaches = works.some((work) => work.kind === "segment" && work.status === "confirmed");
    this.#catchUp.add(
      [...touched, ...repeating.map(({ number }) => number)],
      teaches ? this.scheduler.started : answered,
    );
    // Other windows may show the document too.
    this.#show(pages);
    return { undo, pages };
  }

  /** After the glossary or the memory has changed. */
  followLibrary(): void {
    this.#latest = undefined;
    this.#catchUp.add([...this.pages.keys()], this.scheduler.started);
  }

  scoreAgainst(reference: Reference): void {
    this.reference = reference;
    this.#progressed({ reference: reference.file.name });
    this.#show([...this.pages.values()].map((state) => this.#stamp(state)));
  }

  stop(): void {
    this.#stopped = true;
    this.#catchUp.stop();
    this.run(false, true);
  }

  async #redraft(number: number, urgent: boolean): Promise<boolean> {
    const { translation } = await this.revision;
    await this.scheduler.page(number);
    // A draft that cannot be made again stands, and the next change tries once more.
    const page = await translation.translate(number, urgent).catch(() => undefined);
    if (page?.canImprove) this.#improver.add(number);
    const shown = this.pages.get(number)?.entries ?? [];
    const differs = ({ target, status }: ResolvedSegment, at: number): boolean =>
      shown[at]?.target !== target || shown[at].status !== status;
    const hasChanged = !!page?.segments.some(differs);
    if (hasChanged && this.#latest?.page === number) this.#latest = undefined;
    return hasChanged;
  }

  async #layOut(
    number: number,
    urgent: boolean,
  ): Promise<{ revision: Revision; page: ResolvedPage; preview: Preview }> {
    const revision = await this.revision;
    const { translation } = revision;
    if ((await translation.translate(number, urgent, false)).canImprove && !this.#improving.has(number))
      this.#improver.add(number);
    // An edit may have come in while the engine was at work.
    const page = translation.page(number);
    return { revision, page, preview: translation.content.preview(number, page.segments.map(targetOf)) };
  }

  async #refresh(number: number, urgent: boolean): Promise<PageState> {
    let state: Omit<PageState, "version">;
    try {
      const { revision, page, preview } = await this.#layOut(number, urgent);
      if (urgent) this.#latest = { page: number, preview };
      state = stateOf(revision, page, preview, this.pages.get(number));
    } catch (error) {
      // Its segments stay, since an edit may be what it takes.
      const entries = this.pages.get(number)?.entries ?? [];
      state = { number, print: "", entries, approved: false, unread: 0, error: dataOf(error) };
    }
    return this.#stamp(state);
  }

  #stamp(state: Omit<PageState, "version">): PageState {
    const stamped = { ...state, chrf: this.reference?.score(state), version: ++this.#version };
    this.pages.set(state.number, stamped);
    return stamped;
  }

  /** Shows a page's better drafts as they come. A failure leaves the first drafts standing. */
  async #improve(page: number): Promise<void> {
    const { translation } = await this.revision;
    const show = async (): Promise<void> => {
      if (this.#latest?.page === page) this.#latest = undefined;
      if (!this.#stopped) this.#show([await this.#refresh(page, false)]);
    };
    let shown = performance.now();
    const showSome = (): void => {
      if (page !== this.scheduler.focused || performance.now() - shown < SHOWING_MS) return;
      shown = performance.now();
      void show();
    };
    this.#improving.add(page);
    const hasFailed = await translation.improve(page, page === this.scheduler.focused, showSome).then(
      () => false,
      () => true,
    );
    // What was changed meanwhile is found by the next refresh, and goes to the engine again.
    if (!hasFailed) this.#improving.delete(page);
    await show();
  }

  #advanced(): void {
    const { left, isPaused } = this.#improver;
    const progress = this.scheduler.progress;
    const isImproving = progress.state === "done" && left > 0;
    this.#progressed({
      progress: isImproving ? { state: isPaused ? "paused" : "running", improving: left } : progress,
    });
  }

  #show(pages: PageState[]): void {
    if (!this.#stopped)
      this.services.tell({ type: "pages", document: this.document.handle, run: this.#state.run, pages });
  }

  #progressed(changes: Partial<RunState>): void {
    const account = this.#lineUp && accountOf(this.#lineUp);
    Object.assign(this.#state, changes, {
      account,
      model: this.options.model,
      quality: this.#lineUp?.stronger?.quality,
    });
    if (!this.#stopped) this.services.tell({ type: "run", document: this.document.handle, state: this.state });
  }
}
