import { basename } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { languageOf, parseLanguage } from "../../../shared/languages.ts";
import type { Opened, ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import type { Settings } from "../../../shared/work.ts";
import type { Workshops } from "../../engines/neural/workers/workshops.ts";
import { openDatabase } from "../../resources/store/database.ts";
import { type DocumentRecord, Documents } from "../../resources/store/documents.ts";
import { Library } from "../../resources/store/library.ts";
import { remember } from "../../support/lists.ts";
import { type OpenDocument, openDocument, shapeOf } from "./open-document.ts";
import { Run, type Services } from "./run.ts";

/** The documents that are open, and the store behind them. */
export class Sessions {
  readonly documents: Documents;
  readonly #services: Services;
  readonly #libraries = new Map<string, Library>();
  readonly #runs = new Map<string, Run>();

  constructor(tell: (event: ReviewEvent) => void, workshops: Workshops, folder: string) {
    const database = openDatabase(folder);
    this.documents = new Documents(database);
    this.#services = {
      database,
      workshops,
      tell,
      library: (pair) => remember(this.#libraries, `${pair.from} ${pair.to}`, () => new Library(database, pair)),
    };
  }

  run(id: string): Run {
    const run = this.#runs.get(id);
    if (!run) throw new Failure("documentNotOpen");
    return run;
  }

  record(id: string): DocumentRecord {
    return this.documents.find(this.run(id).document.id) as DocumentRecord;
  }

  note(id: string, changes: Partial<DocumentRecord>): void {
    this.documents.save({ ...this.record(id), ...changes });
  }

  readonly open: ReviewApi["open"] = async ({ source, password, settings: wanted = {}, locale = "en", paused }) => {
    const document = await openDocument(source, password, this.documents);
    const { id, path, file } = document;
    const known = this.documents.find(id);
    const home = languageOf(locale) ?? "en";
    const usual: Settings = known?.settings ?? {
      to: this.documents.preferences().to ?? "en",
      read: "auto",
      device: "auto",
    };
    const given = Object.entries(wanted).filter(
      ([name, value]) => value !== undefined && value !== usual[name as keyof Settings],
    );
    const settings = checked({ ...usual, ...Object.fromEntries(given) });
    const place = known?.place ?? { page: 1 };
    this.documents.save({ id, path, pages: file.pages.length, settings, place, exported: 0 });
    this.documents.dropOldDrafts();
    // A target that nobody chose gives way when the document turns out to be in that language.
    const otherwise =
      known || wanted.to ? undefined : [home, "en", "de"].find((other) => other !== parseLanguage(settings.to));
    if (given.length > 0 || !this.#runs.has(id)) this.#start(document, settings, !paused, otherwise);
    const run = this.run(id);
    const shapes = file.pages.map(shapeOf);
    return {
      ...run.state,
      id,
      name: basename(path),
      sealed: !!file.encryption,
      shapes,
      place,
      pages: [...run.pages.values()],
    } satisfies Opened;
  };

  configure(id: string, settings: Settings): void {
    this.note(id, { settings: checked(settings) });
    this.documents.prefer({ to: settings.to });
    this.#start(this.run(id).document, settings, true);
  }

  close(id: string): void {
    this.#runs.get(id)?.stop();
    if (this.#runs.delete(id)) this.#services.tell({ type: "closed", document: id });
  }

  forget(id: string): void {
    this.close(id);
    this.documents.forget(id);
    for (const library of this.#libraries.values()) library.forgetMemory();
  }

  #start(document: OpenDocument, settings: Settings, running: boolean, otherwise?: string): void {
    this.#runs.get(document.id)?.stop();
    const run = new Run(document, settings, this.#services, otherwise);
    this.#runs.set(document.id, run);
    this.#services.tell({ type: "run", document: document.id, state: run.state });
    const begin = (): void => {
      if (this.#runs.get(document.id) !== run) return;
      this.note(document.id, { settings: run.state.settings });
      run.scheduler.focus(this.record(document.id).place.page);
      run.scheduler.run(running);
    };
    // The run itself says when it could not start.
    run.revision.then(begin).catch(() => undefined);
  }
}

function checked(settings: Settings): Settings {
  for (const language of [settings.to, settings.from]) if (language !== undefined) parseLanguage(language);
  return settings;
}
