import type { Extras, Facts, FileScore } from "../../../shared/batch.ts";
import type { DocumentOptions } from "../../../shared/options.ts";
import { imageFormatOf } from "../../formats/pdf/open/image-formats.ts";

interface Common {
  input: string;
  bytes: number;
  /** The run's own folder, and the only one in which a job leaves files. When it is gone, so is the run. */
  folder: string;
  options: Omit<DocumentOptions, "batch">;
}

export interface TranslateJob extends Common {
  kind: "translate";
  /** The output's file name. */
  name: string;
  extras: Extras;
  /** For the file's own report. */
  reference?: string;
  truth?: string;
  journal: string;
  /** For a worker, which cannot read the store: a file with the terms and units of the batch's project. */
  lentProject?: string;
  /** The identity of the model that the run expects. */
  model: string;
}

/** Its input is a translation. */
export interface ScoreJob extends Common {
  kind: "score";
  reference: string;
  pages: number;
}

export type Job = TranslateJob | ScoreJob;

export interface Results {
  /** `staged` names the folder, within the job's, that holds the outputs. */
  translate: { staged: string; facts: Facts };
  score: Omit<FileScore, "reference">;
}

export type OnProgress = (done: number, total: number) => void;

/** Has jobs done, here or elsewhere. Whatever a job does, its promise settles. */
export interface Runner {
  /** How many jobs it should be given at once. */
  readonly capacity: number;
  run<J extends Job>(job: J, onProgress: OnProgress): Promise<Results[J["kind"]]>;
  /** Fails the jobs that it still has as interrupted. */
  close(): Promise<void>;
}

export type BatchEngineEvent = { id: number; done: number; total: number };

export interface BatchEngineApi {
  run(request: { id: number; job: Job }): Promise<Results[Job["kind"]]>;
}

/** The files that a translation consists of, by the option of `translate` that writes each. */
export function outputsOf(
  output: string,
  { reports, text, mask }: Extras,
): { output: string; report?: string; text?: string; mask?: string } {
  // A bilingual image's output is named like scan.png.pdf.
  const isTiff = imageFormatOf(output.replace(/(?: \(\d+\))?\.pdf$/, "")) === "tiff";
  return {
    output,
    ...(reports && { report: `${output}.report.${reports}` }),
    ...(text && { text: `${output}.txt` }),
    ...(mask && { mask: `${output}.mask.${isTiff ? "tiff" : "png"}` }),
  };
}

/** Only an image has a mask. */
export const extrasFor = (input: string, extras: Extras): Extras =>
  imageFormatOf(input) ? extras : { ...extras, mask: undefined };
