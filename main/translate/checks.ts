import type { Flag } from "../../shared/document.ts";

function count<T>(items: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

const numbersIn = (text: string): Map<string, number> => count((text.match(/\d+/g) ?? []).map((digits) => digits.replace(/^0+\B/, "")));
const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** A small new number may be a word of the source written in digits; a large or repeated one is not. */
export function figuresDiffer(source: string, target: string): boolean {
  const [before, after] = [numbersIn(source), numbersIn(target)];
  const spelledOut = /hundert|tausend|hundred|thousand|\bcents?\b|mille|sut[ăe]|mi[ei]\b/i.test(source);
  return (
    [...before].some(([number, times]) => after.get(number) !== times) ||
    (!spelledOut && [...after.keys()].some((number) => number.length > 2 && !before.has(number)))
  );
}

/** How many words stand in a phrase that directly follows itself, not counting an "and" between. */
function stutter(text: string): number {
  const words = wordsIn(text).filter((word) => !/^(?:and|or|und|oder|et|ou|și|sau)$/.test(word));
  let repeated = 0;
  for (let span = 1; span <= 6; span++) {
    for (let at = 0; at + 2 * span <= words.length; at++) {
      const phrase = words.slice(at, at + span).join(" ");
      if (words[at] === words[at + span] && phrase === words.slice(at + span, at + 2 * span).join(" ")) {
        if (/\p{L}{4}/u.test(phrase) || words[at] === words[at + 2 * span]) repeated += span;
      }
    }
  }
  return repeated + (/(\p{L}{2,6})\1{3}/u.test(text) ? 1 : 0);
}

function invents(source: string, target: string): boolean {
  return /\b\p{Lu}{5,}\b/u.test(target) && !/\p{Lu}{2}/u.test(source);
}

/** What is wrong with a translation. Both texts still have their placeholders. */
export function faultsOf(source: string, target: string, ended: boolean, marks: RegExp): Flag[] {
  const sorted = (text: string): string => (text.match(marks) ?? []).sort().join("");
  const ratio = (target.length + 12) / (source.length + 12);
  const faults: [Flag, boolean][] = [
    ["placeholder", sorted(source) !== sorted(target)],
    ["figures", figuresDiffer(source, target)],
    ["repetition", !ended || stutter(target) > stutter(source)],
    ["length", ratio < 0.52 || ratio > 1.9 || !/\p{L}/u.test(target)],
    ["invented", invents(source, target)],
  ];
  return faults.filter(([, found]) => found).map(([flag]) => flag);
}

const SEVERITY: Partial<Record<Flag, number>> = { figures: 8, placeholder: 4, length: 3, invented: 3, repetition: 2, copied: 1 };

export function severity(flags: Flag[]): number {
  return flags.reduce((total, flag) => total + (SEVERITY[flag] ?? 0), 0);
}
