import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { toLevels } from "../../main/engines/pixel-sequence/levels.ts";
import { readLine } from "../../main/engines/pixel-sequence/line-file.ts";
import { interline } from "../support/cli.ts";
import { useEngine } from "../support/engine.ts";

const model = join(import.meta.dirname, "tiny");
const { file, translate, say } = useEngine();

const word = (language, number = 0) => readFileSync(join(model, language, `${number}.png`));
const levelsOf = async (bytes) => toLevels(await readLine(bytes));
const translated = (bytes, options = {}) => translate(bytes, { model, ending: "png", ...options });
const plain = (width, height, background = "white") =>
  sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();
const noise = (width) =>
  sharp(
    Uint8Array.from({ length: 32 * width }, (_, at) => (at * at * 37) % 251),
    { raw: { width, height: 32, channels: 1 } },
  )
    .png()
    .toBuffer();

function changed(name, change) {
  cpSync(model, file(name), { recursive: true });
  const merges = JSON.parse(readFileSync(join(model, "merges.json"), "utf8"));
  change(merges);
  file(`${name}/merges.json`, JSON.stringify(merges));
  return file(name);
}

test.for([
  [0, 1],
  [1, 1],
  [2, 4],
])("word %i becomes its translation's very pixels, with a beam of %i", async ([number, beam]) => {
  const { out, report } = await translated(word("de", number), { beam, from: undefined });
  expect(await levelsOf(out)).toEqual(await levelsOf(word("en", number)));
  expect(report).toMatchObject({ from: "de", to: "en", model: "tiny", notices: [] });
});

test("the command line takes the folder", async () => {
  const input = join(model, "de", "1.png");
  const output = file("egg.png");
  const { status, stderr } = interline(["translate", input, "-o", output, "--to", "en", "--model", model]);
  expect(status, stderr).toBe(0);
  expect(await levelsOf(readFileSync(output))).toEqual(await levelsOf(word("en", 1)));
});

test.for(["tiff", "webp"])("a %s output keeps every grey", async (ending) => {
  expect(await levelsOf((await translated(word("de"), { ending })).out)).toEqual(await levelsOf(word("en")));
});

test.for([
  ["in colour", (image) => image.toColourspace("srgb").png()],
  ["in 16 bits", (image) => image.toColourspace("grey16").png()],
  ["with a transparent margin", (image) => image.ensureAlpha().extend({ right: 40, background: "#00000000" }).png()],
  ["as a TIFF", (image) => image.tiff({ compression: "lzw" })],
])("a line saved %s is the same line", async ([, save]) => {
  expect(await levelsOf(await save(sharp(word("de"))).toBuffer())).toEqual(await levelsOf(word("de")));
});

test("a blank line stays blank", async () => {
  expect(await levelsOf((await translated(await plain(50, 32))).out)).toHaveLength(0);
});

test("pixels unlike those of training are pointed out", async () => {
  expect((await translated(await noise(8))).report.notices[0]).toMatch(/knows only the font .* at 7 px/);
});

describe("refuses", () => {
  test.for([
    ["another height", () => plain(50, 40), "unreadable", /32 pixels high, but this is 40/],
    ["a PDF", () => Buffer.from("%PDF-1.7\n"), "unreadable", /this is no image/],
    ["an empty file", () => Buffer.alloc(0), "unreadable", /this is no image/],
    ["a very wide line", () => plain(16_384, 32), "limit", /16,383 pixels wide/],
    ["too many tokens", () => noise(200), "limit", /2,048 tokens/],
  ])("%s", async ([, make, kind, message]) => {
    await expect(translated(await make())).rejects.toMatchObject({ kind, message: expect.stringMatching(message) });
  });

  test.for([
    [{ to: "fr" }, "unavailable", /only German to English/],
    [{ from: "fr" }, "unavailable", /only German to English/],
    [{ ending: "pdf" }, "usage", /ends in .png/],
    [{ glossary: "terms.csv" }, "usage", /--glossary/],
  ])("%o", async ([options, kind, message]) => {
    await expect(translated(word("de"), options)).rejects.toMatchObject({
      kind,
      message: expect.stringMatching(message),
    });
  });

  test.for([
    ["a merge of itself", ({ source }) => source.merges[0].fill(11), /no valid source merges/],
    ["an unknown language", ({ target }) => Object.assign(target, { language: "txt" }), /no valid target language/],
    ["a later version", (merges) => Object.assign(merges, { version: 2 }), /no valid version/],
    ["other merges", ({ target }) => target.merges.pop(), /not trained on this merges.json/],
  ])("a model with %s", async ([name, change, message]) => {
    await expect(translated(word("de"), { model: changed(name, change) })).rejects.toThrow(message);
  });

  test("text", async () => {
    await expect(say("ja", { model })).rejects.toThrow(/image of a line/);
  });
});
