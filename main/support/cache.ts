/** The results of a document's slow steps, each under what it depends on. That may be any plain data. */
export interface Cache {
  entry<T>(question: unknown): { get(): T | undefined; put(answer: T): void };
}

/** Does a step only if the cache, where there is one, lacks its result. One that is not `lasting` is not kept. */
export async function cached<T>(
  cache: Cache | undefined,
  question: unknown,
  step: () => Promise<T>,
  lasting: (answer: T) => boolean = () => true,
): Promise<T> {
  const entry = cache?.entry<T>(question);
  const kept = entry?.get();
  if (kept !== undefined) return kept;
  const answer = await step();
  if (lasting(answer)) entry?.put(answer);
  return answer;
}
