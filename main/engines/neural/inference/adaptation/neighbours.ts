import { sum } from "../../../../support/lists.ts";
import type { StudiedExample } from "./states.ts";

/** A piece of an example, chosen in a state like the one that the decoder is in now. */
export interface Neighbour {
  example: StudiedExample;
  at: number;
  /** The cosine of the two states, seen from the centre of all the examples' states. */
  similarity: number;
}

const NEIGHBOURS = 8;
/** Most states are far away, which their first numbers are enough to show. */
const GLANCE = { numbers: 128, leastSimilarity: 0.15 };

function dot(state: Float32Array, levels: Int8Array | Float32Array, start = 0): number {
  let even = 0;
  let odd = 0;
  for (let at = 0; at < state.length; at += 2) {
    even += state[at] * levels[start + at];
    odd += state[at + 1] * levels[start + at + 1];
  }
  return even + odd;
}

/** The states of one sentence's examples. All states have much in common, which says nothing and is taken out. */
export class Datastore {
  readonly size: number;
  readonly #examples: StudiedExample[];
  readonly #centre: Float32Array;
  /** Per example and piece: its distance from the centre. */
  readonly #distances: Float32Array[];

  constructor(examples: StudiedExample[]) {
    const width = examples[0].levels.length / examples[0].scales.length;
    const centre = new Float32Array(width);
    this.size = sum(examples.map(({ scales }) => scales.length));
    for (const { levels, scales } of examples) {
      for (let at = 0; at < scales.length; at++) {
        const share = scales[at] / this.size;
        for (let index = 0; index < width; index++) centre[index] += share * levels[at * width + index];
      }
    }
    const squared = dot(centre, centre);
    this.#examples = examples;
    this.#centre = centre;
    this.#distances = examples.map(({ levels, scales }) =>
      scales.map((scale, at) => Math.sqrt(Math.max(1e-6, 1 - 2 * scale * dot(centre, levels, at * width) + squared))),
    );
  }

  /** The nearest first. `distance` is that of the state from the centre. */
  nearestTo(state: Float32Array): { nearest: Neighbour[]; distance: number } {
    const length = Math.sqrt(dot(state, state)) || 1;
    const offset = state.map((value, at) => value / length - this.#centre[at]);
    const distance = Math.sqrt(dot(offset, offset)) || 1;
    const towardsCentre = dot(offset, this.#centre);
    const glance = offset.subarray(0, GLANCE.numbers);
    const glanceTowardsCentre = dot(glance, this.#centre);
    const least = (glance.length / offset.length) * GLANCE.leastSimilarity * distance;
    const nearest: Neighbour[] = [];
    for (const [index, example] of this.#examples.entries()) {
      const { levels, scales } = example;
      const distances = this.#distances[index];
      for (let at = 0; at < scales.length; at++) {
        if (dot(glance, levels, at * state.length) * scales[at] - glanceTowardsCentre < least * distances[at]) continue;
        const product = dot(offset, levels, at * state.length) * scales[at] - towardsCentre;
        const similarity = product / (distance * distances[at]);
        if (nearest.length === NEIGHBOURS && similarity <= nearest[NEIGHBOURS - 1].similarity) continue;
        const place = nearest.findLastIndex((other) => other.similarity >= similarity) + 1;
        nearest.splice(place, 0, { example, at, similarity });
        nearest.length = Math.min(nearest.length, NEIGHBOURS);
      }
    }
    return { nearest, distance };
  }
}
