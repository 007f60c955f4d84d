import { type LanguagePair, localeOf } from "../../shared/languages.ts";
import type { Evidence } from "../../shared/rating.ts";
import { hasTerm } from "../checks/terms.ts";
import type { Engine, EngineChoice } from "../engines/engine.ts";
import { EMBEDDED } from "../engines/models/installed.ts";
import type { Engines } from "../engines/registry.ts";
import { lower } from "../language/casing.ts";
import { misspelt } from "../language/spelling/index.ts";
import { Termbase } from "../resources/termbase/termbase.ts";

/** The engine that rates a pair's translations: the one that made them if it can, or else the built-in one. */
export async function judgeFor(
  pair: LanguagePair,
  engines: Engines,
  { device }: EngineChoice,
  own?: Engine,
): Promise<Engine | undefined> {
  if (own?.rate) return own;
  const isServed = EMBEDDED.directions.some(({ from, to }) => from.includes(pair.from) && to.includes(pair.to));
  const choice = { model: EMBEDDED.name, device, beam: 1 };
  return isServed && pair.from !== pair.to ? (await engines.of(choice)).engine(pair, choice) : undefined;
}

const SHORTEST_TERM = 5;

/** The termbase is a second opinion, which knows words that the model does not. */
function termsIn(source: string, target: string, pair: LanguagePair): Evidence["terms"] {
  const shares = { listed: 0, other: 0 };
  for (const { start, end, senses } of Termbase.for(pair)?.find(source) ?? []) {
    if (end - start < SHORTEST_TERM) continue;
    const isListed = senses.some((sense) => hasTerm(target, sense, pair));
    shares[isListed ? "listed" : "other"] += (end - start) / source.length;
  }
  return shares;
}

/** Rates a translation both ways, and looks its words up. That takes about as long as translating it. */
export async function gatherEvidence(
  { source, target, forward }: { source: string; target: string } & Evidence,
  judge: Engine,
  pair: LanguagePair,
  urgent = false,
): Promise<Evidence> {
  if (!judge.rate || ![source, target].every((text) => /\p{L}\p{L}/u.test(text))) return {};
  const copied = new Set(lower(source).match(/\p{L}+/gu));
  const words = (target.match(/\p{L}[\p{L}’']*\p{L}/gu) ?? []).filter(
    (word) => word.length > 2 && !copied.has(lower(word)),
  );
  const [there, backward, unknown] = await Promise.all([
    forward ?? judge.rate(source, target, { urgent }),
    judge.rate(target, source, { urgent, backward: true }),
    misspelt(words, pair.to === "en" ? "en" : localeOf(pair)),
  ]);
  return { forward: there, backward, unknown, terms: termsIn(source, target, pair) };
}
