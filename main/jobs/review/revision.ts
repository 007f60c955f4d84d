import type { Glossary } from "../../../shared/glossary.ts";
import type { DocumentOptions } from "../../../shared/options.ts";
import type { Engines } from "../../engines/registry.ts";
import type { DocumentTranslation } from "../../pipeline/document-translation.ts";
import { startTranslation } from "../../pipeline/start-translation.ts";
import { type Aids, joinAids, loadAids } from "../../resources/aids.ts";
import type { Library } from "../../resources/store/library.ts";
import type { Projects } from "../../resources/store/projects.ts";
import { SentFiles } from "../../resources/store/sent-files.ts";
import { StoredWork } from "../../resources/store/stored-work.ts";
import { remember } from "../../support/lists.ts";
import { sealFor } from "../../support/seal.ts";
import { Ledger } from "./ledger.ts";
import type { OpenDocument } from "./open-document.ts";

/** A document's translation, with the stored work and library that it follows. */
export interface Revision {
  translation: DocumentTranslation;
  ledger: Ledger;
  library: Library;
  sentFiles: SentFiles;
  /** What was made of a glossary that was given for this run. */
  notice?: string;
}

export interface Resources {
  projects: Projects;
  engines: Engines;
}

/** `otherwise` is the target if the document turns out to be in `options.to`. */
export async function startRevision(
  { id, project, file, cache }: OpenDocument,
  options: DocumentOptions,
  { engines, projects }: Resources,
  { pages, otherwise }: { pages: number[]; otherwise?: string },
): Promise<Revision> {
  let notice: string | undefined;
  const translation = await startTranslation(file, options, {
    engines,
    pages,
    singlePass: false,
    isAssessed: true,
    cache,
    improvesLater: true,
    otherwise,
    async settled(pair) {
      const library = projects.library(project, pair);
      const given = await loadAids(options, pair);
      notice = given.notice;
      const stored = new StoredWork(project.database, id, pair.to, sealFor(file.secret, id));
      // The library has a new glossary after each change of its terms.
      const glossaries = new WeakMap<Glossary, Aids["glossary"]>();
      const aids = (): Aids => {
        const { glossary, memory } = library;
        return {
          glossary: remember(glossaries, glossary, () => joinAids(given, { glossary }, pair).glossary),
          memory: joinAids(given, { memory }, pair).memory,
        };
      };
      return { aids, corrections: new Ledger(stored, id, file.secret ? undefined : library) };
    },
  });
  const sentFiles = new SentFiles(project.database, id, translation.pair.to, sealFor(file.secret, id));
  return {
    translation,
    sentFiles,
    notice,
    ledger: translation.corrections as Ledger,
    library: projects.library(project, translation.pair),
  };
}
