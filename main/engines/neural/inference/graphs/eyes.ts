import { range } from "../../../../support/lists.ts";
import type { ModelConfig } from "../model-config.ts";
import type { Weight } from "../weights.ts";
import type { Value } from "./graph.ts";
import { Workbench } from "./workbench.ts";

const BLOCKS = 6;
const MIX_REACH = 4;
const STEM_STRIDES = [
  [2, 2],
  [2, 2],
  [2, 1],
];
const EPSILON = { float: 1e-5 };

/** A kernel that also adds its input, which saves doing that apart. */
function withIdentity({ shape, values }: Weight): Weight {
  return { shape, values: values.map((value, at) => (at % (2 * MIX_REACH + 1) === MIX_REACH ? value + 1 : value)) };
}

/** Writes the reader and the bridge, as models/training/reader.py defines them. */
export class EyesGraphs extends Workbench<ModelConfig> {
  /** From one strip of lines to outputs with a row per frame. A frame's mask runs column by column. */
  reader(): void {
    const graph = this.graph;
    let image = graph.input("image", [1, 1, this.config.reader.height, "width"]);
    for (const [index, strides] of STEM_STRIDES.entries()) {
      const at = `reader.stem.${index}`;
      const convolved = graph.op("Conv", [image, this.#get(`${at}.0.weight`)], { strides, pads: [1, 1, 1, 1] });
      const statistics = ["weight", "bias", "running_mean", "running_var"].map((part) => this.#get(`${at}.1.${part}`));
      image = graph.op("Relu", [graph.op("BatchNormalization", [convolved, ...statistics], { epsilon: EPSILON })]);
    }
    const [width, depth] = this.weights.get("reader.project.weight").shape;
    // In two steps, each of which the runtime has a fast way to do.
    const channels = this.weights.get(`reader.stem.${STEM_STRIDES.length - 1}.0.weight`).shape[0];
    const rows = graph.reshape(graph.op("Transpose", [image], { perm: [0, 2, 3, 1] }), depth / channels, -1, channels);
    const columns = graph.reshape(graph.op("Transpose", [rows], { perm: [1, 0, 2] }), -1, depth);
    let x = this.#dense(columns, "reader.project");
    for (const block of range(BLOCKS)) {
      const at = `reader.blocks.${block}`;
      const planes = graph.op("Transpose", [graph.reshape(x, 1, 1, -1, width)], { perm: [0, 3, 1, 2] });
      const kernel = [graph.weight(withIdentity(this.weights.get(`${at}.mix.weight`))), this.#get(`${at}.mix.bias`)];
      const convolved = graph.op("Conv", [planes, ...kernel], { group: width, pads: [0, MIX_REACH, 0, MIX_REACH] });
      const mixed = graph.reshape(graph.op("Transpose", [convolved], { perm: [0, 2, 3, 1] }), -1, width);
      const hidden = this.#dense(this.#norm(mixed, `${at}.norm`), `${at}.up`);
      x = graph.op("Add", [x, this.#dense(hidden, `${at}.down`, true)]);
    }
    const features = this.#norm(x, "reader.norm");
    graph.output("characters", this.#dense(features, "reader.characters"));
    graph.output("styles", this.#dense(features, "reader.styles"));
    graph.output("mask", this.#dense(graph.op("Concat", [columns, features], { axis: 1 }), "reader.mask"));
    graph.output("features", features);
  }

  bridge(): void {
    const graph = this.graph;
    const embeddings = graph.input("embeddings", ["pieces", this.config.d_model]);
    const scale = this.#get("bridge.scale");
    const both = [graph.input("glances", ["pieces", "glanced"]), graph.op("Div", [embeddings, scale])];
    const hidden = this.#dense(graph.op("Concat", both, { axis: 1 }), "bridge.up");
    const correction = this.linear(hidden, this.weights.get("bridge.down.weight"), { afterRelu: true });
    graph.output("corrected", graph.op("Add", [embeddings, graph.op("Mul", [correction, scale])]));
  }

  #get(name: string): Value {
    return this.graph.weight(this.weights.get(name));
  }

  #dense(x: Value, name: string, afterRelu = false): Value {
    return this.linear(x, this.weights.get(`${name}.weight`), { bias: this.weights.get(`${name}.bias`), afterRelu });
  }

  #norm(x: Value, name: string): Value {
    const inputs = [x, this.#get(`${name}.weight`), this.#get(`${name}.bias`)];
    return this.graph.op("LayerNormalization", inputs, { axis: -1, epsilon: EPSILON });
  }
}
