import { type Box, inFrame, middleOf, union } from "../../../../shared/geometry.ts";
import { isProse } from "../arrange/cues.ts";
import { isTickBox } from "../arrange/markers.ts";
import { Scenery } from "../arrange/scenery.ts";
import type { Block, Page, Rule } from "../page.ts";
import { drawnBullets } from "./bullets.ts";
import { Lanes, type Unit } from "./lanes.ts";
import { rowsOf } from "./rows.ts";
import type { Placed, Setting } from "./setting.ts";
import type { TypeCase } from "./type-case.ts";
import { pieceOf } from "./words.ts";

/** Mirrors a setting about the axis at half of `across`. */
export function reflect(setting: Setting, across: number): void {
  for (const box of [setting.box, ...setting.lines.flat()])
    [box.left, box.right] = [across - box.right, across - box.left];
}

/** Sets a drawn bullet as a character at the start of its text. */
function absorb(bullet: Rule, setting: Setting, typeCase: TypeCase): void {
  const [first] = setting.lines[0];
  const { shape } = bullet;
  if (!shape) return;
  const ink = { fill: shape.ink.fill ?? shape.ink.stroke?.paint, opacity: shape.ink.opacity };
  const style = { family: "sans", size: first.piece.style.size, bold: false, italic: false, ink } as const;
  const level = Math.min(...setting.lines[0].map(({ piece }) => piece.level));
  const [dot, space] = [shape.ink.fill ? "•" : "◦", " "].map((text) =>
    pieceOf(text, style, { ...typeCase.sortFor(style), level }),
  );
  const left = middleOf(inFrame(bullet, setting.block.angle)) - (dot.width * setting.scale) / 2;
  const right = left + dot.width * setting.scale;
  const marker: Placed[] = [
    { ...first, piece: dot, left, right },
    { ...first, piece: space, left: right, right: first.left },
  ];
  setting.lines[0].unshift(...marker);
  setting.box = union([setting.box, ...marker]);
  setting.shapes = [shape.index];
}

function canMove(row: Block[], settings: Setting[]): boolean {
  const [{ align, marker, role, lines }, second] = row;
  if (settings.length < row.length || row.some(({ place }) => place) || role === "furniture") return false;
  // A tick box may have a field on it, and a picture cannot be set again, so their labels stay beside them.
  if (second) return role !== "marker" || !isTickBox(lines[0].runs[0]);
  return marker ? !!settings[0].shapes : align === "left" || align === "justify";
}

/**
 * For a target that runs the other way than the page: mirrors each row of blocks in its column or cell, and with it
 * its alignment, indents, marker and leader. Columns and pictures stay where they are. Returns what has moved.
 */
export function turnRound(page: Page, settings: Setting[], typeCase: TypeCase): Set<Setting> {
  const moved = new Set<Setting>();
  const settingOf = new Map(settings.map((setting) => [setting.block, setting]));
  const drawn = drawnBullets(page);
  const bullets = new Map(
    settings.flatMap((setting) => {
      const bullet = setting.lines.length > 0 && !setting.block.place && drawn.get(setting.block);
      return bullet ? [[bullet, setting]] : [];
    }),
  );
  for (const [bullet, setting] of bullets) absorb(bullet, setting, typeCase);
  const areas = page.areas.filter((area) => !bullets.has(area));
  const extentOf = (block: Block): Box =>
    union([{ ...block, right: Math.max(block.right, block.measure) }, settingOf.get(block)?.box ?? block]);
  for (const [angle, blocks] of Map.groupBy(page.blocks, (block) => block.angle)) {
    const units = rowsOf(blocks).map((row): Unit & { row: Block[] } => {
      const text = row.find(({ role }) => role === "text") ?? row[0];
      const { size, runs } = text.lines[0];
      const { left, right } = union(row.map(extentOf));
      const isMeasured = row.some((block) => isProse(block) || block.role === "leader");
      return {
        ...extentOf(text),
        left,
        right,
        row,
        size,
        bold: runs[0].style.bold,
        isMeasured,
        isListed: !!text.marker,
      };
    });
    const others = [...page.blocks.filter((block) => block.angle !== angle), ...(page.clutter ?? [])];
    const lanes = new Lanes(
      units,
      new Scenery({ ...page, areas }, angle),
      others.map((other) => inFrame(other, angle)),
    );
    const planned = units.map((unit) => {
      const own = unit.row.flatMap((block) => settingOf.get(block) ?? []);
      return { unit, own, lane: canMove(unit.row, own) && !lanes.isCrowded(unit) ? lanes.laneOf(unit) : undefined };
    });
    for (const { unit, own, lane } of planned) {
      if (!lane) {
        for (const setting of own) turnInPlace(setting, lanes.isCrowded(unit));
        continue;
      }
      const free = lanes.freeSpan(unit);
      const gap = 0.3 * unit.size;
      const wanted = lane.left + lane.right - unit.left - unit.right;
      const by = Math.max(
        Math.min(wanted, Math.max(0, free.right - gap - unit.right)),
        Math.min(0, free.left + gap - unit.left),
      );
      for (const setting of own) reflect(setting, unit.left + unit.right + by);
      if (own.length > 1 || own[0].shapes || Math.abs(by) > 0.5) for (const setting of own) moved.add(setting);
      lanes.move(unit, by);
    }
  }
  return moved;
}

/** Lines that are centred, flush right or bent round a picture keep their places. */
function turnInPlace(setting: Setting, isCrowded: boolean): void {
  const { block, box } = setting;
  if (block.align === "centre" || block.align === "right" || block.role === "leader") return;
  if (block.place || !isCrowded) {
    const { left, right } = block.place ?? box;
    reflect(setting, left + right);
    return;
  }
  // Only a paragraph's last line is short enough for its side to matter.
  const [end, before] = setting.lines.slice(-2).reverse().map(union);
  for (const placed of before && before.left <= end.left + 1 ? (setting.lines.at(-1) ?? []) : []) {
    placed.left += Math.max(0, before.right - end.right);
    placed.right += Math.max(0, before.right - end.right);
  }
}
