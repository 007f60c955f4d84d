import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import { sum } from "../../main/support/lists.ts";

/** Gives the rest of a translation that begins with what has been typed. */
export type Complete = (typed: string) => Promise<string>;

/** The keys that turn a text into another. Moving the cursor is free. */
export type Editing = (text: string, wanted: string) => number;

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
const tokensOf = (text: string): string[] => [...segmenter.segment(text)].map(({ segment }) => segment);

function sharedStart(one: string, other: string): number {
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  return shared;
}

/** One key selects or deletes any stretch of words, where that is quicker than going letter by letter. */
function byStretches(text: string, wanted: string): number {
  const [words, wantedWords] = [text, wanted].map((own) => own.match(/ ?[^ ]+/g) ?? []);
  const stretches = [{ old: "", fresh: "" }];
  for (const { value, added, removed } of diffArrays(words, wantedWords)) {
    if (added || removed) stretches[stretches.length - 1][added ? "fresh" : "old"] += value.join("");
    else stretches.push({ old: "", fresh: "" });
  }
  const keys = stretches.map(({ old, fresh }) => Math.min(distance(old, fresh), 1 + fresh.trimStart().length));
  return Math.min(sum(keys), distance(text, wanted));
}

export const EDITING: Record<string, Editing> = { "by letters": distance, "by stretches": byStretches };

/** What Tab takes of the grey text. */
function firstWord(grey: string): string {
  const tokens = tokensOf(grey);
  return tokens.slice(0, 1 + tokens.findIndex((token) => token.trim())).join("");
}

/**
 * The keys of a translator who types over a draft from its first fault on. Every letter, Tab and Enter counts, and so
 * does the key that selects the draft's rest. They take a text whole and edit it where that needs no more keys than
 * going on would at the very least, which they can tell by reading it.
 */
export async function keysWithCompletion(
  draft: string,
  wanted: string,
  complete: Complete,
  editing: Editing,
): Promise<number> {
  const leastFor = (rest: string): number => tokensOf(rest).filter((token) => token.trim()).length;
  let done = sharedStart(draft, wanted);
  if (editing(draft, wanted) <= leastFor(wanted.slice(done)) + 2) return editing(draft, wanted);
  let keys = 1;
  let grey = "";
  while (done < wanted.length) {
    const rest = wanted.slice(done);
    if (grey && editing(grey, rest) < leastFor(rest)) return keys + 1 + editing(grey, rest);
    const word = firstWord(grey);
    const taken = word && rest.startsWith(word) ? word : rest[0];
    keys++;
    done += taken.length;
    grey = grey.startsWith(taken) ? grey.slice(taken.length) : await complete(wanted.slice(0, done));
  }
  return keys;
}
