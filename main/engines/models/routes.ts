import { Failure } from "../../../shared/errors.ts";
import { LANGUAGES, type Language, type LanguagePair } from "../../../shared/languages.ts";
import type { Reach } from "../../../shared/models.ts";
import { best } from "../../support/lists.ts";
import { CATALOGUE, type Candidate, MERIT, type Offer } from "./catalogue.ts";
import { EMBEDDED, installedModels, localLlms, type Model } from "./installed.ts";

export interface Step<Chosen> {
  model: Chosen;
  pair: LanguagePair;
}

/** A pair whose source language may not be known yet. */
type Wanted = { from?: Language; to: Language };

export const serves = ({ directions }: Pick<Candidate, "directions">, pair: Wanted): boolean =>
  directions.some(({ from, to }) => (!pair.from || from.includes(pair.from)) && to.includes(pair.to));

/** The language models that may be used unasked for a pair, the strongest first. */
export const llmsFor = (pair: Wanted): Model[] => localLlms().filter((model) => serves(model, pair));

function directly<Chosen extends Candidate>(models: Chosen[], pair: LanguagePair): Step<Chosen> | undefined {
  const able = models.filter((model) => serves(model, pair));
  const model = best(able, ({ merit }) => merit);
  return model && { model, pair };
}

/** The best model for a pair, or else the best two through English. */
export function findRoute<Chosen extends Candidate>(models: Chosen[], pair: LanguagePair): Step<Chosen>[] | undefined {
  if (pair.from === pair.to) return [];
  const direct = directly(models, pair);
  if (direct) return [direct];
  const first = directly(models, { from: pair.from, to: "en" });
  const second = directly(models, { ...pair, from: "en" });
  return first && second && [first, second];
}

/** What to add for a pair: OPUS-MT wherever it or one of the models `beside` goes, and otherwise whatever there is. */
export function offersFor(pair: LanguagePair, beside: Candidate[] = []): Offer[] {
  const offers = CATALOGUE.filter(({ merit }) => merit === MERIT.marian);
  const atHand = beside.filter(({ merit }) => merit > MERIT.m2m_100).map((model) => ({ ...model, merit: Infinity }));
  const route = findRoute([...atHand, ...offers], pair) ?? findRoute([...atHand, ...CATALOGUE], pair) ?? [];
  // Two steps would not be taken where one is at hand.
  if (route.length > 1 && directly(beside, pair)) return [];
  return CATALOGUE.filter(
    (offer) => route.some(({ model }) => model === offer) && !beside.some(({ name }) => name === offer.name),
  );
}

/** What a pair lacks; or, if the embedded model has some of it to do, what would do that better. */
export function offersToImprove(pair: LanguagePair): Offer[] {
  const installed = installedModels();
  if (!findRoute(installed, pair)) return offersFor(pair, installed);
  return offersFor(
    pair,
    installed.filter((model) => model !== EMBEDDED),
  ).filter(({ merit }) => merit > EMBEDDED.merit);
}

/** The way for a pair with the installed models, or with the one that the user has `chosen`. */
export function routeFor(pair: LanguagePair, chosen?: Model): Step<Model>[] {
  const models = chosen ? [chosen] : installedModels();
  const route = findRoute(models, pair);
  if (route) return route;
  // Whoever names a model that does not say what it translates is taken to know.
  if (chosen?.directions.length === 0) return [{ model: chosen, pair }];
  if (chosen) throw new Failure("pairNotInModel", { model: chosen.name, from: pair.from, to: pair.to });
  const names = offersFor(pair, models).map(({ name }) => name);
  throw new Failure("noModelForPair", { from: pair.from, to: pair.to, models: names.join(" ") });
}

const languages = Object.keys(LANGUAGES) as Language[];

/** Every route into a language. If there is none, the failure is that of the likeliest source. */
export function routesInto(to: Language, chosen?: Model): Step<Model>[][] {
  const models = chosen ? [chosen] : installedModels();
  const routes = languages.map((from) => findRoute(models, { from, to }) ?? []).filter((route) => route.length > 0);
  return routes.length > 0 ? routes : [routeFor({ from: to === "en" ? "de" : "en", to }, chosen)];
}

/** The languages that can be translated with what is installed. */
export function reachableLanguages(): Reach[] {
  const installed = installedModels();
  return languages
    .map((from) => ({
      from,
      targets: languages
        .map((to) => ({ to, models: (findRoute(installed, { from, to }) ?? []).map(({ model }) => model.name) }))
        .filter(({ models }) => models.length > 0),
    }))
    .filter(({ targets }) => targets.length > 0);
}
