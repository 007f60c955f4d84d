import { ATOM } from "../../../../shared/segment.ts";
import { fold } from "../../../support/fold.ts";
import { splice } from "./masked.ts";
import type { Link, Sentence, Translation } from "./sentence.ts";

/** A sentence as a translation memory holds it, with its formulas and marks spelled out. */
export function spelledOut({ text, atoms = [] }: Sentence): string {
  let count = 0;
  return text.replaceAll(ATOM, () => atoms[count++] ?? "");
}

/** A memory knows no styles, so its words borrow the links of the model's where the two agree, and go by place elsewhere. */
function borrowedLinks(source: string, target: string, machine: Translation): Link[] {
  const words = (text: string) => [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)];
  const spare = Map.groupBy(words(machine.text), ([word]) => word.toLowerCase());
  return words(target).map(({ 0: word, index: start }) => {
    const twin = spare.get(word.toLowerCase())?.shift();
    const link = twin && machine.links.find(({ end }) => end > twin.index);
    const guess = { at: Math.floor(((start + word.length / 2) / target.length) * source.length), weight: 0.3 };
    return { start, end: start + word.length, sources: link && !link.verbatim ? link.sources : [guess] };
  });
}

/** Fits an approved translation to a sentence, so that its atoms keep their glyphs. */
export function recalled({ text, atoms = [] }: Sentence, approved: string, machine?: Translation): Translation {
  const target = fold(approved);
  const links = machine ? borrowedLinks(text, target, machine) : [];
  const found: Translation = { text: target, links, flags: [], remembered: true };
  for (const [index, { index: at }] of [...text.matchAll(/\ufffc/g)].entries()) {
    const atom = fold(atoms[index] ?? "");
    const expected = (at / text.length) * found.text.length;
    const isGlued = (pair: string): boolean => /^(?:\p{L}\p{L}|\d\d)$/u.test(pair);
    const places = [];
    for (let place = found.text.indexOf(atom); atom && place >= 0; place = found.text.indexOf(atom, place + 1)) {
      const before = found.text[place - 1] ?? "";
      const after = found.text[place + atom.length] ?? "";
      if (!isGlued(before + atom[0]) && !isGlued(atom.slice(-1) + after)) places.push(place);
    }
    const [place] = places.sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
    const [start, end] = place === undefined ? [found.text.length, found.text.length] : [place, place + atom.length];
    if (place === undefined) found.flags = ["placeholder"];
    splice(found, start, end, ATOM, { sources: [{ at, weight: 1 }], verbatim: true });
  }
  return found;
}
