import type { Script } from "../../../../shared/languages.ts";

/** What a script asks for that Latin does not. */
export interface Manner {
  letters: RegExp;
  /** A letter by which to find its face. */
  sample: string;
  /** In ems: the leading that it reads well in, and the least at which lines keep clear of each other. */
  leading: { usual: number; tightest: number };
  /** Whether full-width punctuation sits at one side of its square, so that the blank half can go. */
  trims?: boolean;
}

const square = (trims: boolean): Manner => ({
  letters: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u,
  sample: "中",
  leading: { usual: 1.45, tightest: 1.25 },
  trims,
});

export const MANNERS: Partial<Record<Script, Manner>> = {
  Arab: { letters: /\p{sc=Arabic}/u, sample: "ب", leading: { usual: 1.45, tightest: 1.3 } },
  Deva: { letters: /\p{sc=Devanagari}/u, sample: "क", leading: { usual: 1.45, tightest: 1.3 } },
  Thai: { letters: /\p{sc=Thai}/u, sample: "ก", leading: { usual: 1.55, tightest: 1.4 } },
  Kore: { letters: /\p{sc=Hangul}/u, sample: "한", leading: { usual: 1.45, tightest: 1.25 } },
  Hans: square(true),
  Hant: square(false),
  Jpan: square(true),
};

/** Full-width punctuation with a blank half after it, and before it. */
export const CLOSING = /[、。，．：；）］｝〉》」』】〕〗”’]/;
export const OPENING = /[（［｛〈《「『【〔〖“‘]/;
