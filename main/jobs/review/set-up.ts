import { readFileSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import type { LanguagePair } from "../../../shared/languages.ts";
import { localeOf, pairOf, parseLanguage } from "../../../shared/languages.ts";
import type { Settings } from "../../../shared/work.ts";
import type { Workshop } from "../../engines/neural/workers/workshop.ts";
import { requireFonts } from "../../formats/pdf/fonts/packs.ts";
import type { PageReader } from "../../formats/pdf/read/page-reader.ts";
import { joinerFor } from "../../formats/pdf/segments/segments.ts";
import type { Library } from "../../resources/store/library.ts";
import { Shelf } from "../../resources/store/shelf.ts";
import { builtFile } from "../../support/folders.ts";
import { type Survey, survey } from "../translate/survey.ts";
import { type Drafted, Drafter, type DraftStages } from "./drafter.ts";
import { Ledger } from "./ledger.ts";
import type { OpenDocument } from "./open-document.ts";
import { Revision } from "./revision.ts";

/** The survey is kept among the drafts, before the first page. */
const SURVEY = 0;

/** Translators remember what they have said, so a changed glossary needs new ones. */
export async function translatorsFor(
  workshop: Workshop,
  pair: LanguagePair,
  { glossary }: Library,
): Promise<Pick<DraftStages, "translator" | "urgent">> {
  const [translator, urgent] = await Promise.all(
    [false, true].map((first) => workshop.translator(pair, 1, { glossary }, first)),
  );
  return { translator, urgent };
}

interface Surveyed extends Pick<Survey, "monoIsCode"> {
  pair: LanguagePair;
  shelf: Shelf;
  /** What its drafts depend on, besides the languages and the models. */
  made: string;
}

/** Finds the languages. `otherwise` is the target if the document turns out to be in `settings.to`. */
export async function surveyed(
  { id, file, seal }: OpenDocument,
  settings: Settings,
  { reader, database }: { reader: PageReader; database: DatabaseSync },
  otherwise = settings.to,
): Promise<Surveyed> {
  const shelfFor = (to: string): Shelf => new Shelf(database, id, parseLanguage(to), seal);
  const made = [readFileSync(builtFile("engine.version"), "utf8"), settings.read, settings.from].join();
  const to = parseLanguage(settings.to);
  const found = shelfFor(to).drafts<Survey>(made).get(SURVEY) ?? (await survey(file.pages, reader, settings));
  const pair = pairOf(found.language, found.language === to ? otherwise : settings.to);
  const shelf = shelfFor(pair.to);
  shelf.drafts<Survey>(made).set(SURVEY, found);
  return { pair, shelf, made, monoIsCode: found.monoIsCode };
}

/** Gathers the models for a document's languages, and what is stored for them. */
export async function setUp(
  { id, file }: OpenDocument,
  { pair, shelf, made, monoIsCode }: Surveyed,
  { workshop, reader, library }: { workshop: Workshop; reader: PageReader; library: Library },
): Promise<Revision> {
  requireFonts(localeOf(pair));
  const translators = await translatorsFor(workshop, pair, library);
  const drafter = new Drafter(file.pages, {
    ...translators,
    reader,
    monoIsCode,
    joins: joinerFor(pair.from, workshop.tokenizer),
    kept: shelf.drafts<Drafted>([made, pair.from, pair.locale, workshop.stamp(pair)].join()),
  });
  return new Revision(
    file,
    workshop.look,
    drafter,
    new Ledger(shelf, id, file.encryption ? undefined : library),
    library,
  );
}
