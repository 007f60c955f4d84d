import type { StudiedExample } from "./adaptation/states.ts";
import type { Candidate } from "./candidates.ts";
import type { Avoided } from "./search.ts";

export interface Typed {
  /** The finished words, which the result leaves out. */
  pieces: number[];
  /** For each character of the word that was begun, by piece: how many more of them that piece would spell. */
  begun: Uint8Array[];
}

export interface EncodedSource {
  /** What names the languages, the sentence and the end piece. */
  pieces: number[];
  /** The piece that the translation must start with. */
  first?: number;
  /** The most pieces that the translation may have. */
  limit?: number;
  /** For a sentence read from pixels: the reader's features, and per piece the rows that its glances fall on (-1 for none). */
  seen?: { features: Float32Array; glances: Int32Array };
  /** Whether to find out which source pieces each target piece came from. */
  align?: boolean;
  avoid?: Avoided<number>;
  /** Asks for a runner-up of the beam. */
  rank?: number;
  /** Has the model rate these pieces, the last of which is the end piece, instead of choosing its own. */
  dictated?: number[];
  /** Known translations, which vote on each piece. */
  examples?: StudiedExample[];
  /** Has the translation go on from what a person has typed. Such a source is alone in its batch, on the CPU. */
  typed?: Typed;
}

export interface DecodedTarget {
  pieces: number[];
  score: number;
  steps: Candidate[];
  ended: boolean;
  /** Per target piece, its attention to each source piece. */
  attention?: Float32Array[];
}
