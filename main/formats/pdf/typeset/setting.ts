import type { Flag } from "../../../../shared/flags.ts";
import { type Box, widthOf } from "../../../../shared/geometry.ts";
import { last, quantile, sum } from "../../../support/lists.ts";
import { UNSPACED } from "../../../support/scripts.ts";
import { ASCENT, type Block, DESCENT } from "../page.ts";
import { takeLine, widthOfLine } from "./line-breaking.ts";
import type { Space, Span } from "./room.ts";
import type { Copy, Piece, Word } from "./words.ts";

/** A piece at its place, in the frame of its block's angle. */
export interface Placed extends Box {
  piece: Piece;
  baseline: number;
  /** The room added after each of its glyphs. */
  tracking?: number;
}

export interface Setting {
  block: Block;
  scale: number;
  /** Each in reading order, which need not be from left to right. */
  lines: Placed[][];
  box: Box;
  flags: Flag[];
  /** The characters that no installed font has. They are left blank. */
  missing?: string[];
  /** The shapes of the page's drawing that it replaces. */
  shapes?: number[];
}

export interface Way {
  scale: number;
  wide: boolean;
  /** From the source's leading at 0 to the tightest at 1. */
  tightness: number;
  /** The share of their width that letters keep. */
  narrowing?: number;
  mostLines?: number;
  desperate?: boolean;
}

const TIGHTEST_LEADING = 1.06;

/** In ems. Text extractors take a wider gap between two characters for a space. */
const MOST_TRACKING = 0.09;

function sourceLeading({ lines }: Block): number {
  const steps = lines.slice(1).map((line, index) => line.baseline - lines[index].baseline);
  if (steps.length === 0) return 1.18 * lines[0].size;
  return lines[0].runs[0].seen ? sum(steps) / steps.length : quantile(steps, 0.3);
}

function leadingOf(block: Block, { manner }: Copy, { scale, tightness }: Way): number {
  const { size } = block.lines[0];
  const own = sourceLeading(block);
  const { usual = 0, tightest = TIGHTEST_LEADING } = manner?.leading ?? {};
  const loosest = Math.max(own, scale * usual * size);
  return loosest - tightness * Math.max(0, loosest - scale * Math.max(tightest * size, 0.88 * own));
}

/** A line without spaces is justified between its characters. */
const gapsIn = (piece: Piece): number => (UNSPACED.test(piece.text) ? piece.shaped.glyphs.length : 0);

function place(words: Word[], span: Span, baseline: number, scale: number, align: Block["align"]): Placed[] {
  const slack = widthOf(span) - scale * widthOfLine(words);
  const em = words[0].pieces[0].style.size * scale;
  const spaces = words.slice(0, -1).filter(({ space }) => space).length;
  const end = last(last(words).pieces);
  const gaps =
    align === "justify" && slack > 0
      ? sum(words.flatMap(({ pieces }) => pieces.map(gapsIn))) - Math.min(1, gapsIn(end))
      : 0;
  const tracking = gaps > 0 ? Math.min(slack / (gaps + spaces), MOST_TRACKING * em) : 0;
  // Gaps wider than this read as holes, and text extractors take them for columns.
  const extra = align === "justify" || slack < 0 ? Math.min((slack - gaps * tracking) / spaces || 0, 0.75 * em) : 0;
  const placed: Placed[] = [];
  let left = span.left + Math.max(0, slack) * (align === "right" ? 1 : align === "centre" ? 0.5 : 0);
  for (const [index, word] of words.entries()) {
    for (const piece of word.space && index < words.length - 1 ? [...word.pieces, word.space] : word.pieces) {
      const spread = tracking && gapsIn(piece);
      const right = left + piece.width * scale + (piece === word.space ? extra : spread * tracking);
      placed.push({
        piece,
        left,
        right,
        baseline,
        top: baseline - piece.ascent * scale,
        bottom: baseline + piece.descent * scale,
        tracking: spread && tracking,
      });
      left = right;
    }
  }
  last(placed).right -= last(words).blank * scale + (last(placed).tracking ?? 0);
  return placed;
}

/** `union` would do, but this runs for every way that is tried, over a piece for each Chinese character. */
function boxAround(lines: Placed[][]): Box {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const line of lines) {
    box.left = Math.min(box.left, line[0].left);
    box.right = Math.max(box.right, last(line).right);
    for (const { top, bottom } of line) {
      box.top = Math.min(box.top, top);
      box.bottom = Math.max(box.bottom, bottom);
    }
  }
  return box;
}

/** Sets a block's words one way, one after another from the left, and says whether they fit. */
export function setBlock(
  block: Block,
  copy: Copy,
  room: Space,
  way: Way,
  locale: string,
): { setting: Setting; fits: boolean } {
  const { scale, mostLines = Number.POSITIVE_INFINITY } = way;
  const [first, ...rest] = block.lines;
  const { align } = block;
  const span = room.span(way.wide);
  const leading = leadingOf(block, copy, way);
  const pending = copy.words.toReversed();
  const breaking = { locale, justified: align === "justify", desperate: !!way.desperate };
  // A line starts where the source's did at that height, which keeps indents and the way round a picture.
  const indentAt = (baseline: number): number => {
    if (align === "centre" || align === "right") return span.left;
    const level = rest.filter((line) => Math.abs(line.baseline - baseline) < 0.9 * leading);
    const margin = Math.min(...(rest.length > 0 ? rest : [first]).map(({ left }) => left));
    const own = Math.max(...level.map(({ left }) => left));
    const peers = rest.filter((line) => Math.abs(line.left - own) < 0.5 * first.size).map(({ left }) => left);
    return baseline === first.baseline ? first.left : own > margin + first.size ? Math.min(...peers) : margin;
  };
  const lines: Placed[][] = [];
  let baseline = first.baseline;
  let tooWide = false;
  while (pending.length > 0) {
    const indented = { left: indentAt(baseline), right: span.right };
    const own = room.narrowed(
      indented,
      baseline - ASCENT * scale * first.size,
      baseline + DESCENT * scale * first.size,
    );
    if (lines.length === 0 && align !== "centre" && align !== "right") own.left = first.left;
    const taken = takeLine(pending, widthOf(own) / scale, breaking);
    // A tall formula pushes its line down.
    const above = lines.at(-1)?.reduce((lowest, { bottom }) => Math.max(lowest, bottom), -Infinity) ?? -Infinity;
    let ascent = 0;
    for (const { pieces } of taken) for (const piece of pieces) ascent = Math.max(ascent, piece.ascent);
    baseline = Math.max(baseline, above + scale * ascent - 0.1 * first.size);
    lines.push(place(taken, own, baseline, scale, align === "justify" && pending.length === 0 ? "left" : align));
    tooWide ||= last(last(lines)).right > own.right + 0.1;
    baseline += leading;
  }
  const box = lines.length > 0 ? boxAround(lines) : { ...block, right: block.left, bottom: block.top };
  const { top, bottom } = room.reach(box);
  // Lines that stand further apart than the source's need as much more below the last.
  const depth = DESCENT * first.size * scale + (lines.length > 1 ? Math.max(0, leading - sourceLeading(block)) : 0);
  const excess = lines.length > 0 ? last(lines)[0].baseline + depth - bottom : 0;
  const headroom = first.baseline - ASCENT * first.size * scale - top;
  const rise = excess > 0.05 ? Math.max(0, Math.min(headroom, (excess + headroom) / 2)) : 0;
  for (const placed of rise > 0 ? lines.flat() : []) {
    placed.top -= rise;
    placed.bottom -= rise;
    placed.baseline -= rise;
  }
  const setting = {
    block,
    scale,
    lines,
    box: { left: box.left, right: box.right, top: box.top - rise, bottom: box.bottom - rise },
    flags: [],
  };
  return { setting, fits: !tooWide && excess - rise <= 0.05 && lines.length <= mostLines };
}
