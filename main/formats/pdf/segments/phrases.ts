import { ATOM } from "../../../../shared/segment.ts";
import type { Link, Translation } from "../../../engines/neural/guards/sentence.ts";
import { segmentsOf, WORD } from "../../../language/writing.ts";
import { best, commonest, last, remember, splitWhere } from "../../../support/lists.ts";
import { UNSPACED } from "../../../support/scripts.ts";
import type { Origin, Passage } from "../arrange/passage.ts";
import type { Atom, Phrase, Style } from "../page.ts";

/** A word, a mark or a space of the translation. */
export interface Lettering {
  text: string;
  start: number;
  look: string;
  atom?: Atom;
}

interface Token extends Lettering {
  /** How much of it comes from source text of each look. */
  votes: Map<string, number>;
  settled: boolean;
}

export const TOKEN = new RegExp(`${WORD}|\\p{N}+|[\\s\\S]`, "gv");
const looks = new WeakMap<Style, string>();

/** Styles that a reader would not tell apart have one look. Size is left out, so that small capitals do not split words. */
export function lookOf(style: Style): string {
  return remember(looks, style, () =>
    JSON.stringify([
      style.family,
      style.bold,
      style.italic,
      style.ink.fill,
      style.rule && [style.rule.ink.fill, style.rule.thickness > 0.5],
      style.anchors,
    ]),
  );
}

const isWord = ({ text }: Token): boolean => /[\p{L}\p{N}]/u.test(text);

export function hasMixedLooks({ origins }: Passage): boolean {
  return new Set(origins.filter(({ atom }) => !atom).map(({ run }) => lookOf(run.style))).size > 1;
}

function tokensOf({ text, origins }: Passage, translation: Translation, plain: string): Token[] {
  const lookAt = (at: number): string => (origins[at] && !origins[at].atom ? lookOf(origins[at].run.style) : plain);
  const linkAt: Link[] = [];
  for (const link of translation.links) for (let at = link.start; at < link.end; at++) linkAt[at] = link;
  // What stands in both texts, such as a number or a name, needs no guess.
  const twins = new Map<string, Set<string>>();
  for (const { 0: word, index } of text.matchAll(TOKEN)) remember(twins, word, () => new Set()).add(lookAt(index));
  const unplaced = new Set([...text.matchAll(/\ufffc/g)].map(({ index }) => index));
  return [...translation.text.matchAll(TOKEN)].map(({ 0: word, index: start }) => {
    const link = linkAt[start];
    const votes = new Map<string, number>();
    if (link?.verbatim) {
      const from = link.sources[0].at;
      const atom = word === ATOM ? unplaced.values().find((at) => at >= from) : undefined;
      unplaced.delete(atom ?? -1);
      return {
        text: word,
        start,
        votes,
        settled: true,
        look: lookAt(atom ?? from + start - link.start),
        atom: origins[atom ?? -1]?.atom,
      };
    }
    const same = twins.get(word);
    if (same?.size === 1 && /\p{N}|\p{L}{3}|[()[\]]/u.test(word))
      return { text: word, start, votes, settled: true, look: [...same][0] };
    const links = new Set(linkAt.slice(start, start + word.length));
    for (const { at, weight } of [...links].flatMap((other) => other?.sources ?? [])) {
      // Attention rests on punctuation when it has nothing better to do.
      const counts = /[\p{L}\p{N}]/u.test(word) === /[\p{L}\p{N}]/u.test(text[at] ?? "");
      if (counts) votes.set(lookAt(at), (votes.get(lookAt(at)) ?? 0) + weight / links.size);
    }
    const [look = plain, weight = 0] = best(votes, ([, share]) => share) ?? [];
    return { text: word, start, votes, look, settled: weight > 0.3 && /\p{L}{4}|\p{N}|\p{Lo}/u.test(word) };
  });
}

/** Closing punctuation keeps the look of a word that it ends, if the source had any punctuation in that look. */
function markLook(token: Token, before: string | undefined, plain: string): string {
  return before !== undefined && token.votes.has(before) ? before : plain;
}

/** Small words, marks and spaces between two words of one look take that look; at its edge they need their own evidence. */
function smooth(tokens: Token[], plain: string): void {
  for (const gap of splitWhere(tokens, (token, others) => token.settled || last(others).settled)) {
    if (gap[0].settled) continue;
    const first = tokens.indexOf(gap[0]);
    const before = tokens[first - 1]?.look;
    const after = tokens[first + gap.length]?.look;
    for (const token of gap) {
      const own = token.votes.get(token.look) ?? 0;
      if (before === after && before !== undefined && (own < 0.6 || gap.length < 4)) token.look = before;
      else if (own < (token.look === before || token.look === after ? 0.4 : 0.5))
        token.look = token.text === " " || isWord(token) ? plain : markLook(token, before, plain);
    }
  }
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1]?.look;
    const after = tokens[index + 1]?.look;
    if (token.text === " ") token.look = before === after ? before : plain;
  }
}

/** No emphasis and no link may vanish: one that won no word gets the word that owes it most. */
function rescue(tokens: Token[], wanted: Iterable<string>): void {
  for (const look of wanted) {
    if (tokens.some((token) => token.look === look)) continue;
    const spare = tokens.filter(
      (token) => isWord(token) && tokens.some((other) => other !== token && isWord(other) && other.look === token.look),
    );
    const heir = best(spare, ({ votes }) => votes.get(look) || Number.NEGATIVE_INFINITY);
    if (heir) heir.look = look;
  }
}

/** Shares a sentence's words among its blocks in the proportion of the source. */
function blockFinder(origins: Origin[], target: string): (at: number) => string {
  const parts = splitWhere(origins, (origin, part) => origin.block !== part[0].block);
  const spaces = [...target.matchAll(/ /g)].map(({ index }) => index);
  if (parts.length > 1 && UNSPACED.test(target))
    spaces.push(...segmentsOf(target).flatMap(({ index, isWordLike }) => (isWordLike && index > 0 ? index - 1 : [])));
  let passed = 0;
  const ends = parts.slice(0, -1).map((part) => {
    passed += part.length;
    return best(spaces, (at) => -Math.abs(at - (passed / origins.length) * target.length)) ?? target.length;
  });
  return (at) => parts[ends.filter((end) => at > end).length][0].block.id;
}

/** The look that most of a sentence has, and the style that stands for each look. */
export function paletteOf({ text, origins }: Passage): { plain: string; styles: Map<string, Style> } {
  const worded = origins.filter(({ atom }, at) => !atom && /[\p{L}\p{N}]/u.test(text[at]));
  const byLook = Map.groupBy(
    origins.filter(({ atom }) => !atom),
    ({ run }) => lookOf(run.style),
  );
  const plain = commonest(
    worded.length > 0 ? worded : origins,
    ({ run }) => lookOf(run.style),
    ({ run: { style } }) => (style.anchors || style.bold || style.rule ? 0.1 : 1),
  );
  return { plain, styles: new Map([...byLook].map(([look, own]) => [look, commonest(own, ({ run }) => run.style)])) };
}

/** Joins the words, marks and spaces of a translation into phrases, and shares those among the sentence's blocks. */
export function gatherPhrases({ origins }: Passage, tokens: Lettering[], styles: Map<string, Style>): Phrase[] {
  const blockAt = blockFinder(origins, tokens.map(({ text }) => text).join(""));
  const apart = (token: Lettering, others: Lettering[]): boolean =>
    token.text === ATOM ||
    last(others).text === ATOM ||
    token.look !== others[0].look ||
    blockAt(token.start) !== blockAt(others[0].start);
  return splitWhere(tokens, apart).map((group) => {
    const [{ start, look, atom }] = group;
    const style = atom?.runs[0].style ?? styles.get(look) ?? origins[0].run.style;
    return { block: blockAt(start), text: group.map(({ text }) => text).join(""), style, atom };
  });
}

/** Lays the source's styles, atoms and blocks onto the words of its translation. */
export function phrasesOf(sentence: Passage, translation: Translation): Phrase[] {
  const { plain, styles } = paletteOf(sentence);
  const tokens = tokensOf(sentence, translation, plain);
  if (styles.size > 1) {
    const worded = sentence.origins.filter(({ atom }, at) => !atom && /[\p{L}\p{N}]/u.test(sentence.text[at]));
    smooth(tokens, plain);
    rescue(tokens, new Set(worded.map(({ run }) => lookOf(run.style))));
  }
  return gatherPhrases(sentence, tokens, styles);
}
