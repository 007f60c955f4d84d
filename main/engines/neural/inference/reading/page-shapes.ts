import { range, remember, sum } from "../../../../support/lists.ts";
import { BLANK, type Emission, type Frame, SPACE } from "./frames.ts";

const MOST_EXAMPLES = 24;
const NEAREST = 2;
/** In nats for each unit of cosine. */
const WEIGHT = 10;

function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

interface Shape {
  features: Float32Array;
  length: number;
}

const shapeOf = (features: Float32Array): Shape => ({ features, length: Math.sqrt(dot(features, features)) || 1 });
const cosine = (a: Shape, b: Shape): number => dot(a.features, b.features) / (a.length * b.length);

/** On one page, one shape is one character: a doubtful one is compared with those that were read for sure. */
export class PageShapes {
  readonly #examples = new Map<number, Shape[]>();

  learn({ index, frame }: Emission, featuresAt: (frame: number) => Float32Array): void {
    const examples = remember(this.#examples, index, () => []);
    if (index !== SPACE && examples.length < MOST_EXAMPLES) examples.push(shapeOf(featuresAt(frame)));
  }

  /** Shifts weight among the candidates that the page has examples of. The others keep theirs. */
  reweighed(frame: Frame, features: Float32Array): Frame {
    const rivals = frame.filter(({ index }) => index !== BLANK && (this.#examples.get(index)?.length ?? 0) >= NEAREST);
    if (rivals.length < 2) return frame;
    const shape = shapeOf(features);
    const weights = rivals.map(({ index, weight }) => {
      const cosines = (this.#examples.get(index) ?? []).map((example) => cosine(example, shape)).sort((a, b) => b - a);
      return weight * Math.exp((WEIGHT * sum(range(NEAREST).map((at) => cosines[at]))) / NEAREST);
    });
    const scale = sum(rivals.map(({ weight }) => weight)) / sum(weights);
    return frame.map((one) => (rivals.includes(one) ? { ...one, weight: scale * weights[rivals.indexOf(one)] } : one));
  }
}
