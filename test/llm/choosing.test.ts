import { execFile } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { offerModelOnce } from "../../main/doors/cli/model-offer.ts";
import { addModel } from "../../main/engines/models/add.ts";
import { bestFor } from "../../main/engines/models/best.ts";
import { LLM_CATALOGUE } from "../../main/engines/models/llm-catalogue.ts";
import { serveHub, tiny } from "../models/tiny-hub.ts";
import { serveChat } from "../support/chat-server.ts";
import { COMMAND } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";

const file = scratch();
const hub = await serveHub({
  "Helsinki-NLP/opus-mt-tc-big-cat_oci_spa-en": tiny("marian"),
  "Helsinki-NLP/opus-mt-tc-big-en-es": tiny("marian"),
});
vi.stubEnv("INTERLINE_HOME", file("home")).stubEnv("HF_ENDPOINT", hub.url);

/** The servers are in this process, so it must not be blocked. */
const interline = (...args) => promisify(execFile)(process.execPath, [COMMAND, ...args]).catch((failed) => failed);
const GB = 2 ** 30;
const card = (size) => ({ name: "card", memory: size * GB, isApple: false });
const apple = (size) => ({ memory: size * GB, threads: 8, gpu: { ...card(size), isApple: true } });

test.each([
  ["an old laptop", { memory: 2 * GB, threads: 2 }, undefined],
  ["an office laptop", { memory: 16 * GB, threads: 8 }, "Hy-MT3-1.8B"],
  ["a small card", { memory: 16 * GB, threads: 8, gpu: card(4) }, "Hy-MT3-1.8B"],
  ["a gaming card", { memory: 16 * GB, threads: 8, gpu: card(8) }, "Hy-MT3-7B"],
  ["a workstation's card", { memory: 16 * GB, threads: 8, gpu: card(24) }, "Hy-MT3-30B-A3B"],
  ["a small Mac", apple(8), "Hy-MT3-1.8B"],
  ["a usual Mac", apple(16), "Hy-MT3-7B"],
  ["a large Mac", apple(64), "Hy-MT3-30B-A3B"],
])("the best model for %s", (_, machine, name) => expect(bestFor(machine)?.name).toBe(name));

test("the catalogue's language models have all of the EU's languages", () => {
  const official = "bg cs da de el en es et fi fr ga hr hu it lt lv mt nl pl pt ro sk sl sv".split(" ");
  for (const { directions } of LLM_CATALOGUE) expect(directions[0].to).toEqual(expect.arrayContaining(official));
});

test("`add best` says what it is about to fetch before it asks for it", async () => {
  const { stderr, code } = await interline("models", "add", "best");
  expect(stderr).toMatch(/is Hy-MT3.*GB, licence Apache-2.0.\nExpect roughly \d+ s a page.*cannot get tencent/s);
  expect(code).toBe(5);
});

test("the command line offers a better model once", async () => {
  using written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  mkdirSync(file("home"), { recursive: true });
  await offerModelOnce();
  await offerModelOnce();
  expect(written.mock.calls).toEqual([[expect.stringContaining("interline models add best")]]);
});

test("a language is added both ways, by its code or its name", async () => {
  expect(await addModel({ model: "Spanish" })).toEqual(["opus-mt-tc-big-cat_oci_spa-en", "opus-mt-tc-big-en-es"]);
  for (const model of ["es", "español", "spanisch"]) expect(await addModel({ model })).toEqual([]);
});

const GOOD = {
  "Der Hund schläft den ganzen Tag im Garten.": "The hound lies asleep in the garden all day long.",
  "Die Katze trinkt jeden Morgen ihre Milch.": "Each morning the cat laps up her milk.",
};

test("models are compared on a text and its reference", async () => {
  using server = await serveChat((text) => GOOD[text] ?? "German");
  const source = file("source.de", `\ufeff${Object.keys(GOOD).join("\r\n")}\r\n`);
  const reference = file("reference.en", Object.values(GOOD).join("\n"));
  const { stdout, stderr } = await interline("models", "compare", source, reference, "--model", server.url);
  expect(stderr).toContain("German to English");
  expect(stdout).toMatch(
    /^MODEL +BLEU +chrF +WORDS\/S\nembedded +\d\d?\.\d +\d\d\.\d +\d+\nhttp\S+ +100.0 +100.0 +\d+\n$/,
  );

  const uneven = await interline("models", "compare", source, file("short.en", "The hound lies asleep in the garden."));
  expect([uneven.code, uneven.stderr]).toEqual([2, expect.stringMatching(/has 2 lines, but .* has 1/)]);
});

test("a batch uses a server, and does its files again for other instructions", async () => {
  using server = await serveChat((text) => GOOD[text]);
  mkdirSync(file("in"));
  for (const [at, text] of Object.keys(GOOD).entries()) file(`in/${at}.md`, text);
  const batch = (...more) =>
    interline("batch", file("in"), "-o", file("out"), "--to", "en", "--model", server.url, ...more);
  await batch();
  expect(readFileSync(file("out/1.md"), "utf8")).toBe(Object.values(GOOD)[1]);
  await batch();
  expect(server.requests).toHaveLength(2);
  await batch("--instructions", "Be plain.");
  expect(server.requests.slice(2).map(({ prompt }) => prompt.includes("Be plain."))).toEqual([true, true]);
});
