import type { StudiedExample } from "./states.ts";

/** A piece of an example's translation. */
export interface Place {
  example: StudiedExample;
  at: number;
  piece: number;
  /** The source piece that it translates. */
  translated: number;
  /** Where that stands, and how clearly it is the one. */
  focus: number;
  focusShare: number;
  /** What the model would have written instead, or else the piece itself. */
  guess: number;
  /** Of its state from the centre of all the examples' states. */
  distance: number;
}

/** A place, with the cosine of its state and the decoder's present one, seen from the centre. */
export interface Neighbour {
  place: Place;
  similarity: number;
}

export interface Neighbourhood {
  /** The nearest first. */
  nearest: Neighbour[];
  /** Of the present state from the centre. */
  distance: number;
  /** The nearest of some places, however far they are. */
  nearestOf(places: Place[], most?: number): Neighbour[];
}

const NEIGHBOURS = 16;
/** Most states are far away, which their first numbers are enough to show. */
const GLANCE = { numbers: 128, leastSimilarity: 0.2 };

export function dot(state: Float32Array, other: Float32Array): number {
  let total = 0;
  for (let at = 0; at < state.length; at++) total += state[at] * other[at];
  return total;
}

/** Apart from `dot`, since code that meets one kind of array runs faster. */
function dotLevels(state: Float32Array, levels: Int8Array, start: number, count: number): number {
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let at = 0, from = start; at < count; at += 4, from += 4) {
    a += state[at] * levels[from];
    b += state[at + 1] * levels[from + 1];
    c += state[at + 2] * levels[from + 2];
    d += state[at + 3] * levels[from + 3];
  }
  return a + b + c + d;
}

/** The states of one sentence's examples. All states have much in common, which says nothing and is taken out. */
export class Datastore {
  readonly places: Place[];
  readonly #centre: Float32Array;

  constructor(examples: StudiedExample[]) {
    const width = examples[0].levels.length / examples[0].scales.length;
    const centre = new Float32Array(width);
    const size = examples.reduce((total, { target }) => total + target.length, 0);
    for (const { levels, scales } of examples) {
      for (let at = 0; at < scales.length; at++) {
        const share = scales[at] / size;
        for (let index = 0; index < width; index++) centre[index] += share * levels[at * width + index];
      }
    }
    const squared = dot(centre, centre);
    this.#centre = centre;
    this.places = examples.flatMap((example) =>
      example.target.map((piece, at): Place => {
        // A bare space stands for the word that it begins.
        const word = piece === example.space ? at + 1 : at;
        const towardsCentre = example.scales[at] * dotLevels(centre, example.levels, at * width, width);
        return {
          example,
          at,
          piece,
          translated: example.source[example.foci[word]],
          focus: example.foci[word],
          focusShare: example.focusShares[word],
          guess: example.guesses[at],
          distance: Math.sqrt(Math.max(1e-6, 1 - 2 * towardsCentre + squared)),
        };
      }),
    );
  }

  around(state: Float32Array): Neighbourhood {
    const centre = this.#centre;
    const width = state.length;
    const length = Math.sqrt(dot(state, state)) || 1;
    const offset = new Float32Array(width);
    for (let at = 0; at < width; at++) offset[at] = state[at] / length - centre[at];
    const distance = Math.sqrt(dot(offset, offset)) || 1;
    const similarityBy = (count: number) => {
      const towardsCentre = dot(offset.subarray(0, count), centre);
      const factor = width / count / distance;
      return ({ example, at, distance }: Place): number =>
        ((dotLevels(offset, example.levels, at * width, count) * example.scales[at] - towardsCentre) * factor) /
        distance;
    };
    const [glanceAt, similarityTo] = [Math.min(width, GLANCE.numbers), width].map(similarityBy);
    const nearestOf = (places: Place[], most: number, least: number): Neighbour[] => {
      const nearest: Neighbour[] = [];
      for (const place of places) {
        const last = nearest[most - 1]?.similarity ?? -1;
        if (glanceAt(place) < Math.max(least, last - GLANCE.leastSimilarity / 2)) continue;
        const similarity = similarityTo(place);
        if (similarity <= last) continue;
        nearest.splice(nearest.findLastIndex((other) => other.similarity >= similarity) + 1, 0, { place, similarity });
        nearest.length = Math.min(nearest.length, most);
      }
      return nearest;
    };
    return {
      nearest: nearestOf(this.places, NEIGHBOURS, GLANCE.leastSimilarity),
      distance,
      nearestOf: (places, most = NEIGHBOURS) => nearestOf(places, most, -1),
    };
  }
}
