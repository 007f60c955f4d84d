import type { Api, EngineEvent } from "../../../shared/api.ts";
import { pairOf, parseLanguage } from "../../../shared/languages.ts";
import type { LineOptions } from "../../../shared/options.ts";
import { accountOf, isSlow } from "../../engines/line-up.ts";
import { servedLanguages } from "../../engines/models/installed.ts";
import type { Engines } from "../../engines/registry.ts";
import { detectLanguage } from "../../language/detect-language.ts";
import type { DraftSetup } from "../../pipeline/drafts.ts";
import { translateTexts } from "../../pipeline/texts.ts";
import { loadAids } from "../../resources/aids.ts";
import { remember } from "../../support/lists.ts";
import { announcement } from "./announcement.ts";
import { Resumption } from "./resumption.ts";

const SAMPLED_LINES = 200;

/** Translates lines of text that come a lot at a time, setting up only once for the same options. */
export class LineTranslator {
  readonly #engines: Engines;
  readonly #tell: (event: EngineEvent) => void;
  readonly #setups = new Map<string, Promise<DraftSetup>>();

  constructor(engines: Engines, tell: (event: EngineEvent) => void) {
    this.#engines = engines;
    this.#tell = tell;
  }

  async translate(lines: string[], { title, ...options }: LineOptions): ReturnType<Api["text"]> {
    const from =
      options.from === undefined
        ? detectLanguage(lines.slice(0, SAMPLED_LINES), parseLanguage(options.to), servedLanguages())
        : parseLanguage(options.from);
    const pair = pairOf(from, options.to);
    const setup = await remember(this.#setups, JSON.stringify({ ...options, ...pair }), async () => {
      const lineUp = await this.#engines.lineUp(pair, options);
      if (from) this.#tell(announcement(pair, lineUp));
      const aids = await loadAids(options, pair);
      if (aids.notice) this.#tell({ type: "notice", text: aids.notice });
      return { ...lineUp, pair, aids: () => aids };
    });
    using resumption = new Resumption(["lines", pair]);
    const cache = isSlow(setup) ? await resumption.open() : undefined;
    const translated = await translateTexts(lines, { ...setup, cache }, title);
    resumption.finish();
    return { from, lines: translated.map(({ text, flags }) => ({ text, flags })), notices: accountOf(setup).notices };
  }
}
