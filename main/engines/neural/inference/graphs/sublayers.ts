import { type Architecture, isT5 } from "../model-config.ts";
import { scaled, stack, type Weight } from "../weights.ts";
import type { Value } from "./graph.ts";
import { type Attention, type FeedForward, finalNormOf, type Stack } from "./layout.ts";
import { Workbench } from "./workbench.ts";

/** Writes the parts that all of a transformer's graphs are made of. */
export class Sublayers extends Workbench<Architecture> {
  /** The weights or biases of several modules as one. A `query` takes on the scale of attention, which T5 lacks. */
  #stacked(modules: string[], part: "weight" | "bias", query?: string): Weight {
    const factor = isT5(this.config) ? 1 : this.config.d_kv ** -0.5;
    return stack(modules.map((module) => scaled(this.weights.get(`${module}.${part}`), module === query ? factor : 1)));
  }

  protected dense(
    x: Value,
    modules: string[],
    query?: string,
    options: { afterRelu?: boolean; unscaled?: boolean } = {},
  ): Value {
    const bias = isT5(this.config) ? undefined : this.#stacked(modules, "bias", query);
    return this.linear(x, this.#stacked(modules, "weight", query), { ...options, bias });
  }

  #norm(x: Value, name: string, factor = 1): Value {
    const gain = this.graph.weight(scaled(this.weights.get(`${name}.weight`), factor));
    const attributes = { axis: -1, epsilon: { float: this.config.layer_norm_epsilon } };
    if (isT5(this.config)) return this.graph.op("SimplifiedLayerNormalization", [x, gain], attributes);
    return this.graph.op(
      "LayerNormalization",
      [x, gain, this.graph.weight(this.weights.get(`${name}.bias`))],
      attributes,
    );
  }

  protected finalNorm(x: Value, stack: Stack, factor = 1): Value {
    const name = finalNormOf(this.config, stack);
    return name ? this.#norm(x, name, factor) : x;
  }

  /** Marian normalises after a sublayer, and the others before it. */
  protected inputOf(x: Value, norm: string): Value {
    return this.config.family === "marian" ? x : this.#norm(x, norm);
  }

  #residual(x: Value, norm: string, change: Value): Value {
    const changed = this.graph.op("Add", [x, change]);
    return this.config.family === "marian" ? this.#norm(changed, norm) : changed;
  }

  protected attend(x: Value, { norm, o }: Attention, mix: (input: Value) => Value): Value {
    const { num_heads, d_kv } = this.config;
    const mixed = this.graph.reshape(mix(this.inputOf(x, norm)), -1, num_heads * d_kv);
    return this.#residual(x, norm, this.dense(mixed, [o]));
  }

  protected feedForward(x: Value, { norm, up, down }: FeedForward, input = this.inputOf(x, norm)): Value {
    const graph = this.graph;
    const { activation, gated } = this.config;
    const activated = (hidden: Value): Value =>
      activation === "swish" || activation === "silu"
        ? graph.op("Mul", [hidden, graph.op("Sigmoid", [hidden])])
        : graph.op({ relu: "Relu", gelu: "Gelu", gelu_new: "FastGelu" }[activation], [hidden]);
    const afterRelu = activation === "relu" && !gated;
    const hidden = this.dense(input, up, undefined, { unscaled: afterRelu && isT5(this.config) });
    if (afterRelu) return this.#residual(x, norm, this.dense(hidden, [down], undefined, { afterRelu }));
    if (!gated) return this.#residual(x, norm, this.dense(activated(hidden), [down]));
    const [gate, passed] = graph.split(hidden, 2);
    return this.#residual(x, norm, this.dense(graph.op("Mul", [activated(gate), passed]), [down]));
  }
}
