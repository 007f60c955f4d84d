import type { AlignRequest } from "../../../shared/alignment.ts";
import type { AnalyseRequest } from "../../../shared/analysis.ts";
import type { CheckRequest } from "../../../shared/check.ts";
import { Failure } from "../../../shared/errors.ts";
import {
  BILINGUAL_WAYS,
  DEVICES,
  FORMALITIES,
  type GivenFile,
  type LineOptions,
  QUALITIES,
  READING_PATHS,
  type TranslateOptions,
  WIDEST_BEAM,
} from "../../../shared/options.ts";
import type { ScoreRequest } from "../../../shared/report.ts";

/** A path, bytes, or bytes with a file name. A format other than PDF or an image is told by the name's ending. */
export type Input = GivenFile | Uint8Array;

export interface Watching {
  /** Stops the work at once. The call then rejects with the signal's reason, and leaves no half-written file. */
  signal?: AbortSignal;
  /** Counts pages. */
  onProgress?(done: number, total: number): void;
  /** A sentence for the user, such as which languages were found. */
  onNotice?(text: string): void;
}

/** Only the target language must be given. The rest is as on the command line. */
export type TranslateTextOptions = Partial<LineOptions> & { to: string } & Watching;
export type TranslateFileOptions = Partial<Omit<TranslateOptions, "input" | "batch">> & { to: string } & Watching;
export type CheckOptions = Omit<CheckRequest, "input"> & Watching;
export type ScoreOptions = Omit<ScoreRequest, "output" | "reference"> & Watching;
export type AlignOptions = Partial<Omit<AlignRequest, "sources" | "targets">> & Watching;
export type AnalyseOptions = Partial<Omit<AnalyseRequest, "files">> & Watching;

export const fileOf = (input: Input): GivenFile =>
  input instanceof Uint8Array ? { name: "document", bytes: input } : input;

/** Fills in the defaults, and refuses what the types would have refused in TypeScript. */
export function completed<Options extends TranslateFileOptions>(options: Options) {
  const { to, device = "auto", beam = 1, read = "auto", bilingual, termbase = true } = options;
  const valid = {
    to: typeof to === "string",
    device: DEVICES.includes(device),
    beam: Number.isInteger(beam) && beam >= 1 && beam <= WIDEST_BEAM,
    termbase: typeof termbase === "boolean",
    quality: options.quality === undefined || QUALITIES.includes(options.quality),
    formality: options.formality === undefined || FORMALITIES.includes(options.formality),
    unreadNote: options.unreadNote === undefined || typeof options.unreadNote === "string",
    read: READING_PATHS.includes(read),
    bilingual: bilingual === undefined || BILINGUAL_WAYS.includes(bilingual),
  };
  for (const [option, isValid] of Object.entries(valid))
    if (!isValid) throw new Failure("badOption", { option, value: String(options[option as keyof Options]) });
  return { ...options, device, beam, read };
}
