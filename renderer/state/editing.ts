import { Failure } from "../../shared/errors.ts";
import type { Entry } from "../../shared/review.ts";
import type { Change, Edit } from "../../shared/review-api.ts";
import type { Patch } from "../../shared/work.ts";
import { explain } from "../explain.ts";
import { call } from "../link.ts";
import { reshaping } from "./hold.ts";
import { receive, select } from "./navigation.ts";
import { complain, entryAt, get, here, type Spot, set, useStore } from "./store.ts";

export type Field = "target" | "transcript" | "comment";

interface Step {
  patch: Patch;
  spot?: Spot;
  /** The field that was typed in, and when last. Typing without a pause is undone at once. */
  typing?: { key: string; time: number };
}

const PAUSE_MS = 1200;
const RETRY_MS = 1500;
const MOST_STEPS = 500;

const history: Record<"undo" | "redo", Step[]> = { undo: [], redo: [] };
/** For each field with typed text: its segment as the engine had it before that text. */
const bases = new Map<string, Edit["seen"]>();
const waiting = new Set<string>();
let underWay = 0;
let line: Promise<unknown> = Promise.resolve();

export const keyOf = (field: Field, segment: string): string => `${field} ${segment}`;

export const useTyped = (field: Field, segment: string, stored: string): string =>
  useStore((state) => state.typed[keyOf(field, segment)]) ?? stored;

const showHistory = (): void => set({ history: { undo: history.undo.length, redo: history.redo.length } });

function spotNow(): Spot | undefined {
  const { selected, page } = get();
  return selected === undefined ? undefined : { id: selected, page };
}

/** Changes reach the engine in the order in which they were made. */
function inLine<T>(send: () => Promise<T>): Promise<T> {
  underWay++;
  const sent = line.then(send).finally(() => underWay--);
  line = sent.catch(() => undefined);
  return sent;
}

export const isStoring = (): boolean => underWay > 0;
export const settled = (): Promise<unknown> => line;

export function record({ undo, pages }: Change, spot = spotNow(), key?: string): void {
  receive(pages);
  if (undo.length === 0) return;
  const latest = history.undo.at(-1)?.typing;
  const time = Date.now();
  if (latest && latest.key === key && time - latest.time < PAUSE_MS) latest.time = time;
  else
    history.undo = [...history.undo.slice(-MOST_STEPS), { patch: undo, spot, typing: key ? { key, time } : undefined }];
  history.redo = [];
  showHistory();
}

export function clearHistory(): void {
  history.undo = [];
  history.redo = [];
  showHistory();
}

/** Makes a change that can be undone. A `slow` one waits its turn, but does not hold up the typing after it. */
export async function change(send: () => Promise<Change>, slow = false): Promise<boolean> {
  const spot = spotNow();
  const act = async (): Promise<void> => record(await send(), spot);
  return (slow ? line.then(act) : inLine(act)).then(
    () => true,
    (error) => !!complain(error),
  );
}

/** Makes a change that replaces the text in view. */
export const reshape = (send: () => Promise<Change>): Promise<boolean> => reshaping(change(send));

export function travel(way: "undo" | "redo"): void {
  const back = way === "undo" ? "redo" : "undo";
  const travelled = inLine(async () => {
    const step = history[way].at(-1);
    if (!step) return;
    const { undo, pages } = await call("apply", { ...here(), patch: step.patch });
    history[way].pop();
    history[back].push({ patch: undo, spot: step.spot });
    receive(pages);
    showHistory();
    if (step.spot && entryAt(get(), step.spot)) select(step.spot);
  });
  reshaping(travelled).catch(complain);
}

function send(document: string, field: Field, segment: string, text: string): Promise<Change> {
  const seen = bases.get(keyOf(field, segment));
  if (field === "target") return call("edit", { document, edits: [{ segment, target: text, seen }] });
  if (field === "comment") return call("comment", { document, segment, comment: text });
  return call("transcribe", { document, segment, transcript: text });
}

/** Shows text at once and stores it as soon as the engine can, trying again for as long as it takes. */
export function write(field: Field, entry: Entry, text: string, typing = true): void {
  const segment = entry.id;
  const key = keyOf(field, segment);
  const spot = spotNow();
  const { document } = here();
  if (get().typed[key] === undefined) bases.set(key, { source: entry.source, target: entry.target });
  set(({ typed }) => ({ typed: { ...typed, [key]: text } }));
  if (waiting.has(key)) return;
  waiting.add(key);
  const stored = inLine(async () => {
    for (;;) {
      waiting.delete(key);
      const latest = get().typed[key];
      try {
        if (latest !== undefined) record(await send(document, field, segment, latest), spot, typing ? key : undefined);
        bases.set(key, { source: entry.source, target: latest });
      } catch (error) {
        if (!(error instanceof Failure && error.kind === "usage")) {
          set({ unsaved: explain(error instanceof Failure ? error : new Failure("notAnswering")) });
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
          continue;
        }
        complain(new Failure("editNotStored", { cause: error, text: `${latest}` }));
      }
      const { [key]: now, ...others } = get().typed;
      return set({ unsaved: undefined, ...(now === latest && { typed: others }) });
    }
  });
  if (field === "transcript") void reshaping(stored);
}

/** A page that is closing cannot wait its turn. */
export function flush(): void {
  for (const key of waiting) {
    const [field, ...id] = key.split(" ");
    send(here().document, field as Field, id.join(" "), get().typed[key]).catch(() => undefined);
  }
}
