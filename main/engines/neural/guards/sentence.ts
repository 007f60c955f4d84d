import type { Flag } from "../../../../shared/flags.ts";
import type { Rating } from "../../../../shared/rating.ts";
import type { Term, Unit } from "../../../../shared/resources.ts";
import { needsSpace } from "../../../language/writing.ts";
import type { Link } from "../../../segments/links.ts";
import type { Avoided } from "../inference/search.ts";

export interface Sentence {
  text: string;
  /** For text read from pixels: the reader's features behind each character. */
  features?: (Float32Array | undefined)[];
  /** Whether the reader was unsure of it. */
  doubtful?: boolean;
  /** Whether the caller needs `links`. */
  align?: boolean;
  /** The list marker of its paragraph. */
  marker?: string;
  /** Words that an earlier translation stuttered on or left untranslated. */
  avoid?: Avoided<string>;
  /** The fields of its document, the likeliest first. */
  fields?: string[];
  /** Asks for a runner-up of the beam. */
  rank?: number;
  /** Units of the memory that it is to follow. */
  examples?: Unit[];
  /** The beginning of its translation, as a person has typed it. The result is then only what comes after. */
  typed?: string;
}

export interface Translation {
  text: string;
  /** In order. Verbatim links are always there, the others only on request. */
  links: Link[];
  flags: Flag[];
  score?: number;
  rating?: Rating;
  /** What it owes to the built-in termbase. */
  terms?: Term[];
}

export function unchanged(text: string, flags: Flag[] = []): Translation {
  return { text, links: [{ start: 0, end: text.length, sources: [{ at: 0, weight: 1 }], verbatim: true }], flags };
}

export function sliceSentence(sentence: Sentence, start: number, end?: number): Sentence {
  return { ...sentence, text: sentence.text.slice(start, end), features: sentence.features?.slice(start, end) };
}

/** Joins the translations of parts that began at `at` in the source. */
export function joinTranslations(parts: { at: number; translation: Translation }[]): Translation {
  const whole: Translation = { text: "", links: [], flags: [] };
  for (const { at, translation } of parts) {
    const followsMark = at === whole.text.length && /^[\ufffc⁰¹²³⁴-⁹]+$/.test(whole.text);
    if (whole.text && translation.text && !followsMark && needsSpace(whole.text, translation.text)) whole.text += " ";
    for (const link of translation.links) {
      const sources = link.sources.map((source) => ({ ...source, at: source.at + at }));
      whole.links.push({ ...link, start: link.start + whole.text.length, end: link.end + whole.text.length, sources });
    }
    whole.text += translation.text;
    whole.flags = [...new Set([...whole.flags, ...translation.flags])];
    if (translation.terms) whole.terms = [...(whole.terms ?? []), ...translation.terms];
    if (translation.rating) whole.rating = [...(whole.rating ?? []), ...translation.rating];
    if (translation.score !== undefined) whole.score = Math.min(whole.score ?? 0, translation.score);
  }
  return whole;
}
