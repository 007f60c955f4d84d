import { type Box, grow, heightOf, union, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { best } from "../../../support/lists.ts";
import { boxOfRun, type Findings, type Rule, type Run, textOf } from "../page.ts";

/** In points. */
const LONGEST_BAR = 150;
/** In ems of the line: how far a fraction reaches above and below its bar, and how high that lies over the baseline. */
const REACH = 1.15;
const AXIS = 0.27;

/** The runs over and under a rule as one, if they are a fraction in a line of text. */
function fractionAt(bar: Rule, runs: Grid<Run>): { fraction: Run; parts: Run[] } | undefined {
  const near = runs.near(grow(bar, 12));
  const isOver = ({ left, right }: Pick<Box, "left" | "right">): boolean =>
    left > bar.left - 1 && right < bar.right + 1;
  const level = near.filter((run) => !isOver(run) && Math.abs((run.baseline - bar.top) / run.style.size - AXIS) < 0.12);
  const host = best(level, ({ style }) => style.size);
  if (!host || !bar.shape) return undefined;
  const { size } = host.style;
  const parts = near.filter(
    (run) => isOver(run) && run.baseline > bar.top - 0.8 * size && run.baseline < bar.top + REACH * size,
  );
  const { upper = [], lower = [] } = Object.groupBy(parts, ({ baseline }) => (baseline <= bar.top ? "upper" : "lower"));
  const isWorded = parts.some(({ text, fixed }) => !fixed && /\p{L}{4}/u.test(text));
  const fillsBar = widthOf(union(parts.map(boxOfRun))) > widthOf(bar) - 0.5 * size;
  if (upper.length === 0 || lower.length === 0 || isWorded || !fillsBar) return undefined;
  const fraction: Run = {
    ...host,
    text: `${textOf(upper)}/${textOf(lower)}`,
    left: bar.left,
    right: bar.right,
    spaced: host.left > bar.left || bar.left - host.right > 0.15 * size,
    fixed: "formula",
    glyphs: parts.flatMap(({ glyphs = [] }) => glyphs),
    shapes: [bar.shape.index],
  };
  return { fraction, parts };
}

/** Makes one run of each fraction's numerator, bar and denominator, so that they move together. */
export function withFractions<T extends Findings>(findings: T): T {
  const bars = findings.rules.filter(
    (rule) => rule.shape && widthOf(rule) > heightOf(rule) && widthOf(rule) < LONGEST_BAR,
  );
  if (bars.length === 0) return findings;
  const grid = new Grid(
    32,
    findings.runs.filter(({ angle }) => angle === 0),
    boxOfRun,
  );
  const replaced = new Map<Run, Run[]>();
  const taken = new Set<Rule>();
  for (const bar of bars.sort((a, b) => widthOf(b) - widthOf(a))) {
    const { fraction, parts = [] } = fractionAt(bar, grid) ?? {};
    // A fraction within another goes with it.
    const outer = parts.flatMap((part) => replaced.get(part) ?? []).at(0);
    if (!fraction || (!outer && parts.some((part) => replaced.has(part)))) continue;
    taken.add(bar);
    if (outer) outer.shapes?.push(...(fraction.shapes ?? []));
    else for (const [index, part] of parts.entries()) replaced.set(part, index === 0 ? [fraction] : []);
  }
  const runs = findings.runs.flatMap((run) => replaced.get(run) ?? run);
  return { ...findings, runs, rules: findings.rules.filter((rule) => !taken.has(rule)) };
}
