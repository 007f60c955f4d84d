import type { Api, EngineEvent } from "../../shared/api.ts";
import { parseLanguage } from "../../shared/languages.ts";
import type { ModelOptions, TextOptions } from "../../shared/options.ts";
import type { Looker } from "../read/page-reader.ts";
import { remember } from "../support/lists.ts";
import type { TextTranslator } from "../translate/text-translator.ts";
import { announce } from "./announce.ts";
import { chooseDevice } from "./device.ts";
import { modelFolder, Workshop } from "./workshop.ts";

/** The API, carried out. A job's code loads only after a thread has started on the model. */
export class Engine implements Api {
  readonly #tell: (event: EngineEvent) => void;
  readonly #workshops = new Map<string, Promise<Workshop>>();
  readonly #translators = new Map<string, TextTranslator>();

  constructor(tell: (event: EngineEvent) => void) {
    this.#tell = tell;
  }

  readonly translate: Api["translate"] = async (options) => {
    const workshop = await this.#prepared(options);
    return (await import("./translate-file.ts")).translateFile(options, workshop, this.#tell);
  };

  readonly text: Api["text"] = async ({ lines, ...options }) => {
    const workshop = await this.#prepared(options);
    const [{ TextTranslator }, { detectLanguage }] = await Promise.all([
      import("../translate/text-translator.ts"),
      import("../translate/detect-language.ts"),
    ]);
    const to = parseLanguage(options.to);
    const from = options.from === undefined ? detectLanguage(lines.slice(0, 200), to) : parseLanguage(options.from);
    const pair = { from: from ?? to, to };
    const translator = remember(this.#translators, JSON.stringify({ ...options, ...pair }), () => {
      if (from) this.#tell(announce(pair, workshop.device));
      return new TextTranslator(workshop, pair, options.beam);
    });
    const translations = await Promise.all(lines.map((line) => translator.text(line)));
    return { from, lines: translations.map(({ text, flags }) => ({ text, flags })) };
  };

  readonly score: Api["score"] = async ({ output, reference, password }) => {
    const [{ openSource }, { scoreFiles }] = await Promise.all([import("./source.ts"), import("./score.ts")]);
    const look: Looker = async (view, letters) => (await this.#workshop({ device: "auto" })).look(view, letters);
    return scoreFiles((await openSource(output, password)).file, (await openSource(reference, password)).file, look);
  };

  async close(): Promise<void> {
    await Promise.allSettled(this.#workshops.values().map(async (workshop) => (await workshop).close()));
  }

  async #prepared(options: TextOptions): Promise<Workshop> {
    for (const language of [options.to, options.from]) if (language !== undefined) parseLanguage(language);
    const workshop = await this.#workshop(options);
    workshop.warmUp(1);
    return workshop;
  }

  #workshop({ model, device }: Omit<ModelOptions, "beam">): Promise<Workshop> {
    const folder = modelFolder(model);
    return remember(
      this.#workshops,
      `${device} ${folder}`,
      async () => new Workshop(folder, await chooseDevice(device)),
    );
  }
}
