import { Failure } from "../../../shared/errors.ts";
import type { LanguagePair } from "../../../shared/languages.ts";
import type { ModelOptions } from "../../../shared/options.ts";
import type { Engine, EngineKind, EngineSet } from "../engine.ts";
import { installedAs } from "../models/installed.ts";
import { serves } from "../models/routes.ts";
import type { ChatModel } from "./chat.ts";
import { chatModelOf, isLlm } from "./chat-models.ts";
import type { LlmSetup } from "./llm-engine.ts";

export async function llmEngine(
  models: ChatModel[],
  pair: LanguagePair,
  { formality, instructions }: ModelOptions,
  helpers: Pick<LlmSetup, "witness" | "hasFallback"> = {},
): Promise<Engine> {
  const { LlmEngine } = await import("./llm-engine.ts");
  return new LlmEngine({ models, pair, formality, instructions, ...helpers });
}

/** One language model. */
export class LlmSet implements EngineSet {
  readonly model: ChatModel;

  constructor(model: ChatModel) {
    this.model = model;
  }

  expect(): void {
    // Loading takes a while, and `engine` reports what goes wrong.
    this.model.open().catch(() => undefined);
  }

  warmUp(): void {}

  async engine(pair: LanguagePair, options: ModelOptions, witness?: Engine): Promise<Engine> {
    const installed = installedAs(this.model.name);
    if (installed && pair.from !== pair.to && !serves(installed, pair))
      throw new Failure("pairNotInModel", { model: installed.name, from: pair.from, to: pair.to });
    await this.model.open();
    return llmEngine([this.model], pair, options, { witness });
  }

  close(): Promise<void> {
    return this.model.close();
  }
}

export const llmKind: EngineKind = {
  accepts: isLlm,
  open: async ({ model = "", device }) => new LlmSet(await chatModelOf(model, device)),
};
