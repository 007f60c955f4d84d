import type { Api, EngineEvent } from "../../../shared/api.ts";
import { Failure, messageOf } from "../../../shared/errors.ts";
import { type Language, parseLanguage } from "../../../shared/languages.ts";
import type { CompareRequest, Comparison, ModelResult } from "../../../shared/models.ts";
import type { TextOptions } from "../../../shared/options.ts";
import { everyInstalled, isRemoteModel } from "../../engines/models/installed.ts";
import { findRoute } from "../../engines/models/routes.ts";
import type { Looker } from "../../formats/pdf/read/page-reader.ts";
import { DOCUMENT_ENDINGS } from "../../formats/registry.ts";
import { readTextFile } from "../../formats/text/encoding.ts";
import { detectLanguage } from "../../language/detect-language.ts";
import { requireScoring } from "../../language/mecab-pack.ts";
import { countWords } from "../../language/writing.ts";
import { endingOf, reading } from "../../support/files.ts";
import { sum } from "../../support/lists.ts";
import { scoresOf, signatureOf, tally } from "../report/metrics.ts";
import { tokenisationFor } from "../report/tokens.ts";
import { openEdition, readEdition } from "../scoring/edition.ts";

type Translator = Pick<Api, "text" | "translate"> & { close(): Promise<void> };

/** A source and its reference, and how to score a model on them. */
interface Trial {
  from: Language;
  to: string;
  words: number;
  run(translator: Translator, options: TextOptions): Promise<{ bleu: number; chrf: number; signature: string }>;
}

const isDocument = (path: string): boolean => endingOf(path) !== "txt" && DOCUMENT_ENDINGS.includes(endingOf(path));

const linesIn = (path: string): Promise<string[]> =>
  reading(path, async (bytes) =>
    readTextFile(bytes)
      .text.replace(/[\r\n]+$/, "")
      .split(/\r\n?|\n/),
  );

async function pagesIn(path: string, look: Looker): Promise<string[]> {
  const pages = await readEdition(await openEdition(path), () => true, { look, step: () => undefined });
  return pages.map((page) => page?.text ?? "");
}

function languageIn(texts: string[], path: string): Language {
  const language = detectLanguage(texts.slice(0, 200), "en", new Set());
  if (!language) throw new Failure("languageUntold", { path });
  return language;
}

async function trialOf(request: CompareRequest, look: Looker): Promise<Trial> {
  const { source, reference } = request;
  const areDocuments = isDocument(source);
  const [sources, references] = await Promise.all(
    [source, reference].map((path) => (areDocuments ? pagesIn(path, look) : linesIn(path))),
  );
  const from = request.from ? parseLanguage(request.from) : languageIn(sources, source);
  const to = request.to ?? languageIn(references, reference);
  const pair = { from, to, words: sum(sources.map(countWords)) };
  requireScoring(to);
  if (areDocuments)
    return {
      ...pair,
      async run(translator, options) {
        const { scores, notices } = await translator.translate({ ...options, input: source, reference, read: "auto" });
        if (!scores) throw new Error(notices.at(-1));
        return scores;
      },
    };
  if (sources.length !== references.length)
    throw new Failure("unevenLines", { source, sources: sources.length, reference, references: references.length });
  const way = { cased: true, tokens: await tokenisationFor(references, parseLanguage(to)) };
  return {
    ...pair,
    async run(translator, options) {
      const { lines } = await translator.text({ ...options, lines: sources });
      return {
        ...scoresOf(lines.map(({ text }, at) => tally(text, references[at], way))),
        signature: signatureOf(way),
      };
    },
  };
}

/** Scores every model on this machine that knows the languages, and those that are named. One is loaded at a time. */
export async function compareModels(
  request: CompareRequest,
  { newTranslator, look, tell }: { newTranslator(): Translator; look: Looker; tell(event: EngineEvent): void },
): Promise<Comparison> {
  const { from, to, words, run } = await trialOf(request, look);
  const pair = { from, to: parseLanguage(to) };
  if (from === pair.to) throw new Failure("nothingToCompare", { language: from });
  const installed = everyInstalled().filter((model) => !isRemoteModel(model) && findRoute([model], pair));
  const names = new Set([...installed.toReversed().map(({ name }) => name), ...(request.model ?? [])]);
  if (names.size === 0) throw new Failure("noModelForPair", { ...pair, models: `${from}-${pair.to}` });
  const results: ModelResult[] = [];
  let signature = "";
  for (const model of names) {
    tell({ type: "notice", text: `Trying ${model}` });
    const options = { from, to, model, device: request.device, beam: 1 };
    const translator = newTranslator();
    try {
      // Loading the model is not part of its speed.
      await translator.text({
        ...options,
        lines: [new Intl.DisplayNames(from, { type: "language" }).of(pair.to) ?? ""],
      });
      const started = performance.now();
      const { bleu, chrf, ...scores } = await run(translator, options);
      signature = scores.signature;
      results.push({ model, bleu, chrf, wordsPerSecond: (1000 * words) / (performance.now() - started) });
    } catch (error) {
      results.push({ model, error: messageOf(error) });
    } finally {
      await translator.close();
    }
  }
  return { from, to, words, signature, results };
}
