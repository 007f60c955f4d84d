import type { Run } from "../../../main/formats/pdf/page.ts";
import { remember } from "../../../main/support/lists.ts";

/** What other programs, scanners and languages would make of a printed page. */
type Variant = (runs: Run[], random: () => number) => Run[];

const inRows = (runs: Run[]): Run[] =>
  runs.toSorted((a, b) => Math.round(a.baseline / 2) - Math.round(b.baseline / 2) || a.left - b.left);

/** As a report generator draws it, or in part as someone types a table with tabs. */
const drawnRowByRow: Variant = (runs, random) => {
  const from = random() < 0.6 ? 0 : Math.floor(random() * runs.length);
  return [...runs.slice(0, from), ...inRows(runs.slice(from))];
};

/** As a designer sets a table or a menu, with one frame for each column. */
const drawnColumnByColumn: Variant = (runs) => {
  const paragraphs = [...Map.groupBy(runs, ({ element }) => element).values()];
  return paragraphs.sort(([a], [b]) => Math.round(a.left / 30) - Math.round(b.left / 30)).flat();
};

/** As the reader of scans would find them: measured by their ink, and a little out of true. */
const scanned: Variant = (runs, random) => {
  const noise = (most: number): number => most * (2 * random() - 1);
  const errors = new Map<number, { drift: number; scale: number }>();
  return (random() < 0.7 ? inRows(runs) : runs).map((run) => {
    const { size } = run.style;
    const { drift, scale } = remember(errors, run.baseline, () => ({ drift: noise(0.07), scale: 1 + noise(0.04) }));
    return {
      ...run,
      style: { ...run.style, size: size * scale },
      left: run.left + size * (0.04 + noise(0.07)),
      right: run.right - size * (0.04 + noise(0.07)),
      baseline: run.baseline + size * drift,
      seen: { line: 0, row: 0, confidence: 1 },
    };
  });
};

/** As a typesetter's program sets it: punctuation hangs into the margin, and no edge is quite straight. */
const typeset: Variant = (runs, random) =>
  runs.map((run, at) => {
    const endsLine = runs[at + 1]?.baseline !== run.baseline;
    const hang = (/^[.,‐-]$/.test(run.text) ? 0.25 : 0) + 0.2 * (random() - 0.5);
    return endsLine ? { ...run, right: run.right + hang * run.style.size } : run;
  });

const respelled = (runs: Run[], letter: (own: string) => string): Run[] =>
  runs.map((run) => ({ ...run, text: run.text.replace(/\p{L}/gu, letter) }));

const inCaselessScript: Variant = (runs) => respelled(runs, () => "क");

const inUnknownLanguage: Variant = (runs) =>
  respelled(runs, (own) => (/[a-y]/i.test(own) ? String.fromCharCode(own.charCodeAt(0) + 1) : own));

/** Pages take turns through these. */
export const VARIANTS = [
  drawnRowByRow,
  scanned,
  typeset,
  drawnColumnByColumn,
  drawnRowByRow,
  inCaselessScript,
  scanned,
  typeset,
  inUnknownLanguage,
];
