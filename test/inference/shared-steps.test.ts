import { cpSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BatchQueue } from "../../main/engines/neural/inference/batch-queue.ts";
import { readConfig } from "../../main/engines/neural/inference/model-config.ts";
import { SHORTLISTS } from "../../main/engines/neural/inference/model-files.ts";
import { readShortlists } from "../../main/engines/neural/inference/shortlists.ts";
import { Translator } from "../../main/engines/neural/inference/translator.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { shareOut } from "../../main/support/cores.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { scratch } from "../support/engine.ts";

const file = scratch();
const { tokenizer } = openVocabulary(EMBEDDED_MODEL);
const { target_tags: tags } = readConfig(EMBEDDED_MODEL);
const sourceOf = (text: string, to = "en") => ({ pieces: [tags[to], ...tokenizer.encode(text), 1] });

const SENTENCES = [
  "Danke.",
  "Der Vermieter kündigt die Wohnung zum Ende des Jahres.",
  "Frau Przybylski fährt mit dem Zeppelin von Ouagadougou nach Reykjavik.",
  "Die Mitgliedstaaten stellen sicher, dass jede Behörde über genügend Mittel verfügt, um ihre Aufgaben zu erfüllen.",
  "Das Nashorn, der Pinguin und die Giraffe fressen weder Spinat noch Himbeeren.",
];

test("sentences that join at any step, with any beam and language, translate as they do alone", async () => {
  const translator = await Translator.open(EMBEDDED_MODEL, "cpu-int8");
  const long = sourceOf([...SENTENCES, ...SENTENCES].join(" "));
  const jobs = [
    ...SENTENCES.map((text) => ({ source: { ...sourceOf(text), align: true }, beam: 1 })),
    { source: sourceOf(SENTENCES[3]), beam: 3 },
    { source: sourceOf("The rent is due on the first day of each month.", "fr"), beam: 1 },
    { source: { ...long, dictated: long.pieces.slice(-70) }, beam: 1 },
  ];
  const alone = [];
  for (const { source, beam } of jobs) alone.push(await translator.translate([source], beam));
  const delays = fc.array(fc.nat(80), { minLength: jobs.length, maxLength: jobs.length });
  const staysAlike = fc.asyncProperty(delays, async (waits) => {
    const started = jobs.map(({ source, beam }, at) =>
      sleep(waits[at]).then(() => translator.translate([source], beam)),
    );
    expect(await Promise.all(started)).toEqual(alone);
  });
  await fc.assert(staysAlike, { seed: 1, numRuns: 4 });
});

test("pieces outside the shortlist are still written where the whole output layer writes them", async () => {
  const plain = file("model");
  cpSync(EMBEDDED_MODEL, plain, { recursive: true, filter: (path) => basename(path) !== SHORTLISTS });
  const sources = SENTENCES.map((text) => sourceOf(text)).sort((a, b) => b.pieces.length - a.pieces.length);
  const [quick, whole] = await Promise.all(
    [EMBEDDED_MODEL, plain].map(async (model) => (await Translator.open(model, "cpu-int8")).translate(sources, 1)),
  );
  const [{ pieces: listed }] = readShortlists(EMBEDDED_MODEL).filter(({ language }) => language === "en");
  expect(whole.flatMap(({ pieces }) => pieces).filter((piece) => !listed.includes(piece)).length).toBeGreaterThan(5);
  expect(quick.map(({ pieces }) => pieces)).toEqual(whole.map(({ pieces }) => pieces));
  for (const [row, { score }] of quick.entries()) expect(score).toBeCloseTo(whole[row].score, 1);
});

test("the queue serves someone who waits first, then second drafts, and then the rest of a lot", async () => {
  const served = [];
  const waiting = [];
  const run = (sources) =>
    new Promise<void>((resolve) => {
      served.push(sources[0].pieces[0]);
      waiting.push(resolve);
    }).then(() => sources);
  const queue = new BatchQueue(run, { batch: 100, batches: 1 });
  const add = (name, urgent = false) => queue.add({ pieces: Array(90).fill(name) }, 1, urgent);
  const results = ["first", "second", "third"].map((name) => add(name));
  await expect.poll(() => served).toEqual(["first"]);
  results.push(add("again"), add("urgent", true));
  await expect
    .poll(() => {
      waiting.shift()?.();
      return served;
    })
    .toEqual(["first", "urgent", "again", "second", "third"]);
  waiting.shift()?.();
  expect((await Promise.all(results)).map(({ pieces }) => pieces[0])).toEqual([
    "first",
    "second",
    "third",
    "again",
    "urgent",
  ]);
});

test.each([
  [1, 8, 1, 1],
  [2, 2, 2, 1],
  [8, 16, 7, 1],
  [64, 256, 63, 1],
  [16, 8, 4, 4],
])("%i cores and %i GB give %i workers of %i threads", (all, gigabytes, workers, perWorker) => {
  expect(shareOut(all, gigabytes * 2 ** 30)).toEqual({ all, workers, perWorker });
});
