import { range, remember } from "../../support/lists.ts";
import { type Bag, type Bags, joined } from "./bags.ts";

/** Texts on the left that say what some on the right say, by their places in the two lists. */
export interface Link {
  left: number[];
  right: number[];
  likeness: number;
}

type Point = [row: number, column: number];

/** How many sentences a link may have on each side. */
const SHAPES = [
  [1, 1],
  [1, 2],
  [2, 1],
  [2, 2],
  [1, 3],
  [3, 1],
  [1, 4],
  [4, 1],
];
/** Unrelated sentences of one document are about this alike. A link has to do better than leaving both alone. */
const CHANCE = 0.13;
/** What each further sentence in a link costs: a share of the link's weight, and so many rare grams. */
const JOINING = { share: 0.015, grams: 1 };
/** A pair fixes the course if it is this alike, and this far ahead of the next best. */
const ANCHOR = { likeness: 0.4, lead: 0.1 };
/** How far the course may stray from the anchors. */
const LEEWAY = 4;
/** Between distant anchors, the search keeps this near to the straight line. */
const WIDEST = 150;

/** The pairs that are each other's best by a clear lead, in the order of the left. */
export function clearPairs(bags: Bags, left: number[], right: number[]): Link[] {
  const free = new Set(right);
  const found = left.flatMap((index): Link[] => {
    const [first, second] = bags.nearest(bags.left[index], (other) => free.has(other));
    const isClear = first?.likeness >= ANCHOR.likeness && first.likeness - (second?.likeness ?? 0) >= ANCHOR.lead;
    return isClear ? [{ left: [index], right: [first.index], likeness: first.likeness }] : [];
  });
  const winners = new Map(found.toSorted((a, b) => a.likeness - b.likeness).map((link) => [link.right[0], link]));
  return found.filter((link) => winners.get(link.right[0]) === link);
}

/** The longest run of points that moves forward on both sides. */
function longestRise(points: Point[]): Point[] {
  type Chain = { point: Point; before?: Chain };
  const ends: Chain[] = [];
  for (const point of points) {
    let place = ends.length;
    while (place > 0 && ends[place - 1].point[1] >= point[1]) place--;
    ends[place] = { point, before: ends[place - 1] };
  }
  const rise: Point[] = [];
  for (let chain = ends.at(-1); chain; chain = chain.before) rise.push(chain.point);
  return rise.reverse();
}

/** For each row, the first and the last column to search. */
function corridorOf(anchors: Point[], rows: number, columns: number): Point[] {
  const corridor = range(rows + 1).map((): Point => [columns, 0]);
  const course: Point[] = [[0, 0], ...anchors, [rows, columns]];
  for (const [index, [bottom, right]] of course.slice(1).entries()) {
    const [top, left] = course[index];
    const slope = (right - left) / Math.max(1, bottom - top);
    for (let row = Math.max(0, top - LEEWAY); row <= Math.min(rows, bottom + LEEWAY); row++) {
      const straight = left + slope * (row - top);
      const first = Math.floor(Math.max(0, left - LEEWAY, Math.min(right, straight) - slope - WIDEST));
      const last = Math.ceil(Math.min(columns, right + LEEWAY, Math.max(left, straight) + slope + WIDEST));
      corridor[row] = [Math.min(corridor[row][0], first), Math.max(corridor[row][1], last)];
    }
  }
  return corridor;
}

/** The bag of `count` sentences that end before a place. */
function stretches(bags: Bag[], order: number[]): (end: number, count: number) => Bag {
  const made = new Map<string, Bag>();
  return (end, count) =>
    remember(made, `${end} ${count}`, () => joined(order.slice(end - count, end).map((index) => bags[index])));
}

/** The best way through two lists in their order, in which sentences may be split, merged, missing or added. */
export function linksInOrder(bags: Bags, left: number[], right: number[]): Link[] {
  const [rowOf, columnOf] = [left, right].map((order) => new Map(order.map((index, place) => [index, place])));
  const clear = clearPairs(bags, left, right).map(
    (link) => [rowOf.get(link.left[0]), columnOf.get(link.right[0])] as Point,
  );
  const corridor = corridorOf(longestRise(clear), left.length, right.length);
  const leftBag = stretches(bags.left, left);
  const rightBag = stretches(bags.right, right);

  type Step = { worth: number; link?: Link; before?: Step };
  const table: Step[][] = [];
  const at = (row: number, column: number): Step | undefined => table[row]?.[column - corridor[row][0]];
  for (const [row, [first, last]] of corridor.entries()) {
    table.push([]);
    for (let column = first; column <= last; column++) {
      const above = at(row - 1, column) ?? { worth: 0 };
      const beside = at(row, column - 1) ?? { worth: 0 };
      let best: Step = above.worth >= beside.worth ? above : beside;
      for (const [rows, columns] of SHAPES) {
        const before = at(row - rows, column - columns);
        if (!before) continue;
        const one = leftBag(row, rows);
        const other = rightBag(column, columns);
        const weight = one.weight + other.weight;
        const cost = CHANCE * weight + (rows + columns - 2) * (JOINING.share * weight + JOINING.grams * bags.rarest);
        const couldWin = before.worth + 2 * Math.min(one.weight, other.weight) - cost > best.worth;
        const common = couldWin ? 2 * bags.common(one, other) : 0;
        if (before.worth + common - cost <= best.worth) continue;
        const link = {
          left: left.slice(row - rows, row),
          right: right.slice(column - columns, column),
          likeness: common / weight,
        };
        best = { worth: before.worth + common - cost, link, before };
      }
      table[row].push(best);
    }
  }
  const links: Link[] = [];
  for (let step = at(left.length, right.length); step?.link; step = step.before) links.push(step.link);
  return links.reverse();
}

/** Where as many sentences are left over on both sides between two links, they are paired as they stand. */
export function linksByPlace(
  bags: Bags,
  links: Link[],
  left: number[],
  right: number[],
  isFree: (link: Link) => boolean,
): Link[] {
  const [rowOf, columnOf] = [left, right].map((order) => new Map(order.map((index, place) => [index, place])));
  const found: Link[] = [];
  let row = 0;
  let column = 0;
  for (const link of [...links, undefined]) {
    const nextRow = rowOf.get(link?.left[0] ?? -1) ?? left.length;
    const nextColumn = columnOf.get(link?.right[0] ?? -1) ?? right.length;
    const gap = nextRow - row;
    for (const step of gap === nextColumn - column && gap <= LEEWAY ? range(gap) : []) {
      const one = left[row + step];
      const other = right[column + step];
      found.push({ left: [one], right: [other], likeness: bags.likeness(bags.left[one], bags.right[other]) });
    }
    row = nextRow + (link?.left.length ?? 0);
    column = nextColumn + (link?.right.length ?? 0);
  }
  return found.filter(isFree);
}
