import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { agree } from "../../main/engines/neural/inference/self-check.ts";
import { NeuralEngines } from "../../main/engines/neural/neural-engines.ts";
import { checkOnGpu } from "../../main/engines/neural/workers/device.ts";
import { Runner } from "../../main/engines/neural/workers/runner.ts";
import expected from "../models/tiny/expected.json" with { type: "json" };
import { tiny } from "../models/tiny-hub.ts";
import { scratch, segmentOf } from "../support/engine.ts";
import { lacks, SWIFTSHADER } from "../support/needs.ts";

const file = scratch();
beforeAll(() => {
  vi.stubEnv("INTERLINE_HOME", file("home"));
  vi.stubEnv("VK_ICD_FILENAMES", SWIFTSHADER);
});

test("other pieces, or other probabilities, do not agree", () => {
  const found = [
    [1, 2],
    [1, 3],
    [1, 2],
    [1, 2],
  ].map((pieces, at) => [{ pieces, score: [-1.001, -1, -1.1, Number.NaN][at] }]);
  expect(found.map((targets) => agree(targets, [{ pieces: [1, 2], score: -1 }]))).toEqual([true, false, false, false]);
});

test.skipIf(lacks("Linux"))("a provider that cannot load fails its self-check, and the CPU takes over", async () => {
  const engines = new NeuralEngines(tiny("t5"), "dml");
  const pair = { from: "en", to: "de" };
  const engine = await engines.engine(pair, { beam: 1 });
  await engine.translate(segmentOf("Short one."), {});
  expect(engine.account()).toMatchObject({ device: "cpu", notices: [expect.stringContaining("self-check")] });
  await engines.close();
});

describe.skipIf(lacks("a software GPU"))("on a software adapter", () => {
  test.each(["m2m100", "t5"])("%s agrees with the CPU", async (family) => {
    expect(await checkOnGpu(tiny(family), "webgpu")).toEqual({ agrees: true });
  });

  test("Marian writes transformers' tokens, and goes on on the CPU when the GPU's process dies", async () => {
    const [gpu, cpu] = ["webgpu", "cpu"].map((device) => new Runner(tiny("marian"), device));
    const all = (runner, limit) =>
      Promise.all(expected.marian.map(({ source }) => runner.translate({ pieces: source, limit }, 1, false)));
    // A run that asks for the alignment must leave nothing behind for the next.
    await gpu.translate({ pieces: [5, 0], limit: 1, align: true }, 1, false);
    expect((await all(gpu, 4)).map(({ pieces }) => pieces)).toEqual(
      expected.marian.map(({ target }) => target.slice(0, 4)),
    );
    expect(gpu.device).toBe("gpu");

    const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" ");
    const child = Number(children.find((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("gpu.js")));
    // Held still first, so that it dies with the batch in its hands.
    process.kill(child, "SIGSTOP");
    const interrupted = all(gpu, 24);
    const reference = await all(cpu, 24);
    process.kill(child, "SIGKILL");
    expect(await interrupted).toEqual(reference);
    expect([gpu.device, gpu.setback]).toEqual(["cpu", expect.stringContaining("the GPU failed")]);
    await Promise.all([gpu.close(), cpu.close()]);
  });
});
