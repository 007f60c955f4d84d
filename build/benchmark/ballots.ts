import { readFileSync, writeFileSync } from "node:fs";
import { exampleFor } from "../../main/engines/neural/guards/examples.ts";
import { ballotsFor } from "../../main/engines/neural/inference/adaptation/ballots.ts";
import type { StudiedExample } from "../../main/engines/neural/inference/adaptation/states.ts";
import { readConfig } from "../../main/engines/neural/inference/model-config.ts";
import { Translator } from "../../main/engines/neural/inference/translator.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { fold } from "../../main/support/fold.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { splitWhere } from "../../main/support/lists.ts";
import type { Language, LanguagePair } from "../../shared/languages.ts";
import type { Unit } from "../../shared/resources.ts";
import { examplesOf } from "./published/corpora.ts";
import { sampleOf } from "./random.ts";
import { work } from "./setup.ts";

export interface Job {
  name: string;
  pair: LanguagePair;
  memory: Unit[];
  text: Unit[];
  /** Whether each sentence joins the memory once it is done, as in a review. */
  grows?: boolean;
}

function manual(name: string, { from, to }: LanguagePair): Unit[] {
  const lines = readFileSync(work(`${name}.${from === "en" ? to : from}.tsv`), "utf8")
    .trimEnd()
    .split("\n");
  return lines.map((line) => {
    const [english, other] = line.split("\t").map(fold);
    return from === "en" ? { source: english, target: other } : { source: other, target: english };
  });
}

const training = (set: "emea" | "newstest2014", pair: LanguagePair, size: number): Unit[] =>
  examplesOf(set, pair, size, true).map(({ source, reference }) => ({ source, target: reference }));

/** A client with words of their own: some long words of the translations change places, alike in every sentence. */
function reworded(units: Unit[]): Unit[] {
  const long = /\p{L}{6,}/gu;
  const words = [...new Set(units.flatMap(({ target }) => target.match(long) ?? []))];
  const swaps = new Map<string, string>();
  for (const group of Map.groupBy(words, (word) => /^\p{Lu}/u.test(word)).values()) {
    const chosen = sampleOf(group, Math.floor(group.length / 5), "words");
    for (const [at, word] of chosen.entries()) swaps.set(word, chosen[(at + 1) % chosen.length]);
  }
  return units.map(({ source, target }) => ({
    source,
    target: target.replace(long, (word) => swaps.get(word) ?? word),
  }));
}

/** A review's first corrections: the memory starts empty every twenty sentences. */
const firstCorrections = (units: Unit[], pair: LanguagePair): Job[] =>
  splitWhere(reworded(units), (_, { length }) => length === 20).map((text) => ({
    name: "first corrections",
    pair,
    memory: [],
    text,
    grows: true,
  }));

/** Memories that fit their text, that fit it loosely, and that have nothing to do with it. No test set is among them. */
export function jobsFor(from: Language, to: Language): Job[] {
  const pair = { from, to };
  const within = (name: string, units: Unit[], size: number): Job => {
    const shuffled = sampleOf(units, 2300, `${from}${to}`);
    return { name, pair, memory: shuffled.slice(size), text: shuffled.slice(0, size) };
  };
  const database = within("database", manual("postgres-15", pair), 250);
  const office = within("office", manual("office", pair), 200);
  const jobs = [
    database,
    office,
    within("version control", manual("git", pair), 200),
    ...firstCorrections(
      manual("office", pair)
        .slice(from === "en" ? 6000 : 7000)
        .slice(0, 400),
      pair,
    ),
  ];
  if (![from, to].includes("de")) return jobs;
  const debian = manual("debian", pair);
  return [
    ...jobs,
    { name: "review", pair, memory: [], text: debian.slice(from === "en" ? 300 : 1500).slice(0, 250), grows: true },
    within("law", training("emea", pair, 2300), 50),
    { name: "other manual", pair, memory: database.memory, text: sampleOf(debian, 60, from) },
    { name: "unrelated", pair, memory: office.memory, text: training("newstest2014", pair, 160) },
  ];
}

export async function studied(translator: Translator, { pair, memory, text, grows }: Job) {
  const leg = { ...openVocabulary(EMBEDDED_MODEL), pair, config: readConfig(EMBEDDED_MODEL) };
  const index = new MemoryIndex(memory);
  const sentences = text.flatMap((unit) => {
    const own = index.exact(unit.source) ? undefined : exampleFor(leg, unit);
    const units = index.examples(unit.source);
    if (grows) index.add(unit);
    return own ? [{ own, unit, units }] : [];
  });
  const wanted = [...new Map(sentences.flatMap(({ units }) => units.map((unit) => [unit.source, unit]))).values()]
    .flatMap((unit) => ({ unit, example: exampleFor(leg, unit) }))
    .flatMap(({ unit, example }) => (example ? { ...example, text: unit.source } : []))
    .sort((a, b) => b.source.length - a.source.length);
  const states = await translator.study(wanted.map(({ source, target }) => ({ pieces: source, dictated: target })));
  const known = new Map<string, StudiedExample>(
    wanted.map((example, at) => [example.text, { ...example, ...states[at] }]),
  );
  return sentences
    .map(({ units, ...rest }) => ({ ...rest, examples: units.flatMap(({ source }) => known.get(source) ?? []) }))
    .sort((a, b) => b.own.source.length - a.own.source.length);
}

/** Leads the model along each reference, and writes down at every piece what it and the examples would have chosen. */
export async function collectBallots(): Promise<void> {
  const translator = await Translator.open(EMBEDDED_MODEL, "cpu-int8");
  const lines: string[] = [];
  const pairs = ["de en", "en de", "fr en"].map((pair) => pair.split(" ") as [Language, Language]);
  for (const job of pairs.flatMap((pair) => jobsFor(...pair))) {
    const sentences = (await studied(translator, job)).filter(({ examples }) => examples.length > 0);
    translator.voteOf = (source, examples) => {
      const sentence = sentences.findIndex(({ own }) => own.source === source);
      const ballotsAt = ballotsFor(source, examples);
      return (moment) => {
        const wanted = sentences[sentence].own.target[moment.history.length];
        lines.push(
          JSON.stringify({ job: job.name, sentence, wanted, own: moment.likeliest, ballots: ballotsAt(moment) }),
        );
        return [{ piece: wanted, logProbability: 0 }];
      };
    };
    const sources = sentences.map(({ own, examples }) => ({ pieces: own.source, limit: own.target.length, examples }));
    for (const batch of splitWhere(sources, (_, { length }) => length === 80)) await translator.translate(batch, 1);
  }
  writeFileSync(work("ballots.jsonl"), lines.join("\n"));
}
