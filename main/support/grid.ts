import type { Box } from "../../shared/geometry.ts";
import { remember } from "./lists.ts";

/** Boxes that would fill more cells than this are kept in one list instead. */
const MOST_CELLS = 256;
const ROW = 8192;

const newList = <T>(): T[] => [];

/** It copies its box, since reading the sides of boxes of many shapes would take most of a search's time. */
interface Entry<T> extends Box {
  item: T;
  /** The latest search that found it. */
  found: number;
}

/** Finds the items that touch a box without looking at all of them. */
export class Grid<T> {
  readonly #cell: number;
  readonly #cells = new Map<number, Entry<T>[]>();
  readonly #large: Entry<T>[] = [];
  readonly #all: Entry<T>[] = [];
  #searches = 0;

  constructor(cell: number, items: Iterable<T> = [], boxOf: (item: T) => Box = (item) => item as Box) {
    this.#cell = cell;
    for (const item of items) this.add(item, boxOf(item));
  }

  add(item: T, { left, top, right, bottom }: Box): void {
    const entry = { left, top, right, bottom, item, found: 0 };
    this.#all.push(entry);
    if (this.#isLarge(left, top, right, bottom)) this.#large.push(entry);
    else
      for (let y = this.#cellOf(top); y <= this.#cellOf(bottom); y++)
        for (let x = this.#cellOf(left); x <= this.#cellOf(right); x++)
          remember(this.#cells, y * ROW + x, newList<Entry<T>>).push(entry);
  }

  near(box: Box): T[] {
    return this.#find(box, Infinity);
  }

  touches(box: Box): boolean {
    return this.#find(box, 1).length > 0;
  }

  #find({ left, top, right, bottom }: Box, most: number): T[] {
    const items: T[] = [];
    if (this.#all.length === 0) return items;
    const search = ++this.#searches;
    const look = (entries: Entry<T>[] | undefined): void => {
      for (let at = 0; entries && at < entries.length && items.length < most; at++) {
        const entry = entries[at];
        const touches =
          Math.min(entry.right, right) >= Math.max(entry.left, left) &&
          Math.min(entry.bottom, bottom) >= Math.max(entry.top, top);
        if (!touches || entry.found === search) continue;
        entry.found = search;
        items.push(entry.item);
      }
    };
    const isLarge = this.#isLarge(left, top, right, bottom);
    look(isLarge ? this.#all : this.#large);
    if (isLarge) return items;
    for (let y = this.#cellOf(top); y <= this.#cellOf(bottom); y++)
      for (let x = this.#cellOf(left); x <= this.#cellOf(right); x++) look(this.#cells.get(y * ROW + x));
    return items;
  }

  #cellOf(place: number): number {
    return Math.floor(place / this.#cell);
  }

  /** True also of boxes that are too far off to have cells, or that are no numbers. */
  #isLarge(left: number, top: number, right: number, bottom: number): boolean {
    const x = this.#cellOf(left);
    const y = this.#cellOf(top);
    const cells = (this.#cellOf(right) - x + 1) * (this.#cellOf(bottom) - y + 1);
    return !(cells <= MOST_CELLS && Math.abs(x) + Math.abs(y) < 2 ** 30);
  }
}
