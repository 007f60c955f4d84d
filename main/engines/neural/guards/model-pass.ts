import type { LanguagePair } from "../../../../shared/languages.ts";
import type { Unit } from "../../../../shared/resources.ts";
import type { Link } from "../../../segments/links.ts";
import { splice } from "../../../segments/links.ts";
import { remember, sum } from "../../../support/lists.ts";
import type { Example, StudiedExample } from "../inference/adaptation/states.ts";
import type { DecodedTarget, EncodedSource } from "../inference/encoded.ts";
import { type Architecture, FEATURES, type ModelConfig } from "../inference/model-config.ts";
import type { Vocabulary } from "../inference/vocabulary.ts";
import { exampleFor } from "./examples.ts";
import type { Draft, Masked } from "./masked.ts";
import { ratingOf } from "./rating.ts";
import type { Sentence } from "./sentence.ts";
import { respelled, type StandIn, withMarksBack } from "./stand-ins.ts";
import { typedFor } from "./typed.ts";

/** One step of a route: a model, and the languages that it is to translate between. */
export interface Leg extends Omit<Vocabulary, "directions"> {
  pair: LanguagePair;
  config: Architecture;
  translate(source: EncodedSource, beam: number): Promise<DecodedTarget>;
  study(example: Example): Promise<StudiedExample>;
}

/** Only the embedded model has a bridge, and has learned placeholders, hints and cues. */
export const ownConfig = ({ config }: Pick<Leg, "config">): ModelConfig | undefined =>
  config.family === "embedded" ? (config as ModelConfig) : undefined;

type OriginOf = (at: number) => Link["sources"];

/** Attention below this is noise. */
const FAINT = 0.02;

/** Glance k of a piece of n characters, its leading space included, falls on character floor((k + 0.5) * n / glances). */
function glancesAt(seen: NonNullable<Sentence["features"]>, starts: number[], count: number): EncodedSource["seen"] {
  const glances = new Int32Array((starts.length + 1) * count).fill(-1);
  const rows = new Map<Float32Array, number>();
  for (let index = 0; index + 1 < starts.length; index++) {
    for (let glance = 0; glance < count; glance++) {
      const row = seen[starts[index] + Math.floor(((glance + 0.5) * (starts[index + 1] - starts[index])) / count)];
      if (row) glances[(index + 1) * count + glance] = remember(rows, row, () => rows.size);
    }
  }
  const features = new Float32Array(rows.size * FEATURES);
  for (const [row, place] of rows) features.set(row, place * FEATURES);
  return { features, glances };
}

/** `starts` has the place in the text of each of its pieces, and the text's end. */
export function sourceFor(
  leg: Omit<Leg, "translate" | "study">,
  sentence: Sentence,
): { source: EncodedSource; starts: number[] } {
  const { config, tokenizer } = leg;
  const own = ownConfig(leg);
  const { before, first } = leg.prompt(leg.pair);
  const pieces = tokenizer.encode(sentence.text);
  const starts = [-1];
  for (const piece of pieces) starts.push(starts[starts.length - 1] + (tokenizer.textOf(piece).length || 1));
  const source: EncodedSource = {
    pieces: [...before, ...pieces, config.eos_token_id],
    first,
    // Other vocabularies may spell the target language in much smaller pieces than the source.
    limit: own ? undefined : 3 * pieces.length + 12,
    align: sentence.align,
    rank: sentence.rank,
  };
  const firstPieces = (words: string[] = []): number[] =>
    words
      .filter((word) => [...word].every((letter) => tokenizer.knows(letter)))
      .flatMap((word) => tokenizer.encode(word).find((piece) => tokenizer.textOf(piece) !== " ") ?? []);
  if (sentence.avoid)
    source.avoid = { again: firstPieces(sentence.avoid.again), always: firstPieces(sentence.avoid.always) };
  if (own && sentence.features) source.seen = glancesAt(sentence.features, starts, own.reader.glances);
  return { source, starts };
}

/** `originOf` leads from a character of the sentence back to the caller's source. */
async function direct(leg: Leg, sentence: Sentence, beam: number, originOf: OriginOf): Promise<Draft> {
  const { source, starts } = sourceFor(leg, sentence);
  const examples = sentence.examples?.flatMap((unit) => exampleFor(leg, unit) ?? []) ?? [];
  if (examples.length > 0) source.examples = await Promise.all(examples.map(leg.study));
  const { typed, begun = "" } =
    sentence.typed === undefined ? {} : typedFor(sentence.typed, leg.tokenizer, leg.config.vocab_size, source.first);
  const { pieces, attention, score, steps, ended } = await leg.translate({ ...source, typed }, beam);
  // A piece is known by its last character, since its first may be a space.
  const origins = starts.slice(1).map((end) => (attention && end > 0 ? originOf(end - 1) : []));
  const draft: Draft = { text: "", links: [], score, ended };
  // The estimate is fitted to the embedded model's probabilities.
  if (ownConfig(leg)) draft.rating = ratingOf(steps, leg.tokenizer);
  for (const [index, piece] of pieces.entries()) {
    const text = leg.tokenizer.textOf(piece);
    draft.text += draft.text === "" || draft.text.endsWith(" ") ? text.trimStart() : text;
    if (!attention || !text.trim()) continue;
    const shares = attention[index].subarray(-1 - origins.length, -1);
    // Other models rest much of their attention on the prompt and the end piece.
    const whole = ownConfig(leg) ? 1 : sum(shares);
    const sources: Link["sources"] = [];
    for (let key = 0; key < origins.length; key++) {
      if (!(shares[key] > FAINT * whole)) continue;
      for (const { at, weight } of origins[key]) sources.push({ at, weight: (weight * shares[key]) / whole });
    }
    draft.links.push({
      start: draft.text.length - text.trim().length,
      end: draft.text.length,
      sources,
      logProbability: steps[index].logProbability,
    });
  }
  draft.text = draft.text.trimEnd();
  splice(draft, 0, begun.trimStart().length, "");
  return draft;
}

async function through(
  leg: Leg,
  sentence: Sentence,
  standIns: StandIn[],
  beam: number,
  originOf: OriginOf,
): Promise<Draft> {
  if (ownConfig(leg)) return direct(leg, sentence, beam, originOf);
  const { text, origins } = respelled(sentence.text, standIns, leg.tokenizer);
  const spelled = (marked: string): string => respelled(marked, standIns, leg.tokenizer).text;
  const typed = sentence.typed && spelled(sentence.typed) + (sentence.typed.endsWith(" ") ? " " : "");
  return withMarksBack(await direct(leg, { ...sentence, text, typed }, beam, (at) => originOf(origins[at])), standIns);
}

/** Each costs a translation. */
const MOST_THROUGH_ENGLISH = 4;
const MOST_REMEMBERED = 20_000;
const englishByLeg = new WeakMap<Leg, Map<string, Promise<Draft>>>();

/** A unit has no English, so the second model learns from what the first makes of its source. */
function fromEnglish(leg: Leg, units: Unit[]): Promise<Unit[]> {
  const made = remember(englishByLeg, leg, () => new Map<string, Promise<Draft>>());
  if (made.size > MOST_REMEMBERED) made.clear();
  return Promise.all(
    units.slice(0, MOST_THROUGH_ENGLISH).map(async ({ source, target }) => {
      const english = await remember(made, source, () => through(leg, { text: source }, [], 1, () => []));
      return { source: english.text, target };
    }),
  );
}

/** Sends a masked sentence along a route: through one model, or through two with English between them. */
export async function passThrough(
  [firstLeg, secondLeg]: Leg[],
  masked: Masked,
  { align, avoid, rank, examples, typed, features: seen }: Sentence,
  standIns: StandIn[],
  beam: number,
  prepareEnglish: (english: string) => Masked,
): Promise<Draft> {
  const features = seen && masked.origins.map((origin, at) => (masked.inserted.has(at) ? undefined : seen[origin]));
  const ofTarget = secondLeg ? {} : { examples, typed };
  const first = await through(
    firstLeg,
    { text: masked.text, features, align, avoid, rank, ...ofTarget },
    standIns,
    beam,
    (at) => (masked.origins[at] >= 0 ? [{ at: masked.origins[at], weight: 1 }] : []),
  );
  if (!secondLeg || !first.text) return first;
  const { text, origins } = prepareEnglish(first.text);
  const originOf: OriginOf = (at) =>
    first.links.find(({ start, end }) => origins[at] >= start && origins[at] < end)?.sources ?? [];
  const inEnglish = examples && (await fromEnglish(firstLeg, examples));
  const second = await through(secondLeg, { text, align, avoid, typed, examples: inEnglish }, standIns, beam, originOf);
  return { ...second, score: first.score + second.score, ended: first.ended && second.ended };
}
