import { type Entry, isPersonal, isSettled } from "../../shared/review.ts";
import { nextTag } from "../editor/tags.ts";
import { editors, editTarget, selectionIn } from "../editor/views.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { change, keyOf, reshape, settled, write } from "./editing.ts";
import { following, goToPage, nextOpen } from "./navigation.ts";
import { complain, entryAt, get, here, notify, set } from "./store.ts";

const at = ({ id }: Entry) => ({ ...here(), segment: id });

export const targetOf = (entry: Entry): string => get().typed[keyOf("target", entry.id)] ?? entry.target;

export function replaceTarget(entry: Entry, target: string): void {
  write("target", entry, target, false);
  editors.target?.focus();
}

export function insertTag(entry: Entry): void {
  if (!editTarget((state) => nextTag(state, entry))) notify(t("segment.hasAllTags"));
}

export function applyToRepeats(entry: Entry): void {
  void reshape(() => call("applyToRepeats", at(entry)));
}

function offerToRepeats(entry: Entry): void {
  const now = entryAt(get(), entry);
  if (!now?.exception || !isSettled(now)) return;
  notify(t("segment.exception"), { offer: { label: t("command.applyToRepeats"), act: () => applyToRepeats(entry) } });
}

export function removeRegion(entry: Entry): void {
  void reshape(() => call("removeRegion", at(entry)));
}

export function confirm(entry: Entry): undefined {
  const segment = at(entry);
  const target = targetOf(entry);
  if (!target.trim()) return notify(t("segment.empty"));
  if (entry.status !== "kept" || target !== entry.target)
    void change(() => call("confirm", { ...segment, target, source: entry.source })).then(() => offerToRepeats(entry));
  nextOpen(entry);
}

export function keep(entry: Entry): void {
  void reshape(() => call("keep", { ...at(entry), kept: entry.status !== "kept" })).then(() => offerToRepeats(entry));
}

export function revert(entry: Entry): undefined {
  const act = (): undefined => void reshape(() => call("revert", at(entry)));
  if (!isPersonal(entry) && targetOf(entry) === entry.target) return act();
  set({ dialog: { kind: "ask", title: t("revert.title"), text: t("revert.text"), yes: t("command.revert"), act } });
}

export function merge(entry: Entry): void {
  const next = following(entry);
  if (next) void reshape(() => call("merge", { ...at(entry), next: next.id }));
  else notify(t("segment.nothingFollows"));
}

export async function showAlternatives(entry: Entry): Promise<void> {
  const asked = { segment: entry.id, source: entry.source };
  set({ alternatives: asked });
  const targets = await call("alternatives", at(entry)).catch((error) => complain(error) ?? []);
  if (get().alternatives === asked) set({ alternatives: { ...asked, targets } });
}

/** What is selected in the source and in the translation. */
export function selectedWords(): { source: string; target: string } {
  const selection = getSelection();
  const inSource = selection?.anchorNode?.parentElement?.closest(".source") ? selection.toString() : "";
  return { source: (selectionIn("transcript") || inSource).trim(), target: selectionIn("target").trim() };
}

async function setApproval(page: number, approved: boolean): Promise<void> {
  const isDone = await change(() => call("approve", { ...here(), page, approved }));
  if (isDone && approved && get().page === page && page < get().pages.length) goToPage(page + 1);
}

export async function approve(): Promise<void> {
  const { page } = get();
  const wasApproved = get().pages[page - 1]?.approved;
  await settled();
  const state = get().pages[page - 1];
  if (!state) return;
  const count = state.entries.filter(({ problems }) => problems.some(({ grade }) => grade === "error")).length;
  if (wasApproved || count === 0) return setApproval(page, !wasApproved);
  const question = { title: t("approve.title", { page }), text: t("approve.text", { count }), yes: t("approve.yes") };
  set({ dialog: { kind: "ask", ...question, grave: true, act: () => void setApproval(page, true) } });
}
