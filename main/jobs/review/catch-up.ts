import type { Scheduler } from "./scheduler.ts";

interface PageWork {
  /** Has the engine make a page's outdated drafts again, and says whether the page now reads otherwise. */
  redraft(page: number, urgent: boolean): Promise<boolean>;
  /** Sets a page again, and shows it. */
  refresh(page: number, urgent: boolean): Promise<void>;
}

/** Brings pages up to date after a change, in the background: the one in view first, and then those below it. */
export class CatchUp {
  readonly #scheduler: Scheduler;
  readonly #work: PageWork;
  readonly #stale = new Set<number>();
  readonly #behind = new Set<number>();
  #done = Promise.resolve();

  constructor(scheduler: Scheduler, work: PageWork) {
    this.#scheduler = scheduler;
    this.#work = work;
  }

  /** `stale` pages must be set again. The drafts of those `behind` may no longer follow the glossary or the memory. */
  add(stale: number[], behind: number[]): void {
    for (const page of stale) this.#stale.add(page);
    for (const page of behind) this.#behind.add(page);
    this.#done = this.#done.then(() => this.#proceed());
  }

  settled(): Promise<void> {
    return this.#done;
  }

  stop(): void {
    this.#stale.clear();
    this.#behind.clear();
  }

  async #proceed(): Promise<void> {
    const scheduler = this.#scheduler;
    while (this.#stale.size + this.#behind.size > 0) {
      if (!this.#stale.has(scheduler.focused) && !this.#behind.has(scheduler.focused)) await scheduler.lull();
      const { focused } = scheduler;
      const due = [...this.#stale.union(this.#behind)].sort((a, b) => a - b);
      const page = due.find((number) => number >= focused) ?? due[0];
      if (page === undefined) return;
      const isStale = this.#stale.delete(page);
      const hasChanged = this.#behind.delete(page) && (await this.#work.redraft(page, page === focused));
      if (isStale || hasChanged) await this.#work.refresh(page, page === focused);
    }
  }
}
