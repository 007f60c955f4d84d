import type { Glossary } from "../../shared/glossary.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import type { Markup } from "../../shared/markup.ts";
import type { Problem } from "../../shared/review.ts";
import type { NameHints } from "../language/facts/people.ts";

/** What a check is given: a source and its target as plain text, whoever wrote it, and what is known around them. */
export interface Texts {
  source: string;
  target: string;
  pair: LanguagePair;
  /** The same two texts with their tags. */
  tagged: { source: Markup; target: Markup };
  hints?: NameHints;
  glossary?: Glossary;
  /** Names the characters of the target that the format cannot show, if there are any. */
  unprintable?: string;
  /** What a person has written for the same source elsewhere. */
  elsewhere?: string[];
}

export type Finding = Pick<Problem, "text" | "words" | "sourceWords" | "wanted">;

export type Check = (texts: Texts) => Finding | false | undefined;

export const quoted = (texts: string[]): string => [...new Set(texts)].map((text) => `“${text}”`).join(", ");
