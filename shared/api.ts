import type { Flag } from "./document.ts";
import type { FailureKind } from "./errors.ts";
import type { TextOptions, TranslateOptions } from "./options.ts";
import type { Report, Scores } from "./report.ts";

/** Everything that the engine can be asked. */
export interface Api {
  translate(options: TranslateOptions): Promise<Report>;
  text(
    request: TextOptions & { lines: string[] },
  ): Promise<{ from?: string; lines: { text: string; flags: Flag[] }[] }>;
  score(request: { output: string; reference: string; password?: string }): Promise<Scores>;
}

export type EngineEvent = { type: "notice"; text: string } | { type: "progress"; done: number; total: number };

export type Request = {
  [Method in keyof Api]: { id: number; method: Method; parameters: Parameters<Api[Method]>[0] };
}[keyof Api];

export type Reply =
  | { id: number; result: unknown }
  | { id: number; failure: { kind: FailureKind; message: string } }
  | { event: EngineEvent };
