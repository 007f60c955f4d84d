import { type Box, middleOf, overlapY, union } from "../../../../shared/geometry.ts";
import type { Language } from "../../../../shared/languages.ts";
import { type Block, type Findings, type Line, type Page, textOf } from "../page.ts";
import { insetsOf } from "../structure/insets.ts";
import { markStructure } from "../structure/structure.ts";
import { splitAtLeaders } from "./blanks.ts";
import { judgeBlocks } from "./blocks.ts";
import { isProse } from "./cues.ts";
import { claimShapes, markFixed, markForeign } from "./inline.ts";
import { fittedJudge, type Judge } from "./judge.ts";
import { lineOf } from "./line.ts";
import { DROP_CAP, findLines } from "./lines.ts";
import { inLogicalOrder } from "./logical-order.ts";
import { leadingMarker } from "./markers.ts";
import { mirroredBlock, mirroredLine, mirroredPage, readsFromRight } from "./mirror.ts";
import { inReadingOrder } from "./order.ts";
import { findParagraphs, type Paragraph } from "./paragraphs.ts";
import { isInMargin, markRoles } from "./roles.ts";
import { Scenery } from "./scenery.ts";

/** Gives an initial that is sunk into its paragraph back to its word. */
function absorbDropCaps(lines: Line[]): Line[] {
  const caps = lines.filter((cap) => /^\p{Lu}$/u.test(textOf(cap.runs)) && !cap.runs[0].fixed);
  const absorbed = caps.filter((cap) => {
    const beside = lines.filter(
      (line) =>
        cap.size > DROP_CAP * line.size &&
        overlapY(line, cap) > 0.4 * line.size &&
        Math.abs(line.left - cap.right) < line.size,
    );
    const [first] = beside.sort((a, b) => a.baseline - b.baseline);
    if (beside.length < 2 || !/^\p{L}/u.test(first.runs[0].text)) return false;
    first.runs[0].spaced = false;
    first.runs.unshift({ ...cap.runs[0], style: first.runs[0].style, baseline: first.baseline });
    for (const line of beside) line.left = cap.left;
    return true;
  });
  return lines.filter((line) => !absorbed.includes(line));
}

function blocksOf({ lines, role: whole, measure, marker: detached }: Paragraph, page: number, paper: Box): Block[] {
  const block = (own: Line[], role: Block["role"]): Block => ({
    ...union(own),
    id: "",
    page,
    angle: lines[0].runs[0].angle,
    role,
    lines: own,
    align: "left",
    measure,
    marker: detached,
  });
  // A running head such as "1.2. Title" moves as a whole.
  const isRunningHead = lines.length === 1 && isInMargin(lines[0], paper) && lines[0].left > middleOf(paper);
  const marker = leadingMarker(lines[0]);
  if (!marker || isRunningHead) return [block(lines, whole)];
  const rest = [lineOf(lines[0].runs.slice(marker.runs.length)), ...lines.slice(1)];
  return [block([lineOf(marker.runs)], "marker"), { ...block(rest, "text"), marker: textOf(marker.runs) }];
}

function blocksFrom(found: Line[], page: Page, judge: Judge): Block[] {
  const [{ angle }] = found[0].runs;
  const scenery = new Scenery(page, angle);
  const lines = absorbDropCaps(found.flatMap((line) => splitAtLeaders(line, judge)));
  const blocks = findParagraphs(lines, scenery, judge).flatMap((one) => blocksOf(one, page.number, scenery.page));
  markRoles(blocks, scenery.page);
  judgeBlocks(blocks, scenery, judge);
  return inReadingOrder(blocks, isProse);
}

/** Turns what a reader found into blocks in reading order. The main angle comes first. `language` is the source's. */
export function arrangePage(
  number: number,
  box: Box,
  { runs, rules, areas, clutter }: Findings,
  monoIsCode: boolean,
  language?: Language,
  judge: Judge = fittedJudge,
): Page {
  const page: Page = { number, box, blocks: [], rules, areas, clutter };
  if (language) markForeign(runs, language);
  const byAngle = [...Map.groupBy(runs, (run) => run.angle)].sort(([, a], [, b]) => b.length - a.length);
  const linesByAngle = byAngle.map(([angle, own]) => {
    const found = findLines(own, new Scenery(page, angle), judge);
    for (const line of found) markFixed(line, monoIsCode);
    page.rules = claimShapes(found, page.rules, angle);
    page.areas = claimShapes(found, page.areas, angle);
    return found;
  });
  const fromRight = readsFromRight(runs);
  for (const found of linesByAngle) {
    const lines = found.map((line) => ({ ...line, runs: inLogicalOrder(line, fromRight) }));
    if (fromRight)
      page.blocks.push(...blocksFrom(lines.map(mirroredLine), mirroredPage(page), judge).map(mirroredBlock));
    else page.blocks.push(...blocksFrom(lines, page, judge));
  }
  markStructure(page);
  page.blocks = page.blocks.flatMap((block) => [block, ...insetsOf(block)]);
  for (const [index, block] of page.blocks.entries()) block.id = `${number}.${index}`;
  return page;
}
