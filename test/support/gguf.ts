import { closeSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";
import { readSafetensors } from "../../main/engines/neural/inference/weight-files/safetensors.ts";

// Writes a Llama with a byte-level vocabulary as GGUF, in Q8_0, as llama.cpp's own converter would.

const ALIGNMENT = 32;
const BLOCK = 32;
const VALUE = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };
const TENSOR = { f32: 0, q8: 8 };

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const u32 = (value) => bytesOf(Uint32Array.of(value));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padding = (length) => Buffer.alloc(-length & (ALIGNMENT - 1));

function typed(value) {
  if (typeof value === "string") return [u32(VALUE.string), string(value)];
  if (typeof value === "boolean") return [u32(VALUE.bool), Buffer.of(Number(value))];
  if (typeof value === "number") return [u32(VALUE.uint32), u32(value)];
  if (value instanceof Float32Array) return [u32(VALUE.float32), bytesOf(value)];
  const areTexts = typeof value[0] === "string";
  const items = Buffer.concat(value.map(areTexts ? string : u32));
  return [u32(VALUE.array), u32(areTexts ? VALUE.string : VALUE.int32), u64(value.length), items];
}

function quantised(values) {
  const blocks = new DataView(new ArrayBuffer((values.length / BLOCK) * (BLOCK + 2)));
  for (let first = 0, at = 0; first < values.length; first += BLOCK, at += BLOCK + 2) {
    let largest = 0;
    for (let step = 0; step < BLOCK; step++) largest = Math.max(largest, Math.abs(values[first + step]));
    blocks.setFloat16(at, largest / 127, true);
    for (let step = 0; step < BLOCK; step++)
      blocks.setInt8(at + 2 + step, Math.round((127 * values[first + step]) / (largest || 1)));
  }
  return bytesOf(blocks);
}

/** transformers rotates the two halves of a head against each other, and llama.cpp neighbouring pairs. */
function interleaved(values, width, head) {
  const rows = new Float32Array(values.length);
  for (let row = 0; row < values.length / width; row++) {
    const within = row % head;
    const from = row - within + (within % 2) * (head / 2) + (within >> 1);
    rows.set(values.subarray(from * width, (from + 1) * width), row * width);
  }
  return rows;
}

const NAMES = [
  ["model.embed_tokens", "token_embd"],
  ["model.norm", "output_norm"],
  ["model.layers", "blk"],
  ["input_layernorm", "attn_norm"],
  ["post_attention_layernorm", "ffn_norm"],
  ["self_attn.o_proj", "attn_output"],
  [/self_attn\.(\w)_proj/, "attn_$1"],
  [/mlp\.(\w+)_proj/, "ffn_$1"],
];

function metadataOf(folder, name) {
  const [config, tokenizer, { chat_template }] = ["config", "tokenizer", "tokenizer_config"].map((file) =>
    JSON.parse(readFileSync(join(folder, `${file}.json`), "utf8")),
  );
  const tokens = Object.entries(tokenizer.model.vocab).sort((a, b) => a[1] - b[1]);
  const controls = new Set(tokenizer.added_tokens.map(({ id }) => id));
  return {
    "general.architecture": "llama",
    "general.name": name,
    "llama.block_count": config.num_hidden_layers,
    "llama.context_length": config.max_position_embeddings,
    "llama.embedding_length": config.hidden_size,
    "llama.feed_forward_length": config.intermediate_size,
    "llama.attention.head_count": config.num_attention_heads,
    "llama.attention.head_count_kv": config.num_key_value_heads,
    "llama.attention.layer_norm_rms_epsilon": Float32Array.of(config.rms_norm_eps),
    "llama.rope.freq_base": Float32Array.of(config.rope_theta),
    "llama.rope.dimension_count": config.hidden_size / config.num_attention_heads,
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": tokens.map(([token]) => token),
    "tokenizer.ggml.token_type": tokens.map(([, id]) => (controls.has(id) ? 3 : 1)),
    "tokenizer.ggml.merges": tokenizer.model.merges,
    "tokenizer.ggml.bos_token_id": config.bos_token_id,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": chat_template,
  };
}

export function convertToGguf(folder, name, path) {
  const metadata = metadataOf(folder, name);
  const tensors = [...readSafetensors(join(folder, "model.safetensors"))].map(([own, { shape, read }]) => {
    const stored = read(
      0,
      shape.reduce((count, size) => count * size),
    );
    const values = /[qk]_proj/.test(own)
      ? interleaved(stored, shape[1], metadata["llama.rope.dimension_count"])
      : stored;
    const isMatrix = shape.length === 2;
    const name = NAMES.reduce((text, [from, to]) => text.replace(from, to), own);
    return {
      name,
      shape,
      type: isMatrix ? TENSOR.q8 : TENSOR.f32,
      data: isMatrix ? quantised(values) : bytesOf(values),
    };
  });
  const header = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(Object.keys(metadata).length)];
  for (const [key, value] of Object.entries(metadata)) header.push(string(key), ...typed(value));
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    header.push(string(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset));
    offset += data.length + padding(data.length).length;
  }
  const file = openSync(`${path}.part`, "w");
  for (const part of [Buffer.concat(header), ...tensors.map(({ data }) => data)])
    writeSync(file, Buffer.concat([part, padding(part.length)]));
  closeSync(file);
  renameSync(`${path}.part`, path);
}
