import type { Markup } from "../../../shared/markup.ts";
import type { Patch, SegmentWork } from "../../../shared/work.ts";
import type { ResolvedSegment } from "../../pipeline/document-translation.ts";
import { isRule, ruleAmong } from "../../pipeline/repeats.ts";
import { remember } from "../../support/lists.ts";
import { worked } from "./actions.ts";
import { type Ledger, sourceOfWork } from "./ledger.ts";

const agree = (one: SegmentWork, other: SegmentWork): boolean =>
  one.status === other.status && (one.status === "kept" || one.target === other.target);

/** The first wording that is confirmed for a source reaches its repeats. A different one after it stays where it is. */
export function withExceptions(ledger: Ledger, patch: Patch): Patch {
  const replaced = new Set(patch.map(([key]) => ledger.get(key)));
  const rules = new Map<Markup, SegmentWork>();
  return patch.map(([key, work]) => {
    if (work?.kind !== "segment" || !isRule(work)) return [key, work];
    const source = sourceOfWork(work);
    const others = (): SegmentWork[] => ledger.repeatsOf(source).filter((other) => !replaced.has(other));
    const rule = remember(rules, source, () => ruleAmong(others()) ?? work);
    return [key, agree(rule, work) ? work : { ...work, exception: true }];
  });
}

/** Confirms a segment's wording for all its repeats, also for those that were confirmed with the wording they shared. */
export function applyToRepeats(ledger: Ledger, segment: ResolvedSegment): Patch {
  const wording =
    segment.status === "kept" ? { status: segment.status } : { status: "confirmed" as const, target: segment.target };
  const former = ruleAmong(ledger.repeatsOf(segment.source));
  const followers = ledger
    .keyedRepeatsOf(segment.source)
    .filter(([key, work]) => key !== segment.own?.key && former && isRule(work) && agree(work, former));
  return [...followers.map(([key, work]): Patch[number] => [key, { ...work, ...wording }]), worked(segment, wording)];
}
