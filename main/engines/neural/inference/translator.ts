import { once, range, splitWhere } from "../../../support/lists.ts";
import { rateBy } from "./adaptation/rate.ts";
import { type Moment, type Rate, type States, statesOf } from "./adaptation/states.ts";
import { voteOfExamples } from "./adaptation/vote.ts";
import { alignmentKeysOf, attentionOf } from "./alignment.ts";
import { likeliestPieces, PIECE_GROUP } from "./candidates.ts";
import { type Decoders, decodersFor } from "./decoders.ts";
import { type Attended, type Cache, cacheNames, type Feeds, paddingMask } from "./decoding.ts";
import { Embedder } from "./embedder.ts";
import type { DecodedTarget, EncodedSource } from "./encoded.ts";
import { ForcedDecoder } from "./forced-decoder.ts";
import { GpuGreedy } from "./gpu-greedy.ts";
import { openGraph } from "./graph-cache.ts";
import { HostStepper, SPELLINGS } from "./host-stepper.ts";
import { FEATURES, type ModelConfig, readConfig } from "./model-config.ts";
import { type Backend, dataOf, floats, type InferenceSession, release, rowOf } from "./runtime.ts";
import { type Stepper, search } from "./search.ts";
import { Weights } from "./weights.ts";

/** Few enough pieces for the activations to stay in the processor's caches. */
const STUDY_SPAN = 256;
/** Padding a source by more pieces than this costs more than another run of the encoder. */
const MOST_PADDING = 20;

const limitOf = ({ pieces, limit, dictated }: EncodedSource): number =>
  dictated?.length ?? limit ?? 2 * pieces.length + 10;

/** The bridge and the translator on one device. On the CPU, several batches may be under way at once. */
export class Translator {
  readonly #config: ModelConfig;
  readonly #encoder: InferenceSession;
  readonly #decoders: Decoders;
  readonly #bridge: () => Promise<InferenceSession>;
  readonly #embedder: Embedder;
  readonly #forced: ForcedDecoder;
  readonly rate: Rate;

  static async open(model: string, backend: Backend): Promise<Translator> {
    const config = readConfig(model);
    const encoder = await openGraph(model, "encoder", backend, cacheNames(config, "source"));
    const decoders = decodersFor(model, backend, config);
    await (decoders.stride ?? decoders.step)();
    const bridge = once(() => openGraph(model, "bridge", backend));
    const weights = await Weights.of(model);
    const embedder = new Embedder(config, weights);
    const forced = new ForcedDecoder(model, backend, config, embedder);
    return new Translator(config, embedder, bridge, encoder, decoders, forced, rateBy(weights, config));
  }

  private constructor(
    config: ModelConfig,
    embedder: Embedder,
    bridge: () => Promise<InferenceSession>,
    encoder: InferenceSession,
    decoders: Decoders,
    forced: ForcedDecoder,
    rate: Rate,
  ) {
    this.#config = config;
    this.#embedder = embedder;
    this.#bridge = bridge;
    this.#encoder = encoder;
    this.#decoders = decoders;
    this.#forced = forced;
    this.rate = rate;
  }

  /** Sources should be of about one length, longest first. */
  async translate(sources: EncodedSource[], beam: number): Promise<DecodedTarget[]> {
    const { step, stride } = this.#decoders;
    // The device chooses by itself only where nothing has to be weighed or steered.
    const canStride = ({ avoid, first, dictated, examples }: EncodedSource): boolean =>
      !!stride && beam === 1 && !avoid && !dictated && !examples && first === undefined;
    const targets = new Map<EncodedSource, DecodedTarget>();
    for (const [isStriding, own] of Map.groupBy(sources, canStride)) {
      const graphs = isStriding ? await stride?.() : undefined;
      const mostSteps = Math.max(...own.map(limitOf));
      const cache = graphs?.cache ?? (await step());
      const stepper = graphs
        ? new GpuGreedy(graphs, this.#embedder, this.#config, own.length, mostSteps)
        : this.#stepper(cache, own, beam);
      const found = this.#search(own, beam, cache, stepper);
      for (const [row, target] of (await found).entries()) targets.set(own[row], target);
    }
    return sources.map((source) => targets.get(source) as DecodedTarget);
  }

  /** The decoder's moments along dictated translations, on the CPU. They should be of about one length, longest first. */
  async *follow(sources: EncodedSource[], choices = 1): AsyncGenerator<Moment[]> {
    const { d_model: width, decoder_start_token_id: start } = this.#config;
    for (const part of splitWhere(sources, (_, part) => part.length * part[0].pieces.length >= STUDY_SPAN)) {
      const encoded = await this.encode(part, ["source", "alignment_keys"]);
      const lengths = part.map(({ pieces }) => pieces.length);
      const inputs = part.map(({ dictated = [] }) => [start, ...dictated.slice(0, -1)]);
      const outputs = await this.#forced.run(encoded, lengths, inputs, ["states", "decoded", "alignment_query"]);
      const used = [...Object.values(outputs), ...Object.values(encoded)];
      const keys = alignmentKeysOf(encoded, lengths);
      const steps = outputs.states.dims[0] / part.length;
      const tokens = inputs.flatMap(({ length }, row) =>
        range(length).map((step) => ({ row, at: row * steps + step })),
      );
      const decoded = new Float32Array(tokens.length * width);
      for (const [index, { at }] of tokens.entries()) decoded.set(rowOf(outputs.decoded, at), index * width);
      const needs = tokens.map(({ row }) => ({ groups: choices, tag: part[row].pieces[0] }));
      const scores = await this.#decoders.outputLayer.score(decoded, needs, used);
      const moments = tokens.map(({ row, at }, index) => ({
        state: rowOf(outputs.states, at),
        decoded: rowOf(outputs.decoded, at),
        attention: attentionOf(this.#config, rowOf(outputs.alignment_query, at), keys[row]),
        likeliest: likeliestPieces(scores[index]),
      }));
      // The numbers last only until the next sentence is asked for.
      for (const { length } of inputs) yield moments.splice(0, length);
      release(...used);
    }
  }

  /** What is kept of those moments. */
  async study(sources: EncodedSource[]): Promise<States[]> {
    const found: States[] = [];
    for await (const moments of this.follow(sources))
      found.push(statesOf(moments, sources[found.length].dictated ?? [], this.rate));
    return found;
  }

  #stepper(cache: Cache, sources: EncodedSource[], beam: number): HostStepper {
    const rows = sources.map((source) => ({
      source,
      vote: source.examples && voteOfExamples(source.pieces, source.examples, this.rate),
    }));
    const groups = Math.ceil(this.#config.vocab_size / PIECE_GROUP);
    return new HostStepper(cache, this.#embedder, { beam, groups }, rows);
  }

  /** Fills the cache with all that was typed but the last piece, which the first step is given. */
  async #passTyped(cache: Cache, { pieces, typed }: EncodedSource, encoded: Feeds): Promise<void> {
    if (!typed?.pieces.length) return;
    const input = [this.#config.decoder_start_token_id, ...typed.pieces.slice(0, -1)];
    cache.skip(await this.#forced.run(encoded, [pieces.length], [input]));
  }

  async #search(
    sources: EncodedSource[],
    beam: number,
    cache: Cache,
    stepper: Stepper<Attended>,
  ): Promise<DecodedTarget[]> {
    const limits = sources.map(limitOf);
    try {
      await this.#fillCache(cache, sources);
      const { decoder_start_token_id: start, eos_token_id: end } = this.#config;
      const found = await search(stepper, {
        beam: sources[0].typed ? SPELLINGS : beam,
        start: sources[0].typed?.pieces.at(-1) ?? start,
        end,
        limits,
        avoid: sources.map(({ avoid }) => avoid),
        ranks: sources.map(({ rank = 0 }) => rank),
      });
      return found.map(({ notes, ...target }, row) => ({
        ...target,
        attention: sources[row].align ? notes.map((attended) => attended()) : undefined,
      }));
    } finally {
      cache.finish();
    }
  }

  /** The encoder's input, [sources, length, width]: embeddings, corrected by the bridge where pixels lie behind them. */
  async embed(sources: EncodedSource[], length: number): Promise<Float32Array> {
    const { d_model: width, reader } = this.#config;
    const embeddings = new Float32Array(sources.length * length * width);
    const bridged: { at: number; rows: Int32Array; features: Float32Array }[] = [];
    for (const [row, { pieces, seen }] of sources.entries()) {
      for (const [index, piece] of pieces.entries()) {
        const at = (row * length + index) * width;
        this.#embedder.write(piece, index, embeddings, at);
        const rows = seen?.glances.subarray(index * reader.glances, (index + 1) * reader.glances);
        if (seen && rows?.some((glance) => glance >= 0)) bridged.push({ at, rows, features: seen.features });
      }
    }
    if (bridged.length === 0) return embeddings;
    const [glances, plain] = [reader.glances * FEATURES, width].map((size) => new Float32Array(bridged.length * size));
    for (const [index, { at, rows, features }] of bridged.entries()) {
      plain.set(embeddings.subarray(at, at + width), index * width);
      for (const [glance, row] of rows.entries()) {
        if (row < 0) continue;
        glances.set(
          features.subarray(row * FEATURES, (row + 1) * FEATURES),
          (index * reader.glances + glance) * FEATURES,
        );
      }
    }
    const { corrected } = await (await this.#bridge()).run({
      glances: floats(glances, [bridged.length, reader.glances * FEATURES]),
      embeddings: floats(plain, [bridged.length, width]),
    });
    for (const [index, { at }] of bridged.entries()) {
      embeddings.set(dataOf(corrected).subarray(index * width, (index + 1) * width), at);
    }
    return embeddings;
  }

  async encode(sources: EncodedSource[], outputs: string[]): Promise<Feeds> {
    const lengths = sources.map(({ pieces }) => pieces.length);
    const rows = sources.length;
    const length = Math.max(...lengths);
    const feeds = {
      embeddings: floats(await this.embed(sources, length), [rows, length, this.#config.d_model]),
      positions: floats(this.#embedder.bias("encoder", length), [1, this.#config.num_heads, length, length]),
      padding: floats(paddingMask(lengths, length), [rows, 1, 1, length]),
    };
    // With outputs on the device, the runtime binds them by position and keeps those of an earlier run that asked for more.
    const encoded = await (this.#decoders.stride ? this.#encoder.run(feeds) : this.#encoder.run(feeds, outputs));
    release(feeds.embeddings, feeds.positions);
    return encoded;
  }

  async #fillCache(cache: Cache, sources: EncodedSource[]): Promise<void> {
    const isLimited = cache.encoderSpan < Number.POSITIVE_INFINITY;
    const isApart = ({ pieces }: EncodedSource, part: EncodedSource[]): boolean =>
      part.length * part[0].pieces.length >= cache.encoderSpan ||
      (isLimited && part[0].pieces.length - pieces.length > MOST_PADDING);
    for (const part of splitWhere(sources, isApart)) {
      const encoded = await this.encode(part, [...cache.encoded, ...(part[0].typed ? ["source"] : [])]);
      cache.add(
        encoded,
        part.map(({ pieces }) => pieces.length),
      );
      await this.#passTyped(cache, part[0], encoded);
    }
  }
}
