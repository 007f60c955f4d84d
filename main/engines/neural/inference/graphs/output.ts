import { PIECE_GROUP } from "../candidates.ts";
import { MASKED } from "../decoding.ts";
import type { Architecture } from "../model-config.ts";
import type { Weights } from "../weights.ts";
import type { Value } from "./graph.ts";
import { outputLayerOf } from "./layout.ts";
import { Workbench } from "./workbench.ts";

/** The widest beam must find as many groups of pieces as it asks for. */
const FEWEST_GROUPS = 20;

/** Writes the layer that turns the decoder's result into a score for each piece. */
export class OutputGraphs extends Workbench<Architecture> {
  whole(unknownPiece: number): void {
    this.#bestGroups(this.scores(this.#decoded(), unknownPiece));
  }

  /** Scores a language's common pieces. The output `doubt` is below zero where the others need no scoring. */
  shortlist(fitted: Weights, language: string): void {
    const graph = this.graph;
    const width = this.config.d_model;
    const part = (name: string) => fitted.get(`${language}.${name}`);
    const pieces = part("pieces").values;
    const rowOf = this.weights.rows(`${outputLayerOf(this.config)}.weight`);
    const values = new Float32Array(pieces.length * width);
    for (const [at, piece] of pieces.entries()) values.set(rowOf(piece), at * width);
    const decoded = this.#decoded();
    const scores = this.linear(decoded, { shape: [pieces.length, width], values }, { unscaled: true });
    this.#bestGroups(scores, (peaks) => {
      const fromState = this.linear(decoded, part("from_state"), { bias: part("hidden_bias") });
      const best = graph.op("ReduceMax", [peaks, graph.indices(1)]);
      const fromBest = graph.op("Mul", [best, graph.weight(part("from_best"))]);
      const hidden = graph.op("Relu", [graph.op("Add", [fromState, fromBest])]);
      // A product in float would round differently for one row than for many.
      const total = graph.op("ReduceSum", [graph.op("Mul", [hidden, graph.weight(part("doubt"))]), graph.indices(1)]);
      graph.output("doubt", graph.op("Add", [total, graph.weight(part("doubt_bias"))]));
    });
  }

  /** Vocabularies are filled up to whole groups. */
  scoredPieces(): number {
    const [pieces = 0] = this.weights.shapeOf(`${outputLayerOf(this.config)}.weight`) ?? [];
    return PIECE_GROUP * Math.max(FEWEST_GROUPS, Math.ceil(pieces / PIECE_GROUP));
  }

  /** Other models must not write the unknown piece, which spells nothing. */
  scores(decoded: Value, unknownPiece: number): Value {
    const config = this.config;
    const { shape, values } = this.weights.get(`${outputLayerOf(config)}.weight`);
    if (config.family === "embedded") return this.linear(decoded, { shape, values }, { unscaled: true });
    const pieces = this.scoredPieces();
    const matrix = new Float32Array(pieces * shape[1]);
    const bias = new Float32Array(pieces).fill(MASKED, shape[0]);
    matrix.set(values);
    bias.set(this.weights.find("final_logits_bias")?.values ?? []);
    for (const piece of [config.pad_token_id, unknownPiece]) bias[piece] = MASKED;
    return this.linear(
      decoded,
      { shape: [pieces, shape[1]], values: matrix },
      { bias: { shape: [pieces], values: bias } },
    );
  }

  #decoded(): Value {
    return this.graph.input("decoded", ["rows", this.config.d_model]);
  }

  /** The runtime copies its outputs, so it gives only the peak of each group of pieces, and the best groups whole. */
  #bestGroups(scores: Value, withPeaks?: (peaks: Value) => void): void {
    const graph = this.graph;
    const settled = (rows: Value): Value =>
      (this.config.family === "embedded" && this.linear.settle?.(rows, scores)) || rows;
    const logits = graph.reshape(scores, 0, -1, PIECE_GROUP);
    const peaks = settled(graph.op("ReduceMax", [logits, graph.indices(2)], { keepdims: 0 }));
    const count = graph.cast(graph.input("count", [1], "int32"), "int64");
    const [, groups] = graph.ops("TopK", [peaks, count], 2);
    const picked = graph.op("GatherND", [logits, graph.reshape(groups, 0, 0, 1)], { batch_dims: 1 });
    withPeaks?.(peaks);
    graph.output("logits", settled(graph.reshape(picked, 0, -1)));
    graph.output("groups", graph.cast(groups, "float"));
    graph.output("peaks", peaks);
  }
}
