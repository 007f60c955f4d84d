import { lostNegations, lostPrefixes } from "../../checks/facts/negation.ts";
import type { Draft } from "../../engines/engine.ts";
import { lower } from "../../language/casing.ts";
import type { Span } from "../../language/facts/fact.ts";
import { type Affixed, affixedIn, doubleNegationsIn, mayNegate, negatorsIn } from "../../language/facts/negation.ts";
import { quotesOf } from "../../language/quotes.ts";
import { untagged } from "../../segments/rewrite.ts";
import type { Change, Mender } from "./mender.ts";

const OPENING = /[„“"‚‘«»(] ?$/;
const CLOSING = /^ ?[“”"‘’«»)]/;
const SHORTEST_WORD = 4;

/** A word without the quotes or brackets that it has to itself. */
function unwrapped({ start, end, text }: Span, source: string): Change[] {
  const opening = OPENING.exec(source.slice(0, start))?.[0];
  const closing = CLOSING.exec(source.slice(end))?.[0];
  return opening && closing ? [{ start: start - opening.length, end: end + closing.length, text }] : [];
}

/** Whether the draft has the word that the engine gives for the stem alone, as "expected" for "unerwartet". */
async function readsAsStem({ stem }: Affixed, mender: Mender): Promise<boolean> {
  const word = lower(await mender.alone(lower(stem))).replace(/e[rsmn]?$/, "");
  const words = lower(mender.target).match(/\p{L}+/gu) ?? [];
  return (
    word.length >= SHORTEST_WORD && words.some((other) => other.startsWith(word) && other.length <= word.length + 2)
  );
}

/** Asks again with a lost negation said outright, and gives a shared word its prefix back. */
export async function mendNegation(mender: Mender): Promise<void> {
  const { source, pair } = mender;
  const negates = ({ target }: Draft): boolean => mayNegate(untagged(target), pair.to);
  const doubles = doubleNegationsIn(source, pair.from);
  // Word for word, "do not fail to" can come out as a ban.
  if (doubles.length > 0 && negates(mender.draft)) await mender.retry({ changes: doubles }, (draft) => !negates(draft));
  for (const word of negatorsIn(source, pair.from)) {
    // In quotes, "nie" is taken for a word that is talked about, and comes back as any other.
    const changes = unwrapped(word, source).filter(({ start }) => source[start] !== "(");
    if (changes.length === 0) continue;
    const wanted = lower(await mender.alone(word.text));
    const placeIn = (text: string): Span | undefined =>
      negatorsIn(text, pair.to).find((found) => lower(found.text) === wanted);
    if (placeIn(mender.target) || !(await mender.retry({ changes }, ({ target }) => !!placeIn(untagged(target)))))
      continue;
    const [opening, closing] = quotesOf(pair.to) ?? '""';
    const place = placeIn(mender.target) as Span;
    mender.draft = mender.edited([{ ...place, text: opening + place.text + closing }]);
  }
  if (!negates(mender.draft)) {
    const lost = lostNegations(source, mender.target, pair);
    const bare = lost.flatMap((word) => unwrapped(word, source));
    if (bare.length > 0 && (await mender.retry({ changes: bare }, negates))) return;
    for (const word of affixedIn(source, pair.from)) {
      const isLost = lost.some(({ start }) => start === word.start) || (await readsAsStem(word, mender));
      const [place = word] = unwrapped(word, source);
      if (isLost && (await mender.retry({ changes: [{ ...place, text: word.apart }] }, negates))) return;
    }
  }
  const prefixes = lostPrefixes(source, mender.target, pair);
  const edits = prefixes.map(({ target, prefix }) => ({ ...target, text: prefix + target.text }));
  // "A compensated" must not become "a incompensated".
  const keepsArticle = ({ start, text }: Span): boolean =>
    !/\ban? $/i.test(mender.target.slice(0, start)) || /^d/.test(text) === /\ba $/i.test(mender.target.slice(0, start));
  mender.draft = mender.edited(edits.filter((edit) => keepsArticle(edit) && edit.text === lower(edit.text)));
}
