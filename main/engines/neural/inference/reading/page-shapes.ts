import { range, remember, sum } from "../../../../support/lists.ts";
import { BLANK, type Emission, type Frame, SPACE } from "./frames.ts";

const MOST_EXAMPLES = 24;
const NEAREST = 2;
/** In nats for each unit of cosine. */
const WEIGHT = 10;

function unit(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** On one page, one shape is one character: a doubtful one is compared with those that were read for sure. */
export class PageShapes {
  readonly #examples = new Map<number, Float32Array[]>();

  learn({ index, frame }: Emission, shapeAt: (frame: number) => Float32Array): void {
    const examples = remember(this.#examples, index, () => []);
    if (index !== SPACE && examples.length < MOST_EXAMPLES) examples.push(unit(shapeAt(frame)));
  }

  /** Shifts weight among the candidates that the page has examples of. The others keep theirs. */
  reweighed(frame: Frame, shapeOf: () => Float32Array): Frame {
    const rivals = frame.filter(({ index }) => index !== BLANK && (this.#examples.get(index)?.length ?? 0) >= NEAREST);
    if (rivals.length < 2) return frame;
    const shape = unit(shapeOf());
    const weights = rivals.map(({ index, weight }) => {
      const cosines = (this.#examples.get(index) ?? []).map((example) => dot(example, shape)).sort((a, b) => b - a);
      return weight * Math.exp((WEIGHT * sum(range(NEAREST).map((at) => cosines[at]))) / NEAREST);
    });
    const scale = sum(rivals.map(({ weight }) => weight)) / sum(weights);
    return frame.map((one) => (rivals.includes(one) ? { ...one, weight: scale * weights[rivals.indexOf(one)] } : one));
  }
}
