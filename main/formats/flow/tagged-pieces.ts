import { type Inline, type Markup, parseMarkup, toMarkup } from "../../../shared/markup.ts";
import { ATOM } from "../../../shared/segment.ts";
import { best, remember, splitWhere, sum } from "../../support/lists.ts";
import type { Piece } from "./piece.ts";
import { Places } from "./places.ts";

/** A piece that takes up room in the text, with the ranges that it lies in. */
interface Shown<P> {
  piece: P;
  ranges: readonly NonNullable<Piece["range"]>[];
  /** Its look and ranges together. */
  key: string;
}

/** A piece that is not in the tagged text, and where it stands in that text. */
interface Unseen<P> {
  piece: P;
  at: number;
  /** The looks on either side of it. */
  before?: string;
  after?: string;
}

const LONE_MARK = /^\s*[.,:;]\s*$/;

const isBlank = ({ piece }: Shown<Piece>): boolean => piece.kind !== "fixed" && !piece.text.trim();
const readingOf = ({ piece }: Shown<Piece>): string => (piece.kind === "fixed" ? ATOM : piece.text);
const lengthOf = (shown: Shown<Piece>[]): number => sum(shown.map(({ piece }) => piece.text.length));
const depthOf = ({ piece, ranges }: Shown<Piece>): number => piece.look.depth + ranges.length;
const traitsOf = ({ piece, ranges }: Shown<Piece>): string[] => [
  ...piece.look.traits,
  ...ranges.map(({ name }) => name),
];

/** Goes between a block's pieces and its tagged text. Whatever a translation does with the tags, no piece is lost or doubled. */
export class TaggedPieces<P extends Piece> {
  readonly text: Markup;
  readonly labels: Record<number, string> = {};
  readonly #shown: Shown<P>[] = [];
  readonly #unseen: Unseen<P>[] = [];
  readonly #plain: Shown<P>;
  readonly #tagged = new Map<number, Shown<P>>();

  /** At least one piece is text. */
  constructor(pieces: P[]) {
    this.#sort(pieces);
    const worded = this.#shown.filter((shown) => shown.piece.kind === "text" && !isBlank(shown));
    const looks = Map.groupBy(worded, ({ key }) => key);
    const sampleOf = (key: string): Shown<P> =>
      best(looks.get(key) ?? [], ({ piece }) => piece.text.length) as Shown<P>;
    const commonest = best(looks.values(), (same) => lengthOf(same) - depthOf(same[0]) * 2 ** 32) as Shown<P>[];
    this.#plain = sampleOf(commonest[0].key);
    const ids = new Map<string | P, number>();
    const idOf = (thing: string | P): number =>
      remember(ids, thing, () => {
        const shown = typeof thing === "string" ? sampleOf(thing) : this.#shownOf(thing);
        this.#tagged.set(ids.size + 1, shown);
        this.labels[ids.size + 1] = typeof thing === "string" ? this.#nameOf(shown) : thing.text;
        return ids.size + 1;
      });
    const stretches = splitWhere(
      this.#withLooksSettled(),
      (shown, [first]) => shown.key !== first.key || shown.piece.kind === "fixed" || first.piece.kind === "fixed",
    );
    this.text = toMarkup(
      stretches.flatMap((stretch): Inline[] => {
        const [{ piece, key }] = stretch;
        if (piece.kind === "fixed") return [{ kind: "atom", id: idOf(piece) }];
        const text = stretch.map(readingOf).join("");
        const words = text.trim();
        if (key === this.#plain.key || !words) return [text];
        const id = idOf(key);
        const start = text.indexOf(words);
        return [
          text.slice(0, start),
          { kind: "open", id },
          words,
          { kind: "close", id },
          text.slice(start + words.length),
        ];
      }),
    );
  }

  #shownOf(piece: P): Shown<P> {
    return this.#shown.find((shown) => shown.piece === piece) as Shown<P>;
  }

  #nameOf(shown: Shown<P>): string {
    const usual = traitsOf(this.#plain);
    return [...new Set(traitsOf(shown))].filter((trait) => !usual.includes(trait)).join(" ") || "regular";
  }

  #sort(pieces: P[]): void {
    const started = new Set(pieces.map(({ kind, range }) => kind === "start" && range?.id));
    let ranges = pieces.flatMap(({ kind, range }) =>
      kind === "end" && range && !started.has(range.id) ? [range] : [],
    );
    let at = 0;
    let waiting: Unseen<P>[] = [];
    for (const piece of pieces) {
      const { kind, range, look } = piece;
      if (kind === "start" && range) ranges = [...ranges, range];
      if (kind === "end") ranges = ranges.filter(({ id }) => id !== range?.id);
      if (kind !== "text" && kind !== "fixed") {
        const unseen = { piece, at, before: this.#shown.at(-1)?.key };
        this.#unseen.push(unseen);
        waiting.push(unseen);
        if (kind !== "wrap") continue;
      }
      const key = [look.key, ...ranges.map(({ id }) => id)].join("\0");
      const shown = { piece: kind === "wrap" ? { ...piece, text: " " } : piece, ranges, key };
      for (const unseen of waiting) unseen.after = key;
      waiting = [];
      this.#shown.push(shown);
      at += readingOf(shown).length;
    }
  }

  /** A space has the look of its neighbours if they agree. Neither it nor a lone comma or colon needs a tag of its own. */
  #withLooksSettled(): Shown<P>[] {
    const plain = this.#plain;
    const marksSettled = splitWhere(this.#shown, (shown, [first]) => shown.key !== first.key).flatMap((group) => {
      const isLoneMark = depthOf(group[0]) === depthOf(plain) && LONE_MARK.test(group.map(readingOf).join(""));
      return isLoneMark ? group.map((shown) => ({ ...shown, key: plain.key })) : group;
    });
    const groups = splitWhere(marksSettled, (shown, [first]) => isBlank(shown) !== isBlank(first));
    return groups.flatMap((group, index) => {
      if (!isBlank(group[0])) return group;
      const before = groups[index - 1]?.at(-1)?.key;
      const key = before !== undefined && before === groups[index + 1]?.[0].key ? before : plain.key;
      return group.map((shown) => ({ ...shown, key }));
    });
  }

  /** Forgives what a typist does: an unknown tag is ignored, and one left open runs to the end. */
  #read(markup: Markup): Shown<P>[] {
    const read: Shown<P>[] = [];
    const open: Shown<P>[] = [];
    const placed = new Set<Shown<P>>();
    for (const inline of parseMarkup(markup)) {
      if (typeof inline === "string") {
        const sample = open.at(-1) ?? this.#plain;
        const text = inline.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").replaceAll(ATOM, "");
        if (text) read.push({ ...sample, piece: { ...sample.piece, text } });
        continue;
      }
      const tagged = this.#tagged.get(inline.id);
      if (!tagged || (tagged.piece.kind === "fixed") !== (inline.kind === "atom") || placed.has(tagged)) continue;
      if (inline.kind === "open") open.push(tagged);
      else if (inline.kind === "atom") {
        placed.add(tagged);
        read.push(tagged);
      } else if (open.includes(tagged)) open.splice(open.lastIndexOf(tagged), 1);
    }
    return read;
  }

  /** The pieces of a translation. */
  piecesOf(markup: Markup): P[] {
    const read = this.#read(markup);
    const target = read.map(readingOf).join("");
    const places = new Places(this.#shown.map(readingOf).join(""), target);
    const spans = spansOf(read);
    const sourceSpans = spansOf(this.#shown);
    const placeOf = ({ piece, at, before, after }: Unseen<P>): number => {
      const range = piece.range && spans.get(`range ${piece.range.id}`);
      if (range) return piece.kind === "start" ? range.start : range.end;
      // Deleted words stay beside the insertion that replaces them.
      const edgeOf = (key: string | undefined, edge: "start" | "end"): number | undefined =>
        key !== this.#plain.key && sourceSpans.get(`look ${key}`)?.[edge] === at
          ? spans.get(`look ${key}`)?.[edge]
          : undefined;
      const beside = piece.kind === "floating" ? (edgeOf(after, "start") ?? edgeOf(before, "end")) : undefined;
      return beside ?? places.nearest(at);
    };
    const insertions = [...this.#unseen, ...this.#missing(read)].map((unseen) => ({ ...unseen, at: placeOf(unseen) }));
    keepStartsFirst(insertions);
    return withInsertions(read, insertions);
  }

  #missing(read: Shown<P>[]): Unseen<P>[] {
    const present = new Set(read);
    let at = 0;
    return this.#shown.flatMap((shown) => {
      at += readingOf(shown).length;
      return shown.piece.kind === "fixed" && !present.has(shown) ? [{ piece: shown.piece, at: at - 1 }] : [];
    });
  }
}

/** From the first to the last character of each look and range. */
function spansOf(all: Shown<Piece>[]): Map<string, { start: number; end: number }> {
  const spans = new Map<string, { start: number; end: number }>();
  let at = 0;
  for (const shown of all) {
    const start = at;
    at += readingOf(shown).length;
    for (const name of [`look ${shown.key}`, ...shown.ranges.map(({ id }) => `range ${id}`)])
      remember(spans, name, () => ({ start, end: at })).end = at;
  }
  return spans;
}

/** A range whose tag was lost is placed by guess, and must still start before it ends. */
function keepStartsFirst(insertions: Unseen<Piece>[]): void {
  const starts = new Map<string | undefined, number>();
  for (const insertion of insertions) {
    const { kind, range } = insertion.piece;
    if (kind === "start") starts.set(range?.id, insertion.at);
    if (kind === "end") insertion.at = Math.max(insertion.at, starts.get(range?.id) ?? 0);
  }
}

function withInsertions<P extends Piece>(read: Shown<P>[], insertions: Unseen<P>[]): P[] {
  const target = read.map(readingOf).join("");
  // At one place, a range that has words ends before the next one starts.
  const startsAt = new Map(insertions.map(({ piece, at }) => [piece.kind === "start" && piece.range?.id, at]));
  const closesEarlier = ({ piece, at }: Unseen<P>): number =>
    Number(piece.kind === "end" && startsAt.get(piece.range?.id) !== at);
  const waiting = insertions.toSorted((a, b) => a.at - b.at || closesEarlier(b) - closesEarlier(a)).reverse();
  const pieces: P[] = [];
  let at = 0;
  let replacedSpace = -1;
  const insert = (): void => {
    for (let next = waiting.at(-1); next && next.at <= at; next = waiting.at(-1)) {
      waiting.pop();
      if (next.piece.kind === "wrap") {
        // A shorter translation has fewer lines.
        if (at === 0 || at === target.length || at === replacedSpace) continue;
        replacedSpace = at;
      }
      pieces.push(next.piece);
    }
  };
  for (const shown of read) {
    const end = at + readingOf(shown).length;
    while (at < end) {
      insert();
      const stop = Math.min(end, waiting.at(-1)?.at ?? end);
      const text = target.slice(at === replacedSpace && target[at] === " " ? at + 1 : at, stop);
      if (shown.piece.kind === "fixed") pieces.push(shown.piece);
      else if (text) pieces.push({ ...shown.piece, text });
      at = stop;
    }
  }
  insert();
  return pieces;
}
