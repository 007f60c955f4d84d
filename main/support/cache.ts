/** The results of a document's slow steps, each under what it depends on. That may be any plain data. */
export interface Cache {
  entry<T>(question: unknown): { get(): T | undefined; put(answer: T): void };
}

/** Does a step only if the cache, where there is one, lacks its result. */
export async function cached<T>(cache: Cache | undefined, question: unknown, step: () => Promise<T>): Promise<T> {
  const entry = cache?.entry<T>(question);
  const kept = entry?.get();
  if (kept !== undefined) return kept;
  const answer = await step();
  entry?.put(answer);
  return answer;
}
