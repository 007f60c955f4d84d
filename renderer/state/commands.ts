import { COMMANDS, type CommandName } from "../../shared/commands.ts";
import type { Entry } from "../../shared/review.ts";
import { editors } from "../editor/views.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { startMarking, startResizing } from "./boxing.ts";
import { travel } from "./editing.ts";
import { whenSteady } from "./hold.ts";
import { commandFor, presses } from "./keys.ts";
import { backToEditing, goToPage, nextFlagged, nextOpen, step } from "./navigation.ts";
import * as segment from "./segment-commands.ts";
import { askToForget, closeDocument, prefer } from "./session.ts";
import { complain, currentEntry, get, here, notify, type State, set } from "./store.ts";
import { chooseDocument, chooseImport, exportAs } from "./transfer.ts";

const ZOOM = { step: 1.25, least: 0.4, most: 4 };
/** The share of a pane that PageDown moves on by. */
const PAGING = 0.85;
const THEMES = ["system", "light", "dark"] as const;

const focus = (selector: string): void => document.querySelector<HTMLInputElement>(selector)?.focus();

export function zoomBy(factor: number): void {
  set(({ zoom }) => ({ zoom: Math.min(ZOOM.most, Math.max(ZOOM.least, zoom * factor)) }));
}

const ANYWHERE = {
  open: chooseDocument,
  batch: () => closeDocument().then(() => set({ screen: "batch" })),
  models: () => set({ dialog: { kind: "models" } }),
  projects: () => set({ dialog: { kind: "projects" } }),
  glossary: () => set({ dialog: { kind: "glossary" } }),
  align: () => set({ dialog: { kind: "align" } }),
  analyse: () => set({ dialog: { kind: "analyse" } }),
  theme: () => prefer({ theme: THEMES[(THEMES.indexOf(get().preferences.theme ?? "system") + 1) % THEMES.length] }),
  shortcuts: () => set({ dialog: { kind: "shortcuts" } }),
};

const ON_DOCUMENT = {
  exportPdf: () => exportAs("pdf"),
  exportWord: () => exportAs("pdf", { ending: "docx" }),
  exportSide: () => exportAs("pdf", { bilingual: "side" }),
  exportAlternate: () => exportAs("pdf", { bilingual: "alternate" }),
  exportTable: () => exportAs("docx"),
  exportXliff: () => exportAs("xliff"),
  exportTmx: () => exportAs("tmx"),
  import: () => chooseImport(),
  close: closeDocument,
  forget: () => askToForget(get().document ?? { id: "", name: "" }),
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  find: () => (get().list.kind === "found" ? focus("[name=find]") : set({ list: { kind: "found" } })),
  concordance: () =>
    set({ dialog: { kind: "concordance", query: Object.values(segment.selectedWords()).find(Boolean) ?? "" } }),
  addTerm: () => set({ dialog: { kind: "term", ...segment.selectedWords() } }),
  recurringTerms: () => set({ dialog: { kind: "recurringTerms" } }),
  settings: () => set({ dialog: { kind: "settings" } }),
  approve: segment.approve,
  markRegion: startMarking,
  pause: () => call("run", { ...here(), running: get().run?.progress.state === "paused" }),
  next: () => step(1),
  previous: () => step(-1),
  nextOpen: () => nextOpen(),
  nextFlagged,
  nextPage: () => goToPage(get().page + 1),
  previousPage: () => goToPage(get().page - 1),
  goToPage: () => focus("[name=page]"),
  zoomIn: () => zoomBy(ZOOM.step),
  zoomOut: () => zoomBy(1 / ZOOM.step),
  zoomFit: () => set({ zoom: 1 }),
  report: () => set({ dialog: { kind: "report" } }),
};

const ON_SEGMENT: Record<
  Exclude<CommandName, keyof typeof ANYWHERE | keyof typeof ON_DOCUMENT>,
  (entry: Entry) => unknown
> = {
  confirm: segment.confirm,
  applyToRepeats: segment.applyToRepeats,
  removeRegion: segment.removeRegion,
  copySource: (entry) => segment.replaceTarget(entry, entry.source),
  insertTag: segment.insertTag,
  alternatives: segment.showAlternatives,
  respell: () => document.querySelector<HTMLElement>("[data-misspelt]")?.click(),
  revert: segment.revert,
  keep: segment.keep,
  split: () => set({ dialog: { kind: "split" } }),
  merge: segment.merge,
  transcribe: () => editors.transcript?.focus(),
  comment: () => focus("[name=comment]"),
  resize: startResizing,
};

const NEED_PRINTED_PAGES: CommandName[] = ["exportWord", "exportSide", "exportAlternate", "markRegion", "resize"];

export function isEnabled(name: CommandName, state: State): boolean {
  const entry = currentEntry(state);
  if (name === "undo" || name === "redo") return state.history[name] > 0;
  if (NEED_PRINTED_PAGES.includes(name) && !state.document?.printed) return false;
  if (name === "transcribe") return !!entry?.fromPixels;
  if (name === "removeRegion") return !!entry?.inRegion;
  if (name === "pause") return /running|paused/.test(state.run?.progress.state ?? "");
  return name in ANYWHERE || (name in ON_DOCUMENT ? !!state.document : !!entry && !entry.detached);
}

/** For the system's menus. While a dialog is open, only its fields' undo applies. */
export function enabledCommands(state: State): CommandName[] {
  return state.dialog
    ? ["undo", "redo"]
    : (Object.keys(COMMANDS) as CommandName[]).filter((name) => isEnabled(name, state));
}

/** Fields that are not a segment's keep their own undo. */
const isPlainField = (): boolean => !!document.activeElement?.matches("input");

/** These vouch for text, so they must neither wait for text that nobody has seen nor repeat while a key is held. */
const VOUCHING: CommandName[] = ["confirm", "applyToRepeats", "approve"];

export function runCommand(name: CommandName): undefined {
  if ((name === "undo" || name === "redo") && isPlainField()) return void document.execCommand(name);
  if (name === "confirm" && editors.transcript?.hasFocus()) return void editors.target?.focus();
  if (VOUCHING.includes(name) && get().isReshaping) return notify(t("segment.justChanged"));
  const act: (entry: Entry) => unknown = { ...ANYWHERE, ...ON_DOCUMENT, ...ON_SEGMENT }[name];
  whenSteady(() => isEnabled(name, get()) && Promise.try(act, currentEntry(get()) as Entry).catch(complain));
}

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  const name = commandFor(event);
  if (name) return () => (event.repeat && VOUCHING.includes(name)) || runCommand(name);
  if (presses(event, "$mod+(Digit[1-9])"))
    return () => document.querySelectorAll<HTMLElement>(".suggestion")[Number(event.code.at(-1)) - 1]?.click();
  if (presses(event, "Escape") && get().document && !document.activeElement?.closest("select, [role=menu]"))
    return backToEditing;
  const pane = document.querySelector(".pane.source");
  const screens = Number(presses(event, "PageDown")) - Number(presses(event, "PageUp"));
  const hasOwnPaging = !!document.activeElement?.closest("select, [role=menu]");
  if (pane && screens !== 0 && !hasOwnPaging) return () => pane.scrollBy(0, screens * PAGING * pane.clientHeight);
}

export function onKey(event: KeyboardEvent): void {
  const act = event.defaultPrevented || event.isComposing || get().dialog ? undefined : actionFor(event);
  if (!act) return;
  event.preventDefault();
  act();
}
