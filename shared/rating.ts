/** How likely a model finds one word of a text. The text's end counts as a word without letters. */
export interface RatedWord {
  text: string;
  /** The log probabilities of its pieces. */
  pieces: number[];
  /** How far they lie below those of the pieces that the model would have chosen. 0 for the model's own words. */
  shortfall: number;
}

export type Rating = RatedWord[];

/** What is known of a translation when there is no reference. */
export interface Evidence {
  /** The mean log probability per piece, where the engine knows it. */
  score?: number;
  /** How the embedded model rates the target, given the source. */
  forward?: Rating;
  /** Set where another engine is known to have written the target. */
  isForeign?: boolean;
  /** How it rates the source, given the target. */
  backward?: Rating;
  /** The target's words that neither a dictionary nor the source has. */
  unknown?: string[];
  /** The shares of the source that are built-in terms which the target translates as listed, and otherwise. */
  terms?: { listed: number; other: number };
}
