import { type Box, grow, heightOf, inFrame, intersection, union, widthOf } from "../../../../shared/geometry.ts";
import { isRightToLeft } from "../../../../shared/languages.ts";
import { Grid } from "../../../support/grid.ts";
import { last, range, remember, sum } from "../../../support/lists.ts";
import { mirroredPage, readsFromRight, runsOfPage } from "../arrange/mirror.ts";
import { Scenery } from "../arrange/scenery.ts";
import type { Block, Page, PlacedSegment } from "../page.ts";
import { reorder } from "./bidi.ts";
import { copyByBlock } from "./copy.ts";
import { inOwnBox, inPlace, type Site } from "./fixed-room.ts";
import { Room } from "./room.ts";
import { type Setting, setBlock, type Way } from "./setting.ts";
import { reflect, turnRound } from "./turning.ts";
import { TypeCase } from "./type-case.ts";
import { type Copy, narrowed, pieceOf } from "./words.ts";

const FLOOR = { scale: 0.7, points: 6 };
/** Narrow letters can still be read, which text printed over other text cannot. */
const NARROWINGS = [0.92, 0.84, 0.76, 0.68];
const SHRINK_STEP = 0.025;
/** Like blocks follow a smaller size once this share of their text needs it. */
const QUORUM = 0.15;

const floorOf = (block: Block): number => Math.min(1, Math.max(FLOOR.scale, FLOOR.points / block.lines[0].size));

/** The fitting order: the block's own place, free room, tighter leading, smaller type, narrower letters. */
function* waysFor(block: Block, largest: number, loosest: number): Generator<Way> {
  const floor = floorOf(block);
  const single = block.lines.length === 1 && !block.place;
  const start = Math.max(largest, floor);
  // A heading or a label reads better a little smaller than broken in two.
  if (single)
    for (const step of range(widthOf(block) < 12 * block.lines[0].size ? 9 : 4))
      yield { scale: Math.max(floor, start - step * SHRINK_STEP), wide: true, tightness: 0, mostLines: 1 };
  for (let scale = start; ; scale = Math.max(floor, scale - SHRINK_STEP)) {
    for (const tightness of (scale === start ? [0, 0.5, 1] : [0.5, 1]).filter((one) => one >= loosest)) {
      if (!single) yield { scale, wide: false, tightness };
      if (single || (tightness === 1 && block.align !== "justify")) yield { scale, wide: true, tightness };
    }
    if (scale === floor) break;
  }
  for (const narrowing of NARROWINGS) yield { scale: floor, wide: true, tightness: 1, narrowing };
  yield { scale: floor, wide: true, tightness: 1, narrowing: last(NARROWINGS), desperate: true };
}

/** The least value that enough of the blocks' text has or falls short of. */
function quorate(blocks: Block[], valueFor: (block: Block) => number): number {
  const weight = (group: Block[]): number => sum(group.flatMap(({ lines }) => lines.map(widthOf)));
  const values = [...new Set(blocks.map(valueFor))].sort((a, b) => a - b);
  return (
    values.find((value) => weight(blocks.filter((block) => valueFor(block) <= value)) >= QUORUM * weight(blocks)) ?? 1
  );
}

/** A leader's dots leave the rest of their line's height free. */
function inkOf(block: Block): Box {
  const [{ baseline, size }] = block.lines;
  return block.role === "leader" ? { ...block, top: baseline - 0.2 * size, bottom: baseline } : block;
}

interface Surroundings {
  scenery: Scenery;
  margins: Box;
  clutter: Grid<Box>;
}

class Compositor {
  readonly #page: Page;
  readonly #locale: string;
  readonly #typeCase: TypeCase;
  /** Each block, wherever it is or has been. */
  readonly #covered: Grid<Block>;
  readonly #copy: Map<Block, Copy>;
  readonly #settings = new Map<Block, Setting>();
  readonly #tightness = new Map<Block, number>();
  readonly #titles = new Map<Block, Block | null>();
  readonly #frames = new Map<number, Surroundings>();

  constructor(page: Page, copy: Map<Block, Copy>, typeCase: TypeCase, locale: string) {
    this.#page = page;
    this.#locale = locale;
    this.#typeCase = typeCase;
    this.#covered = new Grid(64, page.blocks, (block) => inFrame(block, 0));
    this.#copy = copy;
  }

  compose(): Setting[] {
    const blocks = [...this.#copy].flatMap(([block, { changed }]) => (changed ? block : []));
    for (const [block, { changed }] of this.#copy) if (!changed) this.#fitIn(block, inOwnBox(block), 1, 0);
    for (const block of blocks) this.#fit(block, 1);
    // Blocks that came out smaller have left room that a crowded neighbour can use.
    for (const block of blocks) if (this.#scaleOf(block) < 1) this.#fit(block, 1);
    const kindOf = ({ role, lines: [{ size, runs }] }: Block): string =>
      `${role} ${Math.round(2 * size)} ${last(runs).style.bold} ${last(runs).style.family}`;
    for (const like of Map.groupBy(blocks, kindOf).values()) {
      const shared = quorate(like, (block) => this.#scaleOf(block));
      for (const block of like) if (this.#scaleOf(block) > shared) this.#fit(block, shared);
      // A tall script has a leading of its own, which would differ from one paragraph to the next.
      const tall = like.filter((block) => this.#copy.get(block)?.manner && this.#settings.get(block)?.lines[1]);
      const tightness = -quorate(tall, (block) => -(this.#tightness.get(block) ?? 0));
      for (const block of tall)
        if ((this.#tightness.get(block) ?? 0) < tightness) this.#fit(block, this.#scaleOf(block), tightness);
    }
    return this.#page.blocks.flatMap(
      (block) => this.#settings.get(block) ?? (block.role === "leader" ? this.#leader(block) : []),
    );
  }

  #scaleOf(block: Block): number {
    return this.#settings.get(block)?.scale ?? 1;
  }

  #frame(angle: number): Surroundings {
    return remember(this.#frames, angle, () => {
      const scenery = new Scenery(this.#page, angle);
      const paper = scenery.page;
      const text = union(this.#page.blocks.map((block) => inFrame(block, angle)));
      // Where the text stops short of the page's far side, the near margin says how far it might go.
      const side = Math.max(0.04 * widthOf(paper), Math.min(text.left - paper.left, paper.right - text.right));
      const head = Math.max(0.04 * heightOf(paper), Math.min(text.top - paper.top, 0.1 * heightOf(paper)));
      const hasColumn = this.#page.blocks.some(({ align, right }) => align === "justify" && right > text.right - 2);
      const margins = union([text, grow(paper, -side, -head)]);
      const clutter = new Grid(
        64,
        (this.#page.clutter ?? []).map((box) => inFrame(box, angle)),
      );
      return {
        scenery,
        clutter,
        margins: intersection(hasColumn ? { ...margins, right: text.right } : margins, paper),
      };
    });
  }

  #fit(block: Block, largest: number, loosest = 0): void {
    const { scenery, margins, clutter } = this.#frame(block.angle);
    // A marker may hang into the margin.
    const scope = Room.scope(block, block.role === "marker" ? scenery.page : margins);
    const others = this.#covered
      .near(inFrame({ ...scope, angle: block.angle }, 0))
      .filter((other) => other !== block && !(other.role === "leader" && this.#titleOf(other) === block))
      .map((other) => ({
        ...inFrame({ ...(this.#settings.get(other)?.box ?? inkOf(other)), angle: other.angle }, block.angle),
        lines: other.lines,
      }));
    const site = block.place
      ? inPlace(block, block.place)
      : { block, room: new Room(block, scenery, scope, [...others, ...clutter.near(scope)]) };
    this.#fitIn(block, site, largest, loosest);
  }

  #fitIn(block: Block, { block: placed, room }: Site, largest: number, loosest: number): void {
    const copy = this.#copy.get(block) as Copy;
    for (const way of waysFor(block, largest, loosest)) {
      const { setting, fits } = setBlock(
        placed,
        way.narrowing ? narrowed(copy, way.narrowing) : copy,
        room,
        way,
        this.#locale,
      );
      if (!fits && !way.desperate) continue;
      if (!fits) setting.flags.push("overflow");
      else if (way.narrowing || (setting.scale < largest && setting.scale === floorOf(block)))
        setting.flags.push("floor");
      this.#settings.set(block, { ...setting, block });
      this.#tightness.set(block, way.tightness);
      this.#covered.add(block, inFrame({ ...setting.box, angle: block.angle }, 0));
      return;
    }
  }

  #titleOf(leader: Block): Block | null {
    const [dots] = leader.lines;
    const leadsTo = ({ lines, angle }: Block): boolean =>
      angle === leader.angle &&
      Math.abs(last(lines).baseline - dots.baseline) < 0.4 * dots.size &&
      Math.abs(dots.left - last(lines).right - dots.size) < 1.2 * dots.size;
    // Lines to write on keep their length.
    return remember(this.#titles, leader, () =>
      dots.runs[0].text.startsWith("_") ? null : (this.#page.blocks.find(leadsTo) ?? null),
    );
  }

  /** Draws a leader anew from the end of its translated title, on the pitch of the original. */
  #leader(block: Block): Setting[] {
    const title = this.#settings.get(this.#titleOf(block) ?? block);
    if (!title) return [];
    const [{ runs, baseline, size, top, bottom }] = block.lines;
    const dot = pieceOf(".", runs[0].style, this.#typeCase.sortFor(runs[0].style));
    const count = runs.map(({ text }) => text.replaceAll("…", "...")).join("").length;
    const pitch = Math.max(dot.width, (widthOf(block) - dot.width) / (count - 1));
    const start =
      Math.max(
        title.block.left,
        ...title.lines
          .flat()
          .filter((placed) => Math.abs(placed.baseline - baseline) < size)
          .map(({ right }) => right),
      ) +
      0.3 * size;
    const dots = range(Math.max(0, Math.floor((block.right - dot.width - start) / pitch) + 1)).map(
      (index) => block.right - index * pitch,
    );
    const line = dots.reverse().map((right) => ({ piece: dot, left: right - dot.width, right, baseline, top, bottom }));
    return [{ block, scale: 1, lines: [line], box: union([block, ...line]), flags: [] }];
  }
}

function flagMissing(setting: Setting): void {
  const missing = new Set(setting.lines.flat().flatMap(({ piece }) => (piece.missing ? piece.text : [])));
  if (missing.size === 0) return;
  setting.missing = [...missing];
  setting.flags.push("glyph");
}

/** Sets every changed block of a page. `segments` are all that touch it, and `locale` is the target's full tag. */
export function typesetPage(source: Page, segments: PlacedSegment[], locale: string): Setting[] {
  const runs = runsOfPage(source);
  const typeCase = new TypeCase(runs, locale);
  const fromRight = readsFromRight(runs);
  const page = fromRight ? mirroredPage(source) : source;
  const turning = fromRight !== isRightToLeft(locale) && segments.some(({ changed }) => changed);
  const copy = copyByBlock({ page, segments, locale, typeCase, turning });
  const composed = new Compositor(page, copy, typeCase, locale).compose();
  const moved = turning ? turnRound(page, composed, typeCase) : undefined;
  const isNeeded = ({ block }: Setting): boolean => copy.get(block)?.changed ?? true;
  const settings = composed.filter((setting) => isNeeded(setting) || moved?.has(setting));
  const originals = new Map(source.blocks.map((block) => [block.id, block]));
  for (const setting of settings) {
    if (fromRight) reflect(setting, 0);
    setting.block = originals.get(setting.block.id) as Block;
    for (const line of setting.lines) if (line.length > 0) reorder(line);
    flagMissing(setting);
  }
  return settings;
}
