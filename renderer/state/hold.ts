import { flushSync } from "react-dom";
import { get, set } from "./store.ts";

const deferred: (() => unknown)[] = [];
let holds = 0;

/**
 * A merge, an undo or a new transcript replaces the text that is in view. Until the new text is there, keys and commands
 * wait, since they would act on the old text and so overwrite the new.
 */
export async function reshaping<T>(work: Promise<T>): Promise<T> {
  holds++;
  set({ isReshaping: true });
  try {
    return await work;
  } finally {
    // Each of those that waited must find the editor as the one before it left it.
    if (--holds === 0) flushSync(() => set({ isReshaping: false }));
    while (holds === 0 && deferred.length > 0) flushSync(deferred.shift() as () => unknown);
  }
}

export function whenSteady(act: () => unknown): void {
  if (get().isReshaping) deferred.push(act);
  else act();
}

export const hasDeferred = (): boolean => deferred.length > 0;
