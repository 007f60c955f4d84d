import { basename } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { languageOf, parseLanguage } from "../../../shared/languages.ts";
import { messagesFor } from "../../../shared/messages/index.ts";
import { DEFAULT_PROJECT } from "../../../shared/projects.ts";
import type { PageShape } from "../../../shared/review.ts";
import type { Opened, ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import type { Settings } from "../../../shared/work.ts";
import type { Engines } from "../../engines/registry.ts";
import type { DocumentRecord } from "../../resources/store/documents.ts";
import type { Project } from "../../resources/store/project.ts";
import { Projects } from "../../resources/store/projects.ts";
import { CacheFile } from "../../support/cache-file.ts";
import { range } from "../../support/lists.ts";
import { locate, projectFor } from "./handles.ts";
import { type OpenDocument, openDocument } from "./open-document.ts";
import { type Services, Session, type Start } from "./session.ts";

/** A page that is not printed has no size of its own, and is shown as large as A4. */
const FLOWING_PAGE: PageShape = { width: 595, height: 842, toView: [1, 0, 0, 1, 0, 0] };

/** The documents that are open, by their handles, and the projects behind them. */
export class Sessions {
  readonly projects: Projects;
  readonly #services: Services;
  readonly #sessions = new Map<string, Session>();

  constructor(tell: (event: ReviewEvent) => void, engines: Engines, folder: string) {
    this.projects = new Projects(folder);
    this.#services = { projects: this.projects, engines, tell };
  }

  session(id: string): Session {
    const session = this.#sessions.get(id);
    if (!session) throw new Failure("documentNotOpen");
    return session;
  }

  record(id: string): DocumentRecord {
    const { document } = this.session(id);
    return document.project.documents.find(document.id) as DocumentRecord;
  }

  note(id: string, changes: Partial<DocumentRecord>): void {
    this.session(id).document.project.documents.save({ ...this.record(id), ...changes });
  }

  readonly open: ReviewApi["open"] = async ({
    source,
    password,
    settings: wanted = {},
    locale = "en",
    paused,
    job,
    project: demanded,
    usualProject = DEFAULT_PROJECT,
  }) => {
    const { projects } = this;
    const document = await openDocument(source, password, projects, (id) =>
      demanded === undefined ? projectFor(projects, id, projects.get(usualProject)) : projects.get(demanded),
    );
    const { id, handle, project, path, file } = document;
    const known = project.documents.find(id);
    this.followLibraries();
    const home = languageOf(locale) ?? "en";
    const usual: Settings = known?.settings ?? {
      to: projects.default.documents.preferences().to ?? "en",
      read: "auto",
      device: "auto",
    };
    const given = Object.entries(wanted).filter(
      ([name, value]) => value !== undefined && value !== usual[name as keyof Settings],
    );
    const settings = checked({ ...usual, ...Object.fromEntries(given) });
    const place = known?.place ?? { page: 1 };
    project.documents.save({ id, path, pages: file.pageCount, settings, place, exported: 0 });
    project.documents.dropOldDrafts();
    // A target that nobody chose gives way when the document turns out to be in that language.
    const otherwise =
      known || wanted.to ? undefined : [home, "en", "de"].find((other) => other !== parseLanguage(settings.to));
    if (given.length > 0 || job || !this.#sessions.has(handle))
      this.#start(document, settings, !paused, { job, otherwise });
    const session = this.session(handle);
    session.messages = messagesFor([locale]);
    const shapes = file.printed?.shapes() ?? range(file.pageCount).map(() => FLOWING_PAGE);
    return {
      ...session.state,
      id: handle,
      isNew: !known,
      project: { id: project.id, name: project.settings.name },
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
    this.#start(this.session(id).document, settings, true);
    // A language that turns out to have no model must not become the next document's.
    this.session(id)
      .revision.then(() => this.projects.default.documents.prefer({ to: settings.to }))
      .catch(() => undefined);
  }

  close(id: string): void {
    this.#sessions.get(id)?.stop();
    this.#sessions.get(id)?.document.cache?.[Symbol.dispose]();
    if (this.#sessions.delete(id)) this.#services.tell({ type: "closed", document: id });
  }

  forget(handle: string): void {
    const { project, id } = locate(this.projects, handle);
    this.close(handle);
    project.forget(id);
    this.followLibraries();
  }

  closeAll(project: Project): void {
    for (const { document } of this.#of(project)) this.close(document.handle);
  }

  /** After a project's engine or its instructions have changed. */
  restart(project: Project): void {
    for (const { document, state } of this.#of(project)) this.#start(document, state.settings, true);
  }

  /** Has every open document follow what has changed in the glossaries and memories that it reads. */
  followLibraries(): void {
    const changed = this.projects.refresh();
    for (const session of this.#sessions.values())
      session.revision.then(
        ({ library }) => changed.includes(library) && session.followLibrary(),
        () => undefined,
      );
  }

  #of(project: Project): Session[] {
    return [...this.#sessions.values()].filter(({ document }) => document.project === project);
  }

  #start(document: OpenDocument, settings: Settings, running: boolean, start?: Start): void {
    const earlier = this.#sessions.get(document.handle);
    earlier?.stop();
    const path = document.project.documents.cachePath(document.id);
    document.cache = earlier?.document.cache ?? CacheFile.open(path, document.file.secret, "shared");
    const session = new Session(document, settings, this.#services, start);
    if (earlier) session.messages = earlier.messages;
    this.#sessions.set(document.handle, session);
    this.#services.tell({ type: "run", document: document.handle, state: session.state });
    const begin = (): void => {
      if (this.#sessions.get(document.handle) !== session) return;
      this.note(document.handle, { settings: session.state.settings });
      session.focus(this.record(document.handle).place.page);
      session.run(running);
    };
    // The run itself says when it could not start.
    session.revision.then(begin).catch(() => undefined);
  }
}

function checked(settings: Settings): Settings {
  for (const language of [settings.to, settings.from]) if (language !== undefined) parseLanguage(language);
  return settings;
}
