/** How likely a model finds one word of a text. The text's end counts as a word without letters. */
export interface RatedWord {
  text: string;
  /** The log probabilities of its pieces. */
  pieces: number[];
  /** How far they lie below those of the pieces that the model would have chosen. 0 for the model's own words. */
  shortfall: number;
}

export type Rating = RatedWord[];
