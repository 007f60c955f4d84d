import { type Language, type LanguagePair, pairOf, parseLanguage } from "../../shared/languages.ts";
import type { DocumentOptions } from "../../shared/options.ts";
import { isSlow } from "../engines/line-up.ts";
import { servedLanguages } from "../engines/models/installed.ts";
import type { Engines } from "../engines/registry.ts";
import type { SourceFile, Survey } from "../formats/format.ts";
import type { PixelReader } from "../formats/pdf/read/pixel-reader.ts";
import { detectLanguage } from "../language/detect-language.ts";
import type { Aids } from "../resources/aids.ts";
import type { Cache } from "../support/cache.ts";
import { type Corrections, NO_CORRECTIONS } from "./corrections.ts";
import { DocumentTranslation } from "./document-translation.ts";
import { judgeFor } from "./judge.ts";

export interface Surroundings {
  engines: Engines;
  pages: number[];
  singlePass: boolean;
  /** Whether drafts are rated backwards too, as someone will read their estimates. */
  isAssessed: boolean;
  cache?: Cache;
  /** Gives a cache for a slow engine's drafts, where there is no other. */
  cacheIfSlow?(): Promise<Cache | undefined>;
  /** As for `DocumentTranslation`. */
  improvesLater?: boolean;
  /** The target to take instead if the document turns out to be in the one that was given. */
  otherwise?: string;
  /** What a person has settled for the languages, once those are known. */
  settled(pair: LanguagePair): Promise<{ aids(): Aids; corrections?: Corrections }>;
  /** Called after each slow step, as a sign of life. */
  onStep?(): void;
}

/** By the usual ending, in the words that a language model is told. */
const DOCUMENT_KINDS: Record<string, string> = {
  pdf: "printed document",
  docx: "text document",
  pptx: "slide presentation",
  xlsx: "spreadsheet",
  md: "Markdown text",
};

function languageOf({ texts, obstacle }: Survey, { from, to }: DocumentOptions): Language | undefined {
  if (from !== undefined) return parseLanguage(from);
  const language = detectLanguage(texts, parseLanguage(to), servedLanguages());
  if (!language && obstacle) throw obstacle;
  return language;
}

/** Finds a document's language, and gathers what translating it takes. */
export async function startTranslation(
  file: SourceFile,
  options: DocumentOptions,
  {
    engines,
    pages,
    singlePass,
    isAssessed,
    cache,
    cacheIfSlow,
    improvesLater,
    otherwise = options.to,
    settled,
    onStep,
  }: Surroundings,
): Promise<DocumentTranslation> {
  const pixels = await engines.reader(options);
  const reader: PixelReader = {
    ...pixels,
    look: (view, letters) => pixels.look(view, letters).finally(onStep),
    erase: (erasure) => pixels.erase(erasure).finally(onStep),
  };
  const detect = options.from === undefined;
  const survey = await file.survey({ path: options.read, pages, detect, reader, cache, singlePass });
  const language = languageOf(survey, options);
  const pair = pairOf(language, language === parseLanguage(options.to) ? otherwise : options.to);
  const lineUp = await engines.lineUp(pair, options);
  const judge = isAssessed ? await judgeFor(pair, engines, options, lineUp.engine) : undefined;
  const { aids, corrections = NO_CORRECTIONS } = await settled(pair);
  const content = survey.extract(pair, (page) => ({
    boxes: corrections.on(page, "box").map(([, work]) => work),
    regions: corrections.on(page, "region").map(([key, { box }]) => ({ key, box })),
  }));
  return new DocumentTranslation({
    ...lineUp,
    judge,
    pair,
    pages,
    content,
    aids,
    corrections,
    onStep,
    improvesLater,
    documentKind: DOCUMENT_KINDS[file.endings[0]],
    cache: cache ?? (isSlow(lineUp) ? await cacheIfSlow?.() : undefined),
  });
}
