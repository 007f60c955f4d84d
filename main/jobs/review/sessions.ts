import { basename } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { languageOf, parseLanguage } from "../../../shared/languages.ts";
import { messagesFor } from "../../../shared/messages/index.ts";
import type { PageShape } from "../../../shared/review.ts";
import type { Opened, ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import type { Settings } from "../../../shared/work.ts";
import type { Engines } from "../../engines/registry.ts";
import { openDatabase } from "../../resources/store/database.ts";
import { type DocumentRecord, Documents } from "../../resources/store/documents.ts";
import { Library } from "../../resources/store/library.ts";
import { CacheFile } from "../../support/cache-file.ts";
import { range, remember } from "../../support/lists.ts";
import { type OpenDocument, openDocument } from "./open-document.ts";
import { type Services, Session, type Start } from "./session.ts";

/** A page that is not printed has no size of its own, and is shown as large as A4. */
const FLOWING_PAGE: PageShape = { width: 595, height: 842, toView: [1, 0, 0, 1, 0, 0] };

/** The documents that are open, and the store behind them. */
export class Sessions {
  readonly documents: Documents;
  readonly #services: Services;
  readonly #libraries = new Map<string, Library>();
  readonly #sessions = new Map<string, Session>();

  constructor(tell: (event: ReviewEvent) => void, engines: Engines, folder: string) {
    const database = openDatabase(folder);
    this.documents = new Documents(database);
    this.#services = {
      database,
      engines,
      tell,
      library: (pair) => remember(this.#libraries, `${pair.from} ${pair.to}`, () => new Library(database, pair)),
    };
  }

  session(id: string): Session {
    const session = this.#sessions.get(id);
    if (!session) throw new Failure("documentNotOpen");
    return session;
  }

  record(id: string): DocumentRecord {
    return this.documents.find(this.session(id).document.id) as DocumentRecord;
  }

  note(id: string, changes: Partial<DocumentRecord>): void {
    this.documents.save({ ...this.record(id), ...changes });
  }

  readonly open: ReviewApi["open"] = async ({
    source,
    password,
    settings: wanted = {},
    locale = "en",
    paused,
    job,
  }) => {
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
    this.documents.save({ id, path, pages: file.pageCount, settings, place, exported: 0 });
    this.documents.dropOldDrafts();
    // A target that nobody chose gives way when the document turns out to be in that language.
    const otherwise =
      known || wanted.to ? undefined : [home, "en", "de"].find((other) => other !== parseLanguage(settings.to));
    if (given.length > 0 || job || !this.#sessions.has(id))
      this.#start(document, settings, !paused, { job, otherwise });
    const session = this.session(id);
    session.t = messagesFor([locale]).t;
    const shapes = file.printed?.shapes() ?? range(file.pageCount).map(() => FLOWING_PAGE);
    return {
      ...session.state,
      id,
      name: basename(path),
      sealed: !!file.secret,
      printed: !!file.printed,
      canLayOut: !!file.layOut,
      shapes,
      place,
      pages: [...session.pages.values()],
    } satisfies Opened;
  };

  configure(id: string, settings: Settings): void {
    this.note(id, { settings: checked(settings) });
    const { document, t } = this.session(id);
    this.#start(document, settings, true);
    this.session(id).t = t;
    // A language that turns out to have no model must not become the next document's.
    this.session(id)
      .revision.then(() => this.documents.prefer({ to: settings.to }))
      .catch(() => undefined);
  }

  close(id: string): void {
    this.#sessions.get(id)?.stop();
    this.#sessions.get(id)?.document.cache?.[Symbol.dispose]();
    if (this.#sessions.delete(id)) this.#services.tell({ type: "closed", document: id });
  }

  forget(id: string): void {
    this.close(id);
    this.documents.forget(id);
    for (const library of this.#libraries.values()) library.forgetMemory();
  }

  #start(document: OpenDocument, settings: Settings, running: boolean, start?: Start): void {
    const earlier = this.#sessions.get(document.id);
    earlier?.stop();
    const path = this.documents.cachePath(document.id);
    document.cache = earlier?.document.cache ?? CacheFile.open(path, document.file.secret, "shared");
    const session = new Session(document, settings, this.#services, start);
    this.#sessions.set(document.id, session);
    this.#services.tell({ type: "run", document: document.id, state: session.state });
    const begin = (): void => {
      if (this.#sessions.get(document.id) !== session) return;
      this.note(document.id, { settings: session.state.settings });
      session.scheduler.focus(this.record(document.id).place.page);
      session.scheduler.run(running);
    };
    // The run itself says when it could not start.
    session.revision.then(begin).catch(() => undefined);
  }
}

function checked(settings: Settings): Settings {
  for (const language of [settings.to, settings.from]) if (language !== undefined) parseLanguage(language);
  return settings;
}
