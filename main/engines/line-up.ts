import type { LanguagePair } from "../../shared/languages.ts";
import type { Markup } from "../../shared/markup.ts";
import { type ModelOptions, type Quality, usualQuality } from "../../shared/options.ts";
import type { Segment } from "../../shared/segment.ts";
import type { Account, Engine, EngineChoice, EngineSet, Request } from "./engine.ts";
import { LlmSet, llmEngine } from "./llm/kind.ts";
import { EMBEDDED, installedModels } from "./models/installed.ts";
import { findRoute, llmsFor, serves } from "./models/routes.ts";

/** The engines that a job uses for its pair of languages. */
export interface LineUp {
  /** Makes the first draft of every segment. */
  engine: Engine;
  /** Translates those segments again that `quality` asks for. Where it fails, the first draft stands. */
  stronger?: { engine: Engine; quality: Exclude<Quality, "fast"> };
  /** Every other installed engine on this machine, for alternatives. */
  others?(): Promise<Engine[]>;
}

export const isSlow = (lineUp: LineUp): boolean => !!(lineUp.stronger ?? lineUp).engine.isSlow;

type SetOf = (choice: EngineChoice) => Promise<EngineSet>;

/** `--device gpu` asks for the language model there. The quick model need not manage that too. */
export const beside = ({ device }: EngineChoice): EngineChoice => ({ device: device === "cpu" ? "cpu" : "auto" });

const hasQuickModel = (pair: LanguagePair): boolean => !!findRoute(installedModels(), pair);

async function namedLineUp(pair: LanguagePair, options: ModelOptions, setOf: SetOf): Promise<LineUp> {
  const set = await setOf(options);
  if (!(set instanceof LlmSet && hasQuickModel(pair))) return { engine: await set.engine(pair, options) };
  // A larger model would cost several times as much, and its words are not used anyway.
  const model = findRoute([EMBEDDED], pair) ? EMBEDDED.name : undefined;
  const witness = await (await setOf({ ...beside(options), model })).engine(pair, { ...options, beam: 1 });
  return { engine: await set.engine(pair, options, witness) };
}

/** A model that is named works alone. Otherwise the quick models draft, and the language models on this machine improve. */
export async function lineUpFor(pair: LanguagePair, options: ModelOptions, setOf: SetOf): Promise<LineUp> {
  if (options.model !== undefined) return namedLineUp(pair, options, setOf);
  const llms = pair.from === pair.to ? [] : llmsFor(pair);
  const setNamed = (model: string): Promise<EngineSet> => setOf({ model, device: options.device });
  const models = await Promise.all(llms.map(async ({ name }) => ((await setNamed(name)) as LlmSet).model));
  const others = async (): Promise<Engine[]> => {
    const quick = installedModels().filter((model) => serves(model, pair));
    // The best of the quick ones makes the first drafts, and is asked anyway.
    const first = findRoute(quick, pair)?.[0]?.model;
    return Promise.all([
      ...models.map((model) => llmEngine([model], pair, options)),
      ...quick.filter((model) => model !== first).map(async ({ name }) => (await setNamed(name)).engine(pair, options)),
    ]);
  };
  if (llms.length > 0 && !hasQuickModel(pair)) return { engine: await llmEngine(models, pair, options), others };

  const quality = llms.length === 0 ? "fast" : (options.quality ?? usualQuality(llms[0].secondsPerPage));
  const engine = await (await setOf(options)).engine(pair, options);
  if (quality === "fast") return { engine, others };
  models[0].open().catch(() => undefined);
  const stronger = await llmEngine(models, pair, options, { witness: engine, hasFallback: true });
  return { engine, stronger: { engine: stronger, quality }, others };
}

/** Other wordings from every engine, the strongest first. One that cannot be reached is left out. */
export async function alternativesFrom(lineUp: LineUp, segment: Segment, request: Request): Promise<Markup[]> {
  const others = (await lineUp.others?.()) ?? [];
  const draftOf = async (engine: Engine): Promise<Markup[]> => {
    const { target, flags } = await engine.translate(segment, request);
    return flags.includes("untranslated") ? [] : [target];
  };
  const [own = [], ...drafts] = await Promise.all([
    lineUp.engine.alternatives?.(segment, request),
    ...[...others, ...(lineUp.stronger ? [lineUp.engine] : [])].map((engine) => draftOf(engine).catch(() => [])),
  ]);
  return [...drafts.flat(), ...own];
}

/** The stronger engine is named last, as the one that a sentence meets last. */
export function accountOf({ engine, stronger }: LineUp): Account {
  const first = engine.account();
  if (!stronger) return first;
  const second = stronger.engine.account();
  const notices = [...first.notices, ...second.notices];
  return { ...first, ...second, model: `${first.model}, then ${second.model}`, notices };
}
