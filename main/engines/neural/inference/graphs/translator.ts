import { PIECE_GROUP } from "../candidates.ts";
import { cacheNames, noteLengthOf } from "../decoding.ts";
import { embeddingScaleOf, isT5 } from "../model-config.ts";
import type { Backend } from "../runtime.ts";
import { scaled } from "../weights.ts";
import { attendPlainly, attention, plainAttention } from "./attention.ts";
import { blockAttention, outputLevels } from "./block-attention.ts";
import type { Graph, Value } from "./graph.ts";
import { layersOf } from "./layout.ts";
import { OutputGraphs } from "./output.ts";
import { Sublayers } from "./sublayers.ts";

/** Writes a transformer's encoder, and one step of its decoder. Between attentions, values are [tokens, width]. */
export class TranslatorGraphs extends Sublayers {
  /** From embeddings to the keys and values that each decoder layer will attend to. */
  encoder(backend: Backend): void {
    const graph = this.graph;
    const config = this.config;
    const { d_model, d_kv, num_heads } = config;
    const embeddings = graph.input("embeddings", ["rows", "length", d_model]);
    const positions = graph.input("positions", [1, num_heads, "length", "length"]);
    const bias = graph.op("Add", [positions, graph.input("padding", ["rows", 1, 1, "length"])]);
    const inRows = this.#rowsLike(embeddings);
    let x = graph.reshape(embeddings, -1, d_model);
    for (const { own, feedForward } of layersOf(config, "encoder")) {
      x = this.attend(x, own, (input) => {
        const projected = graph.split(this.dense(input, [own.q, own.k, own.v], own.q), 3);
        const rows = projected.map(inRows);
        return !backend.startsWith("cpu")
          ? attendPlainly(graph, config, rows, bias)
          : attention(graph, config, [...rows, "", "", bias])[0];
      });
      x = this.feedForward(x, feedForward);
    }
    const memory = this.finalNorm(x, "encoder");
    const modules = layersOf(config, "decoder").flatMap(({ across }) => [across.k, across.v]);
    const source = this.dense(memory, modules);
    const width = num_heads * d_kv;
    const first = 2 * config.alignment.layer * width;
    graph.output(
      "alignment_keys",
      graph.op("Slice", [source, ...[first, first + width, 1].map((at) => graph.indices(at))]),
    );
    if (backend === "cpu-int8") outputLevels(graph, config, source);
    else {
      const parts = this.#inHeads(source, graph.op("Shape", [embeddings], { end: 1 }));
      for (const [index, name] of cacheNames(config, "source").entries()) graph.output(name, parts[index]);
    }
    // Only the CPU runs the forced decoder, and elsewhere each output is a download.
    if (backend.startsWith("cpu")) graph.output("source", source);
    graph.output("encoded", memory);
  }

  /** Each layer's keys and values as [rows, heads, length, size], from all of them side by side. */
  #inHeads(source: Value, rows: Value): Value[] {
    const graph = this.graph;
    const { num_heads, d_kv, num_decoder_layers } = this.config;
    const shape = graph.op("Concat", [rows, graph.indices(-1, num_heads, d_kv)], { axis: 0 });
    return graph
      .split(source, 2 * num_decoder_layers)
      .map((part) => graph.op("Transpose", [graph.op("Reshape", [part, shape])], { perm: [0, 2, 1, 3] }));
  }

  /** One step of any search, as far as the output layer. */
  step(backend: Backend): void {
    const graph = this.graph;
    const { decoded, alignment, state, present } = this.#decoder(
      backend === "cpu-int8" ? blockAttention : plainAttention,
    );
    graph.output("decoded", decoded);
    graph.output("alignment", alignment);
    graph.output("states", state);
    if (backend === "cpu-int8") outputLevels(graph, this.config, graph.op("Concat", present, { axis: 1 }));
    else this.#outputPresent(present);
  }

  /** The decoder over given pieces. Its `states` are what goes into the last feed-forward layer. */
  forced(backend: Backend): void {
    const graph = this.graph;
    const config = this.config;
    const { d_model, d_kv, num_heads } = config;
    const embeddings = graph.input("embeddings", ["rows", "steps", d_model]);
    const positions = graph.input("positions", [1, num_heads, "steps", "steps"]);
    const padding = graph.input("padding", ["rows", 1, "steps", "length"]);
    const flat = graph.input("source", ["tokens", 2 * config.num_decoder_layers * num_heads * d_kv]);
    const source = this.#inHeads(flat, graph.op("Shape", [embeddings], { end: 1 }));
    const inRows = this.#rowsLike(embeddings);
    const present: Value[] = [];
    const sideBySide: Value[] = [];
    const queries: Value[] = [];
    let x = graph.reshape(embeddings, -1, d_model);
    let state = x;
    for (const [layer, { own, across, feedForward }] of layersOf(config, "decoder").entries()) {
      x = this.attend(x, own, (input) => {
        const projected = graph.split(this.dense(input, [own.q, own.k, own.v], own.q), 3).map(inRows);
        const [mixed, ...kept] = attention(graph, config, [...projected, "", "", positions], 3);
        present.push(...kept);
        sideBySide.push(...projected.slice(1));
        return mixed;
      });
      x = this.attend(x, across, (input) => {
        queries.push(this.dense(input, [across.q], across.q));
        return attention(graph, config, [
          inRows(queries[layer]),
          ...source.slice(2 * layer, 2 * layer + 2),
          "",
          "",
          padding,
        ])[0];
      });
      state = this.inputOf(x, feedForward.norm);
      x = this.feedForward(x, feedForward, state);
    }
    graph.output("states", state);
    graph.output("decoded", this.#decoded(x));
    graph.output("alignment_query", queries[config.alignment.layer]);
    if (backend === "cpu-int8") outputLevels(graph, config, graph.op("Concat", sideBySide, { axis: 2 }));
    else this.#outputPresent(present);
  }

  /** One step of a greedy search that needs nothing from the host. It avoids 64-bit indices, which WebGPU lacks. */
  stride(unknownPiece: number): void {
    const graph = this.graph;
    const config = this.config;
    const { decoded, alignment: query, present } = this.#decoder(plainAttention);
    const outputLayer = new OutputGraphs(graph, this.linear, this.weights, config);
    const scores = outputLayer.scores(decoded, unknownPiece);
    const reduce = (how: string, values: Value, axis: number): Value => graph.op(how, [values, graph.indices(axis)]);
    const top = reduce("ReduceMax", scores, 1);
    const table = scaled(this.weights.get("shared.weight"), embeddingScaleOf(config));
    const numbers = graph.constant(Float32Array.from({ length: outputLayer.scoredPieces() }, (_, piece) => piece));
    const piece = reduce(
      "ReduceMax",
      graph.op("Where", [graph.op("Less", [scores, top]), graph.scalar(0), numbers]),
      1,
    );
    // As on the host, every group but the best counts by its peak alone.
    const odds = graph.reshape(graph.op("Exp", [graph.op("Sub", [scores, top])]), 0, -1, PIECE_GROUP);
    const peaks = reduce("ReduceMax", odds, 2);
    const counted = graph.op("Where", [
      graph.op("Less", [peaks, graph.scalar(1)]),
      peaks,
      reduce("ReduceSum", odds, 2),
    ]);
    const logProbability = graph.op("Neg", [graph.op("Log", [reduce("ReduceSum", graph.reshape(counted, 0, -1), 1)])]);
    const note = graph.reshape(graph.op("Concat", [piece, logProbability, query], { axis: 1 }), 0, 1, 1, -1);
    const earlier = graph.input("earlier_notes", ["rows", 1, "noted", noteLengthOf(config)]);
    const embedding = graph.op("Gather", [graph.weight(table), graph.cast(graph.reshape(piece, -1), "int32")]);
    graph.output("next", graph.op("Add", [embedding, graph.input("addend", [config.d_model])]));
    graph.output("notes", graph.op("Concat", [earlier, note], { axis: 2 }));
    this.#outputPresent(present);
  }

  #outputPresent(present: Value[]): void {
    for (const [index, name] of cacheNames(this.config, "present").entries()) this.graph.output(name, present[index]);
  }

  #decoder(attentionFor: typeof plainAttention): { decoded: Value; alignment: Value; state: Value; present: Value[] } {
    const graph = this.graph;
    const config = this.config;
    let x = graph.input("embeddings", ["rows", config.d_model]);
    const { toPast, toSource } = attentionFor(graph, config);
    const present: Value[] = [];
    let alignment = x;
    let state = x;
    for (const [layer, { own, across, feedForward }] of layersOf(config, "decoder").entries()) {
      x = this.attend(x, own, (input) => {
        const [mixed, ...grown] = toPast(layer, this.dense(input, [own.q, own.k, own.v], own.q));
        present.push(...grown);
        return mixed;
      });
      x = this.attend(x, across, (input) => {
        const attended = toSource(layer, this.dense(input, [across.q], across.q));
        if (layer === config.alignment.layer) alignment = attended.alignment();
        return attended.mixed;
      });
      state = this.inputOf(x, feedForward.norm);
      x = this.feedForward(x, feedForward, state);
    }
    return { state, decoded: this.#decoded(x), alignment, present };
  }

  #decoded(x: Value): Value {
    const { config } = this;
    return this.finalNorm(x, "decoder", isT5(config) && config.tie_word_embeddings ? config.d_model ** -0.5 : 1);
  }

  /** Gives a flat value the rows and positions of the embeddings back. */
  #rowsLike(embeddings: Value): (flat: Value) => Value {
    const graph = this.graph;
    const width = graph.indices(this.config.num_heads * this.config.d_kv);
    const shape = graph.op("Concat", [graph.op("Shape", [embeddings], { end: 2 }), width], { axis: 0 });
    return (flat) => graph.op("Reshape", [flat, shape]);
  }
}

/** Picks rows out of any [rows, heads, length, size] cache without leaving the device. */
export function rowPicker(graph: Graph): void {
  const cache = graph.input("cache", ["before", "heads", "length", "size"]);
  graph.output("picked", graph.op("Gather", [cache, graph.input("rows", ["after"], "int32")], { axis: 0 }));
}
