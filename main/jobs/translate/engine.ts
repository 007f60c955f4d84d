import type { Api, EngineEvent } from "../../../shared/api.ts";
import { pairOf, parseLanguage } from "../../../shared/languages.ts";
import { modelFolder, servedLanguages } from "../../engines/models/installed.ts";
import type { TextTranslator } from "../../engines/neural/guards/text-translator.ts";
import { isIn, MERGES } from "../../engines/neural/inference/model-files.ts";
import { Workshops } from "../../engines/neural/workers/workshops.ts";
import { loadAids } from "../../resources/aids.ts";
import { remember } from "../../support/lists.ts";

/** The API, carried out. A job's code loads only after a thread has started on the model. */
export class Engine implements Api {
  readonly #tell: (event: EngineEvent) => void;
  readonly #workshops: Workshops;
  readonly #translators = new Map<string, Promise<TextTranslator>>();

  constructor(tell: (event: EngineEvent) => void, workshops = new Workshops()) {
    this.#tell = tell;
    this.#workshops = workshops;
  }

  readonly translate: Api["translate"] = async (options) => {
    const folder = modelFolder(options.model);
    if (isIn(folder)(MERGES))
      return (await import("../../engines/pixel-sequence/translate-line.ts")).translateLine(options, folder);
    const workshop = await this.#workshops.prepared(options);
    return (await import("./translate-file.ts")).translateFile(options, workshop, this.#tell);
  };

  readonly text: Api["text"] = async ({ lines, ...options }) => {
    const workshop = await this.#workshops.prepared(options);
    const { detectLanguage } = await import("../../language/detect-language.ts");
    const to = parseLanguage(options.to);
    const from =
      options.from === undefined
        ? detectLanguage(lines.slice(0, 200), to, servedLanguages())
        : parseLanguage(options.from);
    const pair = pairOf(from, options.to);
    const translator = await remember(this.#translators, JSON.stringify({ ...options, ...pair }), async () => {
      if (from) this.#tell(workshop.announce(pair));
      return workshop.translator(pair, options.beam, await loadAids(options, pair));
    });
    const translations = await Promise.all(lines.map((line) => translator.text(line)));
    return { from, lines: translations.map(({ text, flags }) => ({ text, flags })) };
  };

  readonly score: Api["score"] = async (request) =>
    (await import("../scoring/score.ts")).score(request, this.#workshops.look, this.#tell);

  close(): Promise<void> {
    return this.#workshops.close();
  }
}
