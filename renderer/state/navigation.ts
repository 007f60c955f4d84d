import { type Entry, isFlagged, isSettled, type PageState } from "../../shared/review.ts";
import { askForFocus, cancelFocus, editors } from "../editor/views.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { listedOn, spotsOf } from "./lists.ts";
import { entryAt, get, here, notify, type Spot, set } from "./store.ts";

const VISIT_MS = 120;
let visiting: number | undefined;

/** Whether a move also puts the cursor into the translation. */
type Focus = "edit" | "stay";

/** Tells the engine where the reviewer is, which it translates first and reopens at. */
function moved(focus: Focus): void {
  if (focus === "edit") askForFocus();
  else cancelFocus();
  clearTimeout(visiting);
  visiting = setTimeout(() => {
    const { page, selected, document } = get();
    if (document) call("visit", { ...here(), place: { page, segment: selected } }).catch(() => undefined);
  }, VISIT_MS);
}

export function select({ id, page }: Spot, focus: Focus = "edit"): void {
  set(({ reveals }) => ({ page, selected: id, reveals: reveals + 1, boxing: undefined }));
  moved(focus);
}

export function goToPage(wanted: number, focus: Focus = "edit"): void {
  const { pages, jumps } = get();
  const page = Math.min(Math.max(1, wanted), pages.length);
  set({ page, selected: listedOn(pages[page - 1])[0]?.id, jumps: jumps + 1 });
  moved(focus);
}

/** Ends a search, and puts the cursor back into the translation from wherever it is. */
export function backToEditing(): void {
  const { list, selected, page } = get();
  if (list.kind === "found") set({ list: { kind: "page" } });
  const id = selected ?? listedOn(get().pages[page - 1])[0]?.id;
  if (id) select({ id, page });
}

export function scrolledTo(page: number): void {
  set({ page, selected: undefined });
  moved("stay");
}

/** The segments after or before the current one, as far as the pages that are done reach. An undone page ends it. */
function* onward(step: 1 | -1, wraps: boolean): Generator<Spot | { page: number }> {
  const { pages, page, selected, list } = get();
  const beyond = <T extends { id: string }>(items: T[]): T[] => {
    const ordered = step > 0 ? items : items.toReversed();
    return ordered.slice(ordered.findIndex(({ id }) => id === selected) + 1);
  };
  if (list.kind !== "page" && !wraps) return yield* beyond(spotsOf(get()));
  for (let turned = 0; turned <= pages.length; turned++) {
    const number = wraps ? ((page - 1 + turned) % pages.length) + 1 : page + step * turned;
    if (number < 1 || number > pages.length) return;
    if (!pages[number - 1] && !wraps && turned > 0) return yield { page: number };
    const entries = listedOn(pages[number - 1], selected);
    for (const { id } of turned === pages.length ? entries : beyond(entries)) yield { id, page: number };
  }
}

function move(step: 1 | -1, wanted: (entry: Entry) => boolean, wraps: boolean): boolean {
  for (const spot of onward(step, wraps)) {
    const entry = "id" in spot ? entryAt(get(), spot) : undefined;
    if (!("id" in spot)) goToPage(spot.page);
    else if (entry && wanted(entry)) select(spot);
    else continue;
    return true;
  }
  return false;
}

export const step = (direction: 1 | -1): void => void move(direction, () => true, false);

/** Goes on within the list in view, and then looks everywhere. `done` is about to be confirmed. */
export function nextOpen(done?: Entry): void {
  const followsDone = ({ id, source, status }: Entry): boolean =>
    id === done?.id || (source === done?.source && status !== "edited");
  const isOpen = (entry: Entry): boolean => !isSettled(entry) && !entry.detached && !followsDone(entry);
  if (!move(1, isOpen, false) && !move(1, isOpen, true)) notify(t("list.worst.empty"));
}

export function nextFlagged(): void {
  if (!move(1, isFlagged, true))
    notify(t(get().run?.progress.state === "done" ? "list.flagged.empty" : "list.flagged.emptySoFar"));
}

/**
 * The segment that would go on with the current one. Where a text runs over into the next page, footnotes and running
 * heads may lie between the two, but nothing else.
 */
export function following(entry: Entry): Entry | undefined {
  const { pages, page } = get();
  const after = (index: number): Entry[] => {
    const entries = pages[index]?.entries.filter(({ detached }) => !detached) ?? [];
    return entries.slice(entries.findIndex(({ id }) => id === entry.id) + 1);
  };
  const blockOf = ({ id }: Entry): string => id.slice(0, id.lastIndexOf("."));
  const inBlock = after(page - 1).find((other) => blockOf(other) === blockOf(entry));
  const later = [...after(page - 1), ...after(page)].filter(({ minor }) => !minor);
  // A sentence that breaks off on a page without more text like it goes on overleaf, whatever stands at the foot.
  const runsOver =
    entry.role === "text" &&
    !after(page - 1).some(({ kind }) => kind === entry.kind) &&
    /[\p{L},-]$/u.test(entry.source) &&
    /^\p{Ll}/u.test(after(page).find(({ kind }) => kind === entry.kind)?.source ?? "");
  const isAside = (other: Entry): boolean =>
    other.kind !== entry.kind && (other.role === "furniture" || other.role === "note" || runsOver);
  return inBlock ?? later.find((other) => !isAside(other));
}

/** Takes in newer states of pages, and picks a segment once the current page has some. */
export function receive(states: PageState[]): void {
  const { pages, page, selected } = get();
  const newer = states.filter(({ number, version }) => version > (pages[number - 1]?.version ?? 0));
  if (newer.length === 0) return;
  const next = pages.slice();
  for (const state of newer) next[state.number - 1] = state;
  const before = pages[page - 1];
  const now = next[page - 1];
  const place = listedOn(before, selected).findIndex(({ id }) => id === selected);
  const needsHeir = now !== before && !now?.entries.some(({ id }) => id === selected) && (!before || place >= 0);
  const heir = needsHeir ? listedOn(now)[Math.max(0, Math.min(place - 1, listedOn(now).length - 1))] : undefined;
  if (heir && editors.target?.hasFocus()) askForFocus();
  set({ pages: next, selected: heir?.id ?? selected });
}
