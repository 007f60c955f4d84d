import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../../shared/errors.ts";
import type { Progress } from "../../../shared/review.ts";

export interface Jobs {
  /** Reads a page, and says whether the model has yet to translate it. Never rejects. */
  read(page: number): Promise<{ needsModel: boolean; scanned: boolean }>;
  /** Never rejects. */
  finish(page: number, urgent: boolean): Promise<void>;
  progressed(): void;
}

/** Pages in the model's queue at once: enough for full batches. A scanned page holds its features until it is done. */
const AT_ONCE = { text: 12, scanned: 3 };
const MOST_URGENT = 2;
/** After a page has changed, this long is left for the window to fetch and paint it. */
const RIGHT_OF_WAY_MS = 200;
/** However fast someone types, the next page is read after this long. */
const LONGEST_WAIT_MS = 1500;

/** Decides which page is done next: the one in view at once, then those after it, then those before. */
export class Scheduler {
  readonly #pages: number[];
  readonly #jobs: Jobs;
  readonly #started = new Map<number, Promise<void>>();
  readonly #running = new Set<Promise<void>>();
  readonly #urgent = new Set<Promise<void>>();
  #all: PromiseWithResolvers<void> | undefined;
  #focus = 1;
  #done = 0;
  #paused = true;
  #looping = false;
  #quietUntil = 0;
  #pace = { since: 0, pages: 0 };

  constructor(pages: number[], jobs: Jobs) {
    this.#pages = pages;
    this.#jobs = jobs;
  }

  get progress(): Progress {
    if (this.#done === this.#pages.length) return { state: "done" };
    const { since, pages } = this.#pace;
    const secondsLeft =
      pages < 3 ? undefined : ((performance.now() - since) * (this.#pages.length - this.#done)) / pages / 1000;
    return this.#paused ? { state: "paused" } : { state: "running", secondsLeft };
  }

  /** The pages that are done or under way. */
  get started(): number[] {
    return [...this.#started.keys()];
  }

  get focused(): number {
    return this.#focus;
  }

  focus(page: number): void {
    this.#focus = page;
    if (this.#paused || this.#started.has(page) || !this.#pages.includes(page) || this.#urgent.size >= MOST_URGENT)
      return;
    const job = this.page(page);
    this.#urgent.add(job);
    void job.then(() => {
      this.#urgent.delete(job);
      this.giveWay();
      this.focus(this.#focus);
    });
  }

  /** Does a page now, even during a pause. */
  page(page: number): Promise<void> {
    return this.#started.get(page) ?? this.#start(page, true, true);
  }

  giveWay(): void {
    this.#quietUntil = performance.now() + RIGHT_OF_WAY_MS;
  }

  /** For background work to wait on. */
  async lull(): Promise<void> {
    const latest = performance.now() + LONGEST_WAIT_MS;
    await breathe();
    while (performance.now() < Math.min(latest, this.#quietUntil)) await sleep(RIGHT_OF_WAY_MS / 4);
  }

  /** Pausing lets the pages that have been started end. */
  run(running: boolean): void {
    if (running && this.#paused) this.#pace = { since: performance.now(), pages: 0 };
    this.#paused = !running;
    if (!running) {
      this.#all?.reject(new Failure("translatingStopped"));
      this.#all = undefined;
    }
    this.focus(this.#focus);
    this.#jobs.progressed();
    if (running && !this.#looping) void this.#loop();
  }

  /** Runs on until every page is done, unless it is paused first. */
  async finished(): Promise<void> {
    if (this.#done === this.#pages.length) return;
    this.#all ??= Promise.withResolvers();
    this.run(true);
    await this.#all.promise;
  }

  #next(): number | undefined {
    const isOpen = (page: number): boolean => !this.#started.has(page);
    return this.#pages.find((page) => page >= this.#focus && isOpen(page)) ?? this.#pages.find(isOpen);
  }

  #start(page: number, urgent: boolean, counts: boolean): Promise<void> {
    const job = this.#jobs.finish(page, urgent).then(() => {
      this.#running.delete(job);
      if (counts) this.#pace.pages++;
      if (++this.#done === this.#pages.length) this.#all?.resolve();
      this.#jobs.progressed();
    });
    this.#started.set(page, job);
    this.#running.add(job);
    return job;
  }

  async #loop(): Promise<void> {
    this.#looping = true;
    for (;;) {
      await Promise.all(this.#urgent);
      await this.lull();
      const page = this.#next();
      if (this.#paused || page === undefined) break;
      const { needsModel, scanned } = await this.#jobs.read(page);
      if (!this.#started.has(page)) void this.#start(page, false, needsModel);
      while (this.#running.size >= AT_ONCE[scanned ? "scanned" : "text"]) await Promise.race(this.#running);
    }
    this.#looping = false;
  }
}
