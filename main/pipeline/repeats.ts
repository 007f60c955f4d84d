import type { SegmentWork } from "../../shared/work.ts";

/** Whether this work decides how its source's repeats read. */
export const isRule = ({ status, target, exception }: SegmentWork): boolean =>
  !exception && (status === "kept" || (status === "confirmed" && !!target?.trim()));

/** All rules for one source agree, except in work stored by release 0.2, where the latest stands. */
export const ruleAmong = (works: SegmentWork[]): SegmentWork | undefined =>
  works
    .filter(isRule)
    .sort((a, b) => a.time - b.time)
    .at(-1);
