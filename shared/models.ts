import type { Language } from "./languages.ts";
import type { Device } from "./options.ts";

/** From each of some languages into each of some others. */
export interface Direction {
  from: Language[];
  to: Language[];
}

/** A BLEU score that the model's makers or the OPUS-MT leaderboard published. */
export interface PublishedScore {
  from: Language;
  to: Language;
  bleu: number;
  testSet: string;
}

/** A model, or a pack such as the fonts of a language, whether installed or only on offer. */
export interface ModelEntry {
  name: string;
  /** A `model` is Marian, M2M100 or T5. The next two are language models, and a `reader` reads scans. */
  kind: "model" | "gguf" | "server" | "reader" | "fonts" | "scoring";
  /** None for what does not translate. */
  directions: Direction[];
  /** On disk if it is installed; otherwise about what will be downloaded. */
  bytes: number;
  licence: string;
  scores: PublishedScore[];
  /** The repository on Hugging Face, or the folder that it came from. */
  source?: string;
  /** A language model's speed, as measured when it was added. */
  secondsPerPage?: number;
  /** Set for a server on another machine. */
  isRemote?: boolean;
  /** What is `partial` was interrupted, and goes on from there when it is added again. */
  state: "embedded" | "installed" | "partial" | "available";
}

/** The language model that suits this machine best. */
export interface Recommendation {
  name: string;
  bytes: number;
  licence: string;
  /** The graphics card that it would run on. */
  gpu?: string;
  /** A rough estimate. */
  secondsPerPage: number;
}

export interface AddRequest {
  /** A name from the list, "best", a language, a pair such as "nl-en", a Hugging Face repository, a path or a server. */
  model: string;
  /** For a model whose files do not name its languages. Several are separated by commas. */
  from?: string;
  to?: string;
}

export interface AddProgress {
  name: string;
  /** In bytes. */
  done: number;
  total: number;
  /** The files are there, and the model is being tried. */
  isMeasuring?: boolean;
}

export interface CompareRequest {
  /** Two documents, or two files of text whose lines answer to each other. */
  source: string;
  reference: string;
  from?: string;
  to?: string;
  device: Device;
  /** Further models, such as a remote server. */
  model?: string[];
}

export type ModelResult = { model: string } & (
  | { bleu: number; chrf: number; wordsPerSecond: number }
  | { error: string }
);

export interface Comparison {
  from: string;
  to: string;
  /** Of the source. */
  words: number;
  signature: string;
  results: ModelResult[];
}

/** What a source language can be translated into with the installed models. */
export interface Reach {
  from: Language;
  /** `models` has one name for each step: two where the way leads through English. */
  targets: { to: Language; models: string[] }[];
}
