import { type Box, contains, grow, inFrame, overlapX, union } from "../../../../shared/geometry.ts";
import { ATOM } from "../../../../shared/segment.ts";
import { Grid } from "../../../support/grid.ts";
import { last, median, splitWhere, sum } from "../../../support/lists.ts";
import { isProse } from "../arrange/cues.ts";
import type { Block, Page, Rule } from "../page.ts";
import { drawnBullets } from "./bullets.ts";
import type { Setting } from "./setting.ts";
import type { TypeCase } from "./type-case.ts";
import { pieceOf } from "./words.ts";

/** A paragraph, heading or item that can move up and down, with the marker that goes with it. */
export interface Member {
  block: Block;
  marker?: Block;
  bullet?: Rule;
}

/** In ems: the widest gap within a column, and how near a note or a line number stands to the line that it belongs to. */
const WIDEST_GAP = 3;
const BESIDE = 8;
/** In ems: the most that a gap between paragraphs grows when the translation is shorter. */
const MOST_ADDED = 0.6;
/** In points. */
const UNNOTICED = 0.6;

/**
 * The stretches of paragraphs that stand one under another, with nothing between or beside them that they have to stay
 * level with. `isFree` says whether a block is set anew, and `obstacles` finds the rules, pictures and fields in a box.
 */
export function columnsOf(
  page: Page,
  isFree: (block: Block) => boolean,
  obstacles: (box: Box, angle: number) => Box[],
): Member[][] {
  const bullets = drawnBullets(page);
  const members = page.blocks.flatMap((block, index): Member[] => {
    const before = page.blocks[index - 1];
    return block.role === "marker"
      ? []
      : [{ block, marker: block.marker && before?.role === "marker" ? before : undefined, bullet: bullets.get(block) }];
  });
  const grid = new Grid(64, page.blocks);
  const prose = page.blocks.filter((block) => isProse(block) && !block.structure?.cell);
  const partsOf = ({ block, marker }: Member): Block[] => (marker ? [marker, block] : [block]);
  const flows = ({ block, marker }: Member): boolean =>
    block.role === "text" && isFree(block) && !block.place && !block.structure?.cell && !marker?.lines[0].runs[0].seen;
  const follows = (member: Member, above: Member): boolean => {
    const { block } = member;
    const { size } = block.lines[0];
    const gap = block.top - above.block.bottom;
    if (!flows(member) || !flows(above) || block.angle !== above.block.angle) return false;
    if (gap < -0.3 * size || gap > WIDEST_GAP * size || overlapX(block, above.block) <= 0) return false;
    const own = [...partsOf(member), ...partsOf(above)];
    const both = grow(union(own), 0, -0.2 * size);
    const beside = grow(block, BESIDE * size, -0.2 * size);
    const ownBullets = [member, above].flatMap(({ bullet }) => (bullet ? grow(inFrame(bullet, block.angle), 1) : []));
    const isInNextColumn = (box: Box): boolean =>
      overlapX(box, both) <= 0 && prose.some((other) => overlapX(other, both) <= 0 && overlapX(other, box) > 0);
    const isGround = (box: Box): boolean =>
      contains(grow(box, 1), both) || (box.top < both.top && box.bottom > both.bottom && overlapX(box, both) <= 0);
    const isInWay = (box: Box): boolean =>
      !isGround(box) && !ownBullets.some((bullet) => contains(bullet, box)) && !isInNextColumn(box);
    const isNote = (other: Block): boolean =>
      other.lines.length === 1 && other.role !== "marker" && !isInNextColumn(other);
    const isHeld = (other: Block): boolean => !own.includes(other) && (overlapX(other, both) > 0 || isNote(other));
    return [both, beside].every((box) => !obstacles(box, block.angle).some(isInWay) && !grid.near(box).some(isHeld));
  };
  return splitWhere(members, (member, column) => !follows(member, last(column))).filter(
    (column) => column.length > 1 && column.some(({ block }) => isProse(block)),
  );
}

export function moveDown(setting: Setting, by: number): void {
  for (const box of [setting.box, ...setting.lines.flat()]) {
    box.top += by;
    box.bottom += by;
  }
  for (const placed of setting.lines.flat()) placed.baseline += by;
}

/**
 * How far each of a column's settings has to move to leave the source's gaps, in proportion `share`, between them.
 * Nothing if the last would then reach below `bottom`.
 */
export function stack(settings: Setting[], share: number, bottom: number): number[] | undefined {
  const lastBaseline = ({ lines, block }: Setting): number => lines.at(-1)?.[0].baseline ?? block.lines[0].baseline;
  const gaps = settings.map(({ block }, at) =>
    at > 0 ? block.lines[0].baseline - last(settings[at - 1].block.lines).baseline : 0,
  );
  const shiftsWith = (added: (at: number) => number): number[] => {
    let end = settings[0].block.lines[0].baseline;
    return settings.map((setting, at) => {
      const wanted = end + share * gaps[at] + added(at) - setting.block.lines[0].baseline;
      const shift = Math.abs(wanted) < UNNOTICED ? 0 : wanted;
      end = lastBaseline(setting) + shift;
      return shift;
    });
  };
  const reach = last(settings).box.bottom + last(shiftsWith(() => 0));
  if (reach > bottom + 0.05) return undefined;
  // Room that is left over widens the gaps a little and alike, so that paragraphs stay near their places.
  const { size } = last(settings).block.lines[0];
  const leading = median(
    settings.flatMap(({ block: { lines } }) => (lines[1] ? lines[1].baseline - lines[0].baseline : [])),
  );
  const isOpen = gaps.map((gap, at) => {
    const staysClose = !!settings[at].block.marker && settings[at].block.structure?.role !== "heading";
    return Number(gap > leading + 0.25 * size && !staysClose && settings[at - 1].block.structure?.role !== "heading");
  });
  const added = Math.min(
    MOST_ADDED * size,
    Math.max(0, last(settings).block.bottom - reach) / Math.max(1, sum(isOpen)),
  );
  return shiftsWith((at) => isOpen[at] * added);
}

/** A marker in its own glyphs and place, so that it can be moved. */
export function asItStands(block: Block, typeCase: TypeCase): Setting {
  const [{ runs, baseline, left, right, top, bottom }] = block.lines;
  const { style } = runs[0];
  const piece = {
    ...pieceOf("", style, typeCase.sortFor(style)),
    text: ATOM,
    atom: { page: block.page, runs, baseline },
    width: right - left,
  };
  const box = { left, right, top, bottom };
  return { block, scale: 1, lines: [[{ ...box, piece, baseline }]], box, flags: [] };
}
