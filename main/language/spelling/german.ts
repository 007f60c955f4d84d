import { readFileSync } from "node:fs";
import { builtFile } from "../../support/folders.ts";
import { once, range, remember } from "../../support/lists.ts";
import type { Speller } from "./speller.ts";
import { WordList } from "./word-list.ts";

/** By frequency, which is the order in which they are suggested. */
const LETTERS = [..."enisratdhulcgmobwfkzpvüäößjyxq"];
const MIX_UPS = [
  "ae ä",
  "oe ö",
  "ue ü",
  "ß ss",
  "ss ß",
  "a ä",
  "o ö",
  "u ü",
  "ä e",
  "e ä",
  "t d",
  "d t",
  "f ph",
  "ph f",
];
/** Among so many words, shorter ones would explain away most slips. */
const SHORTEST_PART = 4;
/** Splitting every neighbour of a longer word would hold up the thread. */
const LONGEST_MENDED = 32;
const SHORT_HEADS = new Set(
  `ab alt amt an auf aus bad bau bei bio bus co ehe ein eis end erd ex fuß gas hin hof job kur mit neu not öko öl ort
  rad rat roh rot see süd ost tal tee ton top tor tür um ur vor web zu zug`.split(/\s+/),
);
const SHORT_TAILS = new Set(
  "akt amt art bad bau bus eis fan gas gut hof hut job öl ort rad rat see tag tal tor tür typ uhr weg zug".split(" "),
);
/** These endings always take an s before the next part: "Zeitungsartikel". */
const NEEDS_LINK = /...(?:ung|heit|keit|schaft|tät|[st]ion)$/;

export const germanWords = once(() => new WordList(readFileSync(builtFile("word-lists", "de"))));

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function replacements(word: string, from: string, to: string): string[] {
  return [...word.matchAll(new RegExp(from, "g"))].map(
    ({ index }) => word.slice(0, index) + to + word.slice(index + from.length),
  );
}

/** Everything one slip away, the common slips first. */
function neighbours(word: string): string[] {
  const cuts = range(word.length + 1).map((at) => [word.slice(0, at), word.slice(at)]);
  const cased = (head: string, letter: string): string =>
    !head && /^\p{Lu}/u.test(word) ? letter.toUpperCase() : letter;
  return [
    capitalised(word),
    ...MIX_UPS.flatMap((pair) => replacements(word, ...(pair.split(" ") as [string, string]))),
    ...cuts.map(([head, tail]) => head + tail.charAt(1) + tail.charAt(0) + tail.slice(2)),
    ...cuts.map(([head, tail]) => head + tail.charAt(0) + tail),
    ...cuts.map(([head, tail]) => head + tail.slice(1)),
    ...LETTERS.flatMap((letter) => cuts.map(([head, tail]) => head + cased(head, letter) + tail)),
    ...LETTERS.flatMap((letter) => cuts.map(([head, tail]) => head + cased(head, letter) + tail.slice(1))),
  ];
}

/** A word list, and the rules by which German makes new words of old ones. */
class GermanSpeller implements Speller {
  readonly #list: WordList;
  /** Switzerland and Liechtenstein write ss for ß. */
  readonly #swiss: boolean;

  constructor(list: WordList, swiss: boolean) {
    this.#list = list;
    this.#swiss = swiss;
  }

  knows(word: string): boolean {
    if (this.#listed(word)) return true;
    const parts = word.split("-");
    return parts.every((part, index) => {
      if (part.length < 2 || part === part.toUpperCase()) return true;
      if (index < parts.length - 1 && this.#isHead(part.toLowerCase())) return true;
      // In "Kühlhäuser und -schiffe" the noun has left its capital with the first word.
      const whole = index === 1 && !parts[0] ? capitalised(part) : part;
      return this.#listed(whole) || this.#isCompound(whole);
    });
  }

  suggest(word: string): string[] {
    const near = [...new Set(neighbours(word))].map((other) => (this.#swiss ? other.replaceAll("ß", "ss") : other));
    const listed = near.filter((other) => this.#listed(other));
    if (listed.length > 0 || word.length > LONGEST_MENDED) return listed;
    return near.filter((other) => this.#isCompound(other, false));
  }

  #has(word: string): boolean {
    return (
      this.#list.has(word) || (this.#swiss && replacements(word, "ss", "ß").some((other) => this.#list.has(other)))
    );
  }

  /** Any word may begin a sentence with a capital, but a noun may not lose its own. */
  #listed(word: string): boolean {
    return this.#has(word) || this.#has(word.charAt(0).toLowerCase() + word.slice(1));
  }

  /** Whether lower-case letters can stand before another part: "haus", "arbeits", "schul" or "schreib". */
  #isHead(part: string): boolean {
    if (part.length < SHORTEST_PART) return SHORT_HEADS.has(part);
    if (NEEDS_LINK.test(part) && !part.endsWith("sprung")) return false;
    const noun = capitalised(part);
    if (this.#listed(noun) || this.#has(`${noun}e`) || this.#has(`${part}en`)) return true;
    return /[^aeiousxzß]s$/.test(part) && this.#has(noun.slice(0, -1));
  }

  #isCompound(word: string, manyParts = true): boolean {
    const lower = word.toLowerCase();
    if (word.slice(1) !== lower.slice(1)) return false;
    const isTail = (part: string): boolean => {
      if (part.length < SHORTEST_PART) return word !== lower && SHORT_TAILS.has(part);
      return word === lower ? this.#has(part) : this.#listed(capitalised(part));
    };
    const reached = new Map<number, boolean>();
    const headsEndAt = (end: number): boolean =>
      remember(reached, end, () => {
        if (this.#isHead(lower.slice(0, end))) return true;
        return manyParts && range(end).some((at) => at > 1 && this.#isHead(lower.slice(at, end)) && headsEndAt(at));
      });
    return range(lower.length).some((at) => at > 1 && isTail(lower.slice(at)) && headsEndAt(at));
  }
}

export function germanSpeller(swiss: boolean): Speller {
  return new GermanSpeller(germanWords(), swiss);
}
