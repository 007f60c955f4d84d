import { commonest } from "../../../support/lists.ts";
import { ASCENT, DESCENT, type Line, type Run } from "../page.ts";

export function lineOf(runs: Run[]): Line {
  const weight = ({ text, fixed }: Run): number => (fixed ? 0.2 : 1) * text.length;
  const largest = Math.max(...runs.filter(({ fixed }) => !fixed).map(({ style }) => style.size), 0);
  // A short word beside a long subscript must still set the size.
  const size = commonest(
    runs,
    ({ style }) => style.size,
    (run) => weight(run) * (run.style.size / (largest || 1)) ** 4,
  );
  const baseline = commonest(
    runs.filter(({ style }) => style.size === size),
    (run) => Math.round(run.baseline * 100) / 100,
    (run) => (run.fixed ? 0.25 : 1) * weight(run),
  );
  const left = Math.min(...runs.map((run) => run.left));
  const right = Math.max(...runs.map((run) => run.right));
  return { runs, size, baseline, left, right, top: baseline - ASCENT * size, bottom: baseline + DESCENT * size };
}
