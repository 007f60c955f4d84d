import { parseLanguage } from "../../../../shared/languages.ts";
import type { ModelOptions, TextOptions } from "../../../../shared/options.ts";
import type { Looker } from "../../../formats/pdf/read/page-reader.ts";
import { remember } from "../../../support/lists.ts";
import { chooseProvider } from "./device.ts";
import { modelFolder, Workshop } from "./workshop.ts";

/** An engine's workshops, one for each model and device that has been asked for. */
export class Workshops {
  readonly #open = new Map<string, Promise<Workshop>>();

  /** Reads pixels, loading the reader only if that is ever needed. */
  readonly look: Looker = async (view, letters) => (await this.of({ device: "auto" })).look(view, letters);

  /** Without a `model`, the workshop takes the best installed ones for each pair. */
  of({ model, device }: Omit<ModelOptions, "beam">): Promise<Workshop> {
    const folder = model === undefined ? undefined : modelFolder(model);
    return remember(this.#open, `${device} ${folder}`, async () => new Workshop(folder, await chooseProvider(device)));
  }

  /** Checks that there are models for a job's languages, and starts a thread on them. */
  async prepared(options: TextOptions): Promise<Workshop> {
    const to = parseLanguage(options.to);
    const from = options.from === undefined ? undefined : parseLanguage(options.from);
    const workshop = await this.of(options);
    workshop.expect(from, to);
    workshop.warmUp(1);
    return workshop;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#open.values().map(async (workshop) => (await workshop).close()));
  }
}
