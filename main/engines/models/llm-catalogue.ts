import { LANGUAGES, type Language } from "../../../shared/languages.ts";
import type { Direction } from "../../../shared/models.ts";
import type { Offer } from "./catalogue.ts";

export interface LlmOffer extends Offer {
  /** The parameters that each token passes through, which decide the speed. */
  activeBillions: number;
}

const ALL = Object.keys(LANGUAGES) as Language[];

/** What a language model is taken to translate unless it is told otherwise. Hy-MT3's makers list all of these. */
export const ALL_DIRECTIONS: Direction[] = [{ from: ALL, to: ALL }];

/** Only their order among language models counts. Whoever keeps a server running has chosen its model with care. */
export const LLM_MERIT = { small: 10, medium: 11, large: 12, unknown: 10, server: 12 };

const hyMt = (size: string, bytes: number, activeBillions: number, merit: number): LlmOffer => ({
  name: `Hy-MT3-${size}`,
  repository: `tencent/Hy-MT3-${size}-GGUF`,
  directions: ALL_DIRECTIONS,
  merit,
  bytes,
  activeBillions,
  licence: "Apache-2.0",
  scores: [],
});

/** The sizes are those of the files in Q4_K_M. */
export const LLM_CATALOGUE: LlmOffer[] = [
  hyMt("1.8B", 1_348_432_160, 1.8, LLM_MERIT.small),
  hyMt("7B", 5_145_531_232, 7.5, LLM_MERIT.medium),
  // It has 3 billion, but sequences that are decoded together seldom share their experts.
  hyMt("30B-A3B", 19_502_694_048, 6, LLM_MERIT.large),
];

/** By its name or its repository's, in any case. */
export const llmOfferNamed = (name: string): LlmOffer | undefined =>
  LLM_CATALOGUE.find((offer) => [offer.name, offer.repository].some((own) => own.toLowerCase() === name.toLowerCase()));
