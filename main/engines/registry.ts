import { type LanguagePair, parseLanguage } from "../../shared/languages.ts";
import type { ModelOptions, TextOptions } from "../../shared/options.ts";
import type { Looker } from "../formats/pdf/read/page-reader.ts";
import type { PixelReader } from "../formats/pdf/read/pixel-reader.ts";
import { remember } from "../support/lists.ts";
import type { EngineChoice, EngineKind, EngineSet } from "./engine.ts";
import { beside, type LineUp, lineUpFor } from "./line-up.ts";
import { llmKind } from "./llm/kind.ts";
import { installedAs, localLlms } from "./models/installed.ts";
import { llmsFor } from "./models/routes.ts";
import { neuralKind } from "./neural/neural-engines.ts";
import { pixelSequenceKind } from "./pixel-sequence/kind.ts";

/** The first that accepts a model serves it. The last also serves when none is named. */
const KINDS: EngineKind[] = [llmKind, pixelSequenceKind, neuralKind];

/** A process's engines: a set for each model and device that has been asked for. */
export class Engines {
  readonly #open = new Map<string, Promise<EngineSet>>();

  /** Reads pixels, loading the reader only if that is ever needed. */
  readonly look: Looker = async (view, letters) => (await this.reader({ device: "auto" })).look(view, letters);

  async of(choice: EngineChoice): Promise<EngineSet> {
    const { model } = choice;
    const { device } =
      model === undefined && choice.device === "gpu" && localLlms().length > 0 ? beside(choice) : choice;
    const kind = KINDS.find(({ accepts }) => model !== undefined && accepts(model)) ?? neuralKind;
    // A model may be replaced under its name while the window is open.
    const key = `${device} ${model} ${model && installedAs(model)?.digest}`;
    return remember(this.#open, key, () => kind.open({ model, device }));
  }

  lineUp(pair: LanguagePair, options: ModelOptions): Promise<LineUp> {
    return lineUpFor(pair, options, (choice) => this.of(choice));
  }

  /** The chosen model's reader if it has one, and otherwise the usual one. */
  async reader(choice: EngineChoice): Promise<PixelReader> {
    return (await this.of(choice)).reader?.() ?? this.reader(beside(choice));
  }

  /** Checks that there are models for a job's languages, and starts to load them. */
  async prepared(options: EngineChoice & Pick<TextOptions, "from" | "to">): Promise<EngineSet> {
    const to = parseLanguage(options.to);
    const from = options.from === undefined ? undefined : parseLanguage(options.from);
    const set = await this.of(options);
    try {
      set.expect(from, to);
    } catch (error) {
      if (options.model !== undefined || llmsFor({ from, to }).length === 0) throw error;
    }
    return set;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#open.values().map(async (set) => (await set).close()));
  }
}
