import type { Scores } from "../../shared/report.ts";
import { range, sum } from "../support/lists.ts";

/** Per n-gram order: how many the output has, how many the reference has, and how many they share. */
type Counts = { output: number; reference: number; shared: number }[];

export const SIGNATURE =
  "BLEU|nrefs:1|case:lc|eff:yes|tok:13a|smooth:exp chrF2|nrefs:1|case:lc|eff:yes|nc:6|nw:0|space:no";

/** What Python splits on, which is not quite JavaScript's \s. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the separators from 1C to 1F count as space
const SPACE = /[\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;
const wordsOf = (text: string): string[] => text.split(SPACE).filter(Boolean);

/** mteval-v13a's tokenisation. */
function tokensOf(text: string): string[] {
  const plain = text
    .replaceAll("<skipped>", "")
    .replaceAll("&quot;", '"')
    .replaceAll("&amp;", "&")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">");
  return wordsOf(
    ` ${plain} `
      .replace(/[{-~[-` -&(-+:-@/]/g, " $& ")
      .replace(/([^0-9])([.,])/gu, "$1 $2 ")
      .replace(/([.,])([^0-9])/gu, " $1 $2")
      .replace(/([0-9])-/g, "$1 - "),
  );
}

function countMatches(output: string[], reference: string[], orders: number): Counts {
  const grams = (items: string[], length: number): string[] =>
    range(Math.max(0, items.length - length + 1)).map((at) => items.slice(at, at + length).join(" "));
  return range(orders).map((order) => {
    const [own, wanted, left] = [grams(output, order + 1), grams(reference, order + 1), new Map<string, number>()];
    for (const gram of wanted) left.set(gram, (left.get(gram) ?? 0) + 1);
    const shared = own.filter((gram) => (left.get(gram) ?? 0) > 0 && left.set(gram, (left.get(gram) ?? 0) - 1));
    return { output: own.length, reference: wanted.length, shared: shared.length };
  });
}

function bleuOf(counts: Counts): number {
  if (counts.every(({ shared }) => shared === 0)) return 0;
  let misses = 0;
  const logs = counts
    .filter(({ output }) => output > 0)
    .map(({ output, shared }) => Math.log((shared || 2 ** -++misses) / output));
  return 100 * Math.exp(Math.min(0, 1 - counts[0].reference / counts[0].output) + sum(logs) / logs.length);
}

function chrfOf(counts: Counts): number {
  const used = counts.filter(({ output, reference }) => output > 0 && reference > 0);
  const [precision, recall] = (["output", "reference"] as const).map(
    (side) => sum(used.map((order) => order.shared / order[side])) / used.length,
  );
  return (100 * 5 * precision * recall) / (4 * precision + recall) || 0;
}

function added(all: Counts[]): Counts {
  const total = (order: number, part: keyof Counts[number]): number => sum(all.map((counts) => counts[order][part]));
  return (all[0] ?? []).map((_, order) => ({
    output: total(order, "output"),
    reference: total(order, "reference"),
    shared: total(order, "shared"),
  }));
}

/** BLEU and chrF as sacreBLEU computes them under `SIGNATURE`, with each page as one segment. */
export function scoreTexts(pairs: { page: number; output: string; reference: string }[]): Scores {
  const counted = pairs.map(({ page, ...texts }) => {
    const [output, reference] = [texts.output, texts.reference].map((text) => wordsOf(text.toLowerCase()));
    const characters = countMatches([...output.join("")], [...reference.join("")], 6);
    return {
      page,
      words: countMatches(tokensOf(output.join(" ")), tokensOf(reference.join(" ")), 4),
      // Against an empty reference, sacreBLEU does not count the output's characters.
      characters: characters.map((order) => (order.reference > 0 ? order : { ...order, output: 0 })),
    };
  });
  return {
    bleu: bleuOf(added(counted.map(({ words }) => words))),
    chrf: chrfOf(added(counted.map(({ characters }) => characters))),
    signature: SIGNATURE,
    pages: counted.map(({ page, words, characters }) => ({ page, bleu: bleuOf(words), chrf: chrfOf(characters) })),
  };
}
