import { remember } from "../../../support/lists.ts";
import { type Chain, Flow } from "../arrange/flow.ts";
import type { Page } from "../page.ts";

/** Finds the paragraphs that touch any page, reading only as far before and after it as they run. */
export class Paragraphs {
  readonly #pageAt: (number: number, urgent: boolean) => Promise<Page | undefined>;
  /** By each of its blocks. The first page to ask decides where a paragraph ends, so no block is in two. */
  readonly #chains = new Map<string, Chain>();
  readonly #touching = new Map<number, Promise<Chain[]>>();

  /** `pageAt` gives nothing for a page that is not to be translated, or cannot be. */
  constructor(pageAt: (number: number, urgent: boolean) => Promise<Page | undefined>) {
    this.#pageAt = pageAt;
  }

  /** In reading order. */
  touching({ number, blocks }: Page, urgent: boolean): Promise<Chain[]> {
    return remember(this.#touching, number, async () => {
      for (const chain of await this.#flow(number, number - 1, urgent)) {
        const free = chain.filter(({ id }) => !this.#chains.has(id));
        for (const { id } of free) this.#chains.set(id, free);
      }
      return [...new Set(blocks.map(({ id }) => this.#chains.get(id)))].filter((chain) => chain !== undefined);
    });
  }

  /** Whether a paragraph of the page touches one of those pages. */
  reaches({ blocks }: Page, isMeant: (page: number) => boolean): boolean {
    return blocks.some(({ id }) => this.#chains.get(id)?.some(({ page }) => isMeant(page)));
  }

  forget({ number, blocks }: Page): void {
    this.#touching.delete(number);
    for (const { id } of blocks) this.#chains.delete(id);
  }

  async #flow(number: number, first: number, urgent: boolean): Promise<Chain[]> {
    const flow = new Flow();
    const chains: Chain[] = [];
    for (let at = first; at <= number || flow.holdsOpen(number); at++) {
      const page = await this.#pageAt(at, urgent);
      chains.push(...(page ? flow.add(page) : flow.close()));
    }
    const own = [...chains, ...flow.close()].filter((chain) => chain.some(({ page }) => page === number));
    const opening = (await this.#pageAt(first, urgent))?.blocks.find(({ role }) => role === "text");
    const mayStartEarlier = own.some(([block]) => block === opening && !this.#chains.has(block.id));
    return mayStartEarlier ? this.#flow(number, first - 1, urgent) : own;
  }
}
