import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { addModel, removeModel } from "../../main/engines/models/add.ts";
import { modelIdentity } from "../../main/engines/models/identity.ts";
import { modelFolder } from "../../main/engines/models/installed.ts";
import { listModels } from "../../main/engines/models/list.ts";
import { COMMAND, interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { serveHub, tiny } from "./tiny-hub.ts";

const file = scratch();
const copyOf = (family, name, changes = {}) => {
  cpSync(tiny(family), file(name), { recursive: true });
  for (const [path, bytes] of Object.entries(changes)) file(join(name, path), bytes);
  return file(name);
};
const hub = await serveHub({
  "Helsinki-NLP/opus-mt-nl-en": copyOf("marian", "nl-en", { "README.md": "---\nlicense: apache-2.0\n---\n" }),
  "some/bert": copyOf("t5", "bert", { "config.json": '{"model_type": "bert"}' }),
});
const NAME = "opus-mt-nl-en";
const WEIGHTS = readFileSync(tiny("marian", "model.safetensors"));

const stateOf = (name) => listModels().find((entry) => entry.name === name)?.state;
const weightRequests = () => hub.requests.filter(({ url }) => url.endsWith(".safetensors"));
const isWhole = () => readFileSync(join(modelFolder(NAME), "model.safetensors")).equals(WEIGHTS);
const sendAndStall = (response, bytes) => response.write(bytes.subarray(0, 20_000));
const partsHere = () => {
  const folder = join(process.env.INTERLINE_HOME, "downloads", NAME);
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".part"))
        .map((name) => readFileSync(join(folder, name)).length)
    : [];
};

let homes = 0;
beforeEach(() => {
  hub.reset();
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (/^HF_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("INTERLINE_HOME", file(`home${++homes}`));
  vi.stubEnv("HF_HOME", file(`hf${homes}`));
  vi.stubEnv("HF_ENDPOINT", hub.url);
});

describe("a download", () => {
  test("takes only the files that are needed, shows progress, and is not repeated", async () => {
    const progress = [];
    expect([stateOf(NAME), hub.requests]).toEqual(["available", []]);
    expect(await addModel({ model: NAME }, { onProgress: (event) => progress.push(event) })).toEqual([NAME]);
    expect(hub.requests.map(({ url }) => url).join()).not.toMatch(/onnx|\.bin/);
    expect(progress.at(-1)).toMatchObject({ name: NAME, done: progress[0].total });
    expect(listModels()[1]).toMatchObject({
      state: "installed",
      licence: "Apache-2.0",
      directions: [{ from: ["nl"], to: ["en"] }],
    });
    expect(isWhole()).toBe(true);
    hub.reset();
    await addModel({ model: NAME });
    expect(hub.requests).toEqual([]);
  });

  test("by pair gets what the pair needs", async () => {
    expect(await addModel({ model: "nl-en-GB" })).toEqual([NAME]);
    expect(await addModel({ model: "nl-en" })).toEqual([]);
  });

  test.each(["SIGINT", "SIGKILL"])("ended by %s is no model, and goes on where it was", async (signal) => {
    hub.send = sendAndStall;
    const command = spawn(process.execPath, [COMMAND, "models", "add", NAME], { stdio: "ignore" });
    await expect.poll(partsHere, { timeout: 60_000 }).toEqual([20_000]);
    await expect(addModel({ model: NAME })).rejects.toThrow("is being added already");
    command.kill(signal);
    expect((await once(command, "exit"))[0]).toBe(signal === "SIGINT" ? 130 : null);
    expect(stateOf(NAME)).toBe("partial");
    expect(() => modelFolder(NAME)).toThrow("is not installed");
    hub.reset();
    await addModel({ model: NAME });
    expect([weightRequests().map(({ range }) => range), isWhole()]).toEqual([["bytes=20000-"], true]);
  });

  test("that is cancelled can be removed, or finished from a server that knows no ranges", async () => {
    const cancelled = async () => {
      const stop = new AbortController();
      hub.send = sendAndStall;
      const adding = addModel({ model: NAME }, stop).catch((error) => error);
      await expect.poll(partsHere, { timeout: 60_000 }).toEqual([20_000]);
      stop.abort();
      expect((await adding).kind).toBe("interrupted");
    };
    await cancelled();
    await removeModel(NAME);
    expect(stateOf(NAME)).toBe("available");
    await cancelled();
    hub.reset().ranges = false;
    await addModel({ model: NAME });
    expect(isWhole()).toBe(true);
  });

  test("outlasts connections that break or fall silent", async () => {
    vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "2");
    hub.send = (response, bytes) => {
      if (weightRequests().length === 1) sendAndStall(response, bytes);
      else if (weightRequests().length === 2) response.write(bytes.subarray(0, 9000), () => response.destroy());
      else response.end(bytes);
    };
    await addModel({ model: NAME });
    expect([weightRequests().length, isWhole()]).toEqual([3, true]);
  });

  test("gives up on a server that sends nothing", async () => {
    hub.send = (response) => response.destroy();
    await expect(addModel({ model: NAME })).rejects.toThrow(/^cannot get .* from 127\.0\.0\.1:\d+: .*add it again/);
  });

  test("with a wrong byte is thrown away", async () => {
    hub.send = (response, bytes) => response.end(Buffer.from(bytes).fill(7, 30_000, 30_001));
    await expect(addModel({ model: NAME })).rejects.toThrow("model.safetensors does not match its checksum");
    expect([stateOf(NAME), partsHere()]).toEqual(["partial", []]);
    hub.reset();
    await addModel({ model: NAME });
    expect(isWhole()).toBe(true);
  });

  test.each([
    ["some/nothing", "answered 404; check the name"],
    ["some/bert", '"some/bert" is not a model that can be used: its type is bert'],
    ["opus-mt-xx-yy", "not in: interline models list"],
  ])("of %s is refused, and leaves nothing", async (model, message) => {
    const before = listModels();
    await expect(addModel({ model })).rejects.toThrow(message);
    expect([listModels(), weightRequests()]).toEqual([before, []]);
  });
});

describe("Hugging Face's variables", () => {
  const cache = (...path) => {
    const folder = join(process.env.HF_HOME, "hub", `models--Helsinki-NLP--${NAME}`, ...path);
    mkdirSync(folder, { recursive: true });
    return folder;
  };

  test("HF_TOKEN is sent, and a file in the cache is not fetched", async () => {
    vi.stubEnv("HF_TOKEN", "made-up");
    writeFileSync(join(cache("blobs"), createHash("sha256").update(WEIGHTS).digest("hex")), WEIGHTS);
    await addModel({ model: NAME });
    expect([hub.requests[0].authorization, weightRequests(), isWhole()]).toEqual(["Bearer made-up", [], true]);
  });

  test("HF_HUB_OFFLINE allows only the cache", async () => {
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    await expect(addModel({ model: NAME })).rejects.toThrow("HF_HUB_OFFLINE is set");
    writeFileSync(join(cache("refs"), "main"), "abc");
    cpSync(tiny("marian"), cache("snapshots", "abc"), { recursive: true });
    await addModel({ model: NAME });
    expect([hub.requests, isWhole()]).toEqual([[], true]);
  });
});

describe("a folder", () => {
  test("is added, used and removed on the command line", () => {
    expect(interline(["models", "add", tiny("marian")]).stderr).toContain("marian is installed (en → de,ru;");
    expect(interline(["models", "list", "ru", "--installed"]).stdout).toMatch(
      /^NAME.*\nmarian +installed +en → de,ru +1 MB/,
    );
    const translate = () =>
      interline(["text", "--from", "en", "--to", "ru", "--device", "cpu"], { input: "Short one." });
    expect(translate()).toMatchObject({ status: 0, stderr: expect.stringContaining("English to Russian with marian") });
    expect(interline(["models", "remove", "marian"]).status).toBe(0);
    expect(readdirSync(join(process.env.INTERLINE_HOME, "graphs"))).toEqual([]);
    expect(translate()).toMatchObject({
      status: 5,
      stderr: expect.stringContaining("interline models add opus-mt-tc-big-en-zle"),
    });
  });

  test("is the same model as its download, and changes only its own pairs", async () => {
    const [dutch, german] = ["nl", "de"].map((from) => () => modelIdentity({ from, to: "en" }));
    const embedded = await german();
    const all = await modelIdentity({ to: "en" });
    await addModel({ model: NAME });
    const downloaded = await dutch();
    await removeModel(NAME);
    await addModel({ model: tiny("marian"), from: "nl", to: "en" });
    expect([await dutch(), await german()]).toEqual([downloaded, embedded]);
    expect(new Set([downloaded, embedded, await modelIdentity({ to: "en" })]).add(all).size).toBe(3);
  });

  test.each([
    [{ "model.safetensors": WEIGHTS.subarray(0, 30_000) }, "model.safetensors cannot be read: the file is cut short"],
    [{ "model.safetensors": "version https://git-lfs.github.com/spec/v1\n" }, "it is not a safetensors file"],
    [{ "model.safetensors": readFileSync(tiny("t5", "model.safetensors")) }, "its weights lack encoder.layers.0"],
    [{ "vocab.json": "{" }, "vocab.json is damaged"],
    [{ "source.spm": "" }, "source.spm is damaged"],
    [{ "tokenizer_config.json": "{}" }, "does not say what it translates; add it again with --from and --to"],
  ])("with a fault is refused: %#", async (changes, message) => {
    const model = copyOf("marian", `faulty${homes}`, changes);
    await expect(addModel({ model })).rejects.toThrow(new RegExp(`^"?${model}.*${message}`));
    expect(stateOf(`faulty${homes}`)).toBeUndefined();
  });

  test("doctor finds a model whose files have changed", async () => {
    await addModel({ model: tiny("marian") });
    const doctor = () => interline(["doctor"], { env: { VK_ICD_FILENAMES: file("none.json") } });
    expect(doctor()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/embedded +works on the CPU.*English\)\n +marian +works/),
    });
    writeFileSync(join(modelFolder("marian"), "model.safetensors"), Buffer.from(WEIGHTS).fill(0, 30_000, 30_004));
    expect(doctor()).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/marian +FAILED: its files have changed/),
    });
  });
});
