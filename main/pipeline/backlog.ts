import { sum } from "../support/lists.ts";

/** What may be under way for each worker: words and pages still to be drafted, and pages not yet written. */
const MOST = { words: 4500, undraftedPages: 12, pages: 24 };

/**
 * The pages that are being translated in a single pass. A page counts only by the drafts that it still lacks, so that
 * reading goes on, and the engine's batches stay full, while a few second drafts keep pages waiting.
 */
export class Backlog {
  readonly #workers: number;
  readonly #pages = new Map<number, { words: number; left: number }>();
  #wake = (): void => undefined;

  constructor(workers: number) {
    this.#workers = workers;
  }

  has(number: number): boolean {
    return this.#pages.has(number);
  }

  /** `work` must not fail. It tells the share of the page's drafts that is left. */
  add(number: number, words: number, work: (onDraft: (left: number) => void) => Promise<void>): void {
    const page = { words, left: 1 };
    this.#pages.set(number, page);
    void work((left) => {
      page.left = left;
      this.#wake();
    }).then(() => {
      this.#pages.delete(number);
      this.#wake();
    });
  }

  room(): Promise<void> {
    return this.#until(() => {
      const pages = [...this.#pages.values()];
      const loads = [
        sum(pages.map(({ words, left }) => words * left)) / MOST.words,
        sum(pages.map(({ left }) => left)) / MOST.undraftedPages,
        pages.length / MOST.pages,
      ];
      return Math.max(...loads) < this.#workers;
    });
  }

  done(): Promise<void> {
    return this.#until(() => this.#pages.size === 0);
  }

  async #until(isMet: () => boolean): Promise<void> {
    while (!isMet())
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
  }
}
