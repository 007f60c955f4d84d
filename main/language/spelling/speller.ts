export interface Speller {
  knows(word: string): boolean;
  /** The likeliest first. */
  suggest(word: string): string[];
}
