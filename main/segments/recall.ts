import type { Flag } from "../../shared/flags.ts";
import type { Markup } from "../../shared/markup.ts";
import { ATOM } from "../../shared/segment.ts";
import { fold } from "../support/fold.ts";
import { type Link, type LinkedText, splice } from "./links.ts";
import { projectTags } from "./projection.ts";
import type { Tagging } from "./tagging.ts";

/**
 * A memory knows no styles. So a word takes the style that it has in `draft`, an engine's translation of the same
 * sentence, and goes by its place if it is not there.
 */
function borrowedLinks(source: Tagging, target: string, draft: Markup): Link[] {
  const spare = Map.groupBy(source.read(draft), ({ text }) => text.toLowerCase());
  const firstOf = (style: string): number =>
    source.keys.findIndex((key, at) => key === style && /[\p{L}\p{N}]/u.test(source.text[at]));
  return [...target.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].map(({ 0: word, index: start }) => {
    const twin = spare.get(word.toLowerCase())?.shift();
    const guess = { at: Math.floor(((start + word.length / 2) / target.length) * source.text.length), weight: 0.3 };
    return { start, end: start + word.length, sources: [twin ? { at: firstOf(twin.key), weight: 1 } : guess] };
  });
}

/** The place of a fixed item's text in a translation, as a whole word and as near as can be to where it is expected. */
function placeOf(item: string, text: string, expected: number): number | undefined {
  const isGlued = (pair: string): boolean => /^(?:\p{L}\p{L}|\d\d)$/u.test(pair);
  const places = [];
  for (let place = text.indexOf(item); item && place >= 0; place = text.indexOf(item, place + 1)) {
    const before = text[place - 1] ?? "";
    const after = text[place + item.length] ?? "";
    if (!isGlued(before + item[0]) && !isGlued(item.slice(-1) + after)) places.push(place);
  }
  return places.sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected))[0];
}

/** Lays a sentence's tags onto an approved translation in plain text. A fixed item that it lacks goes to its end. */
export function recalled(source: Tagging, approved: string, draft: Markup = ""): { target: Markup; flags: Flag[] } {
  const text = fold(approved);
  const found: LinkedText = { text, links: source.hasStyles ? borrowedLinks(source, text, draft) : [] };
  const items = source.atoms.map(fold);
  let flags: Flag[] = [];
  for (const [index, { index: at }] of [...source.text.matchAll(/\ufffc/g)].entries()) {
    const place = placeOf(items[index], found.text, (at / source.text.length) * found.text.length);
    if (place === undefined) flags = ["placeholder"];
    const start = place ?? found.text.length;
    const end = place === undefined ? start : place + items[index].length;
    splice(found, start, end, ATOM, { sources: [{ at, weight: 1 }], verbatim: true });
  }
  return { target: projectTags(source, found), flags };
}
