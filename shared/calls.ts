import { dataOf, type ErrorData, Failure } from "./errors.ts";

/** An API whose methods each take one serialisable value and promise another. */
export type Callable<Api> = { [Method in keyof Api]: (parameters: never) => Promise<unknown> };
export type ParametersOf<Api extends Callable<Api>, Method extends keyof Api> = Parameters<Api[Method]>[0];
export type Caller<Api extends Callable<Api>> = <Method extends keyof Api>(
  method: Method,
  parameters: ParametersOf<Api, Method>,
) => ReturnType<Api[Method]>;

/** How a call ended, in a form that can cross to another process. */
export type Outcome = { result: unknown } | { failure: ErrorData };

export async function outcomeOf(call: () => Promise<unknown>): Promise<Outcome> {
  try {
    return { result: await call() };
  } catch (error) {
    if (!(error instanceof Failure)) console.error(error);
    return { failure: dataOf(error) };
  }
}

export function resultOf(outcome: Outcome): unknown {
  if ("failure" in outcome) throw Failure.from(outcome.failure);
  return outcome.result;
}
