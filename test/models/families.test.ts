import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { sourceFor } from "../../main/engines/neural/guards/model-pass.ts";
import { Datastore } from "../../main/engines/neural/inference/adaptation/neighbours.ts";
import { modulesOf } from "../../main/engines/neural/inference/graphs/layout.ts";
import { readArchitecture } from "../../main/engines/neural/inference/model-config.ts";
import { agree } from "../../main/engines/neural/inference/self-check.ts";
import { Translator } from "../../main/engines/neural/inference/translator.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { readPytorch } from "../../main/engines/neural/inference/weight-files/pytorch.ts";
import { Weights } from "../../main/engines/neural/inference/weights.ts";
import { Gpu } from "../../main/engines/neural/workers/gpu.ts";
import { scratch } from "../support/engine.ts";
import { lacks, SWIFTSHADER } from "../support/needs.ts";
import expected from "./tiny/expected.json" with { type: "json" };
import { tiny } from "./tiny-hub.ts";

const file = scratch();
const TARGETS = { marian: "ru", m2m100: "zh", t5: "de" };

/** A copy of a tiny model without the files that would be preferred. */
function without(family, ...files) {
  const folder = file([family, ...files].join("-"));
  cpSync(tiny(family), folder, { recursive: true });
  for (const name of files) rmSync(join(folder, name));
  return folder;
}

const sourcesOf = (family) => {
  const leg = {
    ...openVocabulary(tiny(family)),
    config: readArchitecture(tiny(family)),
    pair: { from: "en", to: TARGETS[family] },
  };
  return expected[family].map(({ text }) => ({ ...sourceFor(leg, { text }).source, limit: 24 }));
};

test.each([
  ["ro", ">>mol<<", ">>ron<<"],
  ["no", ">>nno<<", ">>nob<<"],
  ["fa", ">>prs<<", ">>pes<<"],
  ["sw", ">>swc<<", ">>swh<<"],
])("Marian is asked for %s itself, though %s comes first", (to, kin, own) => {
  const folder = file(`marian-${to}`);
  cpSync(tiny("marian"), folder, { recursive: true });
  const pieces = readFileSync(join(folder, "vocab.json"), "utf8").replace(">>deu<<", kin).replace(">>rus<<", own);
  writeFileSync(join(folder, "vocab.json"), pieces);
  expect(openVocabulary(folder).prompt({ from: "en", to }).before).toEqual([JSON.parse(pieces)[own]]);
});

test.each(Object.keys(TARGETS))("%s goes on from its own first pieces as it did by itself", async (family) => {
  const translator = await Translator.open(tiny(family), "cpu-float");
  const [source] = sourcesOf(family);
  const [whole] = await translator.translate([source], 1);
  const [rest] = await translator.translate([{ ...source, typed: { pieces: whole.pieces.slice(0, 9), begun: [] } }], 1);
  const ratings = ({ steps }, first) => steps.slice(first, first + 5).map(({ logProbability }) => logProbability);
  expect(ratings(rest, 0)).toEqual(ratings(whole, 9).map((rating) => expect.closeTo(rating, 3)));
  expect(ratings(rest, 0)).toHaveLength(5);
});

test.each(Object.keys(TARGETS))("%s meets its examples' states again when it takes their pieces", async (family) => {
  const translator = await Translator.open(tiny(family), "cpu-float");
  const sources = sourcesOf(family).sort((a, b) => b.pieces.length - a.pieces.length);
  const targets = await translator.translate(sources, 1);
  const dictated = targets.map(({ steps }) => steps.map(({ piece }) => piece));
  const states = await translator.study(sources.map((source, at) => ({ ...source, dictated: dictated[at] })));
  const examples = [{ source: sources.at(-1).pieces, target: dictated.at(-1), ...states.at(-1) }];
  // A first piece that names the language is not the model's choice.
  const chosen = (pieces) => [...pieces].slice(sources[0].first === undefined ? 0 : 1);
  expect(chosen(examples[0].guesses)).toEqual(chosen(dictated.at(-1)));
  const similarities = [];
  const { around } = Datastore.prototype;
  // Random weights are easily outvoted, so the neighbours are only looked at.
  using _ = vi.spyOn(Datastore.prototype, "around").mockImplementation(function (state) {
    similarities.push(around.call(this, state).nearest[0].similarity);
    return { nearest: [], distance: 1, nearestOf: () => [] };
  });
  await translator.translate([{ ...sources.at(-1), examples }], 1);
  expect(similarities).toHaveLength(chosen(dictated.at(-1)).length);
  expect(Math.min(...similarities)).toBeGreaterThan(0.98);
});

test.each(Object.keys(TARGETS))("%s rates a piece that is voted for as its output layer would", async (family) => {
  const translator = await Translator.open(tiny(family), "cpu-float");
  const [source] = sourcesOf(family);
  const { value: moments } = await translator.follow([{ ...source, dictated: [5, 6] }], 3).next();
  const [best, ...others] = moments[1].likeliest;
  expect(others).toHaveLength(2);
  for (const { piece, logProbability } of others)
    expect(translator.rate(piece, { ...moments[1], likeliest: [best] })).toBeCloseTo(logProbability, 3);
});

describe("with random weights, token for token as transformers", () => {
  test.each(Object.keys(TARGETS))("%s cuts and frames its sources", (family) => {
    expect(sourcesOf(family).map(({ pieces }) => pieces)).toEqual(expected[family].map(({ source }) => source));
  });

  test.each([
    ["Marian from safetensors", "marian", []],
    ["Marian from PyTorch's old format", "marian", ["model.safetensors"]],
    ["Marian from an ONNX export", "marian", ["model.safetensors", "pytorch_model.bin"]],
    ["M2M100 from PyTorch's archive", "m2m100", []],
    ["a gated, untied T5 from bfloat16", "t5", []],
  ])("%s", async (_, family, left) => {
    const folder = without(family, ...left);
    const end = readArchitecture(folder).eos_token_id;
    const targets = await (await Translator.open(folder, "cpu-float")).translate(sourcesOf(family), 1);
    expect(targets.map(({ pieces, ended }) => (ended ? [...pieces, end] : pieces))).toEqual(
      expected[family].map(({ target }) => target),
    );
  });
});

test("a quantised ONNX export has the weights that it was made from", async () => {
  const [exact, rough] = await Promise.all([tiny("m2m100"), without("m2m100", "pytorch_model.bin")].map(Weights.of));
  for (const module of modulesOf(readArchitecture(tiny("m2m100")))) {
    const [wanted, found] = [exact, rough].map((weights) => weights.get(`${module}.weight`));
    expect(found.shape).toEqual(wanted.shape);
    expect(Math.max(...found.values.map((value, at) => Math.abs(value - wanted.values[at])))).toBeLessThan(0.01);
  }
});

test.each(Object.keys(TARGETS))("in int8, %s stays near float, and aligns along the widest beam", async (family) => {
  const sources = sourcesOf(family).map((source) => ({ ...source, limit: 2, align: true }));
  const [exact, rough] = await Promise.all(
    ["cpu-float", "cpu-int8"].map(async (backend) =>
      (await Translator.open(tiny(family), backend)).translate(sources, 16),
    ),
  );
  expect(rough.some(({ pieces }) => pieces.length > 0)).toBe(true);
  for (const [row, { pieces, score, attention }] of rough.entries()) {
    expect(Math.abs(score - exact[row].score)).toBeLessThan(0.1);
    expect(attention).toHaveLength(pieces.length);
    // Random weights may end a translation before its first piece.
    for (const [at, share] of attention[0]?.entries() ?? []) expect(share).toBeCloseTo(exact[row].attention[0][at], 1);
    for (const shares of attention) {
      expect(shares).toHaveLength(sources[row].pieces.length);
      expect(shares.reduce((total, share) => total + share)).toBeCloseTo(1, 4);
    }
  }
});

test.each(Object.keys(TARGETS))("the pieces of %s spell their text", (family) => {
  const { tokenizer } = openVocabulary(tiny(family));
  const word = fc.string({ unit: fc.constantFrom(..."theminoDö1,.кот委员"), minLength: 1 });
  const spells = (words) =>
    tokenizer
      .encode(words.join(" "))
      .map((piece) => tokenizer.textOf(piece))
      .join("") === ` ${words.join(" ")}`;
  fc.assert(fc.property(fc.array(word, { minLength: 1 }), spells), { seed: 1 });
});

test("a pickle that holds anything but weights is refused", () => {
  const original = readFileSync(tiny("marian", "pytorch_model.bin"));
  const other = original.toString("latin1").replace("collections\nOrderedDict", "collections\ndefaultdict");
  expect(() => readPytorch(file("other.bin", Buffer.from(other, "latin1")))).toThrow();
  expect(() => readPytorch(file("short.bin", original.subarray(0, -100)))).toThrow("cut short");
});

describe.skipIf(lacks("a software GPU"))("on a software GPU", () => {
  test.each(["marian", "t5"])("%s strides and steps to the same pieces as the CPU", async (family) => {
    vi.stubEnv("VK_ICD_FILENAMES", SWIFTSHADER);
    await using gpu = new Gpu(200);
    vi.unstubAllEnvs();
    const sources = sourcesOf(family)
      .slice(0, 3)
      .map((source, row) => ({ ...source, align: true, limit: 9 - 3 * (row % 3) }));
    sources.push({ ...sources[0], avoid: {} });
    const input = { sources, beam: 1 };
    const found = await gpu.call("run", { model: tiny(family), provider: "webgpu", name: "translate", input });
    const wanted = await (await Translator.open(tiny(family), "cpu-float")).translate(sources, 1);
    expect(agree(found, wanted)).toBe(true);
    expect(found[1].attention.at(-1)[0]).toBeCloseTo(wanted[1].attention.at(-1)[0], 3);
  });
});
