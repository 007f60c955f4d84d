import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "../../support/lists.ts";
import type { ChatModel } from "./chat.ts";
import { familyOf } from "./prompts.ts";

/** Of a page of running text. */
const PAGE_CHARACTERS = 2200;
/** A model that needs longer for the sample is slow, and by how much does not matter. */
const LONGEST_TRIAL_MS = 45_000;
/** About what German takes. A model that rambles must not seem slower for it. */
const TOKENS_PER_CHARACTER = 0.4;

const SAMPLE = [
  "Terms of delivery",
  "The supplier shall deliver the goods to the buyer's warehouse within thirty days of the order.",
  "If a delivery is delayed, the supplier shall say so in writing and name a new date.",
  "The buyer inspects the goods on arrival and reports any visible damage within five working days.",
  "Payment is due two weeks after the invoice has been received.",
  "The goods remain the property of the supplier until they have been paid for in full.",
  "Either party may end this agreement with three months' notice to the end of a year.",
  "Changes to these terms are valid only if both parties have signed them.",
];

/** Loads a model, has it translate a few sentences as it would in a document, and returns the seconds that a page takes. */
export async function measureSpeed(model: ChatModel, signal: AbortSignal): Promise<number> {
  const family = familyOf(await model.open());
  const ask = (text: string, at: number, mostTokens = Math.ceil(TOKENS_PER_CHARACTER * text.length)) => {
    const context = { title: SAMPLE[0], before: SAMPLE[at - 1], after: SAMPLE[at + 1] };
    const task = { pair: { from: "en", to: "de" } as const, text, context };
    const messages = family.messages({ ...task, hasTags: false, items: [], terms: [], examples: [] });
    return model.complete({ messages, mostTokens, repetitionPenalty: family.repetitionPenalty });
  };
  // A server loads its model, and a GPU compiles its programs, at the first request.
  await ask(SAMPLE[0], 0, 2);
  const started = performance.now();
  const late = sleep(LONGEST_TRIAL_MS, undefined, { signal, ref: false });
  await Promise.race([Promise.all(SAMPLE.map((text, at) => ask(text, at))), late]);
  const share = sum(SAMPLE.map(({ length }) => length)) / PAGE_CHARACTERS;
  return Math.ceil((performance.now() - started) / 100 / share) / 10;
}
