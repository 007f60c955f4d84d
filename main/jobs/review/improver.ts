export interface Improvements {
  /** Has the stronger engine go over a page. Never rejects. */
  improve(page: number): Promise<void>;
  focused(): number;
  progressed(): void;
}

/** Two, so that the engine's sequences stay filled while a page's last segments end. */
const PAGES_AT_ONCE = 2;

/** Takes drafted pages to the stronger engine: the one in view first, then those after it, then those before. */
export class Improver {
  readonly #jobs: Improvements;
  readonly #waiting = new Set<number>();
  readonly #running = new Map<number, Promise<void>>();
  #isPaused = true;

  constructor(jobs: Improvements) {
    this.#jobs = jobs;
  }

  /** How many pages are not done. */
  get left(): number {
    return this.#waiting.union(new Set(this.#running.keys())).size;
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  add(page: number): void {
    this.#waiting.add(page);
    this.proceed();
  }

  /** Pausing lets the pages that have been started end. */
  run(running: boolean): void {
    this.#isPaused = !running;
    this.proceed();
  }

  /** Until nothing is left to do, or it is paused. */
  async settled(): Promise<void> {
    while (this.#running.size > 0 && !this.#isPaused) await Promise.race(this.#running.values());
  }

  /** Starts what there is room for. The page in view need not wait for that. */
  proceed(): void {
    const focused = this.#jobs.focused();
    const ready = [...this.#waiting].filter((page) => !this.#running.has(page));
    const isBefore = (page: number): number => Number(page < focused);
    for (const page of ready.sort((a, b) => isBefore(a) - isBefore(b) || a - b)) {
      if (this.#isPaused || this.#running.size >= PAGES_AT_ONCE + Number(page === focused)) break;
      this.#waiting.delete(page);
      const done = (): void => {
        this.#running.delete(page);
        this.proceed();
      };
      this.#running.set(page, this.#jobs.improve(page).then(done));
    }
    this.#jobs.progressed();
  }
}
