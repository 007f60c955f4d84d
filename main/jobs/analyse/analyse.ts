import type { AnalyseRequest, Analysis } from "../../../shared/analysis.ts";
import type { EngineEvent } from "../../../shared/api.ts";
import { dataOf, Failure } from "../../../shared/errors.ts";
import { type Language, localeOf, pairOf } from "../../../shared/languages.ts";
import type { Engines } from "../../engines/registry.ts";
import { filesAmong, openText, sentencesOf } from "../../pipeline/read-sentences.ts";
import { type Aids, loadAids } from "../../resources/aids.ts";
import { best, remember } from "../../support/lists.ts";
import { countSegments, totalOf } from "./counts.ts";

/** Counts the words and characters of some files by repeats and match bands. No model is needed, except for scans and terms. */
export async function analyse(
  request: AnalyseRequest,
  engines: Engines,
  tell: (event: EngineEvent) => void,
  aidsFor = loadAids,
): Promise<Analysis> {
  const { to, memory, glossary, project, terms, device } = request;
  if (!to && (memory || glossary || project || terms)) throw new Failure("memoryNeedsTarget");
  const named = await filesAmong(request.files);
  const languages = new Map<Language, { aids: Promise<Aids>; seen: Set<string>; texts: string[][] }>();
  const files: Analysis["files"] = [];
  for (const { name, file } of named) {
    const text = await openText(file, request, engines).catch((error) => {
      if (named.length === 1) throw error;
      files.push({ name, pages: 0, counts: totalOf([]), trouble: dataOf(error) });
    });
    if (!text) continue;
    const { language, pages } = text;
    const own = remember(languages, language, () => ({
      aids: aidsFor(request, pairOf(language, to ?? language)),
      seen: new Set<string>(),
      texts: [],
    }));
    const aids = await own.aids;
    let done = 0;
    const onPage = (page: number): void => {
      text.content.drafted?.(page);
      tell({ type: "progress", done: ++done, total: pages.length });
    };
    const { sentences, trouble } = await sentencesOf(text, { memory: aids.memory, onPage });
    const texts = sentences.map((sentence) => sentence.text);
    own.texts.push(texts);
    files.push({
      name,
      language,
      pages: pages.length,
      counts: countSegments(texts, aids.memory, own.seen),
      trouble: trouble && dataOf(trouble),
    });
  }
  const notices = (await Promise.all(languages.values().map(({ aids }) => aids))).flatMap(({ notice }) => notice ?? []);
  const analysis = { files, counts: totalOf(files.map(({ counts }) => counts)), notices };
  const [language, fullest] = best(languages, ([, { seen }]) => seen.size) ?? [];
  if (!terms || !to || !fullest) return analysis;
  const pair = pairOf(language, to);
  const { recurringTerms } = await import("./recurring-terms.ts");
  const found = await recurringTerms(fullest.texts.flat(), pair, {
    glossary: (await fullest.aids).glossary,
    device,
    engines,
  });
  return { ...analysis, terms: { from: pair.from, to: localeOf(pair), found } };
}
