import { type Check, quoted, type Texts } from "./check.ts";

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|[^\s,-]/gu) ?? [];

/** Such as "more and more". */
const IDIOM = /\b(\p{Ll}+er|more|less|worse|again|mehr|nach|plus) (?:and|und|et) \1\b/gu;

/** French reflexives, and a German clause that ends on the verb with which the next begins. */
const GRAMMATICAL = /\b([nv]ous) \1\b|\b(werden|wird|wurden?|sind|ist|haben|hat|können|kann|müssen|muss), \2\b/giu;

/** The first word of each phrase that directly follows itself, not counting a comma or an "and" between. */
export function stutters(text: string): string[] {
  const words = wordsIn(text.replace(IDIOM, "$1").replace(GRAMMATICAL, "$1$2")).filter(
    (word) => !/^(?:and|or|und|oder|et|ou|și|sau)$/.test(word),
  );
  const found: string[] = [];
  for (let span = 1; span <= 6; span++) {
    for (let at = 0; at + 2 * span <= words.length; at++) {
      if (words[at] !== words[at + span]) continue;
      const phrase = words.slice(at, at + span).join(" ");
      const repeated = phrase === words.slice(at + span, at + 2 * span).join(" ");
      if (repeated && /^\p{L}/u.test(phrase) && (/\p{L}{4}/u.test(phrase) || words[at] === words[at + 2 * span]))
        found.push(words[at]);
    }
  }
  return [...found, ...(text.match(/(\p{L}{2,6})\1{3}/gu) ?? [])];
}

/** These double a word for its plural or for emphasis. */
const DOUBLING = new Set(["af", "hi", "id", "mr", "ms", "sw", "th", "tl", "tr", "ur", "vi"]);

/** The words that the target stutters on, beyond as many as the source does. */
export function surplusStutters({ source, target, pair }: Pick<Texts, "source" | "target" | "pair">): string[] {
  const found = stutters(DOUBLING.has(pair.to) ? target.replace(/([\p{L}\p{M}]{2,40})[ -]\1/gu, "$1") : target);
  return found.length > 0 ? found.slice(stutters(source).length) : [];
}

export const repetition: Check = (texts) => {
  const words = surplusStutters(texts);
  return words.length > 0 && { text: `The translation repeats ${quoted(words)}`, words };
};
