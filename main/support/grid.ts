import { type Box, touches } from "../../shared/geometry.ts";
import { remember } from "./lists.ts";

/** Boxes that would fill more cells than this are kept in one list instead. */
const MOST_CELLS = 256;

/** Finds the items that touch a box without looking at all of them. */
export class Grid<T> {
  readonly #cell: number;
  readonly #cells = new Map<number, { item: T; box: Box }[]>();
  readonly #large: { item: T; box: Box }[] = [];
  readonly #all: { item: T; box: Box }[] = [];

  constructor(cell: number, items: Iterable<T> = [], boxOf: (item: T) => Box = (item) => item as Box) {
    this.#cell = cell;
    for (const item of items) this.add(item, boxOf(item));
  }

  add(item: T, box: Box): void {
    const [entry, keys] = [{ item, box }, this.#keys(box)];
    this.#all.push(entry);
    if (!keys) this.#large.push(entry);
    for (const key of keys ?? []) remember(this.#cells, key, () => []).push(entry);
  }

  near(box: Box): T[] {
    const [keys, found] = [this.#keys(box), new Set<T>()];
    for (const list of keys ? [this.#large, ...keys.map((key) => this.#cells.get(key) ?? [])] : [this.#all]) {
      for (const entry of list) if (touches(entry.box, box)) found.add(entry.item);
    }
    return [...found];
  }

  #keys(box: Box): number[] | undefined {
    const [left, right] = [Math.floor(box.left / this.#cell), Math.floor(box.right / this.#cell)];
    const [top, bottom] = [Math.floor(box.top / this.#cell), Math.floor(box.bottom / this.#cell)];
    if (!((right - left + 1) * (bottom - top + 1) <= MOST_CELLS && Math.abs(left) + Math.abs(top) < 2 ** 30))
      return undefined;
    const keys: number[] = [];
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) keys.push(y * 8192 + x);
    return keys;
  }
}
