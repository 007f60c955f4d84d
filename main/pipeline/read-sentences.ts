import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import pLimit from "p-limit";
import { Failure } from "../../shared/errors.ts";
import { type Language, parseLanguage } from "../../shared/languages.ts";
import { plainText } from "../../shared/markup.ts";
import type { GivenFile, Reading } from "../../shared/options.ts";
import { pageOfBlock, type Role } from "../../shared/segment.ts";
import { servedLanguages } from "../engines/models/installed.ts";
import type { Engines } from "../engines/registry.ts";
import { documentsIn } from "../formats/folders.ts";
import type { Content } from "../formats/format.ts";
import { openFile } from "../formats/registry.ts";
import { detectLanguage } from "../language/detect-language.ts";
import type { Aids } from "../resources/aids.ts";
import { nameOfFile } from "../support/files.ts";
import { range } from "../support/lists.ts";
import { cutParagraph, spelledOut } from "./cut.ts";
import { isMinor } from "./entries.ts";

/** A segment as a memory holds it. */
export interface Sentence {
  text: string;
  page: number;
  role: Role;
  /** The marker of the list item that it begins. */
  marker?: string;
  /** Read from pixels, with low confidence. */
  isUnsure?: boolean;
}

export interface NamedFile {
  /** Within its folder, if it was found in one. */
  name: string;
  file: GivenFile;
}

/** A document that is open to be read, not translated. */
export interface OpenText {
  language: Language;
  content: Content;
  pages: number[];
  isPrivate?: boolean;
}

const PAGES_AT_ONCE = 4;

/** The files themselves, and the documents under those that are folders. The folders of `others` are left out. */
export async function filesAmong(given: GivenFile[], others: GivenFile[] = []): Promise<NamedFile[]> {
  const lists = given.map(async (file): Promise<NamedFile[]> => {
    const isFolder = typeof file === "string" && (await stat(file).catch(() => undefined))?.isDirectory();
    if (!isFolder) return [{ name: typeof file === "string" ? basename(file) : nameOfFile(file), file }];
    const names = await documentsIn(
      file,
      others.find((other) => typeof other === "string"),
    );
    if (names.length === 0) throw new Failure("noDocumentsIn", { path: file });
    return names.map((name) => ({ name, file: join(file, name) }));
  });
  return (await Promise.all(lists)).flat();
}

export async function openText(
  given: GivenFile,
  options: Reading & { from?: string },
  engines: Engines,
): Promise<OpenText> {
  const file = await openFile(given, options.password);
  const pages = range(file.pageCount).map((index) => index + 1);
  const reader = await engines.reader({ device: options.device });
  const { from } = options;
  const survey = await file.survey({ path: options.read, pages, detect: !from, reader, singlePass: false });
  const language = from ? parseLanguage(from) : detectLanguage(survey.texts, undefined, servedLanguages());
  if (!language) throw survey.obstacle ?? new Failure("noSentences");
  // Nothing is set in the target language, so one will do whose fonts are always there.
  const content = survey.extract({ from: language, to: language === "en" ? "de" : "en" }, () => ({
    boxes: [],
    regions: [],
  }));
  return { language, content, pages, isPrivate: !!file.secret };
}

/** A document's segments as translating would cut them, without markers and bare figures. `trouble` names the pages that failed. */
export async function sentencesOf(
  { language, content, pages }: OpenText,
  {
    memory,
    before,
    onPage,
  }: { memory?: Aids["memory"]; before?(): Promise<unknown>; onPage?(page: number): void } = {},
): Promise<{ sentences: Sentence[]; trouble?: Failure }> {
  const failures = new Map<number, unknown>();
  const sentencesOn = async (page: number): Promise<Sentence[]> =>
    (await content.paragraphs(page, false))
      .filter(({ parts }) => pageOfBlock(parts[0].block) === page)
      .flatMap((paragraph) => cutParagraph(content, paragraph, language, memory))
      .filter(
        ({ passage, tagging }) => !isMinor({ passage, source: tagging.source }) && plainText(tagging.source).trim(),
      )
      .map(({ parts, passage: { role, context, scanned }, tagging }) => ({
        text: spelledOut(tagging).trim(),
        page: pageOfBlock(parts[0].block),
        role,
        marker: context.marker,
        isUnsure: scanned?.doubtful,
      }));
  const found = await pLimit(PAGES_AT_ONCE).map(pages, (page) =>
    Promise.resolve(before?.())
      .then(() => sentencesOn(page))
      .catch((error) => void failures.set(page, error))
      .finally(() => onPage?.(page)),
  );
  const [cause] = failures.values();
  const failed = [...failures.keys()].sort((a, b) => a - b).join(", ");
  return {
    sentences: found.flatMap((own) => own ?? []),
    trouble: failed ? new Failure("pagesUnread", { pages: failed, cause }) : undefined,
  };
}
