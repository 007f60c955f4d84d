import { deepStrictEqual, strictEqual } from "node:assert";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../../../main/support/lists.ts";
import { randomFrom, scanDocument, slip, textDocument, writeTree } from "./documents.ts";
import { batchArguments, childrenOf, outputsIn, start, treeOf } from "./runs.ts";

const VICTIMS = ["command", "command and engine", "engine"] as const;

async function officeFolder(folder: string): Promise<string> {
  const letters = range(12).map(async (index) => [
    `${["", "a/", "a/b/"][index % 3]}letter ${index}.pdf`,
    await textDocument(1, { first: index }),
  ]);
  return writeTree(folder, {
    ...Object.fromEntries(await Promise.all(letters)),
    "long.pdf": await textDocument(30, { first: 20, sentences: 2 }),
    "a/scan.pdf": await scanDocument(8),
    "a/b/slip.png": await (await slip(10)).png().toBuffer(),
  });
}

/**
 * Kills runs at random moments and reruns them. What is in the folder must equal an undisturbed run's outputs:
 * right after a kill as far as it goes, and wholly once a run has ended by itself.
 */
export async function killRuns(folder: string, kills: number, seed: number) {
  const input = await officeFolder(join(folder, "in"));
  const random = randomFrom(seed);
  const inputs = treeOf(input);
  const began = performance.now();
  strictEqual(await start(batchArguments(input, join(folder, "clean"))).ended, 0);
  const span = performance.now() - began;
  const expected = await outputsIn(join(folder, "clean"));
  const tally = { kills: 0, folders: 0, outputs: 0, victims: {} as Record<string, number> };
  while (tally.kills < kills) {
    const output = join(folder, `out ${tally.folders++}`);
    for (let status: number | null = null; status === null; ) {
      const { child, ended, said } = start(batchArguments(input, output));
      const victim = VICTIMS[random(VICTIMS.length)];
      if (tally.kills < kills) await Promise.race([sleep(random(span)), ended]);
      const pid = child.pid as number;
      const engines = childrenOf(child.pid);
      const target = { command: pid, "command and engine": -pid, engine: engines[0] }[victim];
      if (tally.kills < kills && child.exitCode === null && target && tryKill(target)) {
        tally.kills++;
        tally.victims[victim] = (tally.victims[victim] ?? 0) + 1;
      }
      status = await ended;
      strictEqual(status ?? 0, 0, said());
      for (const [name, content] of Object.entries(await outputsIn(output, (each) => each === ".interline")))
        strictEqual(content, expected[name], name);
    }
    deepStrictEqual(await outputsIn(output), expected);
    deepStrictEqual(treeOf(input), inputs);
    tally.outputs += Object.keys(expected).length;
  }
  return tally;
}

/** The process may just have ended. */
function tryKill(pid: number): boolean {
  try {
    return process.kill(pid, "SIGKILL");
  } catch {
    return false;
  }
}
