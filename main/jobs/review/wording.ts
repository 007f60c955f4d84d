import type { Flag } from "../../../shared/flags.ts";
import type { Markup } from "../../../shared/markup.ts";
import type { Status } from "../../../shared/review.ts";
import { recalled, spelledOut } from "../../engines/neural/guards/recall.ts";
import { phrasesOf } from "../../formats/pdf/segments/phrases.ts";
import { sentenceOf } from "../../formats/pdf/segments/segments.ts";
import type { Tagging } from "../../formats/pdf/segments/tagging.ts";
import type { MemoryIndex } from "../../resources/memory/memory-index.ts";
import type { Cut } from "./attach.ts";
import type { Ledger } from "./ledger.ts";

/** How a segment reads now, and who chose that. */
export interface Wording {
  target: Markup;
  status: Status;
  score?: number;
  flags: Flag[];
}

/** A unit's plain translation, with the sentence's tags laid on it after the pattern of `like`. */
export function tagged(
  tagging: Tagging,
  source: Markup,
  plain: string,
  like: Markup,
): Pick<Wording, "target" | "flags"> {
  const passage = source === tagging.source ? tagging.passage : tagging.retyped(source);
  const translation = recalled(sentenceOf(passage), plain, tagging.linked(like));
  return { target: tagging.ofPhrases(phrasesOf(passage, translation)), flags: translation.flags };
}

/** A person's own words come first, then a confirmed repeat, then the memory, and the machine last. */
export function wordingOf({ tagging, draft, own }: Cut, ledger: Ledger, memory: MemoryIndex): Wording {
  const { status = "draft", target, score, transcript } = own?.work ?? {};
  const source = transcript ?? tagging.source;
  if (status === "kept") return { target: source, status, flags: [] };
  if (status !== "draft") return { target: target ?? "", status, flags: [] };
  const repeat = ledger.repeatsOf(source).findLast((work) => work.status === "confirmed" && work.target?.trim());
  if (repeat?.target) return { target: repeat.target, status: "repeat", flags: [] };
  const machine: Omit<Wording, "status"> =
    target === undefined ? (draft ?? { target: source, flags: ["untranslated"] }) : { target, score, flags: [] };
  const unit = memory.exact(spelledOut(sentenceOf(transcript ? tagging.retyped(transcript) : tagging.passage)));
  if (unit) return { ...tagged(tagging, source, unit.target, machine.target), status: "memory" };
  return { target: machine.target, score: machine.score, flags: machine.flags, status };
}
