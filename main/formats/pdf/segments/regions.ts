import {
  apply,
  type Box,
  centreOf,
  chain,
  frame,
  heightOf,
  holds,
  inFrame,
  scaling,
  type TurnedBox,
  transformBox,
  translation,
  upright,
  widthOf,
} from "../../../../shared/geometry.ts";
import type { Language } from "../../../../shared/languages.ts";
import { median } from "../../../support/lists.ts";
import { arrangePage } from "../arrange/page.ts";
import type { PdfPage } from "../objects/file.ts";
import { type Block, boxOfRun, type Run, type Style, SURE } from "../page.ts";
import { LINE } from "../pixels/line-image.ts";
import type { SeenLine } from "../pixels/sighting.ts";
import { seenRuns } from "../read/seen-runs.ts";
import type { ReadPage } from "./read-page.ts";

/** Stands for the text of a region that cannot be read, until the reviewer types it. */
const UNREADABLE = "[…]";
const USUAL_SIZE = 11;

export const isFromRegion = ({ id }: Block): boolean => id.includes(".r");

/** What the ids of a region's blocks begin with. */
export function regionId(page: number, box: Box): string {
  const { left, top } = upright(box);
  return `${page}.r${apply(frame(0), left, top).map(Math.round).join("_")}_`;
}

const isIn = (area: TurnedBox, box: TurnedBox): boolean => holds(area, centreOf(inFrame(box, area.angle)));

/** One block as large as the region, with a mask that erases all its ink. */
function blankBlock(page: PdfPage, box: Box, base: ReadPage): { block: Block; line: SeenLine } {
  const angle = page.rotation;
  const area = transformBox(box, frame(angle));
  const usual = median(base.page.blocks.map(({ lines }) => lines[0].size)) || USUAL_SIZE;
  const style: Style = {
    family: "sans",
    size: Math.min(usual, 0.85 * heightOf(area)),
    bold: false,
    italic: false,
    ink: { fill: { values: [0] }, opacity: 1 },
  };
  const columns = new Uint32Array(Math.ceil((LINE.height * widthOf(area)) / heightOf(area))).fill(~0);
  const toArea = chain(
    scaling(widthOf(area) / columns.length, heightOf(area) / LINE.height),
    translation(area.left, area.top),
  );
  const baseline = area.top + 0.8 * style.size;
  const seen = { line: base.reading.seen.length, row: 0, confidence: 0 };
  const run: Run = { text: UNREADABLE, style, angle, left: area.left, right: area.right, baseline, spaced: true, seen };
  const lines = [{ ...area, runs: [run], baseline, size: style.size }];
  return {
    block: {
      ...area,
      angle,
      id: "",
      page: page.number,
      role: "text",
      lines,
      align: "left",
      measure: area.right,
      place: area,
      isBlank: true,
    },
    line: {
      columns,
      toPage: chain(toArea, frame(angle)),
      angle,
      words: [],
      size: LINE.size,
      features: new Float32Array(),
    },
  };
}

/** Text that was taken for code or a formula, made plain again. */
function asProse(block: Block): Block {
  const freed = (run: Run): Run => (run.glyphs && /\p{L}\p{L}/u.test(run.text) ? { ...run, fixed: undefined } : run);
  return { ...block, lines: block.lines.map((line) => ({ ...line, runs: line.runs.map(freed) })) };
}

/**
 * A page with what a reviewer's region holds. `found` are the lines seen in the region.
 * Their ids come from the region's place, so that work on them finds them again.
 */
export function withRegion(base: ReadPage, page: PdfPage, box: Box, found: SeenLine[], language: Language): ReadPage {
  const { reading } = base;
  const area = upright(box);
  const known = base.page.blocks.flatMap(({ lines, angle }) => lines.map((line) => ({ ...line, angle })));
  const seen = (found.length > 0 ? seenRuns(found) : [])
    .filter((run) => isIn(area, boxOfRun(run)) && !known.some((line) => isIn(line, boxOfRun(run))))
    .map((run) => ({ ...run, seen: run.seen && { ...run.seen, line: run.seen.line + reading.seen.length } }));
  // Most pictures and handwriting yield a few stray or doubtful letters, whose translation would be printed over them.
  const sure = seen.filter((run) => (run.seen?.confidence ?? 0) >= SURE);
  const isText = 2 * sure.length >= seen.length && sure.some(({ text }) => /[\p{L}\p{N}]{3}|\p{Lo}{2}/u.test(text));
  const runs = isText ? seen : [];
  const inside = base.page.blocks.filter((block) => isIn(area, block));
  const fixed = inside.filter(({ lines }) =>
    lines.some((line) => line.runs.some(({ fixed, glyphs, text }) => fixed && glyphs && /\p{L}\p{L}/u.test(text))),
  );
  const read = arrangePage(page.number, base.page.box, { runs, rules: [], areas: [] }, false, language).blocks;
  const blank = read.length + inside.length === 0 ? blankBlock(page, box, base) : undefined;
  const added = [...read, ...fixed.map(asProse), ...(blank ? [blank.block] : [])].map((block, index) => ({
    ...block,
    id: regionId(page.number, box) + index,
  }));
  // Ink that was not read stays on the page, and text must still keep clear of it.
  const isUntaken = (other: TurnedBox): boolean => !added.some((block) => isIn(block, other));
  return {
    ...base,
    page: {
      ...base.page,
      blocks: [...base.page.blocks.filter((block) => !fixed.includes(block)), ...added],
      clutter: base.page.clutter?.filter(isUntaken),
    },
    reading: {
      ...reading,
      runs: [...reading.runs, ...runs],
      seen: [...reading.seen, ...(blank ? [blank.line] : found)],
      unread: reading.unread.filter((other) => !isIn(area, other)),
    },
  };
}
