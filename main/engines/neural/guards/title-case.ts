import type { Language } from "../../../../shared/languages.ts";
import { capitalise, lower } from "../../../language/casing.ts";
import { isEveryday, isProperNoun } from "../../../language/lexicon.ts";
import type { Range } from "../../../language/sentences.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import { alignedWords, isWithin } from "./aligned-words.ts";
import type { Draft, Masked } from "./masked.ts";

/** Capitalised words in a row, with the small words that a title leaves between them. */
const RUN = /(?<![\p{L}\p{N}_])\p{Lu}\p{Ll}+(?:(?: (?:of|and|for|to|&) |[ /-])\p{Lu}\p{Ll}+)*(?![\p{L}\p{N}_])/gu;
const TITLE = /\b(?:Mrs?|Ms|Miss|Dr|Prof|St|Sir)\.? $/;
const COMPANY = /^,? (?:Inc|Ltd|LLC|LLP|Corp|Co|plc|GmbH)\b/;
/** A word that the vocabulary knows this much better in small letters is a common one, though someone is called so. */
const MOSTLY_SMALL = 2;
const SHARE = 0.5;

/**
 * English capitalises headings and a contract's defined terms. The model takes such words for names, and copies or
 * garbles them, so it gets them in small letters. `terms` are the defined ones, by their places in the source.
 */
export function withoutTitleCase({ text, origins }: Masked, tokenizer: Pieces): { text: string; terms: Range[] } {
  const terms: Range[] = [];
  const isHeading = !/(?<![\p{L}(])\p{Ll}{5}/u.test(text.replace(/\(.*?\)/g, ""));
  const isCommon = (word: string): boolean => {
    const margin = tokenizer.familiarity(lower(word)) - tokenizer.familiarity(word);
    return margin > (isProperNoun(word) ? MOSTLY_SMALL : -MOSTLY_SMALL) && isEveryday(word, "en");
  };
  const lowered = text.replace(RUN, (run, at: number) => {
    const before = text.slice(0, at);
    const opening = /\p{L}[^:.]*$/u.test(before) ? "" : (/^\p{L}+\P{L}*/u.exec(run)?.[0] ?? "");
    const rest = run.slice(opening.length);
    if (!rest || TITLE.test(before) || COMPANY.test(text.slice(at + run.length))) return run;
    if (!run.match(/\p{Lu}\p{Ll}+/gu)?.every(isCommon)) return run;
    if (!isHeading) terms.push({ start: origins[at + opening.length], end: origins[at + run.length - 1] + 1 });
    return opening + lower(rest);
  });
  return { text: lowered, terms };
}

/** A defined term keeps a capital on its first word, as French and Romanian contracts write it. */
export function restoreTerms(draft: Draft, terms: Range[], language: Language): void {
  if (language === "de" || terms.length === 0) return;
  const words = alignedWords(draft);
  for (const term of terms) {
    const word = words.find(({ text, shareOf }) => text.length > 3 && shareOf(isWithin(term)) > SHARE);
    if (word) draft.text = draft.text.slice(0, word.start) + capitalise(draft.text.slice(word.start));
  }
}
