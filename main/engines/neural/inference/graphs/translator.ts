import { cacheNames, MASKED, noteLengthOf, PIECE_GROUP } from "../decoding.ts";
import { embeddingScaleOf, isT5 } from "../model-config.ts";
import { scaled } from "../weights.ts";
import type { Graph, Value } from "./graph.ts";
import { layersOf, outputLayerOf } from "./layout.ts";
import { Sublayers } from "./sublayers.ts";

/** The widest beam must find as many groups of pieces as it asks for. */
const FEWEST_GROUPS = 20;

/** Writes a transformer's encoder, and one step of its decoder. Between attentions, values are [tokens, width]. */
export class TranslatorGraphs extends Sublayers {
  /** From embeddings to the keys and values that each decoder layer will attend to. */
  encoder(onGpu: boolean): void {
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
        return onGpu ? this.attendPlainly(rows, bias) : this.attention([...rows, "", "", bias])[0];
      });
      x = this.feedForward(x, feedForward);
    }
    const memory = this.finalNorm(x, "encoder");
    const modules = layersOf(config, "decoder").flatMap(({ across }) => [across.k, across.v]);
    const projected = graph.split(this.dense(memory, modules), modules.length);
    for (const [index, name] of cacheNames(config, "source").entries()) {
      const heads = graph.reshape(inRows(projected[index]), 0, 0, num_heads, d_kv);
      graph.output(name, graph.op("Transpose", [heads], { perm: [0, 2, 1, 3] }));
    }
    graph.output("alignment_keys", projected[2 * config.alignment.layer]);
    graph.output("encoded", memory);
  }

  /** One step of any search, which gets the best groups of pieces to choose from. */
  step(onDevice: boolean, unknownPiece: number): void {
    const graph = this.graph;
    const config = this.config;
    const { scores, query, state, present } = this.#decoder(onDevice, unknownPiece);
    const settled = (rows: Value): Value =>
      (config.family === "embedded" && this.linear.settle?.(rows, scores)) || rows;
    const logits = graph.reshape(scores, 0, -1, PIECE_GROUP);
    const peaks = graph.op("ReduceMax", [logits, graph.indices(2)], { keepdims: 0 });
    const count = graph.cast(graph.input("count", [1], "int32"), "int64");
    const [, groups] = graph.ops("TopK", [peaks, count], 2);
    const picked = graph.op("GatherND", [logits, graph.reshape(groups, 0, 0, 1)], { batch_dims: 1 });
    graph.output("logits", settled(graph.reshape(picked, 0, -1)));
    graph.output("groups", graph.cast(groups, "float"));
    graph.output("peaks", settled(peaks));
    graph.output("alignment_query", query);
    graph.output("states", state);
    for (const [index, name] of cacheNames(config, "present").entries()) graph.output(name, present[index]);
  }

  /** The decoder over given pieces, as far as its states: what goes into the last feed-forward layer. */
  forced(): void {
    const graph = this.graph;
    const config = this.config;
    const { d_model, d_kv, num_heads } = config;
    const embeddings = graph.input("embeddings", ["rows", "steps", d_model]);
    const positions = graph.input("positions", [1, num_heads, "steps", "steps"]);
    const padding = graph.input("padding", ["rows", 1, "steps", "length"]);
    const source = cacheNames(config, "source").map((name) => graph.input(name, ["rows", num_heads, "length", d_kv]));
    const inRows = this.#rowsLike(embeddings);
    const present: Value[] = [];
    const queries: Value[] = [];
    let x = graph.reshape(embeddings, -1, d_model);
    for (const [layer, { own, across, feedForward }] of layersOf(config, "decoder").entries()) {
      x = this.attend(x, own, (input) => {
        const projected = graph.split(this.dense(input, [own.q, own.k, own.v], own.q), 3).map(inRows);
        const [mixed, ...kept] = this.attention([...projected, "", "", positions], 3);
        present.push(...kept);
        return mixed;
      });
      x = this.attend(x, across, (input) => {
        queries.push(this.dense(input, [across.q], across.q));
        return this.attention([inRows(queries[layer]), ...source.slice(2 * layer, 2 * layer + 2), "", "", padding])[0];
      });
      const isLast = layer === config.num_decoder_layers - 1;
      x = isLast ? this.inputOf(x, feedForward.norm) : this.feedForward(x, feedForward);
    }
    graph.output("states", x);
    graph.output("alignment_query", queries[config.alignment.layer]);
    for (const [index, name] of cacheNames(config, "present").entries()) graph.output(name, present[index]);
  }

  /** One step of a greedy search that needs nothing from the host. It avoids 64-bit indices, which WebGPU lacks. */
  stride(unknownPiece: number): void {
    const graph = this.graph;
    const config = this.config;
    const { scores, query, present } = this.#decoder(true, unknownPiece);
    const reduce = (how: string, values: Value, axis: number): Value => graph.op(how, [values, graph.indices(axis)]);
    const top = reduce("ReduceMax", scores, 1);
    const table = scaled(this.weights.get("shared.weight"), embeddingScaleOf(config));
    const numbers = graph.constant(Float32Array.from({ length: this.#scoredPieces() }, (_, piece) => piece));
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
    for (const [index, name] of cacheNames(config, "present").entries()) graph.output(name, present[index]);
  }

  /**
   * The runtime copies every output that it hands to JavaScript. So on the device a step returns
   * the whole longer cache, which stays there, and on the host only what is to be appended.
   */
  #decoder(onDevice: boolean, unknownPiece: number): { scores: Value; query: Value; state: Value; present: Value[] } {
    const graph = this.graph;
    const config = this.config;
    const { d_model, d_kv, num_heads } = config;
    let x = graph.input("embeddings", ["rows", d_model]);
    const positions = graph.input("positions", [1, num_heads, 1, "steps"]);
    const padding = graph.input("padding", ["rows", 1, 1, "length"]);
    const source = cacheNames(config, "source").map((name) => graph.input(name, ["rows", num_heads, "length", d_kv]));
    const past = cacheNames(config, "past").map((name) => graph.input(name, ["rows", num_heads, "room", d_kv]));
    const present: Value[] = [];
    const queries: Value[] = [];
    let state = x;
    for (const [layer, { own, across, feedForward }] of layersOf(config, "decoder").entries()) {
      const pair = (cache: Value[]): Value[] => cache.slice(2 * layer, 2 * layer + 2);
      x = this.attend(x, own, (input) => {
        const projected = graph.split(graph.reshape(this.dense(input, [own.q, own.k, own.v], own.q), 0, 1, -1), 3);
        const [mixed, ...grown] = onDevice
          ? this.attention([...projected, "", "", positions, ...pair(past)], 3)
          : [this.attendBeside(projected, pair(past), positions), ...projected.slice(1)];
        present.push(...grown);
        return mixed;
      });
      x = this.attend(x, across, (input) => {
        queries.push(this.dense(input, [across.q], across.q));
        return this.attention([graph.reshape(queries[layer], 0, 1, -1), ...pair(source), "", "", padding])[0];
      });
      state = this.inputOf(x, feedForward.norm);
      x = this.feedForward(x, feedForward, state);
    }
    return { state, scores: this.#scores(x, unknownPiece), query: queries[config.alignment.layer], present };
  }

  /** Gives a flat value the rows and positions of the embeddings back. */
  #rowsLike(embeddings: Value): (flat: Value) => Value {
    const graph = this.graph;
    const width = graph.indices(this.config.num_heads * this.config.d_kv);
    const shape = graph.op("Concat", [graph.op("Shape", [embeddings], { end: 2 }), width], { axis: 0 });
    return (flat) => graph.op("Reshape", [flat, shape]);
  }

  /** Vocabularies are filled up to whole groups. */
  #scoredPieces(): number {
    const [pieces = 0] = this.weights.shapeOf(`${outputLayerOf(this.config)}.weight`) ?? [];
    return PIECE_GROUP * Math.max(FEWEST_GROUPS, Math.ceil(pieces / PIECE_GROUP));
  }

  /** Other models must not write the unknown piece, which spells nothing. */
  #scores(x: Value, unknownPiece: number): Value {
    const config = this.config;
    const normed = this.finalNorm(
      x,
      "decoder",
      isT5(config) && config.tie_word_embeddings ? config.d_model ** -0.5 : 1,
    );
    const { shape, values } = this.weights.get(`${outputLayerOf(config)}.weight`);
    if (config.family === "embedded") return this.linear(normed, { shape, values }, { unscaled: true });
    const pieces = this.#scoredPieces();
    const matrix = new Float32Array(pieces * shape[1]);
    const bias = new Float32Array(pieces).fill(MASKED, shape[0]);
    matrix.set(values);
    bias.set(this.weights.find("final_logits_bias")?.values ?? []);
    for (const piece of [config.pad_token_id, unknownPiece]) bias[piece] = MASKED;
    return this.linear(
      normed,
      { shape: [pieces, shape[1]], values: matrix },
      { bias: { shape: [pieces], values: bias } },
    );
  }
}

/** Picks rows out of any [rows, heads, length, size] cache without leaving the device. */
export function rowPicker(graph: Graph): void {
  const cache = graph.input("cache", ["before", "heads", "length", "size"]);
  graph.output("picked", graph.op("Gather", [cache, graph.input("rows", ["after"], "int32")], { axis: 0 }));
}
