import { Failure } from "../../../shared/errors.ts";
import type { Language, LanguagePair } from "../../../shared/languages.ts";
import type { ModelOptions } from "../../../shared/options.ts";
import { mendTwins, requireReadable } from "../../formats/pdf/read/legibility.ts";
import type { PixelReader } from "../../formats/pdf/read/pixel-reader.ts";
import { remember } from "../../support/lists.ts";
import type { Account, Engine, EngineKind, EngineSet } from "../engine.ts";
import { modelIn } from "../models/inspect.ts";
import { EMBEDDED, installedReader, type Model, modelFolder } from "../models/installed.ts";
import { alphabetIn } from "../models/reader-files.ts";
import { routeFor, routesInto, type Step } from "../models/routes.ts";
import type { Leg } from "./guards/model-pass.ts";
import { versionOf } from "./inference/graph-cache.ts";
import { readConfig } from "./inference/model-config.ts";
import type { Provider } from "./inference/runtime.ts";
import { joinerFor } from "./joiner.ts";
import { chooseProvider } from "./workers/device.ts";
import { Runner } from "./workers/runner.ts";

/** It is quick, but holds only on this machine. */
const stampOf = ({ digest, folder }: Model): string => digest ?? versionOf(folder);

/** The models that we run ourselves, on one device: the best installed for each pair, or the one in a given folder. */
export class NeuralEngines implements EngineSet {
  readonly #chosen: Model | undefined;
  readonly #device: "cpu" | Provider;
  readonly #runners = new Map<string, Runner>();
  #expected: Model[] = [];

  constructor(folder: string | undefined, device: "cpu" | Provider) {
    this.#chosen = folder === undefined ? undefined : modelIn(folder);
    this.#device = device;
  }

  reader(): PixelReader {
    const hasReader = this.#chosen && readConfig(this.#chosen.folder).family === "embedded";
    const model = (hasReader && this.#chosen) || EMBEDDED;
    const { alphabet } = readConfig(model.folder).reader;
    const runner = this.#runnerOf(model);
    const added = installedReader();
    return {
      workers: runner.workers,
      stamp: stampOf(model) + (added?.digest ?? ""),
      async look(view, letters) {
        requireReadable(letters, alphabet, added && (() => alphabetIn(added.folder)));
        return mendTwins(await runner.run("look", { view, letters, added }));
      },
      erase: (erasure) => runner.run("erase", erasure),
      joinerFor: (language) => (head, tail) => joinerFor(language, runner.vocabulary().tokenizer)(head, tail),
    };
  }

  expect(from: Language | undefined, to: Language): void {
    const routes = from ? [routeFor({ from, to }, this.#chosen)] : routesInto(to, this.#chosen);
    const models = routes.flat().map(({ model }) => model);
    // Until the source language is known, only a model that every route ends in is sure to be needed.
    this.#expected = from
      ? models
      : models.slice(-1).filter(({ folder }) => routes.every((route) => route.at(-1)?.model.folder === folder));
    this.warmUp(1);
  }

  warmUp(threads?: number): void {
    for (const runner of new Set(this.#expected.map((model) => this.#runnerOf(model)))) runner.warmUp(threads);
  }

  async engine(
    pair: LanguagePair,
    { beam, termbase = true }: Pick<ModelOptions, "beam" | "termbase">,
  ): Promise<Engine> {
    const steps = this.#route(pair);
    const legOf = (step: Step<Model>, urgent: boolean): Leg => {
      const runner = this.#runnerOf(step.model);
      const translate: Leg["translate"] = (source, width) => runner.translate(source, width, urgent);
      const study: Leg["study"] = (example) => runner.study(example, urgent);
      return { ...runner.vocabulary(), config: runner.config, pair: step.pair, translate, study };
    };
    // Larger models know these words themselves, and take no hints.
    const usesTermbase = termbase && steps.every(({ model }) => this.#runnerOf(model).config.family === "embedded");
    const { NeuralEngine } = await import("./neural-engine.ts");
    return new NeuralEngine({
      pair,
      beam,
      usesTermbase,
      route: (urgent) => steps.map((step) => legOf(step, urgent)),
      stamp: [...steps.map(({ model }) => stampOf(model)), beam, usesTermbase].join(),
      readsPixels: this.#runnerOf(steps[0]?.model ?? EMBEDDED).config.family === "embedded",
      isBuiltIn: steps.every(({ model }) => model.name === EMBEDDED.name),
      account: () => this.#accountOf(steps),
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#runners.values().map((runner) => runner.close()));
  }

  /** A language that was given has been through `expect`, so one that fails here was detected. */
  #route(pair: LanguagePair): Step<Model>[] {
    try {
      return routeFor(pair, this.#chosen);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new Failure("detectedLanguage", { language: pair.from, cause: error });
    }
  }

  /** The models' names are in the order in which a sentence meets them. */
  #accountOf(route: Step<Model>[]): Account {
    const models = [...new Map(route.map(({ model }) => [model.name, this.#runnerOf(model)]))];
    return {
      model: models.map(([name]) => name).join(" + ") || EMBEDDED.name,
      device: models.some(([, { device }]) => device === "gpu") ? "gpu" : "cpu",
      ...(route.length > 1 && { via: "en" }),
      notices: models.flatMap(([name, { setback }]) =>
        setback ? `The model ${name} ran on the CPU, because ${setback}. Nothing was lost.` : [],
      ),
    };
  }

  /** A model that was replaced under its name gets a new runner. */
  #runnerOf({ folder, digest }: Model): Runner {
    return remember(this.#runners, `${folder} ${digest}`, () => new Runner(folder, this.#device));
  }
}

export const neuralKind: EngineKind = {
  accepts: () => true,
  open: async ({ model, device }) =>
    new NeuralEngines(model === undefined ? undefined : modelFolder(model), await chooseProvider(device)),
};
