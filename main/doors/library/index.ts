import { Interline } from "./interline.ts";

export type { AlignedPair, Alignment } from "../../../shared/alignment.ts";
export type { Analysis } from "../../../shared/analysis.ts";
export type { Checked, CheckedSegment } from "../../../shared/check.ts";
export { type ErrorCode, Failure, type FailureKind } from "../../../shared/errors.ts";
export { FLAG_DESCRIPTIONS, type Flag } from "../../../shared/flags.ts";
export type { Finding, PageReport, Report, Scores } from "../../../shared/report.ts";
export { type FileResult, Interline, type TextResult } from "./interline.ts";
export type {
  AlignOptions,
  AnalyseOptions,
  CheckOptions,
  Input,
  ScoreOptions,
  TranslateFileOptions,
  TranslateTextOptions,
  Watching,
} from "./options.ts";

/** Each of these functions loads the models for its one call. For many calls, an `Interline` is faster. */
async function alone<T>(use: (interline: Interline) => Promise<T>): Promise<T> {
  const interline = new Interline();
  try {
    return await use(interline);
  } finally {
    await interline.close();
  }
}

export const translateFile: Interline["translateFile"] = (input, options) =>
  alone((interline) => interline.translateFile(input, options));

export const translateText: Interline["translateText"] = (text, options) =>
  alone((interline) => interline.translateText(text, options));

export const check: Interline["check"] = (input, options) => alone((interline) => interline.check(input, options));

export const score: Interline["score"] = (output, reference, options) =>
  alone((interline) => interline.score(output, reference, options));

export const align: Interline["align"] = (source, target, options) =>
  alone((interline) => interline.align(source, target, options));

export const analyse: Interline["analyse"] = (inputs, options) =>
  alone((interline) => interline.analyse(inputs, options));
