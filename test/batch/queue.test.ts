import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { textDocument, writeTree } from "../../build/benchmark/faults/documents.ts";
import { batchArguments, outputsIn, start, summaryIn, treeOf, until } from "../../build/benchmark/faults/runs.ts";
import { settingsOf } from "../../main/jobs/batch/settings.ts";
import { writeTmx } from "../../main/resources/exchange/tmx.ts";
import { range } from "../../main/support/lists.ts";
import { interline, interlineLater } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";

const file = scratch();
const store = file("store");
const children = [];
let port;
let url;

async function startRedis() {
  const child = spawn("redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", file()]);
  let said = "";
  children.push(child);
  child.stdout.on("data", (text) => {
    said += text;
  });
  await until(() => said.includes("Ready to accept"), 60);
  return child;
}

function started(args) {
  const run = start(args);
  children.push(run.child);
  return run;
}

const startWorker = () => started(["worker", "--queue", url, "--device", "cpu", store]);
const startBatch = (output) => started(batchArguments(join(store, "in"), join(store, output), "--queue", url));

describe.skipIf(lacks("redis-server"))("over a queue", () => {
  let expected;
  let inputs;
  beforeAll(async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    port = server.address().port;
    url = `redis://127.0.0.1:${port}`;
    await once(server.close(), "close");
    for (const index of range(8))
      writeTree(join(store, "in"), {
        [`${index % 2}/${index}.pdf`]: await textDocument(9, { first: 9 * index, sentences: 1 }),
      });
    inputs = treeOf(join(store, "in"));
    await start(batchArguments(join(store, "in"), file("local"))).ended;
    expected = await outputsIn(file("local"));
    expect(Object.keys(expected)).toHaveLength(8);
  });
  afterEach(async () => {
    const alive = children.splice(0).filter((child) => child.kill("SIGKILL"));
    await Promise.all(alive.map((child) => once(child, "exit")));
  });

  const expectEachOnce = async (batch, output) => {
    expect(await batch.ended).toBe(0);
    expect(batch.said().match(/: 9 pages/g)).toHaveLength(8);
    expect(await outputsIn(join(store, output))).toEqual(expected);
    expect(treeOf(join(store, "in"))).toEqual(inputs);
  };

  /** Freezes a worker while it holds jobs, so that what follows is sure to hit them. */
  const freezeWhenBusy = async ({ child }) => {
    const client = new Redis(url);
    await until(() => client.llen("bull:interline:active"));
    child.kill("SIGSTOP");
    expect(await client.llen("bull:interline:active")).toBeGreaterThan(0);
    client.disconnect();
  };

  test("a worker follows the batch's project without having it, and no copy stays behind", async () => {
    await startRedis();
    const env = { INTERLINE_HOME: file("office") };
    const units = [{ source: "Der Hund schläft im Garten.", target: "The wolfhound dozes." }];
    const memory = file("acme.tmx", writeTmx(units, { from: "de", to: "en" }));
    expect(interline(["project", "create", "Acme"], { env }).status).toBe(0);
    expect(
      interline(["memory", "import", memory, "--from", "de", "--to", "en", "--project", "Acme"], { env }).status,
    ).toBe(0);
    writeTree(join(store, "letters"), { "a.txt": `${units[0].source}\n` });
    startWorker();
    const output = join(store, "acme");
    const args = batchArguments(join(store, "letters"), output, "--queue", url, "--project", "Acme");
    expect((await interlineLater(args, { env })).status).toBe(0);
    expect(readFileSync(join(output, "a.txt"), "utf8")).toContain("wolfhound");
    expect(Object.keys(treeOf(output)).filter((name) => name.endsWith("project.json"))).toEqual([]);
  });

  test("the jobs of a killed worker go to another, and each output appears once", async () => {
    await startRedis();
    const doomed = startWorker();
    const batch = startBatch("out");
    await freezeWhenBusy(doomed);
    doomed.child.kill("SIGKILL");
    startWorker();
    await expectEachOnce(batch, "out");
  });

  test("a batch says so when its last worker has left", async () => {
    await startRedis();
    const worker = startWorker();
    const batch = startBatch("left");
    await freezeWhenBusy(worker);
    const before = batch.said().length;
    worker.child.kill("SIGCONT");
    worker.child.kill("SIGTERM");
    await until(() => batch.said().slice(before).includes("Waiting for a free worker"), 60);
    expect(await worker.ended).toBe(130);
  });

  test("a restarted Redis that has forgotten everything loses nothing", async () => {
    const redis = await startRedis();
    const worker = startWorker();
    const batch = startBatch("again");
    await freezeWhenBusy(worker);
    redis.kill("SIGKILL");
    await until(() => batch.said().includes("is gone"));
    worker.child.kill("SIGCONT");
    const second = await startRedis();
    await expectEachOnce(batch, "again");
    second.kill("SIGKILL");
    await until(() => worker.said().match(/is gone/g)?.length === 2);
    worker.child.kill("SIGTERM");
    expect(await worker.ended).toBe(130);
  });

  test("a password and a document's text never reach Redis", async () => {
    await startRedis();
    const input = writeTree(join(store, "secret"), {
      "locked.pdf": await textDocument(1, { password: "geheim" }),
      "open.pdf": await textDocument(1),
    });
    const references = writeTree(join(store, "references"), { "open.pdf": await textDocument(1) });
    const client = new Redis(url);
    const commands = [];
    const monitor = (await client.monitor()).on("monitor", (_, args) => commands.push(args.join(" ")));
    startWorker();
    const more = ["--queue", url, "--password", "geheim", "--references", references];
    expect(await started(batchArguments(input, join(store, "unlocked"), ...more)).ended).toBe(0);
    for (const connection of [client, monitor]) connection.disconnect();
    expect(commands.join()).toContain("locked.pdf");
    expect(commands.join()).not.toMatch(/geheim|Behörde|authority/);
    expect(await textOf(readFileSync(join(store, "unlocked/locked.pdf")), 1, "geheim")).toMatch(/^The /);
    expect(summaryIn(join(store, "unlocked"))).toMatchObject({ counts: { translated: 2 }, score: { files: 1 } });
  });

  test("a worker does a sound job, and refuses any that reaches outside its folders", async () => {
    await startRedis();
    const outside = writeTree(file("outside"), {
      "a.pdf": await textDocument(1),
      ".interline/work/run/x": "",
      ".interline/resume/x": "",
    });
    const state = writeTree(join(store, "own/.interline"), { "work/run/x": "", "resume/x": "" });
    symlinkSync(outside, join(store, "door"));
    symlinkSync(join(outside, "planted"), join(state, "resume/bad"));
    const { options, model } = await settingsOf({ from: "de", to: "en", device: "cpu", beam: 1, read: "auto" });
    const sound = {
      ...{ kind: "translate", input: join(store, "in/0/0.pdf"), bytes: 1, name: "a.pdf", extras: {}, options },
      ...{ folder: join(state, "work/run"), journal: join(state, "resume/abc"), model: await model() },
    };
    const changes = [
      { input: join(outside, "a.pdf") },
      { input: `${store}/../outside/a.pdf` },
      { input: join(store, "door/a.pdf") },
      { reference: join(store, "door/a.pdf") },
      { folder: join(store, "door/.interline/work/run") },
      { truth: join(store, "door/a.pdf") },
      { folder: join(store, "in") },
      { journal: join(store, "door/.interline/resume/abc") },
      { journal: join(state, "resume/bad") },
      { journal: sound.input },
      { name: "../../../../../../outside/b.pdf" },
      { extras: { reports: "json/../../x" } },
      ...["glossary", "memory"].map((name) => ({ options: { ...options, [name]: join(store, "door/a.pdf") } })),
      ...[outside, "../outside"].map((path) => ({ options: { ...options, model: path } })),
      { options: { ...options, text: join(outside, "b.txt") } },
    ];
    const connection = new Redis(url);
    const before = treeOf(outside);
    const queue = new Queue("interline", { connection });
    const jobs = await queue.addBulk(
      [{ model: "another" }, {}, ...changes].map((change) => ({ name: "job", data: { ...sound, ...change } })),
    );
    startWorker();
    await until(async () => (await queue.getCompletedCount()) === jobs.length);
    const [stranger, done, ...refused] = await Promise.all(
      jobs.map(async ({ id }) => (await queue.getJob(id)).returnvalue),
    );
    connection.disconnect();
    expect([done.result.facts.pages, stranger.failure.code]).toEqual([9, "otherModels"]);
    for (const outcome of refused) expect(outcome.failure.code).toMatch(/workerRefused|malformedMessage/);
    expect(treeOf(outside)).toEqual(before);
  });

  test("a server that is not there is named, without its password", async () => {
    const { ended, said } = started(["worker", "--queue", url.replace("//", "//:geheim@"), "--device", "cpu", store]);
    expect(await ended).toBe(5);
    expect(said()).toMatch(
      new RegExp(`^interline: cannot reach Redis at 127.0.0.1:${port}: the connection was refused[^@]*$`),
    );
  });
});
