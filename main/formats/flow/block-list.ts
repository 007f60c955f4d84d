import type { Markup } from "../../../shared/markup.ts";
import { last, sum } from "../../support/lists.ts";
import type { BlockTargets, TaggedBlock } from "../block-format.ts";

/** About what a printed page holds. */
const PAGE_CHARACTERS = 3000;

const keyOf = ({ text, labels, isLocked }: TaggedBlock): string =>
  [text, ...Object.values(labels), ...(isLocked ? ["locked"] : [])].join("\0");

/** Gathers a file's blocks into pages. */
export class BlockList {
  readonly #pages: TaggedBlock[][] = [[]];
  readonly #copies = new Set<TaggedBlock>();
  /** The listed block from which each copy takes its translation. */
  readonly #originals = new Map<TaggedBlock, TaggedBlock>();
  #characters = 0;

  add(blocks: readonly TaggedBlock[]): void {
    for (const block of blocks) last(this.#pages).push(block);
    this.#characters += sum(blocks.map(({ text }) => text.length));
  }

  /** For text that the file holds a second time, as in a table of contents. It is listed only if it has no original. */
  addCopies(blocks: readonly TaggedBlock[]): void {
    this.add(blocks);
    for (const block of blocks) this.#copies.add(block);
  }

  startPage(): void {
    this.#pages.push([]);
    this.#characters = 0;
  }

  /** For text that has no pages of its own. */
  startPageIfFull(pages = 1): void {
    if (this.#characters >= pages * PAGE_CHARACTERS) this.startPage();
  }

  /** Is called once, when every block has been added. */
  pages(): TaggedBlock[][] {
    const listed = new Map<string, TaggedBlock>();
    if (this.#copies.size > 0)
      for (const block of this.#pages.flat().reverse()) if (!this.#copies.has(block)) listed.set(keyOf(block), block);
    return this.#pages.map((page) =>
      page.filter((block) => {
        if (!this.#copies.has(block)) return true;
        const original = listed.get(keyOf(block));
        if (original) this.#originals.set(block, original);
        else listed.set(keyOf(block), block);
        return !original;
      }),
    );
  }

  originalOf(block: TaggedBlock): TaggedBlock {
    return this.#originals.get(block) ?? block;
  }

  withCopies(targets: BlockTargets): BlockTargets {
    const all = new Map<TaggedBlock, Markup>(targets);
    for (const [copy, original] of this.#originals) {
      const target = targets.get(original);
      if (target !== undefined) all.set(copy, target);
    }
    return all;
  }
}
