import { type Entry, isFlagged, isSettled, type PageState } from "../../shared/review.ts";
import { docOf, flatText } from "../editor/schema.ts";
import type { List, Spot, State } from "./store.ts";

/** List markers and bare figures are listed only when they are picked or flagged. */
export const listedOn = (state: PageState | undefined, selected?: string): Entry[] =>
  state?.entries.filter((entry) => !entry.minor || entry.id === selected || isFlagged(entry)) ?? [];

/** A segment that runs over two pages counts on the first. */
const startingOn = (state: PageState, selected?: string): Entry[] =>
  listedOn(state, selected).filter(({ page }) => page === state.number);

/** Flagged segments, and lines that could not be read until their page is approved. */
export const flagsOn = (state: PageState): number =>
  startingOn(state).filter(isFlagged).length + (state.approved ? 0 : state.unread);

function belongs(entry: Entry, { kind, pattern }: List): boolean {
  if (kind === "flagged") return isFlagged(entry);
  if (kind === "worst") return !isSettled(entry);
  if (kind === "comments") return !!entry.comment;
  return !!pattern && [entry.source, entry.target].some((markup) => flatText(docOf(markup)).search(pattern) >= 0);
}

/** For each list: the members on each page, and each segment's quality when it was first listed. */
const known = new WeakMap<List, { members: WeakMap<PageState, Entry[]>; ranks: Map<string, number> }>();

/** The segments of the whole document that belong in a list. `selected` is among them whether it belongs or not. */
export function entriesIn({ list, pages }: Pick<State, "list" | "pages">, selected?: string): Entry[] {
  const { members, ranks } = known.get(list) ?? { members: new WeakMap(), ranks: new Map<string, number>() };
  known.set(list, { members, ranks });
  const entries = pages.flatMap((state): Entry[] => {
    if (!state) return [];
    const own: Entry[] = members.get(state) ?? startingOn(state).filter((entry) => belongs(entry, list));
    members.set(state, own);
    const hasSelected = state.entries.some(({ id }) => id === selected);
    return hasSelected ? startingOn(state, selected).filter((it) => it.id === selected || own.includes(it)) : own;
  });
  if (list.kind !== "worst") return entries;
  // An edit must not move a segment away from under the cursor.
  for (const { id, quality } of entries) if (!ranks.has(id)) ranks.set(id, quality);
  return entries.sort((a, b) => (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0));
}

/** The rows of the list in view. */
export function spotsOf(state: Pick<State, "list" | "pages" | "page" | "selected">): Spot[] {
  const { list, pages, page, selected } = state;
  return list.kind === "page"
    ? listedOn(pages[page - 1], selected).map(({ id }) => ({ id, page }))
    : entriesIn(state, selected).map((entry) => ({ id: entry.id, page: entry.id === selected ? page : entry.page }));
}
