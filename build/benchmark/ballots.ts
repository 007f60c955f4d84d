import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { exampleFor } from "../../main/engines/neural/guards/examples.ts";
import { pollOf } from "../../main/engines/neural/inference/adaptation/ballots.ts";
import { type Moment, type StudiedExample, statesOf } from "../../main/engines/neural/inference/adaptation/states.ts";
import { VOTING_GROUPS } from "../../main/engines/neural/inference/host-stepper.ts";
import { readConfig } from "../../main/engines/neural/inference/model-config.ts";
import { Translator } from "../../main/engines/neural/inference/translator.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";
import { fold } from "../../main/support/fold.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { splitWhere, sum } from "../../main/support/lists.ts";
import type { Language, LanguagePair } from "../../shared/languages.ts";
import type { Unit } from "../../shared/resources.ts";
import { examplesOf } from "./published/corpora.ts";
import { sampleOf, seeded } from "./random.ts";
import { work } from "./setup.ts";

/** Where the model is right and this sure, one step in so many is enough to learn from. */
const EASY = { probability: 0.7, oneIn: 4 };

/** A unit, with what the model made of each piece of its translation. */
export type Followed = Unit & { example: StudiedExample; moments: Moment[] };

export interface Job {
  name: string;
  memory: Followed[];
  text: Followed[];
  /** Whether each sentence joins the memory once it is done, as in a review. */
  grows?: boolean;
}

export function manual(name: string, { from, to }: LanguagePair): Unit[] {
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

export async function follow(translator: Translator, pair: LanguagePair, units: Unit[]): Promise<Followed[]> {
  const leg = { ...openVocabulary(EMBEDDED_MODEL), pair, config: readConfig(EMBEDDED_MODEL) };
  const sorted = units
    .map((unit, place) => ({ unit, place, example: exampleFor(leg, unit) }))
    .flatMap(({ example, ...rest }) => (example ? { example, ...rest } : []))
    .sort((a, b) => b.example.source.length - a.example.source.length);
  const sources = sorted.map(({ example }) => ({ pieces: example.source, dictated: example.target }));
  const found: Followed[] = [];
  let done = 0;
  for await (const passing of translator.follow(sources, VOTING_GROUPS)) {
    const { unit, place, example } = sorted[done++];
    const moments = passing.map((moment) => ({
      ...moment,
      state: moment.state.slice(),
      decoded: moment.decoded.slice(),
    }));
    found[place] = { ...unit, moments, example: { ...example, ...statesOf(moments, example.target, translator.rate) } };
  }
  return found.filter(Boolean);
}

/** Memories that fit their text, that fit it loosely, and that have nothing to do with it. No test set is among them. */
export async function jobsFor(pair: LanguagePair, followed: (units: Unit[]) => Promise<Followed[]>): Promise<Job[]> {
  const part = (name: string, size: number, start = pair.from === "de" ? 0 : 300): Unit[] =>
    manual(name, pair).slice(start, start + size);
  const review = (name: string, text: Followed[]): Job => ({ name, memory: [], text, grows: true });
  const firstCorrections = splitWhere(
    await followed(reworded(part("office", 400, 6000))),
    (_, { length }) => length === 20,
  );
  const database = await followed(sampleOf(manual("postgres-15", pair), 900, pair.from));
  const rules = await followed(part("rules", 700));
  const jobs = [
    review("database", database),
    review("rules", rules),
    ...firstCorrections.map((text) => review("first corrections", text)),
  ];
  if (![pair.from, pair.to].includes("de")) return jobs;
  const gimp = await followed(sampleOf(manual("gimp", pair), 1600, pair.from));
  const debian = await followed(part("debian", 1000));
  const git = await followed(sampleOf(manual("git", pair), 500, pair.from));
  const law = await followed(training("emea", pair, 500));
  const story = await followed(part("story", 250));
  const news = await followed(training("newstest2014", pair, 200));
  return [
    ...jobs,
    review("pictures", gimp),
    review("system", debian),
    review("version control", git),
    { name: "law", memory: law.slice(150), text: law.slice(0, 150) },
    { name: "other manual", memory: debian, text: rules.slice(0, 300) },
    { name: "other manual", memory: database, text: git.slice(0, 200) },
    { name: "other manual", memory: gimp, text: debian.slice(0, 200) },
    { name: "unrelated", memory: gimp, text: [...story, ...news] },
    { name: "unrelated", memory: law, text: [...story.slice(0, 100), ...rules.slice(300, 400)] },
  ];
}

/** One line for each step: what the model and the examples would have chosen, and what the reference has. */
export function linesOf({ name, memory, text, grows }: Job, { rate }: Translator): string[] {
  const index = new MemoryIndex(memory);
  const known = new Map([...memory, ...text].map(({ source, target, example }) => [source + target, example]));
  const random = seeded(name);
  return text.flatMap((unit, sentence) => {
    const units = index.exact(unit.source) ? [] : index.examples(unit.source);
    const examples = units.flatMap(({ source, target }) => known.get(source + target) ?? []);
    if (grows) index.add(unit);
    if (examples.length === 0) return [];
    const { source, target } = unit.example;
    const poll = pollOf(source, examples, rate);
    return unit.moments.flatMap((moment, at) => {
      const [best] = moment.likeliest;
      const weight = best.piece === target[at] && Math.exp(best.logProbability) > EASY.probability ? EASY.oneIn : 1;
      if (random() * weight > 1) return [];
      const ballots = poll(moment, target.slice(0, at));
      const listed = [
        ...moment.likeliest.filter(({ piece }) => ballots.every((own) => own.piece !== piece)),
        ...ballots,
      ];
      const unlisted = Math.max(1e-3, 1 - sum(listed.map(({ logProbability }) => Math.exp(logProbability))));
      return JSON.stringify({
        job: name,
        sentence,
        weight,
        own: [Math.log(unlisted), ...listed.map(({ logProbability }) => logProbability)],
        wanted: 1 + listed.findIndex(({ piece }) => piece === target[at]),
        evidence: Buffer.from(Float16Array.from(ballots.flatMap(({ evidence }) => evidence)).buffer).toString("base64"),
        ballots: ballots.length,
      });
    });
  });
}

/** Leads the model along each reference, and writes down the votes for `fit_trust.py`. */
export async function collectBallots(): Promise<void> {
  const translator = await Translator.open(EMBEDDED_MODEL, "cpu-int8");
  writeFileSync(work("ballots.jsonl"), "");
  for (const [from, to] of ["de en", "en de", "fr en"].map((pair) => pair.split(" ") as Language[]))
    for (const job of await jobsFor({ from, to }, (units) => follow(translator, { from, to }, units)))
      for (const line of linesOf(job, translator)) appendFileSync(work("ballots.jsonl"), `${line}\n`);
}
