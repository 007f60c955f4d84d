import { workerData } from "piscina";
import { Reader } from "../inference/reader.ts";
import type { Backend } from "../inference/runtime.ts";
import { type Source, Translator } from "../inference/translator.ts";
import type { Erasure } from "../pixels/erase.ts";
import type { View } from "../pixels/look.ts";
import { once } from "../support/lists.ts";

/** What each thread of the pool can do. Parts are loaded when first needed, since a text PDF needs no pixels. */
export interface WorkerSetup {
  model: string;
  backend: Backend;
}

const { model, backend }: WorkerSetup = workerData;
const translator = once(() => Translator.open(model, backend));
const reader = once(() => Reader.open(model, backend));

export async function warmUp(): Promise<void> {
  await translator();
}

export async function translate({ sources, beam }: { sources: Source[]; beam: number }) {
  return (await translator()).translate(sources, beam);
}

export async function look({ view, letters }: { view: View; letters: string | undefined }) {
  return (await import("../pixels/look.ts")).look(view, await reader(), letters);
}

export async function erase(erasure: Erasure) {
  return (await import("../pixels/erase.ts")).eraseText(erasure);
}
