import type { EngineEvent } from "../../../../shared/api.ts";
import { Failure } from "../../../../shared/errors.ts";
import { type Language, type LanguagePair, languageName } from "../../../../shared/languages.ts";
import type { Report } from "../../../../shared/report.ts";
import { mendTwins, requireReadable } from "../../../formats/pdf/read/legibility.ts";
import type { Looker } from "../../../formats/pdf/read/page-reader.ts";
import type { Eraser } from "../../../formats/pdf/write/images.ts";
import type { Aids } from "../../../resources/aids.ts";
import { remember } from "../../../support/lists.ts";
import { modelIn } from "../../models/inspect.ts";
import { EMBEDDED, type Model } from "../../models/installed.ts";
import { routeFor, routesInto, type Step } from "../../models/routes.ts";
import type { Leg } from "../guards/model-pass.ts";
import type { TextTranslator } from "../guards/text-translator.ts";
import { versionOf } from "../inference/graph-cache.ts";
import { readConfig } from "../inference/model-config.ts";
import type { Provider } from "../inference/runtime.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import { Runner } from "./runner.ts";

export { modelFolder } from "../../models/installed.ts";

/** What a report says about the models. Their names are in the order in which a sentence meets them. */
export type Account = Pick<Report, "model" | "device" | "via" | "scans" | "notices">;

/** The models on a device: the best installed ones for each pair, or the one in a given folder for all. */
export class Workshop {
  readonly #chosen: Model | undefined;
  readonly #device: "cpu" | Provider;
  readonly #runners = new Map<string, Runner>();
  /** The model whose reader is used. */
  readonly #readerModel: Model;
  readonly #alphabet: string;
  /** The route that each pair's latest translator took, whatever has been added or removed since. */
  readonly #taken = new Map<string, Step<Model>[]>();
  #expected: Model[] = [];

  constructor(folder: string | undefined, device: "cpu" | Provider) {
    this.#chosen = folder === undefined ? undefined : modelIn(folder);
    this.#device = device;
    this.#readerModel = this.#chosen && readConfig(this.#chosen.folder).family === "embedded" ? this.#chosen : EMBEDDED;
    this.#alphabet = readConfig(this.#readerModel.folder).reader.alphabet;
  }

  get device(): "cpu" | "gpu" {
    return this.#device === "cpu" ? "cpu" : "gpu";
  }

  /** How many pages can be read at once. */
  get workers(): number {
    return this.#runnerOf(this.#readerModel).workers;
  }

  /** The embedded model's, which knows how common a word is. */
  get tokenizer(): Pieces {
    return this.#runnerOf(this.#readerModel).vocabulary().tokenizer;
  }

  /** Fails at once if no model can serve a job, and notes which will, for `warmUp`. */
  expect(from: Language | undefined, to: Language): void {
    const routes = from ? [routeFor({ from, to }, this.#chosen)] : routesInto(to, this.#chosen);
    const models = routes.flat().map(({ model }) => model);
    // Until the source language is known, only a model that every route ends in is sure to be needed.
    this.#expected = from
      ? models
      : models.slice(-1).filter(({ folder }) => routes.every((route) => route.at(-1)?.model.folder === folder));
  }

  /** Has threads load the expected models while this one does other things. */
  warmUp(threads?: number): void {
    for (const runner of new Set(this.#expected.map((model) => this.#runnerOf(model)))) runner.warmUp(threads);
  }

  /** An `urgent` translator's sentences go before all others. */
  async translator(pair: LanguagePair, beam: number, aids: Aids, urgent = false): Promise<TextTranslator> {
    const route = this.#route(pair);
    this.#taken.set(`${pair.from} ${pair.to}`, route);
    const legs = route.map((step): Leg => {
      const runner = this.#runnerOf(step.model);
      const translate: Leg["translate"] = (source, width) => runner.translate(source, width, urgent);
      return { ...runner.vocabulary(), config: runner.config, pair: step.pair, translate };
    });
    const { TextTranslator } = await import("../guards/text-translator.ts");
    return new TextTranslator(legs, pair, beam, aids);
  }

  announce(pair: LanguagePair): EngineEvent {
    const route = this.#route(pair);
    const { model, device } = this.#accountOf(route);
    const way = `${route.length > 1 ? " through English" : ""}${model === EMBEDDED.name ? "" : ` with ${model}`}`;
    return {
      type: "notice",
      text: `Translating ${languageName(pair.from)} to ${languageName(pair.to)}${way} on the ${device.toUpperCase()}`,
    };
  }

  /** What was really used for a pair so far. */
  account(pair: LanguagePair, readPixels = false): Account {
    const route = this.#taken.get(`${pair.from} ${pair.to}`) ?? this.#route(pair);
    const account = this.#accountOf(route);
    const first = route[0]?.model ?? this.#readerModel;
    if (route.length > 1) account.via = "en";
    if (readPixels) account.scans = this.#runnerOf(first).config.family === "embedded" ? "end-to-end" : "transcript";
    if (account.scans === "transcript")
      account.notices.push(
        `Scanned text reached ${first.name} through the reader's transcript, so check it for misread words.`,
      );
    return account;
  }

  /** Changes whenever another model would serve the pair. It is quick, but holds only on this machine. */
  stamp(pair: LanguagePair): string {
    return String(this.#route(pair).map(({ model }) => model.digest ?? versionOf(model.folder)));
  }

  readonly look: Looker = async (view, letters) => {
    requireReadable(letters, this.#alphabet);
    return mendTwins(await this.#runnerOf(this.#readerModel).run("look", { view, letters }));
  };

  readonly erase: Eraser = (erasure) => this.#runnerOf(this.#readerModel).run("erase", erasure);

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

  #accountOf(route: Step<Model>[]): Account {
    const models = [...new Map(route.map(({ model }) => [model.name, this.#runnerOf(model)]))];
    return {
      model: models.map(([name]) => name).join(" + ") || EMBEDDED.name,
      device: models.some(([, { device }]) => device === "gpu") ? "gpu" : "cpu",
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
