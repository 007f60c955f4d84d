import { randomUUID } from "node:crypto";
import type { DatabaseSync } from "node:sqlite";
import { dataOf, Failure } from "../../../shared/errors.ts";
import { type LanguagePair, localeOf } from "../../../shared/languages.ts";
import { plainText } from "../../../shared/markup.ts";
import type { PageState } from "../../../shared/review.ts";
import type { Change, ReviewEvent, RunState } from "../../../shared/review-api.ts";
import type { Patch, Settings } from "../../../shared/work.ts";
import type { Workshop } from "../../engines/neural/workers/workshop.ts";
import type { Workshops } from "../../engines/neural/workers/workshops.ts";
import { PageReader } from "../../formats/pdf/read/page-reader.ts";
import type { Library } from "../../resources/store/library.ts";
import { remember } from "../../support/lists.ts";
import { pagesOfWork, sourceOfWork } from "./ledger.ts";
import type { OpenDocument } from "./open-document.ts";
import { stateOf } from "./page-state.ts";
import { Proofs } from "./proofs.ts";
import type { Galley, Revision } from "./revision.ts";
import { Scheduler } from "./scheduler.ts";
import { setUp, surveyed, translatorsFor } from "./set-up.ts";

export interface Services {
  database: DatabaseSync;
  library(pair: LanguagePair): Library;
  workshops: Workshops;
  tell(event: ReviewEvent): void;
}

/** A change's answer waits for this many of its pages. */
const ANSWERED_PAGES = 3;

const sourcesKept = new WeakMap<PageState, Set<string>>();
const sourcesOn = (state: PageState): Set<string> =>
  remember(sourcesKept, state, () => new Set(state.entries.map(({ source }) => plainText(source))));

/** One document being translated and reviewed under one choice of languages, reading path and device. */
export class Run {
  readonly document: OpenDocument;
  readonly workshop: Promise<Workshop>;
  readonly revision: Promise<Revision>;
  readonly proofs: Proofs;
  readonly scheduler: Scheduler;
  readonly pages = new Map<number, PageState>();
  /** The latest report, as its files would read. */
  report: Record<"report-html" | "report-json", string> | undefined;
  readonly #state: RunState;
  readonly #services: Services;
  readonly #stale = new Set<number>();
  #latest: Galley | undefined;
  #version = 0;
  #stopped = false;

  constructor(document: OpenDocument, settings: Settings, services: Services, otherwise?: string) {
    this.document = document;
    this.#services = services;
    this.#state = { run: randomUUID(), settings, progress: { state: "starting" } };
    this.workshop = services.workshops.prepared({ ...settings, beam: 1 });
    const reader = new PageReader(document.file, settings.read, async (view, letters) =>
      (await this.workshop).look(view, letters),
    );
    this.proofs = new Proofs(document.file, reader.drawings);
    this.scheduler = new Scheduler(document.file.pages.length, {
      read: async (page) => {
        const { drafter } = await this.revision;
        const sheet = await drafter.read(page).catch(() => undefined);
        return { needsModel: !drafter.isDrafted(page), scanned: !!sheet?.reading.isScan };
      },
      finish: async (page, urgent) => this.#show([await this.#refresh(page, urgent)]),
      progressed: () => this.#progressed({ progress: this.scheduler.progress }),
    });
    this.revision = this.workshop.then(async (workshop) => {
      workshop.warmUp();
      const found = await surveyed(document, settings, { ...services, reader }, otherwise);
      const { pair } = found;
      this.#progressed({ from: pair.from, device: workshop.device, settings: { ...settings, to: localeOf(pair) } });
      return setUp(document, found, { workshop, reader, library: services.library(pair) });
    });
    this.revision.catch((error) => this.#progressed({ progress: { state: "failed", error: dataOf(error) } }));
  }

  get state(): RunState {
    return { ...this.#state };
  }

  /** Waits until the pages are there to be worked on. */
  async on(...pages: number[]): Promise<Revision> {
    const revision = await this.revision;
    for (const page of new Set(pages)) {
      if (!this.document.file.pages[page - 1]) throw new Failure("noSuchPage", { page });
      await this.scheduler.page(page);
    }
    return revision;
  }

  /** Waits for the pages that were translated in an earlier sitting. */
  async restore(): Promise<void> {
    const { kept } = (await this.revision).drafter.stages;
    for (const { number } of this.document.file.pages)
      if (!this.pages.has(number) && kept.get(number)) await this.on(number);
  }

  async whole(): Promise<Revision> {
    const revision = await this.revision;
    if (this.#stopped) throw new Failure("documentClosed");
    await this.scheduler.finished();
    await this.#catchUp();
    return revision;
  }

  /** Throws why, for a page that failed. */
  async galley(page: number): Promise<Galley> {
    const revision = await this.on(page);
    if (this.#latest?.page.number === page) return this.#latest;
    await revision.prepare(page, true);
    return revision.galley(page);
  }

  /** Stores a change, then sets again the pages that it touches and those that repeat its text. */
  async commit(patch: Patch): Promise<Change> {
    const undo = (await this.revision).ledger.apply(patch);
    this.#latest = undefined;
    this.scheduler.giveWay();
    const works = [...patch, ...undo].flatMap(([, work]) => work ?? []);
    const sources = new Set(works.flatMap((work) => (work.kind === "segment" ? plainText(sourceOfWork(work)) : [])));
    const touched = [...new Set(works.flatMap(pagesOfWork))].filter((page) => this.pages.has(page));
    const pages = await Promise.all(touched.splice(0, ANSWERED_PAGES).map((page) => this.#refresh(page, true)));
    const repeating = this.pages
      .values()
      .filter((state) => !pages.includes(state) && !sourcesOn(state).isDisjointFrom(sources));
    this.#outdate([...touched, ...repeating.map(({ number }) => number)]);
    return { undo, pages };
  }

  /** After the glossary or the memory has changed. */
  async followLibrary(): Promise<void> {
    const { drafter, library, pair } = await this.revision;
    Object.assign(drafter.stages, await translatorsFor(await this.workshop, pair, library));
    this.#latest = undefined;
    this.#outdate([...this.pages.keys()]);
  }

  stop(): void {
    this.#stopped = true;
    this.#stale.clear();
    this.scheduler.run(false);
  }

  #outdate(pages: number[]): void {
    const isIdle = this.#stale.size === 0;
    for (const page of pages) this.#stale.add(page);
    if (isIdle) void this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    while (this.#stale.size > 0) {
      if (!this.#stale.has(this.scheduler.focused)) await this.scheduler.lull();
      const { focused } = this.scheduler;
      const page = this.#stale.has(focused) ? focused : this.#stale.values().next().value;
      if (page !== undefined && this.#stale.delete(page)) this.#show([await this.#refresh(page, false)]);
    }
  }

  async #refresh(number: number, urgent: boolean): Promise<PageState> {
    let state: Omit<PageState, "version">;
    try {
      const revision = await this.revision;
      await revision.prepare(number, urgent);
      const galley = revision.galley(number);
      if (urgent) this.#latest = galley;
      state = stateOf(revision, galley);
    } catch (error) {
      // Its segments stay, since an edit may be what it takes.
      const entries = this.pages.get(number)?.entries ?? [];
      state = { number, print: "", entries, approved: false, unread: 0, error: dataOf(error) };
    }
    const stamped = { ...state, version: ++this.#version };
    this.pages.set(number, stamped);
    return stamped;
  }

  #show(pages: PageState[]): void {
    if (!this.#stopped) this.#services.tell({ type: "pages", document: this.document.id, run: this.#state.run, pages });
  }

  #progressed(changes: Partial<RunState>): void {
    Object.assign(this.#state, changes);
    if (!this.#stopped) this.#services.tell({ type: "run", document: this.document.id, state: this.state });
  }
}
