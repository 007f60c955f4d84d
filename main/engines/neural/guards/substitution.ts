import { capitalise, isInCapitals, upper } from "../../../language/casing.ts";
import type { Range } from "../../../language/sentences.ts";
import { inForm } from "../../../resources/termbase/forms.ts";
import { splice } from "../../../segments/links.ts";
import { last } from "../../../support/lists.ts";
import { type AlignedWord, alignedWords, isWithin } from "./aligned-words.ts";
import type { Translation } from "./sentence.ts";
import { type Suggestion, termOf } from "./suggestions.ts";

/** A word of the draft translates the term that has this much of its attention. */
const SHARE = 0.5;
/** A word with a share between these translates something else as well. */
const CLEAR = { below: 0.3, above: 0.65 };
/** These attend to the word that they go with, and stay when it is replaced. */
const GRAMMAR = /^(?:the|an?|of|to|in|for|and|or|with|on|by|at|is|are|be|been|not|no|s)$/i;

/** The model copies a suggestion as it stands, so an English one gets the source word's ending first. */
export const inEnglishForm = ({ target, form = "plain" }: Pick<Suggestion, "target" | "form">): string =>
  inForm(target, form);

/** A verb or a set phrase brings grammar of its own, which only the model can fit into a sentence. */
function bringsGrammar({ source, target, isVerb }: Suggestion): boolean {
  const words = target.split(" ");
  const isPhrase = /^(?:\p{Ll}{1,5} |\p{Ll}+(?:er|ir|re) (?:l'|les? |la |une? |des ))| \p{Ll}+en$/u.test(source);
  const isAdverb = /ly$/.test(target);
  return !!isVerb || isPhrase || isAdverb || [words[0], last(words)].some((word) => GRAMMAR.test(word));
}

/** The words that translate a term, if they stand together with nothing else among them. */
function placeOf(term: Suggestion, words: AlignedWord[], draft: Translation): Range | undefined {
  if (bringsGrammar(term)) return undefined;
  const own = words.filter((word) => word.shareOf(isWithin(term)) > SHARE);
  const content = own.filter(({ text }) => !GRAMMAR.test(text));
  if (content.length === 0) return undefined;
  const place = { start: content[0].start, end: last(content).end };
  const isWhole = words.every((word) => own.includes(word) || !isWithin(place)(word.start));
  const isMixed = ({ text, shareOf }: AlignedWord): boolean => {
    const share = shareOf(isWithin(term));
    return !GRAMMAR.test(text) && share > CLEAR.below && share < CLEAR.above;
  };
  const isPlain = /^[\p{L} '’-]+$/u.test(draft.text.slice(place.start, place.end));
  const isInWord = [place.start - 1, place.end].some((at) => /[\d-]/.test(draft.text[at] ?? ""));
  return isWhole && isPlain && !isInWord && !words.some(isMixed) ? place : undefined;
}

function agreeArticle(draft: Translation, start: number): void {
  const article = /\b(an?) $/i.exec(draft.text.slice(0, start));
  if (!article) return;
  const isVowel = /^(?:[aeio](?<!^e(?=u))|u(?![nst][aei])|hour|hon)/i.test(draft.text.slice(start));
  splice(draft, article.index + 1, start - 1, isVowel ? "n" : "");
}

/**
 * Writes nouns and adjectives into an English draft in the place of the model's own words. English has few endings, so
 * this is as good as translating again, costs nothing, and leaves the rest of the sentence alone. `left` have no place.
 */
export function substituted(draft: Translation, terms: Suggestion[]): { draft: Translation; left: Suggestion[] } {
  const words = alignedWords(draft);
  const places = terms.flatMap((term) => {
    const place = placeOf(term, words, draft);
    return place ? { ...place, term } : [];
  });
  const result = { ...draft, terms: [...(draft.terms ?? []), ...places.map(({ term }) => termOf(term))] };
  for (const { start, end, term } of places.sort((a, b) => b.start - a.start)) {
    const written = inEnglishForm(term);
    const opens = /^\P{L}*\p{Lu}/u.test(draft.text) && !/\p{L}/u.test(draft.text.slice(0, start));
    // A term of several words may begin or end with one that the draft has already.
    const parts = written.split(" ");
    if (parts.length > 1 && draft.text.slice(0, start).toLowerCase().split(" ").at(-2) === parts[0]) parts.shift();
    if (parts.length > 1 && draft.text.slice(end).split(/[ .,]/)[1] === last(parts)) parts.pop();
    const text = isInCapitals(draft.text) ? upper(parts.join(" ")) : parts.join(" ");
    splice(result, start, end, opens ? capitalise(text) : text, { sources: [{ at: term.start, weight: 1 }] });
    agreeArticle(result, start);
  }
  return { draft: result, left: terms.filter((term) => !places.some((place) => place.term === term)) };
}
