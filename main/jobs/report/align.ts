import { best, last, range, splitWhere, sum } from "../../support/lists.ts";
import { type Anchor, findAnchors, type Stretch, spanOf, stretchesOf, Words, withoutEchoes } from "./anchors.ts";

/** What a page of the output is to be scored against. Pages count from 0. */
export interface Match {
  text: string;
  /** The pages of the reference that the text comes from, and the one that gives the most. */
  pages: number[];
  main: number;
  /** Set when the two have little in common, so that they may not belong together. */
  unlike: boolean;
}

export interface Alignment {
  /** For each page of the output. */
  matches: (Match | undefined)[];
  /** The pages of the reference with text that went nowhere, and that text's share of the whole. */
  leftOut: { pages: number[]; share: number };
}

/** From a word of the reference on, the text belongs to this page of the output. */
interface Cut {
  at: number;
  page: number | undefined;
}

/** Unrelated pages of one language reach about 0.2, and a translation 0.5. */
const ALIKE = 0.35;
/** In words. A longer gap between anchors is text of its own, not the loose end of a stretch. */
const LOOSE_END = 40;
const RUNNING_HEAD = 14;
const LONGEST_OMISSION = 300;
const MOST_CANDIDATES = 10;

const pairsOf = (ids: number[]): number[] => ids.slice(1).map((id, at) => ids[at] * 2 ** 24 + id);

function shared(some: number[], others: number[]): number {
  const left = new Map<number, number>();
  for (const item of others) left.set(item, (left.get(item) ?? 0) + 1);
  return some.filter((item) => (left.get(item) ?? 0) > 0 && left.set(item, (left.get(item) ?? 0) - 1)).length;
}

function likeness(a: number[], b: number[]): number {
  if (a.length + b.length === 0) return 1;
  return (shared(a, b) + shared(pairsOf(a), pairsOf(b))) / Math.max(1, a.length + b.length - 1);
}

class Aligner {
  readonly #texts: string[];
  readonly #output: Words;
  readonly #reference: Words;
  /** These two are by page of the reference. Its home is the page of the output that it mostly stands for. */
  readonly #stretches: Stretch[][];
  readonly #homes: (number | undefined)[];

  constructor(outputs: string[], references: string[]) {
    const vocabulary = new Map<string, number>();
    [this.#output, this.#reference] = [outputs, references].map((pages) => new Words(pages, vocabulary));
    this.#texts = references;
    const anchors = Map.groupBy(findAnchors(this.#output, this.#reference), ({ at }) => this.#reference.pageAt[at]);
    const all = [...anchors.values()].flatMap((own) => stretchesOf(own, this.#output));
    const byPage = Map.groupBy(withoutEchoes(all, this.#output), (it) => this.#reference.pageAt[it.anchors[0].at]);
    this.#stretches = references.map((_, page) => byPage.get(page) ?? []);
    this.#homes = this.#stretches.map((stretches, page) => {
      const spans = [...Map.groupBy(stretches, (it) => it.page)].map(([home, own]) => [home, sum(own.map(spanOf))]);
      const [home, span = 0] = best(spans, ([, length]) => length) ?? [];
      return span > 0.5 * this.#reference.count(page) ? home : undefined;
    });
    this.#pairTheRest(outputs.length);
  }

  /** Pages without anchors, such as blank, repeated or untranslated ones, go by their order and their likeness. */
  #pairTheRest(count: number): void {
    const homes = this.#homes;
    const taken = new Set(this.#homes);
    const gaps = splitWhere(range(homes.length), (page) => (homes[page] ?? homes[page - 1]) !== undefined);
    for (const gap of gaps.filter(([page]) => homes[page] === undefined)) {
      const from = (homes[gap[0] - 1] ?? -1) + 1;
      const to = homes[last(gap) + 1] ?? count;
      const free = range(Math.max(0, to - from))
        .map((step) => from + step)
        .filter((page) => !taken.has(page));
      let next = 0;
      for (const [index, page] of gap.entries()) {
        const likest = (): number | undefined => {
          const rated = free
            .slice(next, next + MOST_CANDIDATES)
            .map((other) => ({ other, alike: likeness(this.#reference.of(page), this.#output.of(other)) }));
          return best(rated, ({ alike }) => (alike < ALIKE ? -Infinity : alike))?.other;
        };
        const byNumber = homes.length === count && !taken.has(page) ? page : undefined;
        const home =
          free.length === gap.length
            ? free[index]
            : (byNumber ?? (this.#stretches[page].length > 0 ? undefined : likest()));
        if (home === undefined) continue;
        homes[page] = home;
        taken.add(home);
        next = Math.max(next, free.indexOf(home, next) + 1);
      }
    }
  }

  /** A stock phrase can anchor to another page although its own has it too, in slightly other words. */
  #strays({ page, anchors }: Stretch, home: number | undefined): boolean {
    if (home === undefined || page === home) return false;
    const pairs = pairsOf(this.#reference.ids.slice(anchors[0].at, last(anchors).at + 1));
    const [atHome, away] = [home, page].map((other) => shared(pairs, pairsOf(this.#output.of(other))));
    return atHome > 0.7 * away;
  }

  /** Where to cut between two words, so that each side keeps those that its anchor's surroundings have. */
  #cut(from: number, to: number, before: Anchor | undefined, after: Anchor | undefined): number {
    const { ids, offsets, pageAt } = this.#reference;
    const output = this.#output;
    const pull = (anchor: Anchor | undefined, direction: number): ((at: number) => number) => {
      if (!anchor) return () => 0.4;
      const near = range(to - from + 6).map((step) => anchor.to + direction * (step + 1));
      const words = new Set(
        near.filter((at) => output.pageAt[at] === output.pageAt[anchor.to]).map((at) => output.ids[at]),
      );
      return (at) => Number(words.has(ids[at]));
    };
    const back = pull(before, 1);
    const forth = pull(after, -1);
    let worth = 0;
    const cuts = range(to - from + 1).map((step) => {
      const at = from + step;
      if (step > 0) worth += back(at - 1) - forth(at - 1);
      const between =
        pageAt[at] === pageAt[at - 1]
          ? this.#texts[pageAt[at]].slice(Math.max(offsets[at - 1], offsets[at] - 80), offsets[at])
          : ".\n";
      const breaks = [/\s/, /\n/, /[.!?;:。！？]\P{L}*\s|[。！？]/u].map((sign) => Number(sign.test(between)));
      return { at, worth: worth + 0.5 * breaks[0] + 0.5 * breaks[1] + 1.5 * breaks[2] };
    });
    return best(cuts, (cut) => cut.worth)?.at ?? from;
  }

  /** How much of its page follows the one anchor, or precedes the other. */
  #wordsBeyond(tail: Anchor | undefined, head: Anchor | undefined): number {
    const { starts, pageAt } = this.#output;
    return tail ? starts[pageAt[tail.to] + 1] - tail.to - 1 : head ? head.to - starts[pageAt[head.to]] : 0;
  }

  #cutsOf(page: number): Cut[] {
    const home = this.#homes[page];
    const start = this.#reference.starts[page];
    const end = this.#reference.starts[page + 1];
    const stretches = this.#stretches[page].filter((stretch) => !this.#strays(stretch, home));
    const cuts: Cut[] = [{ at: start, page: home }];
    for (const index of range(stretches.length + 1)) {
      const [before, after]: (Stretch | undefined)[] = [stretches[index - 1], stretches[index]];
      const tail = before && last(before.anchors);
      const head = after?.anchors[0];
      const from = tail ? tail.at + 1 : start;
      const to = head?.at ?? end;
      const isShort = to - from <= LOOSE_END;
      if (before && after && (isShort || before.page === after.page)) {
        if (before.page !== after.page) cuts.push({ at: this.#cut(from, to, tail, head), page: after.page });
      } else if (isShort && home === undefined && to - from <= RUNNING_HEAD + 2 * this.#wordsBeyond(tail, head)) {
        if (after) cuts.push({ at: from, page: after.page });
      } else {
        // What lies between neighbours is missing from the output, which must count against it.
        const step = before && after ? after.page - before.page : 0;
        const fits = before && to - from < Math.max(LONGEST_OMISSION, this.#output.count(before.page)) * step;
        const owner = home ?? (fits && step <= 2 ? (after as Stretch).page - 1 : undefined);
        if (tail) cuts.push({ at: this.#cut(from, Math.min(to, from + LOOSE_END), tail, undefined), page: owner });
        const earliest = Math.max(last(cuts).at, to - LOOSE_END);
        if (after) cuts.push({ at: this.#cut(earliest, to, undefined, head), page: after.page });
      }
    }
    const filled = cuts.filter((cut, index) => cut.at < (cuts[index + 1]?.at ?? end));
    return filled.length > 0 ? splitWhere(filled, (cut, same) => cut.page !== same[0].page).map(([cut]) => cut) : cuts;
  }

  /** Opening brackets and quotation marks go with their word. */
  #offsetOf(page: number, at: number): number {
    const { starts, offsets } = this.#reference;
    if (at === starts[page]) return 0;
    const between = this.#texts[page].slice(Math.max(offsets[at - 1], offsets[at] - 8), offsets[at]);
    return offsets[at] - (/(?<=\s)\S+$|[\p{Ps}\p{Pi}]+$/u.exec(between)?.[0].length ?? 0);
  }

  align(): Alignment {
    const pieces = this.#texts.flatMap((text, from) =>
      this.#cutsOf(from).map(({ at, page }, index, cuts) => {
        const next: Cut | undefined = cuts[index + 1];
        const ids = this.#reference.ids.slice(at, next?.at ?? this.#reference.starts[from + 1]);
        return { from, page, ids, text: text.slice(this.#offsetOf(from, at), next && this.#offsetOf(from, next.at)) };
      }),
    );
    const anchored = new Set(this.#stretches.flat().map(({ page }) => page));
    const byPage = Map.groupBy(pieces, ({ page }) => page);
    const pagesOf = (some: typeof pieces): number[] => [...new Set(some.map(({ from }) => from))];
    const lengthOf = (some: typeof pieces): number => sum(some.map(({ text }) => text.length));
    const matches = range(this.#output.starts.length - 1).map((page): Match | undefined => {
      const own = byPage.get(page);
      if (!own) return undefined;
      const [main] = best(
        Map.groupBy(own, ({ from }) => from),
        ([, some]) => lengthOf(some),
      ) ?? [0];
      return {
        text: own.map(({ text }) => text).join("\n"),
        pages: pagesOf(own),
        main,
        unlike:
          likeness(
            this.#output.of(page),
            own.flatMap(({ ids }) => ids),
          ) <
          (anchored.has(page) ? 0.85 : 1) * ALIKE,
      };
    });
    const lost = (byPage.get(undefined) ?? []).filter(({ text }) => text.trim());
    return { matches, leftOut: { pages: pagesOf(lost), share: lengthOf(lost) / (lengthOf(pieces) || 1) } };
  }
}

/** Deals a reference's text out to the pages of an output, by content. Pages may be missing, added, moved or reflowed. */
export function alignTexts(outputs: string[], references: string[]): Alignment {
  return new Aligner(outputs, references).align();
}
