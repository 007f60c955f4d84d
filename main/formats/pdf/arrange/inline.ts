import { type Box, grow, heightOf, inFrame, overlapX, touches, union, widthOf } from "../../../../shared/geometry.ts";
import { LANGUAGES, type Language, type Script } from "../../../../shared/languages.ts";
import { Grid } from "../../../support/grid.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import { BEYOND_EUROPE, IDEOGRAPHIC } from "../../../support/scripts.ts";
import type { Line, Rule, Run } from "../page.ts";
import { isBand } from "./scenery.ts";

const IN_FORMULA =
  /^(?:[^\p{L}、。，：；（）]+|\p{LC}|sin|cos|tan|cot|log|ln|exp|lim|max|min|sup|inf|det|dim|deg|mod|arg|ker|id|sinh|cosh|tanh|arcsin|arccos|arctan)$/u;
const BRACKETS = ["()", "[]", "{}"];

function isScript(run: Run, line: Line): boolean {
  return (
    Math.abs(run.baseline - line.baseline) > 0.12 * line.size &&
    (run.style.size < 0.92 * line.size || run.baseline < line.baseline - 0.25 * line.size)
  );
}

/** Takes off the ends what belongs to the sentence: its punctuation, its brackets and its one-letter words. */
function trimmed(group: Run[]): Run[] {
  const count = (mark: string): number => group.filter(({ text }) => text === mark).length;
  const first = group[0];
  const end = last(group);
  const stray = (run: Run, side: 0 | 1, apart: boolean): boolean =>
    !run.fixed &&
    (/^[.,;:!?„“”"«»‚‘’–—-]$/.test(run.text) ||
      (apart && /^\p{L}+$/u.test(run.text) && run.text.length !== 3) ||
      BRACKETS.some((pair) =>
        run.text === pair[1 - side] ? side === 1 : run.text === pair[side] && count(pair[side]) > count(pair[1 - side]),
      ));
  if (group.length > 1 && stray(first, 0, group[1].spaced)) return trimmed(group.slice(1));
  return group.length > 1 && stray(end, 1, end.spaced) ? trimmed(group.slice(0, -1)) : group;
}

/** Formulas take their digits, brackets and operators from the text font; this gives those back to them. */
function markFormulas(line: Line): void {
  const belongs = (run: Run): boolean => !run.object && (!!run.fixed || IN_FORMULA.test(run.text));
  const apart = (run: Run, group: Run[]): boolean =>
    !belongs(run) || !belongs(last(group)) || (run.spaced && !last(group).fixed && last(group).text === ".");
  for (const group of splitWhere(line.runs, apart)) {
    if (group.length < 200 && group.some(({ fixed }) => fixed === "formula"))
      for (const run of trimmed(group)) run.fixed = "formula";
  }
}

const OWN_LETTERS: Partial<Record<Script, RegExp>> = {
  Arab: /\p{scx=Arabic}/u,
  Hebr: /\p{scx=Hebrew}/u,
  Deva: /\p{scx=Devanagari}/u,
  Thai: /\p{scx=Thai}/u,
  Hans: IDEOGRAPHIC,
  Jpan: IDEOGRAPHIC,
  Kore: new RegExp(`\\p{scx=Hangul}|${IDEOGRAPHIC.source}`, "u"),
};

/** A Chinese name in a German text needs no model and no font: it keeps its glyphs. */
export function markForeign(runs: Run[], language: Language): void {
  const own = OWN_LETTERS[LANGUAGES[language].script];
  for (const run of runs) if (BEYOND_EUROPE.test(run.text) && !own?.test(run.text)) run.fixed ??= "symbol";
}

/** Marks what must keep its glyphs: scripts, formulas and, where the prose is in another face, code. */
export function markFixed(line: Line, monoIsCode: boolean): void {
  for (const [index, run] of line.runs.entries()) {
    if (!run.glyphs || run.fixed) continue;
    const ordinal =
      /^(?:st|nd|rd|th|e|er|re|ème|o)$/.test(run.text) &&
      /^(?:\d+|[IVX]+|[nN])$/.test(line.runs[index - 1]?.text ?? "");
    if (isScript(run, line) && !ordinal) run.fixed = "script";
    else if (ordinal) run.style = line.runs[index - 1].style;
    else if (monoIsCode && run.style.family === "mono") run.fixed = "code";
  }
  if (line.runs.some(({ fixed }) => fixed === "formula")) markFormulas(line);
}

/** Some programs underline a space with a stroke of its own. */
function claimUnderSpace(rule: Box, { index }: NonNullable<Rule["shape"]>, line: Line, drop: number): boolean {
  const before = line.runs.find(
    ({ right, style }) =>
      style.rule && Math.abs(style.rule.drop - drop) < 0.05 && Math.abs(right - rule.left) < 0.3 * line.size,
  );
  if (!before || widthOf(rule) > 1.5 * line.size || heightOf(rule) >= 3) return false;
  before.shapes = [...(before.shapes ?? []), index];
  return true;
}

function claim(rule: Box, shape: NonNullable<Rule["shape"]>, line: Line): boolean {
  const { size } = line;
  const drop = ((rule.top + rule.bottom) / 2 - line.baseline) / line.size;
  const under = line.runs.filter((run) => overlapX(run, rule) > 0.5 * Math.min(widthOf(run), widthOf(rule)));
  if (under.length === 0 || widthOf(rule) < heightOf(rule)) return claimUnderSpace(rule, shape, line, drop);
  const before = (Math.min(...under.map((run) => run.left)) - rule.left) / size;
  const after = (rule.right - Math.max(...under.map((run) => run.right))) / size;
  const inFormula = under.every(({ fixed }) => fixed === "formula" || fixed === "script") && drop > -1.1 && drop < 0.45;
  const alongText = (drop > 0 && drop < 0.36) || (drop > -0.45 && drop < -0.15);
  // A band behind a whole line is more likely a cell's or a heading's, and stays.
  const isBehind = rule.top < line.baseline - 0.5 * size && rule.bottom > line.baseline;
  const isHighlight = under.length < line.runs.length && isBehind && isBand(rule, line);
  const isThin = heightOf(rule) < 3;
  // An underline runs on under the spaces after its words.
  const hugs = isThin && !inFormula ? before < 0.65 && after < 1.3 : Math.max(before, after) < (isThin ? 0.35 : 0.7);
  if (!hugs || !(isThin ? inFormula || alongText : isHighlight)) return false;
  // The words under one line may end up in several blocks, as a heading and its number do.
  for (const run of isThin && inFormula ? [under[0]] : under) run.shapes = [...(run.shapes ?? []), shape.index];
  if (!(isThin && inFormula))
    for (const run of under)
      run.style = {
        ...run.style,
        struck: run.style.struck || (isThin && drop < 0) || undefined,
        rule: { drop, thickness: heightOf(rule) / size, ink: shape.ink },
      };
  return true;
}

/** Hands underlines, strokes, fraction bars and highlights to their text. Returns what stays on the page. */
export function claimShapes(lines: Line[], shapes: Rule[], angle: number): Rule[] {
  const grid = new Grid(32, lines, (line) => ({
    ...line,
    top: line.top - 0.4 * line.size,
    bottom: line.bottom + 0.25 * line.size,
  }));
  const reach = inFrame({ ...grow(union(lines), Math.max(0, ...lines.map(({ size }) => size))), angle }, 0);
  const left = shapes.filter((rule) => {
    const { shape } = rule;
    if (!shape || !touches(inFrame(rule, 0), reach)) return true;
    const box = inFrame(rule, angle);
    return !(heightOf(box) < 40 && grid.near(box).some((line) => claim(box, shape, line)));
  });
  // The same list keeps its grid.
  return left.length < shapes.length ? left : shapes;
}
