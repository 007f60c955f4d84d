import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { BINARIES_VERSION, hasBinaries, packagesFor } from "../../main/engines/llm/gguf/binaries.ts";
import { GgufModel } from "../../main/engines/llm/gguf/gguf-model.ts";
import { parseAddress } from "../../main/engines/llm/server/address.ts";
import { ServerModel } from "../../main/engines/llm/server/server-model.ts";
import { fromModel, grammarFor, keepsTags } from "../../main/engines/llm/tags.ts";
import { addModel, removeModel } from "../../main/engines/models/add.ts";
import { installedAs } from "../../main/engines/models/installed.ts";
import { Jobs } from "../../main/jobs/translate/jobs.ts";
import { serveHub } from "../models/tiny-hub.ts";
import { COMMAND } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { LLAMA_SERVER, prepareSmol, SMOL, startLlamaServer } from "../support/llama.ts";
import { CACHE, lacks, unless } from "../support/needs.ts";

// A home of its own, which is kept, since llama.cpp is a download.
vi.stubEnv("INTERLINE_HOME", join(CACHE, "home"));
const file = scratch();
const hub = await serveHub({ "maker/Smol-GGUF": join(SMOL, "..") });

test("the binaries are those of the library's version, and there are some for each usual machine", () => {
  expect(JSON.parse(readFileSync("package.json", "utf8")).devDependencies["node-llama-cpp"]).toBe(BINARIES_VERSION);
  expect([packagesFor("cpu", "darwin", "arm64"), packagesFor("cuda", "win32", "x64")]).toEqual([
    ["mac-arm64-metal"],
    ["win-x64-cuda", "win-x64-cuda-ext"],
  ]);
  expect(packagesFor("vulkan", "linux", "arm64")).toEqual([]);
});

describe.skipIf(unless(existsSync(SMOL), "the model SmolLM2, which only CI downloads") || lacks("Linux"))(
  "SmolLM2",
  () => {
    const jobs = new Jobs(() => undefined);
    const open = [];
    const smol = (device = "cpu") =>
      open[open.push(new GgufModel({ name: "smol", file: SMOL, stamp: "" }, device)) - 1];
    const ask = (model, content, more) =>
      model.complete({ messages: [{ role: "user", content }], mostTokens: 12, ...more });
    const PARIS = "What is the capital of France?";
    const llamaPid = () => Number(execFileSync("pgrep", ["-n", "-P", `${process.pid}`, "-f", "llama.js"]));

    beforeAll(async () => {
      await prepareSmol();
      await addModel({ model: "llama.cpp" });
    });
    afterEach(async () => {
      vi.stubEnv("INTERLINE_MODEL_TIMEOUT", undefined).stubEnv("HF_ENDPOINT", undefined);
      await Promise.all(open.splice(0).map((model) => model.close()));
    });
    afterAll(() => jobs.close());

    /** It translates badly. What counts is that its faults stay off the page, and the rest arrives. */
    async function translatesPdf(model) {
      const sources = ["Le chat est noir.", "Merci beaucoup.", "Bonjour, comment allez-vous ?"];
      const bytes = await pdfOf(sources.map((text, at) => line(text, 50, 500 - 100 * at)).join(""));
      const options = { from: "fr", to: "en", device: "cpu", beam: 1, read: "auto", model };
      const report = await jobs.translate({ ...options, input: { name: "a.pdf", bytes } });
      const text = await textOf(report.bytes);
      const left = report.pages[0].findings.filter(({ flags }) => flags.includes("untranslated"));
      expect(text).toMatch(/cat is black|thank you|how are you/i);
      expect(text).not.toMatch(/translat|background|preceding/i);
      expect(sources.filter((source) => text.includes(source)).length).toBeGreaterThanOrEqual(left.length);
    }

    async function obeysGrammar(model) {
      const source = "‹1›a‹/1› ‹2/› b < c ‹1›d‹/1›";
      const prompt = "Repeat this exactly, and nothing else: <g1>Red</g1> <x2/> and <g1>blue</g1>";
      const { text } = await ask(model, prompt, { grammar: grammarFor(source), mostTokens: 80 });
      expect(keepsTags(source, fromModel(text, source)), text).toBe(true);
    }

    test("translates a PDF in llama.cpp, from its file", () => translatesPdf(SMOL));

    test("answers several at once as it does alone, keeps to a grammar, and says when a prompt is too long", async () => {
      const model = smol();
      const alone = await ask(model, PARIS);
      const [together, , cut] = await Promise.all([
        ask(model, PARIS),
        ask(model, "Name a colour."),
        ask(model, "Tell a long story.", { mostTokens: 3 }),
      ]);
      expect([alone.text, together.text, cut.isCut]).toEqual([expect.stringContaining("Paris"), alone.text, true]);
      await obeysGrammar(model);
      expect(await ask(model, "word ".repeat(3000))).toEqual({ text: "", isCut: true });
    });

    test("survives a crash and a hang, and reports them", async () => {
      const model = smol();
      await model.open();
      process.kill(llamaPid(), "SIGKILL");
      vi.stubEnv("INTERLINE_MODEL_TIMEOUT", "15");
      expect((await ask(model, PARIS)).text).toContain("Paris");
      process.kill(llamaPid(), "SIGSTOP");
      expect((await ask(model, PARIS)).text).toContain("Paris");
      expect(model.account().notices).toEqual([expect.stringContaining("SIGKILL"), expect.stringContaining("silent")]);
    });

    test("is added from a repository and timed, while a file that is no model is refused", async () => {
      vi.stubEnv("HF_ENDPOINT", hub.url);
      await removeModel("Smol").catch(() => undefined);
      expect(await addModel({ model: "maker/Smol-GGUF" })).toEqual(["Smol"]);
      expect(installedAs("Smol")).toMatchObject({ kind: "gguf", secondsPerPage: expect.any(Number) });
      await removeModel("Smol");
      await expect(addModel({ model: file("broken.gguf", "GGUF and no more") })).rejects.toThrow(
        /not a model that can be used/,
      );
      const halved = file("broken.gguf", readFileSync(SMOL).subarray(0, 1e6));
      await expect(addModel({ model: halved })).rejects.toThrow(/not a model that can be used/);
      expect([installedAs("broken"), hasBinaries()]).toEqual([undefined, true]);
    });

    test("says when there is too little memory", () => {
      const command = `ulimit -d 2000000; "$0" "$1" text --from nl --to it --model "$2"`;
      const { status, stderr } = spawnSync("sh", ["-c", command, process.execPath, COMMAND, SMOL], {
        input: "Goedemorgen.",
        env: { ...process.env, INTERLINE_PARALLEL: "64" },
      });
      expect([status, String(stderr)]).toEqual([5, expect.stringContaining("too little memory")]);
    });

    test.skipIf(unless(existsSync(LLAMA_SERVER), "llama-server, which .ci/run installs"))(
      "translates a PDF through llama-server, which keeps to the grammar too",
      async () => {
        using server = await startLlamaServer("-t", "1", "-c", "4096");
        await translatesPdf(server.url);
        await obeysGrammar(new ServerModel(parseAddress(server.url)));
      },
    );
  },
);
