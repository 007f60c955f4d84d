import type { Alignment, AlignRequest } from "./alignment.ts";
import type { AnalyseRequest, Analysis } from "./analysis.ts";
import type { Checked, CheckRequest } from "./check.ts";
import type { Flag } from "./flags.ts";
import type { CompareRequest, Comparison } from "./models.ts";
import type { LineOptions, TranslateOptions } from "./options.ts";
import type { Report, ScoreRequest, Scores } from "./report.ts";

/** With the translation itself, if it was not to be written to a file. */
export type Translated = Report & { bytes?: Uint8Array };

/** Everything that the engine can be asked. */
export interface Api {
  translate(options: TranslateOptions): Promise<Translated>;
  text(
    request: LineOptions & { lines: string[] },
  ): Promise<{ from?: string; lines: { text: string; flags: Flag[] }[]; notices: string[] }>;
  check(request: CheckRequest): Promise<Checked>;
  score(request: ScoreRequest): Promise<Scores>;
  compareModels(request: CompareRequest): Promise<Comparison>;
  align(request: AlignRequest): Promise<Alignment>;
  analyse(request: AnalyseRequest): Promise<Analysis>;
}

export type EngineEvent = { type: "notice"; text: string } | { type: "progress"; done: number; total: number };
