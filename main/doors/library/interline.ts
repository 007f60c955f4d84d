import { rm } from "node:fs/promises";
import type { Alignment } from "../../../shared/alignment.ts";
import type { Analysis } from "../../../shared/analysis.ts";
import type { Api, EngineEvent } from "../../../shared/api.ts";
import type { Checked } from "../../../shared/check.ts";
import type { Flag } from "../../../shared/flags.ts";
import type { Report, Scores } from "../../../shared/report.ts";
import { temporarySibling } from "../../support/atomic-write.ts";
import { EngineClient } from "../../support/processes/engine-client.ts";
import {
  type AlignOptions,
  type AnalyseOptions,
  type CheckOptions,
  completed,
  fileOf,
  type Input,
  type ScoreOptions,
  type TranslateFileOptions,
  type TranslateTextOptions,
  type Watching,
} from "./options.ts";

type Client = EngineClient<Api, EngineEvent>;

export interface FileResult {
  report: Report;
  /** The translation, unless it was written to `output`. */
  bytes?: Uint8Array;
}

export interface TextResult {
  /** The source language, unless the text has too few words to tell. */
  from?: string;
  /** The translation, with a line for each line of the source. */
  text: string;
  /** The same lines, each with what may be wrong with it. */
  lines: { text: string; flags: Flag[] }[];
  /** What has gone wrong with an engine so far. */
  notices: string[];
}

/** Keeps the models loaded from one call to the next, in a process of its own. Calls are served in turn. */
export class Interline {
  #client: Client | undefined;
  #watching: Watching = {};
  #turn: Promise<unknown> = Promise.resolve();

  async translateFile(
    input: Input,
    { signal, onProgress, onNotice, ...given }: TranslateFileOptions,
  ): Promise<FileResult> {
    const options = { ...completed(given), input: fileOf(input) };
    const outputs = [options.output, options.report, options.text, options.mask];
    const { bytes, ...report } = await this.#call({ signal, onProgress, onNotice }, outputs, (client) =>
      client.call("translate", options),
    );
    return { report, bytes };
  }

  /** A string is cut at its line breaks, and each line is translated by itself. */
  async translateText(
    text: string | readonly string[],
    { signal, onProgress, onNotice, ...given }: TranslateTextOptions,
  ): Promise<TextResult> {
    const request = { ...completed(given), lines: typeof text === "string" ? text.split(/\r\n?|\n/) : [...text] };
    const { from, lines, notices } = await this.#call({ signal, onProgress, onNotice }, [], (client) =>
      client.call("text", request),
    );
    return { from, text: lines.map((line) => line.text).join("\n"), lines, notices };
  }

  /** Scores any tool's translation against a reference. Both may also be folders. */
  async score(
    output: Input,
    reference: Input,
    { signal, onProgress, onNotice, ...options }: ScoreOptions = {},
  ): Promise<Scores> {
    const request = { ...options, output: fileOf(output), reference: fileOf(reference) };
    return this.#call({ signal, onProgress, onNotice }, [options.report], (client) => client.call("score", request));
  }

  /** Checks anyone's translation, given as XLIFF, TMX or a .tsv of two columns. */
  async check(input: Input, { signal, onProgress, onNotice, ...options }: CheckOptions = {}): Promise<Checked> {
    const request = { ...options, input: fileOf(input) };
    return this.#call({ signal, onProgress, onNotice }, [options.report], (client) => client.call("check", request));
  }

  /** Pairs the sentences of a document with those of its translation. Both may also be folders. */
  async align(
    source: Input,
    target: Input,
    { signal, onProgress, onNotice, read = "auto", device = "auto", ...options }: AlignOptions = {},
  ): Promise<Alignment> {
    const request = { ...options, read, device, sources: [fileOf(source)], targets: [fileOf(target)] };
    return this.#call({ signal, onProgress, onNotice }, [], (client) => client.call("align", request));
  }

  /** Counts words and characters by repeats and matches, in documents or folders. */
  async analyse(
    inputs: Input[],
    { signal, onProgress, onNotice, read = "auto", device = "auto", ...options }: AnalyseOptions = {},
  ): Promise<Analysis> {
    const request = { ...options, read, device, files: inputs.map(fileOf) };
    return this.#call({ signal, onProgress, onNotice }, [], (client) => client.call("analyse", request));
  }

  /** Ends the process. Until then it keeps the program running. */
  async close(): Promise<void> {
    await this.#client?.stop();
  }

  #call<T>(watching: Watching, outputs: (string | undefined)[], send: (client: Client) => Promise<T>): Promise<T> {
    const { signal } = watching;
    let isStarted = false;
    const result = this.#turn.then(() => {
      isStarted = true;
      return this.#run(watching, outputs, send);
    });
    this.#turn = result.catch(() => undefined);
    return new Promise((resolve, reject) => {
      const leaveQueue = (): void => void (isStarted || reject(signal?.reason));
      signal?.addEventListener("abort", leaveQueue);
      result.finally(() => signal?.removeEventListener("abort", leaveQueue)).then(resolve, reject);
    });
  }

  async #run<T>(watching: Watching, outputs: (string | undefined)[], send: (client: Client) => Promise<T>): Promise<T> {
    const { signal } = watching;
    signal?.throwIfAborted();
    if (!this.#client?.isAlive) this.#client = new EngineClient("engine.js", (event) => this.#hear(event));
    const client = this.#client;
    // A thread in native code cannot be stopped politely.
    const stop = (): void => void client.stop();
    this.#watching = watching;
    signal?.addEventListener("abort", stop);
    try {
      return await send(client);
    } catch (error) {
      const halfWritten = client.isAlive ? [] : outputs.filter((path) => path !== undefined);
      await Promise.allSettled(halfWritten.map((path) => rm(temporarySibling(path, client.pid), { force: true })));
      throw signal?.aborted ? signal.reason : error;
    } finally {
      signal?.removeEventListener("abort", stop);
      if (signal?.aborted) await client.exited;
    }
  }

  #hear(event: EngineEvent): void {
    if (event.type === "notice") this.#watching.onNotice?.(event.text);
    else this.#watching.onProgress?.(event.done, event.total);
  }
}
