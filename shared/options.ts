export const READING_PATHS = ["auto", "text", "pixels"] as const;
export const DEVICES = ["auto", "cpu", "gpu"] as const;
export const BILINGUAL_WAYS = ["side", "alternate"] as const;
export const QUALITIES = ["fast", "balanced", "best"] as const;
export const FORMALITIES = ["formal", "informal"] as const;
export const WIDEST_BEAM = 16;

export type ReadingPath = (typeof READING_PATHS)[number];
export type Device = (typeof DEVICES)[number];
export type Quality = (typeof QUALITIES)[number];
export type Formality = (typeof FORMALITIES)[number];
export type Bilingual = (typeof BILINGUAL_WAYS)[number];

/** A path, or the bytes of a file. Its name tells a format that the bytes do not. */
export type GivenFile = string | { name: string; bytes: Uint8Array };

/** A language model translates everything unasked if a page takes it no longer than this. */
const SECONDS_PER_PAGE_FOR_BEST = 10;

export const usualQuality = (secondsPerPage = Infinity): Quality =>
  secondsPerPage <= SECONDS_PER_PAGE_FOR_BEST ? "best" : "balanced";

/** How a document is read, where it is not translated. */
export interface Reading {
  read: ReadingPath;
  device: Device;
  password?: string;
}

export interface ModelOptions {
  /** A model's name, folder or GGUF file, or a server's address. */
  model?: string;
  /** How much goes to a language model. Where missing, its speed decides. */
  quality?: Quality;
  /** Only language models follow these two. */
  formality?: Formality;
  instructions?: string;
  device: Device;
  beam: number;
  /** False turns off the built-in termbase. */
  termbase?: boolean;
}

export interface TextOptions extends ModelOptions {
  from?: string;
  to: string;
  /** Files of terms and of approved translations. */
  glossary?: string;
  memory?: string;
  /** The name of a project, whose glossary, memory and settings are used. */
  project?: string;
}

export interface LineOptions extends TextOptions {
  /** Of the document that the lines come from. It tells the senses of their words. */
  title?: string;
}

export interface DocumentOptions extends TextOptions {
  /** Such as "1-5,9". */
  pages?: string;
  read: ReadingPath;
  bilingual?: Bilingual;
  /** Words to set in brackets beside stamps, signatures and handwriting. */
  unreadNote?: string;
  password?: string;
  /** Set for a file of a batch, with the path at which its work is kept for resuming, and that of a project's copy. */
  batch?: { journal: string; lentProject?: string };
}

export interface TranslateOptions extends DocumentOptions {
  input: GivenFile;
  output?: string;
  /** The ending that chooses the format, where there is no `output`. */
  format?: string;
  force?: boolean;
  reference?: GivenFile;
  /** The source's true text, to score what is read from pixels against. */
  truth?: string;
  report?: string;
  mask?: string;
  text?: string;
}
