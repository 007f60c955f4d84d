import { join } from "node:path";
import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { sourceFor } from "../../main/engines/neural/guards/model-pass.ts";
import { readConfig } from "../../main/engines/neural/inference/model-config.ts";
import { Reader } from "../../main/engines/neural/inference/reader.ts";
import { Translator } from "../../main/engines/neural/inference/translator.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import checks from "./checks/expected.json" with { type: "json" };

const model = { config: readConfig(EMBEDDED_MODEL), ...openVocabulary(EMBEDDED_MODEL) };
const into = (to) => ({ ...model, pair: { to } });
const textOf = ({ pieces }) =>
  pieces
    .map((piece) => model.tokenizer.textOf(piece))
    .join("")
    .trim();
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe("in float, the graphs match PyTorch", () => {
  let reader;
  let translator;
  beforeAll(async () => {
    reader = await Reader.open(EMBEDDED_MODEL, "cpu-float");
    translator = await Translator.open(EMBEDDED_MODEL, "cpu-float");
  });

  test.each(checks)("$image", async (check) => {
    const { data, info } = await sharp(join(import.meta.dirname, "checks", check.image))
      .greyscale()
      .raw()
      .toBuffer({ resolveWithObject: true });
    const [{ characters }] = await reader.read([
      { width: info.width, ink: Float32Array.from(data, (value) => 1 - value / 255) },
    ]);
    const text = characters.map((character) => character.text).join("");
    expect(text).toBe(check.transcript);

    const { source } = sourceFor(into(check.target), { text, features: characters.map(({ features }) => features) });
    expect(source.pieces.slice(1, -1)).toEqual(check.pieces);
    expect([...(await translator.embed([source], source.pieces.length)).subarray(512, 516)]).toEqual(
      near(check.bridged_first_piece, 2),
    );
    expect([...(await translator.encode([source], ["encoded"])).encoded.data.subarray(512, 516)]).toEqual(
      near(check.encoded_first_piece, 2),
    );
    const targets = await translator.translate([source, { pieces: source.pieces }], 1);
    expect(targets.map(textOf)).toEqual([check.from_pixels, check.from_transcript]);
  });
});

describe("in int8", () => {
  const sources = checks.slice(0, 3).map(({ drawn }) => sourceFor(into("en"), { text: drawn }).source);

  test.each([1, 4])("a sentence translates alike alone and in a batch, with a beam of %i", async (beam) => {
    const translator = await Translator.open(EMBEDDED_MODEL, "cpu-int8");
    const together = (await translator.translate(sources, beam)).map(textOf);
    for (const [index, source] of sources.entries())
      expect(textOf((await translator.translate([source], beam))[0])).toBe(together[index]);
    expect(together[2]).toBe("Member States shall publish a report each year.");
  });

  test("the length of its neighbour in a batch does not even change a sentence's score", async () => {
    const translator = await Translator.open(EMBEDDED_MODEL, "cpu-int8");
    const long = sourceFor(into("en"), { text: checks.map(({ drawn }) => drawn).join(" ") }).source.pieces;
    for (const length of [13, 22, 31, 35, 39]) {
      const source = { pieces: [...long.slice(0, length - 1), 1] };
      const neighbour = { pieces: [...long.slice(0, length + 8), 1], limit: 2 };
      const [alone] = await translator.translate([source], 1);
      const [, beside] = await translator.translate([neighbour, source], 1);
      expect(beside).toEqual(alone);
    }
  });
});
