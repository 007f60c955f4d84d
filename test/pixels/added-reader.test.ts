import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { addModel, removeModel } from "../../main/engines/models/add.ts";
import { installedReader } from "../../main/engines/models/installed.ts";
import { listModels } from "../../main/engines/models/list.ts";
import { alphabetIn, READER } from "../../main/engines/models/reader-files.ts";
import { SecondOpinion } from "../../main/formats/pdf/pixels/second-opinion.ts";
import { serveHub, tiny } from "../models/tiny-hub.ts";
import { useEngine } from "../support/engine.ts";
import { CACHE, unless } from "../support/needs.ts";

const { translate, file } = useEngine();
const GRAPHS = join(CACHE, "pp-ocr");
const graphOf = (part) => join(GRAPHS, `PP-OCRv6_${part}_small.onnx`);
const picture = (name) => readFileSync(join(import.meta.dirname, name));
const hub = await serveHub({ [READER.detector]: file("det"), [READER.recogniser]: file("rec") });

beforeAll(async () => {
  vi.stubEnv("INTERLINE_HOME", file("home"));
  await addModel({ model: tiny("m2m100") });
});

test("without an added reader, scanned Chinese is refused with the command that brings one", async () => {
  await expect(translate(picture("chinese.png"), { from: "zh" })).rejects.toMatchObject({
    kind: "unavailable",
    message: expect.stringContaining("models add pp-ocrv6"),
  });
});

test.each([
  ["one graph", ["det.onnx"], "both a detector and a recogniser"],
  ["damaged graphs", ["det.onnx", "rec.onnx"], "det.onnx"],
])("a folder with %s is refused, and nothing is installed", async (name, graphs, message) => {
  mkdirSync(file(name));
  for (const graph of graphs) file(join(name, graph), "no graph");
  await expect(addModel({ model: file(name) })).rejects.toThrow(message);
  expect(listModels().find(({ kind }) => kind === "reader").state).toBe("available");
});

describe("a second opinion", () => {
  const seen = (text, confidenceAt) =>
    [...text].map((letter, at) => ({ text: letter, column: 10 * at, confidence: confidenceAt(at) }));
  const settle = async (own, other) => (await new SecondOpinion().on([{ characters: own }], async () => other))[0];
  const own = seen("Surnme 18,50", (at) => (at === 2 ? 0.4 : 0.95));

  test("replaces the doubtful word", async () => {
    const { characters } = await settle(own, [...seen("Summe", () => 0.99), ...own.slice(6)]);
    expect(characters.map(({ text }) => text).join("")).toBe("Summe 18,50");
  });

  test("casts doubt on a figure that two sure readers disagree on", async () => {
    const { characters } = await settle(
      own,
      seen("Surnme 13,50", () => 0.99),
    );
    expect(characters.at(-4).confidence).toBeLessThan(0.6);
  });
});

describe.skipIf(unless(existsSync(graphOf("rec")), "PP-OCRv6's graphs, which only CI downloads"))("PP-OCRv6", () => {
  beforeAll(() => addModel({ model: GRAPHS }));

  test.each([
    ["chinese.png", "zh", "zh", "委员会将于星期一上午开会，讨论年度报告。请在2027年3月15日以前提交申请材料。"],
    ["chinese.png", undefined, "zh", "委员会将于星期一上午开会，讨论年度报告。请在2027年3月15日以前提交申请材料。"],
    ["japanese-columns.png", "ja", "ja", "委員会は月曜日の午前に開かれます申請書は三月までに提出してください"],
  ])("reads %s from %s", async (name, from, found, text) => {
    const { report } = await translate(picture(name), { from });
    expect(report.from).toBe(found);
    // The tiny model's nonsense is flagged, which shows what it was given.
    const sources = report.pages[0].findings.map(({ source }) => source);
    expect(sources.join("").replace(/\s/g, "")).toBe(text);
  });

  test("comes from its makers' two repositories, with the characters listed in its settings", async () => {
    const alphabet = alphabetIn(installedReader().folder);
    await removeModel(READER.name);
    expect(installedReader()).toBeUndefined();
    for (const part of ["det", "rec"]) {
      mkdirSync(file(part));
      copyFileSync(graphOf(part), file(join(part, "inference.onnx")));
    }
    file(join("rec", "inference.yml"), stringify({ PostProcess: { character_dict: alphabet.slice(1, -1) } }));
    for (const name of Object.keys(process.env)) if (/^HF_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
    vi.stubEnv("HF_HOME", file("hub-cache"));
    vi.stubEnv("HF_ENDPOINT", hub.url);
    await addModel({ model: READER.name });
    expect(alphabetIn(installedReader().folder)).toEqual(alphabet);
  });
});
