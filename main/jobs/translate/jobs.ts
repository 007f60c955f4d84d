import type { Api, EngineEvent } from "../../../shared/api.ts";
import { Engines } from "../../engines/registry.ts";
import { withProject } from "../../resources/aids.ts";
import { once } from "../../support/lists.ts";

/** The API, carried out. A job's code loads only after a thread has started on the model. */
export class Jobs implements Api {
  readonly #tell: (event: EngineEvent) => void;
  readonly #engines: Engines;
  readonly #lines = once(
    async () => new (await import("./translate-lines.ts")).LineTranslator(this.#engines, this.#tell),
  );

  constructor(tell: (event: EngineEvent) => void, engines = new Engines()) {
    this.#tell = tell;
    this.#engines = engines;
  }

  readonly translate: Api["translate"] = async (given) => {
    const options = await withProject(given);
    const { translatePicture } = await this.#engines.prepared(options);
    return (
      translatePicture?.(options) ??
      (await import("./translate-file.ts")).translateFile(options, this.#engines, this.#tell)
    );
  };

  readonly text: Api["text"] = async ({ lines, ...given }) => {
    const options = await withProject(given);
    await this.#engines.prepared(options);
    return (await this.#lines()).translate(lines, options);
  };

  readonly check: Api["check"] = async (request) =>
    (await import("../check/check.ts")).check(request, this.#engines, this.#tell);

  readonly score: Api["score"] = async (request) =>
    (await import("../scoring/score.ts")).score(request, this.#engines.look, this.#tell);

  readonly compareModels: Api["compareModels"] = async (request) =>
    (await import("./compare-models.ts")).compareModels(request, {
      newTranslator: () => new Jobs(() => undefined),
      look: this.#engines.look,
      tell: this.#tell,
    });

  readonly align: Api["align"] = async (request) =>
    (await import("../align/align.ts")).align(request, this.#engines, this.#tell);

  readonly analyse: Api["analyse"] = async (request) =>
    (await import("../analyse/analyse.ts")).analyse(request, this.#engines, this.#tell);

  close(): Promise<void> {
    return this.#engines.close();
  }
}
