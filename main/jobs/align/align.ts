import type { AlignedFile, AlignedPair, Alignment, AlignRequest } from "../../../shared/alignment.ts";
import type { EngineEvent } from "../../../shared/api.ts";
import { dataOf, Failure } from "../../../shared/errors.ts";
import { type Language, localeOf, pairOf } from "../../../shared/languages.ts";
import type { Engines } from "../../engines/registry.ts";
import { filesAmong, type NamedFile, openText, type Sentence, sentencesOf } from "../../pipeline/read-sentences.ts";
import { quickDrafts } from "../../pipeline/texts.ts";
import { fold } from "../../support/fold.ts";
import { commonest, sum } from "../../support/lists.ts";
import { matcherAmong } from "../scoring/folder-pairs.ts";
import { Bags } from "./bags.ts";
import { type Drafted, pairSentences } from "./pairs.ts";

interface Text<Own extends Sentence = Sentence> {
  name: string;
  language: Language;
  sentences: Own[];
  isPrivate?: boolean;
  trouble?: Failure;
}

/** Files whose names do not match are taken for each other's translation from this likeness on. */
const LIKE_FILES = 0.3;
/** Where fewer of the shorter side's sentences find a sure partner, those that do are chance or boilerplate. */
const FEWEST_SURE = 0.15;

const unaligned = (name: string, trouble: unknown): AlignedFile => ({
  name,
  sentences: 0,
  paired: 0,
  sure: 0,
  trouble: dataOf(trouble),
});

/** Reads one side. A lone file's failure is the job's; of several, each costs only itself. */
async function readSide(
  files: NamedFile[],
  request: AlignRequest,
  {
    from,
    engines,
    failed,
    tell,
  }: { from?: string; engines: Engines; failed: AlignedFile[]; tell(event: EngineEvent): void },
): Promise<Text[]> {
  const texts: Text[] = [];
  for (const { name, file } of files) {
    try {
      const text = await openText(file, { ...request, from }, engines);
      let done = 0;
      const onPage = (page: number): void => {
        text.content.drafted?.(page);
        tell({ type: "progress", done: ++done, total: text.pages.length });
      };
      const { sentences, trouble } = await sentencesOf(text, { onPage });
      if (sentences.length === 0) throw trouble ?? new Failure("noSentences");
      texts.push({ name, language: text.language, isPrivate: text.isPrivate, sentences, trouble });
    } catch (error) {
      const isOnlyHope = texts.length === 0 && file === files.at(-1)?.file;
      if (isOnlyHope) throw namedFailure(name, error);
      failed.push(unaligned(name, error));
    }
  }
  const wanted = commonest(
    texts,
    ({ language }) => language,
    ({ sentences }) => sentences.length,
  );
  for (const { name, language: found } of texts)
    if (found !== wanted) failed.push(unaligned(name, new Failure("inOtherLanguage", { found, wanted })));
  return texts.filter(({ language }) => language === wanted);
}

const namedFailure = (path: string, cause: unknown): unknown =>
  cause instanceof Failure && cause.code !== "cannotRead" ? new Failure("cannotRead", { path, cause }) : cause;

/** By name as `score` pairs them, and what is left by content. */
function pairFiles(sources: Text<Drafted>[], targets: Text[]): Map<Text<Drafted>, Text> {
  if (sources.length === 1 && targets.length === 1) return new Map([[sources[0], targets[0]]]);
  const bags = new Bags(
    sources.map(({ sentences }) => sentences.map(({ draft }) => draft).join(" ")),
    targets.map(({ sentences }) => sentences.map(({ text }) => text).join(" ")),
  );
  const namesakes = matcherAmong(targets.map(({ name }) => name));
  const places = new Map(targets.map(({ name }, index) => [name, index]));
  const candidates = sources.flatMap((source, at) => {
    const named = namesakes(source.name).map((name) => places.get(name) as number);
    const byName = named.map((index) => ({ index, likeness: 1 + bags.likeness(bags.left[at], bags.right[index]) }));
    const found = named.length > 0 ? byName : bags.nearest(bags.left[at], () => true);
    return found
      .filter(({ likeness }) => likeness >= LIKE_FILES)
      .map(({ index, likeness }) => ({ source, target: targets[index], likeness }));
  });
  const paired = new Map<Text<Drafted>, Text>();
  const used = new Set<Text>();
  for (const { source, target } of candidates.sort((a, b) => b.likeness - a.likeness))
    if (!paired.has(source) && !used.has(target)) {
      paired.set(source, target);
      used.add(target);
    }
  return paired;
}

/** Each pair once. One that is sure anywhere is sure, and text that is the same on both sides teaches nothing. */
function distinct(pairs: AlignedPair[]): AlignedPair[] {
  const translated = pairs.filter(({ source, target }) => fold(source) !== fold(target));
  const copies = Map.groupBy(translated, ({ source, target }) => `${fold(source)}\n${fold(target)}`);
  return [...copies.values()].map((same) => same.find(({ doubt }) => !doubt) ?? same[0]);
}

/** Turns documents and their translations into the units of a memory. */
export async function align(
  request: AlignRequest,
  engines: Engines,
  tell: (event: EngineEvent) => void,
): Promise<Alignment> {
  const failed: AlignedFile[] = [];
  const [sourceFiles, targetFiles] = await Promise.all([
    filesAmong(request.sources, request.targets),
    filesAmong(request.targets, request.sources),
  ]);
  const originals = await readSide(sourceFiles, request, { from: request.from, engines, failed, tell });
  const targets = await readSide(targetFiles, request, { from: request.to, engines, failed, tell });
  const pair = pairOf(originals[0].language, request.to ?? targets[0].language);
  if (pair.from === pair.to) throw new Failure("bothInOneLanguage", { language: pair.to });

  const sources: Text<Drafted>[] = [];
  for (const text of originals) {
    const drafts = await quickDrafts(
      text.sentences.map((sentence) => sentence.text),
      pair,
      request.device,
      engines,
    );
    sources.push({
      ...text,
      sentences: text.sentences.map((sentence, index) => ({ ...sentence, draft: drafts[index] })),
    });
  }
  const counterparts = pairFiles(sources, targets);
  const pairs: AlignedPair[][] = [];
  const files = sources.map((source): AlignedFile => {
    const { name, sentences } = source;
    const target = counterparts.get(source);
    if (!target) return unaligned(name, new Failure("noCounterpart"));
    const found = pairSentences(sentences, target.sentences, pair);
    const paired = sum(found.map((each) => each.sentences));
    const sure = sum(found.map((each) => (each.doubt ? 0 : each.sentences)));
    const isChance =
      sure < FEWEST_SURE * Math.min(sentences.length, target.sentences.length) && paired < sentences.length;
    if (isChance) return { ...unaligned(name, new Failure("notTranslations")), target: target.name };
    pairs.push(found.map(({ sentences: _, ...each }) => ({ ...each, file: name })));
    const trouble = source.trouble ?? target.trouble;
    return {
      name,
      target: target.name,
      sentences: sentences.length,
      paired,
      sure,
      trouble: trouble && dataOf(trouble),
    };
  });
  if (pairs.length === 0) throw new Failure("notTranslations");
  const used = new Set(counterparts.values());
  const spare = targets
    .filter((target) => !used.has(target))
    .map(({ name }) => unaligned(name, new Failure("noCounterpart")));
  return {
    from: pair.from,
    to: localeOf(pair),
    pairs: distinct(pairs.flat()),
    files: [...files, ...spare, ...failed],
    isPrivate: [...sources, ...targets].some(({ isPrivate }) => isPrivate),
  };
}
