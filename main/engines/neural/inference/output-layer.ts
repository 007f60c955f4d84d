import { once, range } from "../../../support/lists.ts";
import { bestGroups, type Scores } from "./candidates.ts";
import type { Attended, Feeds, Need, Stepped } from "./decoding.ts";
import { openGraph } from "./graph-cache.ts";
import { type Backend, dataOf, floats, type InferenceSession, integers, rowOf, type Tensor } from "./runtime.ts";
import { readShortlists, type Shortlist } from "./shortlists.ts";

type OpenShortlist = Shortlist & { session(): Promise<InferenceSession> };

/**
 * Scores the pieces that may come next. That is a third of the model's arithmetic, so a language's common pieces are
 * scored first, and all the others only where a gate doubts that the best is among them.
 */
export class OutputLayer {
  readonly width: number;
  readonly #whole: () => Promise<InferenceSession>;
  readonly #shortlists = new Map<number | undefined, OpenShortlist>();

  constructor(model: string, backend: Backend, width: number) {
    this.width = width;
    this.#whole = once(() => openGraph(model, "output", backend));
    for (const list of backend === "cpu-int8" ? readShortlists(model) : []) {
      const session = once(() => openGraph(model, `shortlist-${list.language}`, backend));
      this.#shortlists.set(list.tag, { ...list, session });
    }
  }

  /** Completes a step from the decoder's outputs. Scores are views of tensors, which are added to `used` for the caller to free. */
  async complete(
    { decoded, states }: Feeds,
    needs: Need[],
    attended: Attended[],
    used: Tensor[] = [],
  ): Promise<Stepped[]> {
    const found = await this.score(dataOf(decoded), needs, used);
    return found.map((scores, row) => ({
      scores,
      state: rowOf(states, row),
      decoded: rowOf(decoded, row),
      attended: attended[row],
    }));
  }

  async score(decoded: Float32Array, needs: Need[], used: Tensor[]): Promise<Scores[]> {
    const run = async (session: InferenceSession, rows: number[]): Promise<Feeds> => {
      const states = new Float32Array(rows.length * this.width);
      for (const [at, row] of rows.entries())
        states.set(decoded.subarray(row * this.width, (row + 1) * this.width), at * this.width);
      const input = floats(states, [rows.length, this.width]);
      const count = integers([Math.max(...rows.map((row) => needs[row].groups))]);
      const outputs = await session.run({ decoded: input, count });
      used.push(input, ...Object.values(outputs));
      return outputs;
    };
    const found: Scores[] = [];
    const doubted: number[] = [];
    for (const [list, rows] of Map.groupBy(range(needs.length), (row) => this.#shortlists.get(needs[row].tag))) {
      const outputs = list && (await run(await list.session(), rows));
      for (const [at, row] of rows.entries()) {
        if (list && outputs && dataOf(outputs.doubt)[at] < 0) found[row] = scoresOf(outputs, at, list.pieces);
        else doubted.push(row);
      }
    }
    if (doubted.length === 0) return found;
    const outputs = await run(await this.#whole(), doubted);
    // What a row is told must not depend on what the others have asked for.
    for (const [at, row] of doubted.entries()) found[row] = bestGroups(scoresOf(outputs, at), needs[row].groups);
    return found;
  }
}

function scoresOf({ logits, groups, peaks }: Feeds, row: number, pieces?: Float32Array): Scores {
  return { logits: rowOf(logits, row), groups: rowOf(groups, row), peaks: rowOf(peaks, row), pieces };
}
