import { Failure } from "../../shared/errors.ts";
import type { Opened, RunState } from "../../shared/review-api.ts";
import type { OutputState, WindowApi, WindowEvent } from "../../shared/window-api.ts";
import type { Preferences, Settings } from "../../shared/work.ts";
import { hearBatch } from "../batch/batch-state.ts";
import { askForFocus } from "../editor/views.ts";
import { explain } from "../explain.ts";
import { call } from "../link.ts";
import { locale, t } from "../messages.ts";
import { projectName } from "../projects/projects.ts";
import { useDownloads } from "./downloads.ts";
import { clearHistory, isStoring, settled } from "./editing.ts";
import { receive } from "./navigation.ts";
import {
  complain,
  currentProject,
  get,
  here,
  NO_DOCUMENT,
  notify,
  type State,
  set,
  useStore,
  whileBusy,
} from "./store.ts";

type DocumentLocation = Parameters<WindowApi["open"]>[0]["source"];

/** Kept while its document is open, to open it again after a lost connection. */
let password: string | undefined;
/** Events about a document can come before the answer to opening it. */
let early: WindowEvent[] | undefined;

export async function refreshOverview(): Promise<void> {
  set(await call("overview", {}));
}

export function prefer(changes: Preferences): void {
  set(({ preferences }) => ({ preferences: { ...preferences, ...changes } }));
  call("prefer", changes).catch(complain);
}

function adopt(state: RunState): void {
  const { run, document } = get();
  if (state.run !== run?.run)
    set({ pages: document?.shapes.map(() => undefined) ?? [], alternatives: undefined, boxing: undefined });
  if (run && state.settings.to !== run.settings.to) clearHistory();
  set({ run: state });
}

async function load(request: Parameters<WindowApi["open"]>[0]): Promise<void> {
  early = [];
  try {
    const { pages, run, settings, from, account, model, quality, progress, reference, ...document }: Opened =
      await call("open", request);
    if (get().document?.id !== document.id) {
      await closeDocument();
      const { page, segment } = document.place;
      set(({ reveals, jumps }) => ({ document, page, selected: segment, reveals: reveals + 1, jumps: jumps + 1 }));
      askForFocus();
    }
    password = request.password;
    adopt({ run, settings, from, account, model, quality, progress, reference });
    receive(pages);
  } finally {
    const missed = early ?? [];
    early = undefined;
    for (const event of missed) hear(event);
  }
}

export async function openDocument(
  source: DocumentLocation,
  name: string,
  given?: string,
  project?: string,
): Promise<void> {
  const usualProject = currentProject(get());
  set({ toasts: [] });
  await whileBusy(t("open.busy", { name }), () =>
    load({ source, password: given, locale, project, usualProject }).catch((error) => {
      if (!(error instanceof Failure && error.kind === "password")) throw error;
      set({
        dialog: {
          kind: "password",
          name,
          wrong: given !== undefined,
          submit: (typed) => void openDocument(source, name, typed, project),
        },
      });
    }),
  );
  const usual = get().projects.find(({ id }) => id === usualProject);
  const own = get().document?.project;
  if (!usual || !own || own.id === usual.id || "document" in source || "result" in source) return;
  const offer = {
    label: t("project.openAfresh", { name: projectName(usual) }),
    act: () => void openDocument(source, name, given, usual.id),
  };
  notify(t("project.belongs", { name: projectName(own) }), { offer });
}

export async function closeDocument(): Promise<void> {
  if (!get().document) return;
  await settled();
  const { page, selected } = get();
  const document = here();
  set({ ...NO_DOCUMENT, toasts: [] });
  password = undefined;
  clearHistory();
  await call("visit", { ...document, place: { page, segment: selected } });
  await call("close", document);
  await refreshOverview();
}

export async function configure(changes: Partial<Settings>): Promise<void> {
  const settings = get().run?.settings;
  await settled();
  if (settings) await call("configure", { ...here(), settings: { ...settings, ...changes } }).catch(complain);
}

/** Waits until every page of the open document has arrived, and resumes translating if it was stopped. */
export async function allPages(): Promise<void> {
  const { run } = get();
  if (run?.progress.state === "paused") await call("run", { ...here(), running: true });
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const check = (now: State, before: State): void => {
    const hasStopped = now.run !== before.run && /paused|failed/.test(now.run?.progress.state ?? "");
    if (now.run?.run !== run?.run) reject(new Failure("stoppedBeforeLastPage"));
    else if (!now.pages.includes(undefined)) resolve();
    else if (hasStopped) reject(new Failure("stoppedBeforeLastPage"));
  };
  check(get(), get());
  await promise.finally(useStore.subscribe(check));
}

export function askToForget({ id, name }: { id: string; name: string }): void {
  const act = async (): Promise<void> => {
    if (get().document?.id === id) await closeDocument();
    await call("forget", { document: id });
    await refreshOverview();
    notify(t("forget.done", { name }));
  };
  set({
    dialog: {
      kind: "ask",
      title: t("forget.title", { name }),
      text: t("forget.text"),
      yes: t("forget.yes"),
      grave: true,
      act: () => void act().catch(complain),
    },
  });
}

function reopen(document: string): void {
  load({ source: { document }, password, locale }).catch((error) => {
    complain(error);
    // What is not stored yet stays in view.
    if (!isStoring()) set(NO_DOCUMENT);
    return refreshOverview().catch(complain);
  });
}

/** A failure is told even when the document has just been closed. */
function hearOutput(document: string, output: OutputState): void {
  if (output.error) notify(t("output.failed", { cause: explain(output.error) }), { grave: true });
  if (document === get().document?.id) set({ output });
}

export function hear(event: WindowEvent): void {
  const { document, run } = get();
  if (event.type === "run" || event.type === "pages") {
    if (early) early.push(event);
    else if (event.document !== document?.id) return;
    else if (event.type === "run") adopt(event.state);
    else if (event.run === run?.run) receive(event.pages);
  } else if (event.type === "open") void openDocument({ grant: event.document.grant }, event.document.name);
  else if (event.type === "folder")
    void closeDocument().then(() => set({ folder: event.folder, screen: "batch" }), complain);
  else if (event.type === "adding") useDownloads.setState({ progress: event.progress });
  else if (event.type === "closed" && event.document === document?.id) reopen(document.id);
  else if (event.type === "output") hearOutput(event.document, event.state);
  else if (event.type === "batch") hearBatch(event.event);
  else if (event.type === "restarted" || event.type === "connected") {
    set({ connected: true });
    if (event.type === "restarted") notify(t("engine.restarted"));
    if (document && !early) reopen(document.id);
  }
}

export async function start(): Promise<void> {
  const { desktop, document, folder, batch } = await call("start", {});
  set({ desktop, folder, screen: folder ? "batch" : "home" });
  for (const event of batch) hear(event);
  // A document is opened in the chosen project.
  await refreshOverview();
  // A reloaded window comes back to its document.
  const last = sessionStorage.getItem("document");
  await (last
    ? openDocument({ document: last }, t("open.lastDocument"))
    : last === null && document && openDocument({ grant: document.grant }, document.name));
}
