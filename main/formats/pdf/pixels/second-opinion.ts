import { type LineReading, type SeenCharacter, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { best, last } from "../../../support/lists.ts";
import { inOrder, REACH } from "./misreadings.ts";
import { PLAIN } from "./sighting.ts";

/** The same stretch of a line as two readers have it. */
interface Pair {
  own: SeenCharacter[];
  other: SeenCharacter[];
}

/** With more than this share of its lines unsure, a page is poor, and its sure lines are checked too. */
const POOR = 0.35;
/** The other reader is heeded if it confirms this share of our plain words. In a face that it does not know, it will not. */
const AGREEMENT = 0.75;
/** What is left of the confidence in a figure that the readers disagree on. */
const DISPUTED = 0.5;

const leastOf = (characters: SeenCharacter[]): number =>
  Math.min(...characters.flatMap(({ text, confidence }) => (text === " " ? [] : confidence)));

/** Cuts two readings at the spaces that they share. */
function paired(own: SeenCharacter[], other: SeenCharacter[]): Pair[] {
  const gapsIn = (characters: SeenCharacter[]): [number, number][] =>
    characters.flatMap(({ text }, at): [number, number][] =>
      text === " " ? [[characters[at - 1].column, characters[at + 1].column]] : [],
    );
  const otherGaps = gapsIn(other);
  const cuts = gapsIn(own).flatMap(([from, to]) => {
    const shared = otherGaps.find((gap) => Math.min(to, gap[1]) - Math.max(from, gap[0]) > REACH);
    return shared ? (Math.max(from, shared[0]) + Math.min(to, shared[1])) / 2 : [];
  });
  const between = (characters: SeenCharacter[], at: number): SeenCharacter[] =>
    inOrder(characters.filter(({ column }) => column >= (cuts[at - 1] ?? 0) && column < (cuts[at] ?? Infinity)));
  return [...cuts, 0].map((_, at) => ({ own: between(own, at), other: between(other, at) }));
}

/** Spaces and the shapes of quotes and dashes are left aside: the other reader often drops or straightens them. */
const bare = (characters: SeenCharacter[]): string =>
  spellingOf(characters)
    .replace(/[‘’‚“”„"']/g, "'")
    .replace(/[–—]/g, "-")
    .replaceAll(" ", "")
    .normalize("NFKC");

function settled({ own, other }: Pair): SeenCharacter[] {
  if (own.length === 0 || other.length === 0) return own;
  const ownLeast = leastOf(own);
  const otherLeast = leastOf(other);
  if (bare(own) === bare(other))
    return own.map((one) => ({ ...one, confidence: 1 - (1 - one.confidence) * (1 - otherLeast) }));
  const takesOther = otherLeast > ownLeast;
  const digitsOf = (characters: SeenCharacter[]): string => spellingOf(characters).replace(/\D/g, "");
  const isDisputed = digitsOf(own) !== digitsOf(other) && Math.min(ownLeast, otherLeast) >= PLAIN;
  const chosen = !takesOther
    ? own
    : other.map((one) => ({
        ...(best(own, ({ column }) => -Math.abs(column - one.column)) ?? one),
        text: one.text,
        column: one.column,
        confidence: one.confidence,
      }));
  return isDisputed ? chosen.map((one) => (/\d/.test(one.text) ? { ...one, confidence: DISPUTED } : one)) : chosen;
}

/** Has a page's unsure lines read by another reader, and takes the surer reading of each word. */
export class SecondOpinion {
  /** Whether the other reader has shown that it cannot read this page. */
  isDismissed = false;

  async on(readings: LineReading[], read: (line: number) => Promise<SeenCharacter[]>): Promise<LineReading[]> {
    const isUnsure = readings.map(({ characters }) => leastOf(characters) < PLAIN);
    const isPoor = isUnsure.filter(Boolean).length > POOR * readings.length;
    const pairs: Pair[][] = [];
    let plain = 0;
    let confirmed = 0;
    for (const [at, { characters }] of readings.entries()) {
      const isAsked = !this.isDismissed && characters.length > 0 && (isPoor || isUnsure[at]);
      pairs.push(isAsked ? paired(characters, await read(at)) : []);
      const checks = last(pairs).filter(({ own }) => own.length >= 3 && leastOf(own) > 0.99);
      plain += checks.length;
      confirmed += checks.filter(({ own, other }) => bare(own) === bare(other)).length;
      if (plain >= 30 && confirmed < AGREEMENT * plain) this.isDismissed = true;
    }
    if (this.isDismissed) return readings;
    return readings.map((reading, at) => {
      const words = pairs[at].map(settled).filter(({ length }) => length > 0);
      if (words.length === 0) return reading;
      const spaceBefore = (word: SeenCharacter[]): SeenCharacter => ({
        ...word[0],
        text: " ",
        column: word[0].column - 1,
        confidence: 1,
      });
      return {
        ...reading,
        characters: words.flatMap((word, place) => (place > 0 ? [spaceBefore(word), ...word] : word)),
      };
    });
  }
}
