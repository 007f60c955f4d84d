import type { AlignedPair, Doubt } from "../../../shared/alignment.ts";
import type { LanguagePair } from "../../../shared/languages.ts";
import { figures } from "../../checks/facts/checks.ts";
import { needsSpace, spokenLength } from "../../language/writing.ts";
import type { Sentence } from "../../pipeline/read-sentences.ts";
import { range } from "../../support/lists.ts";
import { Bags, joined } from "./bags.ts";
import { clearPairs, type Link, linksByPlace, linksInOrder } from "./links.ts";

/** A source sentence with the engine's translation, by which it is compared with the other side. */
export interface Drafted extends Sentence {
  draft: string;
}

export interface SentencePair extends Omit<AlignedPair, "file"> {
  /** How many of the source's it takes in. */
  sentences: number;
}

/** A pair is trusted from this likeness on, and from a lower one where it just fills the gap between two others. */
const TRUSTED = { alone: 0.4, hemmedIn: 0.22 };
/** By how much the target may be longer or shorter than the draft, give or take some characters. */
const LENGTH = { ratio: 1.5, slack: 25 };
/** Each of several sentences must have this share of itself on the other side, and this much of what the best one has. */
const COVERED = { share: 0.25, ofBest: 0.55 };

const textOf = (texts: string[]): string =>
  texts.reduce((all, text) => all + (needsSpace(all, text) ? " " : "") + text);

/** Notes and running heads fall at other places of the text in another language. */
const isInFlow = ({ role }: Sentence): boolean => role !== "note" && role !== "furniture" && role !== "metadata";

function linksOf(bags: Bags, sources: Sentence[], targets: Sentence[]): Link[] {
  const taken = { left: new Set<number>(), right: new Set<number>() };
  const links: Link[] = [];
  const take = (found: Link[]): Link[] => {
    for (const link of found) {
      links.push(link);
      for (const side of ["left", "right"] as const) for (const index of link[side]) taken[side].add(index);
    }
    return found;
  };
  const rest = (wanted: (sentence: Sentence) => boolean): [number[], number[]] => [
    range(sources.length).filter((index) => !taken.left.has(index) && wanted(sources[index])),
    range(targets.length).filter((index) => !taken.right.has(index) && wanted(targets[index])),
  ];
  const flow = rest(isInFlow);
  const flowing = take(linksInOrder(bags, ...flow));
  // Among leftovers the order says little, so only good links count.
  for (const wanted of [(each: Sentence) => each.role === "furniture", (each: Sentence) => each.role !== "furniture"])
    take(linksInOrder(bags, ...rest(wanted)).filter(({ likeness }) => likeness >= TRUSTED.hemmedIn));
  take(clearPairs(bags, ...rest(() => true)));
  take(
    linksByPlace(bags, flowing, ...flow, ({ left, right }) => !taken.left.has(left[0]) && !taken.right.has(right[0])),
  );
  return links.sort((a, b) => a.left[0] - b.left[0]);
}

/** Pairs the sentences of a document with those of its translation, and says which pairs are doubtful. */
export function pairSentences(sources: Drafted[], targets: Sentence[], pair: LanguagePair): SentencePair[] {
  const bags = new Bags(
    sources.map(({ marker = "", draft }) => `${marker} ${draft}`),
    targets.map(({ marker = "", text }) => `${marker} ${text}`),
  );
  const links = linksOf(bags, sources, targets);
  const follows = (before?: Link, after?: Link): boolean =>
    !!before && !!after && before.left.at(-1) === after.left[0] - 1 && before.right.at(-1) === after.right[0] - 1;

  return links.map((link, index) => {
    const own = link.left.map((at) => sources[at]);
    const other = link.right.map((at) => targets[at]);
    const [source, target] = [own, other].map((sentences) => textOf(sentences.map(({ text }) => text)));
    const [shorter, longer] = [textOf(own.map(({ draft }) => draft)), target].map(spokenLength).sort((a, b) => a - b);
    const isHemmedIn =
      (index === 0 || follows(links[index - 1], link)) &&
      (index === links.length - 1 || follows(link, links[index + 1]));
    const doubts: [Doubt, () => unknown][] = [
      ["unlike", () => link.likeness < (isHemmedIn ? TRUSTED.hemmedIn : TRUSTED.alone) || hasStranger(bags, link)],
      ["length", () => longer + LENGTH.slack > LENGTH.ratio * (shorter + LENGTH.slack)],
      ["figures", () => figures({ source, target, pair, tagged: { source: "", target: "" } })],
      ["misread", () => [...own, ...other].some(({ isUnsure }) => isUnsure)],
    ];
    const [doubt] = doubts.find(([, applies]) => applies()) ?? [];
    return { source, target, page: own[0].page, sentences: own.length, doubt };
  });
}

/** Whether one of a link's several sentences has little of itself on the other side. */
function hasStranger(bags: Bags, { left, right }: Link): boolean {
  const sides = [left.map((at) => bags.left[at]), right.map((at) => bags.right[at])];
  return sides.some((side, index) => {
    const opposite = joined(sides[1 - index]);
    const shares = side.map((bag) => bags.common(bag, opposite) / bag.weight);
    return side.length > 1 && Math.min(...shares) < Math.max(COVERED.share, COVERED.ofBest * Math.max(...shares));
  });
}
