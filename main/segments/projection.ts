import { type Markup, toMarkup } from "../../shared/markup.ts";
import { ATOM } from "../../shared/segment.ts";
import { best, last, remember, splitWhere } from "../support/lists.ts";
import type { Link, LinkedText } from "./links.ts";
import { type Tagging, TOKEN, type Token } from "./tagging.ts";

interface VotedToken extends Token {
  /** How much of it comes from source text of each style. */
  votes: Map<string, number>;
  settled: boolean;
}

const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const isWord = ({ text }: Token): boolean => WORD_CHARACTER.test(text);

function tokensOf(source: Tagging, translation: LinkedText): VotedToken[] {
  const { text, keys, plain } = source;
  const linkAt: Link[] = [];
  for (const link of translation.links) for (let at = link.start; at < link.end; at++) linkAt[at] = link;
  // What stands in both texts, such as a number or a name, needs no guess.
  const twins = new Map<string, Set<string>>();
  for (const { 0: word, index } of text.matchAll(TOKEN))
    remember(twins, word, () => new Set()).add(source.styleAt(index));
  const unplaced = new Set([...text.matchAll(/\ufffc/g)].map(({ index }) => index));
  return [...translation.text.matchAll(TOKEN)].map(({ 0: word, index: start }) => {
    const link = linkAt[start];
    const votes = new Map<string, number>();
    const settled = (key: string): VotedToken => ({ text: word, start, votes, settled: true, key });
    const copiedFrom = link?.verbatim ? link.sources[0].at : undefined;
    if (word === ATOM) {
      const atom = unplaced.values().find((at) => at >= (copiedFrom ?? 0)) ?? -1;
      unplaced.delete(atom);
      return settled(keys[atom] ?? plain);
    }
    if (copiedFrom !== undefined) return settled(source.styleAt(copiedFrom + start - link.start));
    const same = twins.get(word);
    if (same?.size === 1 && /\p{N}|\p{L}{3}|[()[\]]/u.test(word)) return settled([...same][0]);
    const links = new Set(linkAt.slice(start, start + word.length));
    for (const { at, weight } of [...links].flatMap((other) => other?.sources ?? [])) {
      // Attention rests on punctuation when it has nothing better to do.
      const counts = WORD_CHARACTER.test(word) === WORD_CHARACTER.test(text[at] ?? "");
      if (counts) votes.set(source.styleAt(at), (votes.get(source.styleAt(at)) ?? 0) + weight / links.size);
    }
    const [key = plain, weight = 0] = best(votes, ([, share]) => share) ?? [];
    return { text: word, start, votes, key, settled: weight > 0.3 && /\p{L}{4}|\p{N}|\p{Lo}/u.test(word) };
  });
}

/** Closing punctuation keeps the style of a word that it ends, if the source had any punctuation in that style. */
function markStyle(token: VotedToken, before: string | undefined, plain: string): string {
  return before !== undefined && token.votes.has(before) ? before : plain;
}

const styleOf = (token: Token | undefined, plain: string): string | undefined =>
  token?.text === ATOM ? plain : token?.key;

/** Small words, marks and spaces between two words of one style take that style; at its edge they need their own evidence. */
function smooth(tokens: VotedToken[], plain: string): void {
  for (const gap of splitWhere(tokens, (token, others) => token.settled || last(others).settled)) {
    if (gap[0].settled) continue;
    const first = tokens.indexOf(gap[0]);
    const before = styleOf(tokens[first - 1], plain);
    const after = styleOf(tokens[first + gap.length], plain);
    for (const token of gap) {
      const own = token.votes.get(token.key) ?? 0;
      if (before === after && before !== undefined && (own < 0.6 || gap.length < 4)) token.key = before;
      else if (own < (token.key === before || token.key === after ? 0.4 : 0.5))
        token.key = token.text === " " || isWord(token) ? plain : markStyle(token, before, plain);
    }
  }
  for (const [index, token] of tokens.entries()) {
    const before = styleOf(tokens[index - 1], plain);
    const after = styleOf(tokens[index + 1], plain);
    if (token.text === " ") token.key = before === after ? (before ?? plain) : plain;
  }
}

/** No emphasis and no link may vanish: one that won no word gets the word that owes it most. */
function rescue(tokens: VotedToken[], wanted: Iterable<string>): void {
  for (const style of wanted) {
    if (tokens.some((token) => token.key === style)) continue;
    const spare = tokens.filter(
      (token) => isWord(token) && tokens.some((other) => other !== token && isWord(other) && other.key === token.key),
    );
    const heir = best(spare, ({ votes }) => votes.get(style) || Number.NEGATIVE_INFINITY);
    if (heir) heir.key = style;
  }
}

/** Lays a source's tags onto the words of its translation, going by their alignment. */
export function projectTags(source: Tagging, translation: LinkedText): Markup {
  if (translation.text === source.text) return source.source;
  if (!source.hasTags) return toMarkup([translation.text]);
  const tokens = tokensOf(source, translation);
  if (source.hasStyles) {
    smooth(tokens, source.plain);
    rescue(tokens, new Set(source.keys.filter((_, at) => WORD_CHARACTER.test(source.text[at]))));
  }
  return source.write(tokens);
}
