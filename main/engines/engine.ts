import type { Flag } from "../../shared/flags.ts";
import type { Glossary } from "../../shared/glossary.ts";
import type { Language, LanguagePair } from "../../shared/languages.ts";
import type { Markup } from "../../shared/markup.ts";
import type { ModelOptions, TranslateOptions } from "../../shared/options.ts";
import type { Evidence, Rating } from "../../shared/rating.ts";
import type { Report } from "../../shared/report.ts";
import type { Match, Term } from "../../shared/resources.ts";
import type { Segment } from "../../shared/segment.ts";
import type { PixelReader } from "../formats/pdf/read/pixel-reader.ts";

/** What comes with a segment to an engine. */
export interface Request {
  glossary?: Glossary;
  /** The units of the memory that show most of its words and phrases, the closest first. */
  examples?: Match[];
  /** Someone is waiting to see it, so it goes before the others. */
  urgent?: boolean;
  /** In English, such as "spreadsheet". */
  documentKind?: string;
}

/** An engine's translation of a segment. It is plain data, and is cached. */
export interface Draft {
  target: Markup;
  /** The mean log probability per piece, where the engine knows it. */
  score?: number;
  /** What the estimate goes by besides. An engine gives as much of it as comes free with translating. */
  evidence?: Omit<Evidence, "score">;
  /** What only the engine can know. Whatever shows in the two texts is found by the checks. */
  flags: Flag[];
  /** What it owes to the built-in termbase. */
  builtInTerms?: Term[];
  /** The name of the model that wrote it. An engine of one model may leave that to the pipeline. */
  engine?: string;
  /** It stands in for the work of a model that cannot be reached now, and so is not cached. */
  isMakeshift?: boolean;
}

/** What a report says of an engine's work so far. */
export type Account = Pick<Report, "model" | "device" | "remote" | "via" | "notices">;

/** Translates segments of one pair of languages. An ability that it lacks is missing. */
export interface Engine {
  /** Changes whenever the same request could get another answer, as with other weights or a wider beam. */
  readonly stamp: string;
  /** Whether it translates scanned text from the reader's features, and not from the transcript. */
  readonly readsPixels: boolean;
  /** Set for the one that comes with the program, and so needs no mention. */
  readonly isBuiltIn?: boolean;
  /** Set where drafts take so long that they must outlast an interruption. */
  readonly isSlow?: boolean;
  /** What a draft depends on besides the source and its terms, such as the context. Drafts are cached by it. */
  dependsOn(segment: Segment, request: Request): unknown;
  /** Is called for many segments at once, and batches them as it sees fit. */
  translate(segment: Segment, request: Request): Promise<Draft>;
  alternatives?(segment: Segment, request: Request): Promise<Markup[]>;
  /** A translation that begins with what a person has typed, which is folded text with `ATOM` for each fixed item. */
  complete?(segment: Segment, request: Request, typed: string): Promise<Markup>;
  /** How likely it finds a given translation of plain text. With `backward`, the text is in the target language. */
  rate?(text: string, translation: string, how: { backward?: boolean; urgent?: boolean }): Promise<Rating | undefined>;
  account(): Account;
}

export type EngineChoice = Pick<ModelOptions, "model" | "device">;

/** The engines that one choice of model and device gives, for whichever languages turn up. */
export interface EngineSet {
  /** Fails at once if it cannot serve a job, and otherwise starts to load what the job will need. */
  expect(from: Language | undefined, to: Language): void;
  /** Loads the expected models in every worker, for a job that will keep them all busy. */
  warmUp(): void;
  engine(pair: LanguagePair, options: ModelOptions): Promise<Engine>;
  /** For a set that brings a reader of scanned pages. */
  reader?(): PixelReader;
  /** For a set that knows no text, and turns a picture straight into the picture of its translation. */
  translatePicture?(options: TranslateOptions): Promise<Report>;
  close(): Promise<void>;
}

/** A kind of engine, as `registry.ts` lists them. */
export interface EngineKind {
  /** Whether `--model` names one of this kind. */
  accepts(model: string): boolean;
  open(options: EngineChoice): Promise<EngineSet>;
}
