import { range, remember, sum } from "../../support/lists.ts";
import { MTEVAL, type Tokenisation, wordsOf } from "./tokens.ts";

/** Per n-gram order: how many the output has, how many the reference has, and how many they share. */
export type Counts = { output: number; reference: number; shared: number }[];

/** What BLEU and chrF need to know of one segment. Tallies add up to a corpus. */
export interface Tally {
  words: Counts;
  characters: Counts;
}

export interface Way {
  tokens?: Tokenisation;
  cased?: boolean;
}

const caseOf = (cased?: boolean): string => `nrefs:1|case:${cased ? "mixed" : "lc"}|eff:yes`;
export const chrfSignature = ({ cased }: Way): string => `chrF2|${caseOf(cased)}|nc:6|nw:0|space:no`;
export const signatureOf = ({ tokens = MTEVAL, cased }: Way): string =>
  `BLEU|${caseOf(cased)}|tok:${tokens.name}|smooth:exp ${chrfSignature({ cased })}`;

function countMatches(output: string[], reference: string[], orders: number): Counts {
  const alphabet = new Map<string, number>();
  const items = [output, reference].map((side) => side.map((item) => remember(alphabet, item, () => alphabet.size)));
  // Each n-gram gets a number, made from that of its first n - 1 items.
  let grams = items.map((side) => side.map(() => 0));
  return range(orders).map((order) => {
    const numbers = new Map<number, number>();
    const next = (): number => numbers.size;
    grams = items.map((side, which) =>
      side.slice(order).map((item, at) => remember(numbers, grams[which][at] * alphabet.size + item, next)),
    );
    const left = new Int32Array(numbers.size);
    for (const gram of grams[1]) left[gram]++;
    const shared = grams[0].filter((gram) => left[gram]-- > 0).length;
    return { output: grams[0].length, reference: grams[1].length, shared };
  });
}

const normal = (text: string, cased?: boolean): string[] => wordsOf(cased ? text : text.toLowerCase());

export function countWords(output: string, reference: string, { tokens = MTEVAL, cased }: Way = {}): Counts {
  const [own, wanted] = [output, reference].map((text) => tokens.cut(normal(text, cased).join(" ")));
  return countMatches(own, wanted, 4);
}

export function countCharacters(output: string, reference: string, { cased }: Way = {}): Counts {
  const [own, wanted] = [output, reference].map((text) => [...normal(text, cased).join("")]);
  // Against an empty reference, sacreBLEU does not count the output's characters.
  return countMatches(own, wanted, 6).map((order) => (order.reference > 0 ? order : { ...order, output: 0 }));
}

export function tally(output: string, reference: string, way: Way = {}): Tally {
  return { words: countWords(output, reference, way), characters: countCharacters(output, reference, way) };
}

function added(all: Counts[]): Counts {
  const total = (order: number, part: keyof Counts[number]): number => sum(all.map((counts) => counts[order][part]));
  return (all[0] ?? []).map((_, order) => ({
    output: total(order, "output"),
    reference: total(order, "reference"),
    shared: total(order, "shared"),
  }));
}

export function bleuOf(segments: Counts[]): number {
  const counts = added(segments);
  if (counts.every(({ shared }) => shared === 0)) return 0;
  let misses = 0;
  const logs = counts
    .filter(({ output }) => output > 0)
    .map(({ output, shared }) => Math.log((shared || 2 ** -++misses) / output));
  return 100 * Math.exp(Math.min(0, 1 - counts[0].reference / counts[0].output) + sum(logs) / logs.length);
}

export function chrfOf(segments: Counts[]): number {
  const used = added(segments).filter(({ output, reference }) => output > 0 && reference > 0);
  const [precision, recall] = (["output", "reference"] as const).map(
    (side) => sum(used.map((order) => order.shared / order[side])) / used.length,
  );
  return (100 * 5 * precision * recall) / (4 * precision + recall) || 0;
}

/** BLEU and chrF as sacreBLEU computes them for a corpus of these segments. */
export function scoresOf(tallies: Tally[]): { bleu: number; chrf: number } {
  return { bleu: bleuOf(tallies.map(({ words }) => words)), chrf: chrfOf(tallies.map(({ characters }) => characters)) };
}
