import { range } from "../../support/lists.ts";
import { cacheNames, PIECE_GROUP } from "../decoding.ts";
import { scaled, stack, type Weight } from "../weights.ts";
import type { Graph, Value } from "./graph.ts";
import { Workbench } from "./workbench.ts";

/** Writes T5's encoder, and one step of its decoder. Between attentions, values are [tokens, width]. */
export class TranslatorGraphs extends Workbench {
  /** From embeddings to the keys and values that each decoder layer will attend to. */
  encoder(): void {
    const [graph, { d_model, d_kv, num_heads, num_layers, num_decoder_layers }] = [this.graph, this.config];
    const embeddings = graph.input("embeddings", ["rows", "length", d_model]);
    const positions = graph.input("positions", [1, num_heads, "length", "length"]);
    const bias = graph.op("Add", [positions, graph.input("padding", ["rows", 1, 1, "length"])]);
    const shape = graph.op("Shape", [embeddings]);
    const inRows = (flat: Value): Value => graph.op("Reshape", [flat, shape]);
    let x = graph.reshape(embeddings, -1, d_model);
    for (const layer of range(num_layers)) {
      const at = `encoder.block.${layer}.layer`;
      const normed = this.#norm(x, `${at}.0.layer_norm`);
      const projected = graph.split(this.linear(normed, this.#stacked(`${at}.0.SelfAttention`, "qkv")), 3);
      const [mixed] = this.#attention([...projected.map(inRows), "", "", bias]);
      x = this.#feedForward(this.#addAttended(x, mixed, `${at}.0.SelfAttention`), `${at}.1`);
    }
    const memory = this.#norm(x, "encoder.final_layer_norm");
    const matrices = range(num_decoder_layers).map((layer) =>
      this.#stacked(`decoder.block.${layer}.layer.1.EncDecAttention`, "kv"),
    );
    const projected = graph.split(this.linear(memory, stack(matrices)), 2 * num_decoder_layers);
    for (const [index, name] of cacheNames(this.config, "source").entries()) {
      const heads = graph.reshape(inRows(projected[index]), 0, 0, num_heads, d_kv);
      graph.output(name, graph.op("Transpose", [heads], { perm: [0, 2, 1, 3] }));
    }
    graph.output("alignment_keys", projected[2 * this.config.alignment.layer]);
    graph.output("encoded", memory);
  }

  /**
   * The runtime copies every output that it hands to JavaScript. So on the device a step returns
   * the whole longer cache, which stays there, and on the host only what is to be appended.
   */
  step(onDevice: boolean): void {
    const [graph, config] = [this.graph, this.config];
    const { d_model, d_kv, num_heads } = config;
    let x = graph.input("embeddings", ["rows", d_model]);
    const positions = graph.input("positions", [1, num_heads, 1, "steps"]);
    const padding = graph.input("padding", ["rows", 1, 1, "length"]);
    const source = cacheNames(config, "source").map((name) => graph.input(name, ["rows", num_heads, "length", d_kv]));
    const past = cacheNames(config, "past").map((name) => graph.input(name, ["rows", num_heads, "room", d_kv]));
    const [present, queries]: Value[][] = [[], []];
    for (const layer of range(config.num_decoder_layers)) {
      const at = `decoder.block.${layer}.layer`;
      const pair = (cache: Value[]): Value[] => cache.slice(2 * layer, 2 * layer + 2);
      const flat = this.linear(this.#norm(x, `${at}.0.layer_norm`), this.#stacked(`${at}.0.SelfAttention`, "qkv"));
      const projected = graph.split(graph.reshape(flat, 0, 1, -1), 3);
      const [own, ...grown] = onDevice
        ? this.#attention([...projected, "", "", positions, ...pair(past)], 3)
        : [this.#attendBeside(projected, pair(past), positions), ...projected.slice(1)];
      present.push(...grown);
      x = this.#addAttended(x, own, `${at}.0.SelfAttention`);
      const query = this.linear(this.#norm(x, `${at}.1.layer_norm`), this.#get(`${at}.1.EncDecAttention.q`));
      queries.push(query);
      const [across] = this.#attention([graph.reshape(query, 0, 1, -1), ...pair(source), "", "", padding]);
      x = this.#feedForward(this.#addAttended(x, across, `${at}.1.EncDecAttention`), `${at}.2`);
    }
    const normed = this.#norm(x, "decoder.final_layer_norm", d_model ** -0.5);
    const scores = this.linear(normed, this.#get("shared"), { unscaled: true });
    const settled = (rows: Value): Value => this.linear.settle?.(rows, scores) ?? rows;
    const logits = graph.reshape(scores, 0, -1, PIECE_GROUP);
    const peaks = graph.op("ReduceMax", [logits, graph.indices(2)], { keepdims: 0 });
    const count = graph.cast(graph.input("count", [1], "int32"), "int64");
    const [, groups] = graph.ops("TopK", [peaks, count], 2);
    const picked = graph.op("GatherND", [logits, graph.reshape(groups, 0, 0, 1)], { batch_dims: 1 });
    graph.output("logits", settled(graph.reshape(picked, 0, -1)));
    graph.output("groups", graph.cast(groups, "float"));
    graph.output("peaks", settled(peaks));
    graph.output("alignment_query", queries[config.alignment.layer]);
    for (const [index, name] of cacheNames(config, "present").entries()) graph.output(name, present[index]);
  }

  #get(name: string): Weight {
    return this.weights.get(`${name}.weight`);
  }

  #stacked(attention: string, parts: string): Weight {
    return stack([...parts].map((part) => this.#get(`${attention}.${part}`)));
  }

  #norm(x: Value, name: string, factor = 1): Value {
    const gain = this.graph.weight(scaled(this.#get(name), factor));
    const epsilon = { float: this.config.layer_norm_epsilon };
    return this.graph.op("SimplifiedLayerNormalization", [x, gain], { axis: -1, epsilon });
  }

  #attention(inputs: Value[], outputs = 1): Value[] {
    const attributes = { num_heads: this.config.num_heads, scale: { float: 1 } };
    return this.graph.ops("MultiHeadAttention", inputs, outputs, attributes);
  }

  /** Attention to the cache and to the newest position, without joining the two. */
  #attendBeside(projected: Value[], [keys, values]: Value[], bias: Value): Value {
    const graph = this.graph;
    const [query, key, value] = projected.map((part) => graph.reshape(part, 0, this.config.num_heads, 1, -1));
    const scores = [keys, key].map((against) => graph.op("FusedMatMul", [query, against], { transB: 1 }));
    const weights = graph.op("Softmax", [graph.op("Add", [graph.op("Concat", scores, { axis: 3 }), bias])]);
    const slice = (from: number, to: number): Value =>
      graph.op("Slice", [weights, graph.indices(from), graph.indices(to), graph.indices(3)]);
    return graph.op("Add", [graph.op("MatMul", [slice(0, -1), values]), graph.op("Mul", [slice(-1, 2 ** 31), value])]);
  }

  #addAttended(x: Value, mixed: Value, attention: string): Value {
    const flat = this.graph.reshape(mixed, -1, this.config.d_model);
    return this.graph.op("Add", [x, this.linear(flat, this.#get(`${attention}.o`))]);
  }

  #feedForward(x: Value, at: string): Value {
    const hidden = this.linear(this.#norm(x, `${at}.layer_norm`), this.#get(`${at}.DenseReluDense.wi`), {
      unscaled: true,
    });
    return this.graph.op("Add", [x, this.linear(hidden, this.#get(`${at}.DenseReluDense.wo`), { afterRelu: true })]);
  }
}

/** Picks rows out of any [rows, heads, length, size] cache without leaving the device. */
export function rowPicker(graph: Graph): void {
  const cache = graph.input("cache", ["before", "heads", "length", "size"]);
  graph.output("picked", graph.op("Gather", [cache, graph.input("rows", ["after"], "int32")], { axis: 0 }));
}
