import type { LanguagePair } from "../../shared/languages.ts";
import type { Markup } from "../../shared/markup.ts";
import { plainText } from "../../shared/markup.ts";
import type { Status } from "../../shared/review.ts";
import type { Segment } from "../../shared/segment.ts";
import type { Draft } from "../engines/engine.ts";
import { localiseCell } from "../language/figures.ts";
import type { Aids } from "../resources/aids.ts";
import { projectTags } from "../segments/projection.ts";
import { recalled } from "../segments/recall.ts";
import { Tagging } from "../segments/tagging.ts";
import type { Corrections } from "./corrections.ts";
import { type Cut, spelledOut } from "./cut.ts";
import { ruleAmong } from "./repeats.ts";

/** How a segment reads now, and who chose that. */
export interface Wording extends Draft {
  status: Status;
  /** The source of the memory's unit, where that was not quite the same. */
  repairedFrom?: string;
}

/** A bookmark or a line of the contents has its heading's number in its text, where the page has it apart. */
const NUMBERING = /^(?:\d{1,3}\.)*\d{1,3}\.? (?=\p{Lu})/u;

type Approved = { target: string; from?: string };

function fromMemory(segment: Segment, memory: Aids["memory"]): Approved | undefined {
  if (!memory) return undefined;
  const text = spelledOut(segment);
  const [number] = NUMBERING.exec(text) ?? [];
  const heading = number && memory.exact(text.slice(number.length));
  return memory.exact(text) ?? (heading ? { target: number + heading.target } : undefined);
}

/** A new word counts as a name only if the engine, too, leaves it as it is. */
function repaired(
  segment: Segment,
  memory: Aids["memory"],
  pair: LanguagePair,
  draftOf: () => Draft | undefined,
): Approved | undefined {
  const isName = (word: string): boolean => {
    const { target = "", flags = [] } = draftOf() ?? {};
    const isSound = !flags.includes("copied") && !flags.includes("untranslated");
    return (
      isSound && new RegExp(`(?<!\\p{L})${RegExp.escape(word)}(?!\\p{L})`, "u").test(plainText(target, segment.labels))
    );
  };
  return memory?.repairs(spelledOut(segment), pair).find(({ names }) => names.every(isName));
}

/**
 * The one place that decides a target: a person's own words come first, then a confirmed repeat, then the memory, and
 * an engine last. `draftOf` is called only where the engine's draft is needed, and gives nothing until that is made.
 */
export function resolve(
  { own, passage, tagging }: Cut,
  segment: Segment,
  { corrections, memory, pair }: { corrections: Corrections; memory: Aids["memory"]; pair: LanguagePair },
  draftOf: () => Draft | undefined,
): Wording {
  const { status = "draft", target, transcript, exception, unread } = own?.work ?? {};
  const source: Markup = transcript ?? tagging.source;
  if (status === "kept") return { target: source, status, flags: [] };
  if (passage.locked) return { target: source, status: "draft", flags: ["kept"] };
  if (status !== "draft") return { flags: [], ...(unread && draftOf()), target: target ?? "", status };

  const rule = exception ? undefined : ruleAmong(corrections.repeatsOf(source));
  if (rule?.status === "kept") return { target: source, status: "kept", flags: [] };
  if (rule?.target) return { target: rule.target, status: "repeat", flags: [] };

  const approved = fromMemory(segment, memory) ?? repaired(segment, memory, pair, draftOf);
  if (approved) {
    const tagged = Tagging.of(segment);
    const found = recalled(tagged, approved.target, tagged.hasStyles ? draftOf()?.target : undefined);
    return { ...found, status: "memory", repairedFrom: approved.from };
  }

  const { columnHeader } = segment.context;
  const byColumn = columnHeader ? localiseCell(tagging.text, columnHeader, pair) : undefined;
  const text = transcript ? undefined : (byColumn ?? passage.conventional);
  if (text !== undefined) {
    const links = [{ start: 0, end: text.length, sources: [{ at: 0, weight: 1 }], verbatim: true }];
    return { target: projectTags(tagging, { text, links }), status, flags: [] };
  }
  return { ...(draftOf() ?? { target: source, flags: ["untranslated"] }), status };
}
