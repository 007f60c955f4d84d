import type { Flag } from "../../shared/flags.ts";
import { type Inline, type Markup, parseMarkup, tagsOf, toMarkup } from "../../shared/markup.ts";
import { WORD } from "../language/writing.ts";
import { best, range, splitWhere } from "../support/lists.ts";
import { likeness } from "./likeness.ts";

/** A word, a figure or a mark, with the space before it and the fixed items on either side of that space. */
interface Token {
  text: string;
  space: string;
  style?: number;
  /** Those that follow it closely, such as a footnote mark. */
  atomsAfter: number[];
  /** Those that stand before it as words of their own. */
  atomsBefore: number[];
}

const TOKEN = new RegExp(`(\\s*)(${WORD}|\\d+|\\S|$)`, "gv");
const LEAST_LIKENESS = 0.45;
/** How much less alike two words count when they stand at opposite ends of their sentences. */
const DISTANCE_PRICE = 0.4;
/** A word is compared with this many on either side of its place, which bounds the work on a long text. */
const REACH = 60;

const isWord = ({ text }: Token): boolean => /[\p{L}\p{N}]/u.test(text);

/** The last token is empty, and takes what stands at the very end. Pairs that are not closed are ignored. */
function tokensOf(markup: Markup): Token[] {
  const tokens: Token[] = [];
  const closed = new Set(tagsOf(markup).flatMap(({ kind, id }) => (kind === "close" ? id : [])));
  let next: Token = { text: "", space: "", atomsAfter: [], atomsBefore: [] };
  let style: number | undefined;
  for (const inline of parseMarkup(markup)) {
    if (typeof inline === "string")
      for (const [, space, text] of inline.matchAll(TOKEN)) {
        next.space ||= space;
        if (!text) continue;
        tokens.push({ ...next, text, style });
        next = { text: "", space: "", atomsAfter: [], atomsBefore: [] };
      }
    else if (inline.kind !== "atom") style = inline.kind === "open" && closed.has(inline.id) ? inline.id : undefined;
    else (tokens.length > 0 && !next.space ? tokens[tokens.length - 1].atomsAfter : next.atomsBefore).push(inline.id);
  }
  return [...tokens, next];
}

function markupOf(tokens: Token[]): Markup {
  const atoms = (ids: number[]): Inline[] => ids.map((id) => ({ kind: "atom", id }));
  const isApart = (token: Token, stretch: Token[]): boolean =>
    token.style !== stretch[0].style || token.atomsBefore.length + stretch[stretch.length - 1].atomsAfter.length > 0;
  return toMarkup(
    splitWhere(tokens, isApart).flatMap((stretch): Inline[] => {
      const [first, ...others] = stretch;
      const { style: id } = first;
      const text = first.text + others.map((token) => token.space + token.text).join("");
      const styled: Inline[] = id === undefined ? [text] : [{ kind: "open", id }, text, { kind: "close", id }];
      const before = first.atomsBefore.length > 0 ? [...atoms(first.atomsBefore), isWord(first) ? " " : ""] : [];
      const space = first.space || (before.length > 0 && first !== tokens[0] ? " " : "");
      return [space, ...before, ...styled, ...atoms(stretch[stretch.length - 1].atomsAfter)];
    }),
  ).trim();
}

/** For each token, the guide's token that is spelled most like it. Each is taken once, the surest pairs first. */
function linksOf(tokens: Token[], guide: Token[]): (number | undefined)[] {
  const pairs = tokens.flatMap(({ text }, at) => {
    const place = Math.round((at / tokens.length) * guide.length);
    return range(2 * REACH)
      .map((step) => place - REACH + step)
      .filter((other) => guide[other])
      .flatMap((other) => {
        const own = guide[other].text;
        const isSame = own.toLowerCase() === text.toLowerCase();
        const alike = isSame ? 1 : Math.min(own.length, text.length) < 4 ? 0 : likeness(own, text);
        const worth = alike - (DISTANCE_PRICE * Math.abs(other - place)) / guide.length;
        return alike >= LEAST_LIKENESS ? { at, other, worth } : [];
      });
  });
  const links: (number | undefined)[] = tokens.map(() => undefined);
  const taken = new Set<number>();
  for (const { at, other } of pairs.sort((a, b) => b.worth - a.worth))
    if (links[at] === undefined && !taken.has(other)) {
      links[at] = other;
      taken.add(other);
    }
  return links;
}

/** Words that are spelled otherwise are shared out among the guide's unmatched words beside the same neighbours. */
function withGapsFilled(links: (number | undefined)[], guideLength: number): (number | undefined)[] {
  const taken = new Set(links);
  const unmatched = (from: number, step: 1 | -1): number[] => {
    const found: number[] = [];
    for (let at = from; at >= 0 && at < guideLength && !taken.has(at); at += step) found.push(at);
    return found.sort((a, b) => a - b);
  };
  const stretches = splitWhere(range(links.length), (at) => links[at] !== undefined || links[at - 1] !== undefined);
  return stretches.flatMap((stretch) => {
    const [first] = stretch;
    if (links[first] !== undefined) return [links[first]];
    const following = unmatched((links[first - 1] ?? -1) + 1, 1);
    const others = following.length > 0 ? following : unmatched((links[first + stretch.length] ?? guideLength) - 1, -1);
    return stretch.map((_, at) => others[Math.floor(((at + 0.5) / stretch.length) * others.length)]);
  });
}

/**
 * Puts back the tags that a model has lost, and keeps those that it has kept. The `guide` has them all:
 * it is another engine's translation if there is one, and otherwise the source. The words are never changed.
 */
export function restoreTags(target: Markup, guide: Markup): { target: Markup; flags: Flag[] } {
  const tokens = tokensOf(target);
  const guiding = tokensOf(guide);
  const sure = linksOf(tokens, guiding);
  const links = withGapsFilled(sure, guiding.length);
  const flags = new Set<Flag>();
  const nearest = (other: number, among = tokens): Token | undefined =>
    tokens[links.indexOf(other)] ??
    best(among, (token) => -Math.abs(tokens.indexOf(token) / tokens.length - other / guiding.length));

  const kept = new Set(tokens.map(({ style }) => style));
  const lost = new Set(guiding.flatMap(({ style }) => (style === undefined || kept.has(style) ? [] : style)));
  const isAllStyled = guiding.filter(isWord).every(({ style }) => style !== undefined);
  const styles = links.map((other) => (other === undefined ? undefined : guiding[other].style));
  for (const [at, token] of tokens.slice(0, -1).entries()) {
    const before = styles.slice(0, at).findLast((_, place) => links[place] !== undefined);
    const after = styles.slice(at + 1).find((_, place) => links[at + 1 + place] !== undefined);
    const around = isAllStyled ? (before ?? after) : before === after ? before : undefined;
    const style = links[at] === undefined ? around : styles[at];
    if (style !== undefined && lost.has(style)) token.style ??= style;
  }
  for (const style of lost) {
    if (tokens.some((token) => token.style === style)) continue;
    const plain = tokens.filter((token) => isWord(token) && token.style === undefined);
    const token = nearest(
      guiding.findIndex((other) => other.style === style),
      plain,
    );
    if (token) token.style ??= style;
    flags.add("formatting");
  }

  // A fixed item that the model has doubled stays where it came first.
  const placed = new Set<number>();
  const isNew = (id: number): boolean => !placed.has(id) && !!placed.add(id);
  for (const token of tokens)
    for (const side of ["atomsBefore", "atomsAfter"] as const) token[side] = token[side].filter(isNew);
  for (const [other, token] of guiding.entries())
    for (const side of ["atomsBefore", "atomsAfter"] as const)
      for (const id of token[side].filter(isNew)) {
        nearest(other)?.[side].push(id);
        if (side === "atomsBefore" || !sure.includes(other)) flags.add("placeholder");
      }
  return { target: markupOf(tokens), flags: [...flags] };
}
