import { type Entry, isFlagged, isSettled, type PageState } from "../../shared/review.ts";
import { call } from "../link.ts";
import { entryAt, get, here, type ListKind, notify, type Spot, type State, set } from "./store.ts";

const VISIT_MS = 120;
let visiting: number | undefined;

/** Tells the engine where the reviewer is, which it translates first and reopens at. */
function visit(): void {
  clearTimeout(visiting);
  visiting = setTimeout(() => {
    const { page, selected, document } = get();
    if (document) call("visit", { ...here(), place: { page, segment: selected } }).catch(() => undefined);
  }, VISIT_MS);
}

export const listedOn = (state: PageState | undefined, selected?: string): Entry[] =>
  state?.entries.filter(({ minor, id }) => !minor || id === selected) ?? [];

/** Every listed segment once, in reading order. */
function allEntries({ pages }: Pick<State, "pages">): Entry[] {
  return pages.flatMap((state) => listedOn(state).filter(({ page }) => page === state?.number));
}

export function select({ id, page }: Spot): void {
  set(({ reveals }) => ({ page, selected: id, reveals: reveals + 1, boxing: undefined }));
  visit();
}

/** Without `reveal`, the reviewer has scrolled there. */
export function goToPage(wanted: number, reveal = true): void {
  const { document, pages, reveals } = get();
  const page = Math.min(Math.max(1, wanted), document?.shapes.length ?? 1);
  set({ page, selected: reveal ? listedOn(pages[page - 1])[0]?.id : undefined, reveals: reveals + Number(reveal) });
  visit();
}

export function showList(kind: ListKind, matches?: (entry: Entry) => boolean): void {
  const all = kind === "page" ? [] : allEntries(get());
  const entries = {
    page: () => [],
    flagged: () => all.filter(isFlagged),
    worst: () => all.filter((entry) => !isSettled(entry)).sort((a, b) => a.quality - b.quality),
    comments: () => all.filter(({ comment }) => comment),
    found: () => all.filter((entry) => matches?.(entry)),
  }[kind]();
  set({ list: { kind, spots: entries.map(({ id, page }) => ({ id, page })) } });
}

/** The segments after or before the current one, as far as the pages that are done reach. An undone page ends it. */
function* onward(step: 1 | -1, wraps: boolean): Generator<Spot | { page: number }> {
  const { pages, page, selected, list } = get();
  const beyond = <T extends { id: string }>(items: T[]): T[] => {
    const ordered = step > 0 ? items : items.toReversed();
    return ordered.slice(ordered.findIndex(({ id }) => id === selected) + 1);
  };
  if (list.kind !== "page" && !wraps) return yield* beyond(list.spots);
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
  const isOpen = (entry: Entry): boolean =>
    !isSettled(entry) &&
    !entry.detached &&
    !(entry.id === done?.id || (entry.source === done?.source && entry.status !== "edited"));
  if (!move(1, isOpen, false) && !move(1, isOpen, true)) notify("No segment is left to confirm.");
}

export function nextFlagged(): void {
  if (!move(1, isFlagged, true))
    notify(get().run?.progress.state === "done" ? "No segment is flagged." : "No segment is flagged so far.");
}

/** The segment that would go on with the current one: the next in its block, or else the next that is set like it. */
export function following(entry: Entry): Entry | undefined {
  const { pages, page } = get();
  const entries = [page - 1, page].flatMap((index) => pages[index]?.entries.filter(({ detached }) => !detached) ?? []);
  const later = entries.slice(entries.findLastIndex(({ id }) => id === entry.id) + 1);
  const blockOf = ({ id }: Entry): string => id.slice(0, id.lastIndexOf("."));
  const listed = later.filter(({ minor }) => !minor);
  return (
    later.find((other) => blockOf(other) === blockOf(entry)) ??
    listed.find(({ kind }) => kind === entry.kind) ??
    listed[0]
  );
}

/** Takes in newer states of pages, and picks a segment once the current page has some. */
export function receive(states: PageState[]): void {
  const { pages, page, selected } = get();
  const newer = states.filter(({ number, version }) => version > (pages[number - 1]?.version ?? 0));
  if (newer.length === 0) return;
  const next = pages.slice();
  for (const state of newer) next[state.number - 1] = state;
  set({ pages: next });
  const before = pages[page - 1];
  const now = next[page - 1];
  if (!now || now === before || now.entries.some(({ id }) => id === selected)) return;
  const place = listedOn(before, selected).findIndex(({ id }) => id === selected);
  const heir =
    before && place < 0 ? undefined : listedOn(now)[Math.max(0, Math.min(place - 1, listedOn(now).length - 1))];
  if (heir) set({ selected: heir.id });
}
