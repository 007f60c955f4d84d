import { sum } from "../../../../support/lists.ts";
import type { Candidate } from "../candidates.ts";
import { Datastore, type Neighbour, type Neighbourhood, type Place } from "./neighbours.ts";
import { type Example, focusOf, type Moment, type Rate, type StudiedExample } from "./states.ts";

/** A piece that the examples have, with the evidence on whether it comes next. */
export interface Ballot extends Candidate {
  evidence: number[];
}

/** `history` is the pieces chosen so far. Where a word has been begun, only pieces with a number in `allowed` can follow. */
export type Poll = (moment: Moment, history: number[], allowed?: Uint8Array) => Ballot[];

/** How many pieces the neighbours may put up, beside the model's own. */
const MOST_NOMINEES = 6;
/** An example's attention says which word it translates once this much of it rests on one piece. */
const CLEAR_FOCUS = 0.3;
/** With less of its attention on that piece, the draft is at another word. */
const ELSEWHERE = 0.05;
const UNEXPECTED = -4;
const LONGEST_SHARED = 6;
const LEAST_LOG_PROBABILITY = -16;

/** How many pieces in a row two texts share, going one way from a place in each. Their edges count as one. */
function sharedRun(one: number[], at: number, other: number[], otherAt: number, way: 1 | -1): number {
  let shared = 0;
  while (shared < LONGEST_SHARED && one[at + way * shared] === other[otherAt + way * shared])
    if (one[at + way * shared++] === undefined) break;
  return shared;
}

const pairsOf = (pieces: number[]): Set<number> =>
  new Set(pieces.slice(1).map((piece, at) => pieces[at] * 1e6 + piece));
const scaled = (logProbability: number): number => Math.max(LEAST_LOG_PROBABILITY, logProbability) / 8;
const previousOf = ({ example, at }: Place): number | undefined => example.target[at - 1];

function countOf<T>(items: T[], fits: (item: T) => boolean): number {
  let count = 0;
  for (const item of items) if (fits(item)) count++;
  return count;
}

/** The weight of some neighbours. At a low temperature only the very near ones count. */
function massOf(nearest: Neighbour[], temperature: number, fits: (place: Place) => boolean = () => true): number {
  let mass = 0;
  for (const { place, similarity } of nearest) if (fits(place)) mass += Math.exp((similarity - 1) / temperature);
  return mass;
}

/** What a sentence's examples have to say at each step. models/training/fit_trust.py weighs the evidence. */
export function pollOf(source: number[], examples: StudiedExample[], rate: Rate): Poll {
  const pieces = new Set(source);
  const pairs = pairsOf(source);
  const covered = new Set<number>();
  const overlapOf = (example: Example): number[] => {
    const own = pairsOf(example.source);
    const shared = own.intersection(pairs);
    for (const pair of shared) covered.add(pair);
    return [shared.size / pairs.size, shared.size / own.size];
  };
  const overlaps = new Map(examples.map((example) => [example, overlapOf(example)]));
  const store = new Datastore(examples);
  const { places } = store;
  const placesBy = (keyOf: (place: Place) => number | undefined) => {
    const groups = Map.groupBy(places, keyOf);
    return (key: number | undefined): Place[] => groups.get(key) ?? [];
  };
  const [withPiece, translating, following, guessedAs] = [
    placesBy(({ piece }) => piece),
    placesBy(({ translated }) => translated),
    placesBy(previousOf),
    placesBy(({ guess }) => guess),
  ];
  const ofSentence = [
    covered.size / pairs.size,
    Math.max(...overlaps.values().map(([share]) => share)),
    Math.log(places.length) / 6,
  ];

  const votersOf = ({ likeliest }: Moment, around: Neighbourhood, allowed?: Uint8Array): Neighbour[] => {
    const nearest = allowed ? around.nearestOf(places.filter(({ piece }) => allowed[piece])) : around.nearest;
    const nominees = [...new Set(nearest.map(({ place }) => place.piece))].slice(0, MOST_NOMINEES);
    return [...new Set([...likeliest.map(({ piece }) => piece), ...nominees])].flatMap(
      (piece) => nearest.find(({ place }) => place.piece === piece) ?? around.nearestOf(withPiece(piece), 1),
    );
  };

  return (moment, history, allowed) => {
    const { attention } = moment;
    const [best] = moment.likeliest;
    const around = store.around(moment.state);
    const { nearest } = around;
    const voters = votersOf(moment, around, allowed);
    const top = nearest[0]?.similarity ?? 0;
    const backing = voters.find(({ place }) => place.piece === best.piece)?.similarity ?? 0;
    const focus = focusOf(attention);
    const whole = focus.share > 0 ? attention[focus.at] / focus.share : 1;
    const attentionTo = new Map<number, number>();
    for (let at = 0; at < source.length - 1; at++)
      attentionTo.set(source[at], (attentionTo.get(source[at]) ?? 0) + attention[at] / whole);
    /** How often the source pieces now attended to were translated at these places. */
    const asTranslation = (some: Place[]): number =>
      sum(some.map(({ translated }) => (attentionTo.get(translated) ?? 0) / (translating(translated).length + 1)));
    const last = history.at(-1);
    const [sharpMass, softMass] = [massOf(nearest, 0.05) || 1, massOf(nearest, 0.2)];
    const ofMoment = [
      ...ofSentence,
      top,
      backing,
      around.distance,
      Math.log1p(softMass),
      Math.exp(best.logProbability),
      Number(pieces.has(best.piece)),
      focus.share,
      whole,
      Number(history.length === 0),
      Math.log1p(translating(source[focus.at]).length),
      Math.log1p(following(last).length),
      Math.log1p(guessedAs(best.piece).length),
      asTranslation(withPiece(best.piece)),
      massOf(nearest, 0.2, ({ piece, guess }) => guess === best.piece && piece !== guess) / (softMass || 1),
    ];
    return voters.flatMap(({ place, similarity }) => {
      const { example, at, piece, translated, guess } = place;
      const logProbability = rate(piece, moment);
      const attended = attentionTo.get(translated) ?? 0;
      // States of "landlord" and "tenant" are alike, and the one must not lend its word to the other.
      const isElsewhere = place.focusShare > CLEAR_FOCUS && attended < ELSEWHERE;
      if (isElsewhere && logProbability < UNEXPECTED && !allowed) return [];
      const own = withPiece(piece);
      const isOwn = (other: Place): boolean => other.piece === piece;
      /** There too the model wanted what it wants now, and the translator wrote this. */
      const isSameCorrection = (other: Place): boolean => isOwn(other) && other.guess === best.piece;
      const sharedHistory = (other: Place): number =>
        sharedRun(history, history.length - 1, other.example.target, other.at - 1, -1);
      const ofPiece = [
        scaled(logProbability),
        Math.exp(logProbability),
        Number(piece === best.piece),
        Number(pieces.has(piece)),
        Number(at === example.target.length - 1),
        Number(history.some((earlier, index) => earlier === piece && history[index - 1] === last)),
        Number(history.includes(piece)),
        massOf(nearest, 0.05, isOwn) / sharpMass,
        massOf(nearest, 0.2, isOwn) / (softMass || 1),
        Math.sqrt(massOf(nearest, 0.2, isSameCorrection)),
        Math.log1p(own.length),
        Math.log1p(countOf(own, isSameCorrection)),
        Math.log1p(countOf(own, (other) => other.translated === source[focus.at])),
        Math.log1p(countOf(own, (other) => previousOf(other) === last)),
        Math.log1p(Math.max(...own.map(sharedHistory))),
        Math.log1p(countOf(guessedAs(piece), (other) => !isOwn(other))),
        asTranslation(own),
      ];
      const ofVoter = [
        similarity,
        attended,
        place.focusShare,
        Number(pieces.has(translated)),
        Math.log1p(sharedRun(source, focus.at, example.source, place.focus, -1)),
        Math.log1p(sharedRun(source, focus.at, example.source, place.focus, 1)),
        Math.log1p(sharedHistory(place)),
        ...(overlaps.get(example) ?? []),
        Number(example.source.includes(piece) && !pieces.has(piece)),
        Number(example.target.includes(best.piece)),
        Number(guess === piece),
        Number(guess === best.piece),
        scaled(example.logProbabilities[at]),
      ];
      return { piece, logProbability, evidence: [...ofMoment, ...ofPiece, ...ofVoter] };
    });
  };
}
