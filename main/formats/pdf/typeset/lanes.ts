import { type Box, contains, grow, heightOf, overlapX, overlapY, union, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { remember } from "../../../support/lists.ts";
import type { Scenery } from "../arrange/scenery.ts";
import type { Span } from "./room.ts";

/** A row of blocks that can change sides as one. */
export interface Unit extends Box {
  size: number;
  bold: boolean;
  /** Whether it shows how wide its column is, as a paragraph does. */
  isMeasured: boolean;
  /** Whether it has a marker, as a list item or a footnote has. */
  isListed: boolean;
}

/** In ems: how much further than a paragraph its column may reach, and how far text may stand from its cell's edge. */
const REACH = { left: 10, right: 6, padding: 1.6 };
const MOST_NEIGHBOURS = 60;

const isUnit = (box: Box): box is Unit => "size" in box;
const within = (inner: Span, outer: Span): boolean => inner.left > outer.left - 1 && inner.right < outer.right + 1;
const looksAlike = (unit: Unit, other: Unit): boolean => other.bold === unit.bold && other.size > 0.9 * unit.size;
const common = (a: Span, b: Span): Span => ({ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right) });

function spanning(spans: Span[]): Span {
  return { left: Math.min(...spans.map(({ left }) => left)), right: Math.max(...spans.map(({ right }) => right)) };
}

/** Finds the column, cell or list that each unit of one angle stands in. */
export class Lanes {
  readonly #scenery: Scenery;
  readonly #things: Grid<Box>;
  readonly #textLeft: number;
  readonly #free = new Map<Box, Span>();

  /** `others` is what else is in the way, beside the scenery. */
  constructor(units: Unit[], scenery: Scenery, others: Box[]) {
    this.#scenery = scenery;
    this.#things = new Grid(64, [...units, ...others, ...scenery.obstacles(scenery.page)]);
    this.#textLeft = union(units).left;
  }

  /** Whether something reaches into its box, as a picture does that the text flows round. */
  isCrowded(unit: Unit): boolean {
    const core = grow(unit, -0.3 * unit.size);
    const reachesIn = (other: Box): boolean => other !== unit && !contains(other, core) && overlapY(other, core) > 0;
    return this.#things.near(core).some((other) => reachesIn(other) && overlapX(other, core) > 0);
  }

  /** How far it could slide to each side, as things now lie. */
  freeSpan(box: Box): Span {
    const inset = Math.min(0.25 * heightOf(box), 2);
    const band = { ...this.#scenery.page, top: box.top + inset, bottom: box.bottom - inset };
    const { left, right } = this.#scenery.walls(box, this.#things.near(band));
    return { left: Math.min(left, box.left), right: Math.max(right, box.right) };
  }

  move(unit: Unit, by: number): void {
    unit.left += by;
    unit.right += by;
    this.#things.add(unit, { ...unit });
  }

  /** Takes in what lies above and below the unit, until something reaches past the room that they all have. */
  laneOf(unit: Unit): Span {
    const cell = this.#cellOf(unit);
    if (cell) return cell;
    const { size } = unit;
    const { page } = this.#scenery;
    const stack = this.#stackedWith(unit);
    const stopped = new Set<boolean>();
    let lane: Span = unit;
    let free = common(this.#firstFree(unit), { left: unit.left - REACH.left * size, right: page.right });
    let isMeasured = false;
    for (const other of stack) {
      const isAbove = other.top < unit.top;
      // A picture or a rule shows how wide a column is only if it starts where the text does.
      if (stopped.has(isAbove) || (!isUnit(other) && other.left > lane.left + 1.5 * size)) continue;
      const otherCell = isUnit(other) ? this.#cellOf(other) : undefined;
      if (!within(otherCell ?? other, free)) {
        stopped.add(isAbove);
        continue;
      }
      const columns = this.#spansColumns(unit, other, stack) ? this.#columnsAfter(other, free) : [];
      lane = spanning([lane, otherCell ?? other, ...columns]);
      if (otherCell) continue;
      if (!isUnit(other)) {
        if (this.#isLabelled(unit, other)) return lane;
        continue;
      }
      if (other.isMeasured) {
        isMeasured = true;
        free = common(free, { left: page.left, right: Math.max(lane.right, other.right + REACH.right * size) });
      }
      if (this.#sharesColumn(unit, other) && within(lane, this.#firstFree(other)))
        free = common(free, this.#firstFree(other));
    }
    // Short lines with nothing to their right belong at the far margin.
    const isOpen = !isMeasured && free.right > page.right - 1 && lane.left < this.#textLeft + REACH.left * size;
    return { left: lane.left, right: Math.max(lane.right, isOpen ? page.right - (lane.left - page.left) : lane.right) };
  }

  #columnsAfter(box: Box, free: Span): Box[] {
    const beside = this.#things.near({ ...box, left: box.right + 1, right: this.#scenery.page.right });
    return beside.filter((other) => other !== box && isUnit(other) && other.isMeasured && within(other, free));
  }

  /** A heading above or below a column belongs to the whole page, unless the column goes on past it. */
  #spansColumns(unit: Unit, column: Box, stack: Box[]): boolean {
    if (unit.isMeasured || !isUnit(column) || !column.isMeasured || looksAlike(unit, column)) return false;
    const across = stack.find(
      (other) => isUnit(other) && other.isMeasured && other.top < unit.top !== column.top < unit.top,
    );
    return !across || Math.abs(across.right - column.right) > REACH.right * unit.size;
  }

  #firstFree(box: Box): Span {
    return remember(this.#free, box, () => this.freeSpan(box));
  }

  /** Text that starts at a rule or at the edge of a fill, with another across from it. */
  #cellOf(unit: Unit): Span | undefined {
    const walls = this.#scenery.walls(unit);
    const { page } = this.#scenery;
    const isEnclosed = walls.left > page.left + 1 && walls.right < page.right - 1;
    const isAlone = within(walls, this.#firstFree(unit));
    return isEnclosed && isAlone && unit.left - walls.left < REACH.padding * unit.size ? walls : undefined;
  }

  /** Nearest first, and so itself first. */
  #stackedWith(unit: Unit): Box[] {
    const { top, bottom } = this.#scenery.page;
    return this.#things
      .near({ ...unit, top, bottom })
      .filter((other) => other === unit || (overlapX(other, unit) > 0 && !contains(other, grow(unit, -1))))
      .sort((a, b) => overlapY(b, unit) - overlapY(a, unit))
      .slice(0, MOST_NEIGHBOURS);
  }

  /** Whether what bounds the other bounds the unit too. */
  #sharesColumn(unit: Unit, other: Unit): boolean {
    return other.isMeasured || (Math.abs(other.left - unit.left) < 0.6 * unit.size && looksAlike(unit, other));
  }

  /** Whether the other is a field, or a line to write on, that the unit stands at. */
  #isLabelled(unit: Unit, other: Box): boolean {
    const { size } = unit;
    const isNear = Math.abs(other.left - unit.left) < size && overlapY(other, unit) > -2.5 * size;
    const fits = widthOf(other) > widthOf(unit) && heightOf(other) < 10 * size;
    // The rules of a table meet those of the next cell, but a field's frame is all that touches a field.
    const beside = { left: other.right + 2, right: other.right + 3, top: other.top, bottom: other.bottom };
    return !unit.isListed && isNear && fits && this.#things.near(beside).length === 0;
  }
}
