import { clamp, last, remember, splitWhere } from "../../support/lists.ts";

/** Scripts without spaces count character by character. */
export const WORD =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|[[\p{L}\p{M}\p{N}]--[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]]+/gv;

/** The words of some pages in one row, each as a number. */
export class Words {
  readonly ids: number[] = [];
  readonly pageAt: number[] = [];
  /** Where each word starts in its page's text. */
  readonly offsets: number[] = [];
  /** Each page's first word, and then the number of words. */
  readonly starts = [0];

  constructor(pages: string[], vocabulary: Map<string, number>) {
    for (const [page, text] of pages.entries()) {
      for (const { 0: word, index } of text.matchAll(WORD)) {
        this.ids.push(remember(vocabulary, word.toLowerCase(), () => vocabulary.size));
        this.pageAt.push(page);
        this.offsets.push(index);
      }
      this.starts.push(this.ids.length);
    }
  }

  count(page: number): number {
    return this.starts[page + 1] - this.starts[page];
  }

  of(page: number): number[] {
    return this.ids.slice(this.starts[page], this.starts[page + 1]);
  }
}

/** A word of the reference, and the word of the output that stands for it. */
export interface Anchor {
  at: number;
  to: number;
}

/** Anchors in a row that lead to one page of the output. */
export interface Stretch {
  page: number;
  anchors: Anchor[];
}

const PHRASE_LENGTHS = [5, 3, 2, 1];
const NOWHERE = -1;
const AMBIGUOUS = -2;

/** Where each phrase of a length stands, by its hash. */
function phrasesOf({ ids, pageAt }: Words, length: number): Map<number, number> {
  const places = new Map<number, number>();
  for (let at = 0; at + length <= ids.length; at++) {
    if (pageAt[at] !== pageAt[at + length - 1]) continue;
    let hash = 0;
    for (let step = 0; step < length; step++) hash = Math.imul(hash ^ (hash >>> 15) ^ ids[at + step], 0x9e3779b1) + 1;
    places.set(hash >> 1, places.has(hash >> 1) ? AMBIGUOUS : at);
  }
  return places;
}

/** Phrases that occur once on each side tie the two together, unless they stand alone, as chance would have them. */
export function findAnchors(output: Words, reference: Words): Anchor[] {
  const targets = new Int32Array(reference.ids.length).fill(NOWHERE);
  for (const length of PHRASE_LENGTHS) {
    const own = phrasesOf(output, length);
    for (const [hash, at] of phrasesOf(reference, length)) {
      const to = own.get(hash) ?? NOWHERE;
      if (at < 0 || to < 0 || output.ids[to] !== reference.ids[at]) continue;
      for (let step = 0; step < length; step++) if (targets[at + step] < 0) targets[at + step] = to + step;
    }
  }
  const anchors: Anchor[] = [];
  for (const [at, to] of targets.entries()) {
    if (to < 0) continue;
    const company = targets.subarray(Math.max(0, at - 8), at + 9).filter((it) => it >= 0 && Math.abs(it - to) <= 12);
    if (company.length >= 3) anchors.push({ at, to });
  }
  return anchors;
}

interface Path {
  anchor: Anchor;
  page: number;
  worth: number;
  before?: Path;
}

/** Leaping to a far page must be this many times better supported than moving on to a near one. */
const LEAP = 4;
/** In words, and in anchors a word. Translations of one text share far more. */
const WIDEST_GAP = 80;
const SPARSEST = 0.1;

export const spanOf = ({ anchors }: Stretch): number => last(anchors).at + 1 - anchors[0].at;

/** The course through the output's pages that takes in the most anchors, when each change of page has a price. */
export function stretchesOf(anchors: Anchor[], output: Words): Stretch[] {
  const ends = new Map<number, Path>();
  let finest: Path | undefined;
  for (const anchor of anchors) {
    const page = output.pageAt[anchor.to];
    const price = clamp(output.count(page) / 10, 1, 4);
    const path: Path = { anchor, page, worth: 1 };
    for (const before of [finest, ...[-2, -1, 0, 1, 2].map((step) => ends.get(page + step))]) {
      if (!before) continue;
      const distance = Math.abs(before.page - page);
      const worth = before.worth + 1 - (distance === 0 ? 0 : distance <= 2 ? price : LEAP * price);
      if (worth >= path.worth) Object.assign(path, { worth, before });
    }
    ends.set(page, path);
    if (path.worth > (finest?.worth ?? 0)) finest = path;
  }
  const course: Path[] = [];
  for (let path = finest; path; path = path.before) course.push(path);
  const apart = (path: Path, before: Path): boolean =>
    path.page !== before.page || path.anchor.at - before.anchor.at > WIDEST_GAP;
  return splitWhere(course.reverse(), (path, stretch) => apart(path, last(stretch)))
    .map((paths) => ({ page: paths[0].page, anchors: paths.map(({ anchor }) => anchor) }))
    .filter(({ page, anchors }) => anchors.length >= clamp(0.2 * output.count(page), 2, 6))
    .filter((stretch) => stretch.anchors.length >= SPARSEST * spanOf(stretch));
}

/** Stock phrases lead from many places to one. The words there belong to the stretch with the most anchors. */
export function withoutEchoes(stretches: Stretch[], output: Words): Stretch[] {
  const claimed = new Uint8Array(output.ids.length);
  const echoes = new Set<Stretch>();
  for (const stretch of stretches.toSorted((a, b) => b.anchors.length - a.anchors.length)) {
    const { anchors } = stretch;
    if (anchors.filter(({ to }) => claimed[to]).length > 0.6 * anchors.length) echoes.add(stretch);
    else {
      const places = anchors.map(({ to }) => to).sort((a, b) => a - b);
      for (const near of splitWhere(places, (place, others) => place - last(others) > WIDEST_GAP))
        claimed.fill(1, near[0], last(near) + 1);
    }
  }
  return stretches.filter((stretch) => !echoes.has(stretch));
}
