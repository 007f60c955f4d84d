import { type Box, grow, heightOf, inFrame, intersection, union, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { last, remember, sum } from "../../../support/lists.ts";
import { isProse } from "../arrange/cues.ts";
import { Scenery } from "../arrange/scenery.ts";
import type { Block, Page } from "../page.ts";
import { asMarker } from "./bullets.ts";
import { asItStands, columnsOf, type Member, moveDown, stack } from "./columns.ts";
import { inOwnBox, inPlace, type Site } from "./fixed-room.ts";
import { keptOf, leaderAfter, titleOf } from "./leaders.ts";
import { Room, type Space } from "./room.ts";
import { type Setting, setBlock, type Way } from "./setting.ts";
import type { TypeCase } from "./type-case.ts";

import { floorOf, waysFor } from "./ways.ts";
import { type Copy, narrowed } from "./words.ts";

/** Like blocks follow a smaller size once this share of their text needs it. */
const QUORUM = 0.15;
/** They follow below this scale only when half of their text has to. */
const MUCH_SMALLER = 0.85;

/** The least value that enough of the blocks' text has or falls short of. */
function quorate(blocks: Block[], valueFor: (block: Block) => number, share = QUORUM): number {
  const weight = (group: Block[]): number => sum(group.flatMap(({ lines }) => lines.map(widthOf)));
  const values = [...new Set(blocks.map(valueFor))].sort((a, b) => a - b);
  return (
    values.find((value) => weight(blocks.filter((block) => valueFor(block) <= value)) >= share * weight(blocks)) ?? 1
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
}

/** Fits the translations of a page's blocks into the room that they have. */
export class Compositor {
  readonly #page: Page;
  readonly #locale: string;
  readonly #typeCase: TypeCase;
  /** Each block, wherever it is or has been. */
  readonly #covered: Grid<Block>;
  readonly #copy: Map<Block, Copy>;
  readonly #settings = new Map<Block, Setting>();
  readonly #tightness = new Map<Block, number>();
  readonly #titles = new Map<Block, Block | null>();
  readonly #columns = new Map<Block, Member[]>();
  readonly #frames = new Map<number, Surroundings>();

  constructor(page: Page, copy: Map<Block, Copy>, typeCase: TypeCase, locale: string) {
    this.#page = page;
    this.#locale = locale;
    this.#typeCase = typeCase;
    this.#covered = new Grid(64, page.blocks, (block) => inFrame(block, 0));
    this.#copy = copy;
  }

  /** With `reflows`, the paragraphs of a column share their room. */
  compose(reflows: boolean): Setting[] {
    const blocks = [...this.#copy].flatMap(([block, { changed }]) => (changed ? block : []));
    const obstacles = (box: Box, angle: number): Box[] => {
      const { scenery } = this.#frame(angle);
      return [...scenery.obstacles(box), ...scenery.clutter.near(box)];
    };
    const isFree = (block: Block): boolean => !!this.#copy.get(block)?.changed && !!this.#copy.get(block)?.words.length;
    for (const column of reflows ? columnsOf(this.#page, isFree, obstacles) : [])
      for (const { block } of column) this.#columns.set(block, column);
    const leads = (block: Block): boolean => (this.#columns.get(block)?.[0].block ?? block) === block;
    for (const [block, { changed }] of this.#copy) if (!changed) this.#fitIn(block, inOwnBox(block), 1, 0);
    for (const block of blocks.filter(leads)) this.#fit(block, 1);
    // Blocks that came out smaller have left room that a crowded neighbour can use.
    for (const block of blocks.filter(leads)) if (this.#scaleOf(block) < 1) this.#fit(block, 1);
    const kindOf = ({ role, lines: [{ size, runs }] }: Block): string =>
      `${role} ${Math.round(2 * size)} ${last(runs).style.bold} ${last(runs).style.family}`;
    for (const like of Map.groupBy(blocks, kindOf).values()) {
      const [some, half] = [QUORUM, 0.5].map((share) => quorate(like, (block) => this.#scaleOf(block), share));
      const shared = Math.max(some, Math.min(half, MUCH_SMALLER));
      // A heading is no reason to shrink the column that it stands in.
      const followers = like.filter((block) => block.lines.length > 1 || !this.#columns.has(block));
      for (const block of followers) if (this.#scaleOf(block) > shared) this.#fit(block, shared);
      // A tall script has a leading of its own, which would differ from one paragraph to the next.
      const tall = like.filter((block) => this.#copy.get(block)?.manner && this.#settings.get(block)?.lines[1]);
      const tightness = -quorate(tall, (block) => -(this.#tightness.get(block) ?? 0));
      for (const block of tall)
        if ((this.#tightness.get(block) ?? 0) < tightness) this.#fit(block, this.#scaleOf(block), tightness);
    }
    this.#underlineMarkers();
    this.#moveMarkers();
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
      return {
        scenery,
        margins: intersection(hasColumn ? { ...margins, right: text.right } : margins, paper),
      };
    });
  }

  #fit(block: Block, largest: number, loosest = 0): void {
    const column = this.#columns.get(block);
    if (column && this.#fitColumn(column, largest, loosest)) return;
    for (const member of column ?? []) this.#columns.delete(member.block);
    for (const member of column ?? [{ block }]) {
      const own = member.block;
      this.#fitIn(own, own.place ? inPlace(own, own.place) : { block: own, room: this.#roomOf(own) }, largest, loosest);
    }
  }

  /** `fellows` move with the block, and so are not in its way. */
  #roomOf(block: Block, fellows: Block[] = []): Room {
    const { scenery, margins } = this.#frame(block.angle);
    // A marker may hang into the margin.
    const scope = Room.scope(block, block.role === "marker" ? scenery.page : margins);
    const others = this.#covered
      .near(inFrame({ ...scope, angle: block.angle }, 0))
      .filter((other) => other !== block && !fellows.includes(other))
      .flatMap((other) => (other.role === "leader" && this.#titleOf(other) === block ? keptOf(other) : other))
      .map((other) => ({
        ...inFrame({ ...(this.#settings.get(other)?.box ?? inkOf(other)), angle: other.angle }, block.angle),
        lines: other.lines,
      }));
    return new Room(block, scenery, scope, [...others, ...scenery.clutter.near(scope)]);
  }

  /** Sets a column's paragraphs all one way, the first that fits them together, and says whether there was one. */
  #fitColumn(column: Member[], largest: number, loosest: number): boolean {
    const blocks = column.map(({ block }) => block);
    const rooms = blocks.map((block) => this.#roomOf(block, blocks));
    const right = Math.max(...blocks.map(({ measure }) => measure));
    const { bottom } = last(rooms).reach({ left: union(blocks).left, right });
    const body = blocks.find(isProse) as Block;
    for (const way of waysFor(body, largest, loosest)) {
      if (way.wide || way.mostLines) continue;
      const attempts = blocks.map((block, at) => {
        // Two lines show too little of the measure that they were set to.
        const isShort = block.lines.length === 1 || (block.lines.length === 2 && block.align === "left");
        const span = rooms[at].span(isShort);
        const own = block.align === "left" ? { ...span, right: Math.min(span.right, right) } : span;
        const room: Space = {
          span: () => own,
          narrowed: (line) => ({ ...line }),
          reach: () => ({ top: block.top, bottom: Infinity }),
        };
        return setBlock(block, this.#copy.get(block) as Copy, room, way, this.#locale);
      });
      const settings = attempts.map(({ setting }) => setting);
      const shifts =
        attempts.every(({ fits }) => fits) && stack(settings, way.scale * (1 - 0.12 * way.tightness), bottom);
      if (!shifts) continue;
      for (const [at, setting] of settings.entries()) {
        moveDown(setting, shifts[at]);
        if (way.scale < largest && way.scale === floorOf(body)) setting.flags.push("floor");
        this.#keep(setting, way);
      }
      return true;
    }
    return false;
  }

  /** A line under a marker and its text goes with the text, so the marker has to be drawn again with its share. */
  #underlineMarkers(): void {
    for (const [index, block] of this.#page.blocks.entries()) {
      const [{ style, glyphs }] = block.lines[0].runs;
      const losesRule =
        block.role === "marker" && style.rule && glyphs && this.#settings.has(this.#page.blocks[index + 1]);
      if (losesRule) remember(this.#settings, block, () => asItStands(block, this.#typeCase));
    }
  }

  #moveMarkers(): void {
    for (const { block, marker, bullet } of new Set([...this.#columns.values()].flat())) {
      const setting = this.#settings.get(block) as Setting;
      const shift = setting.lines[0][0].baseline - block.lines[0].baseline;
      if (Math.abs(shift) < 0.05) continue;
      if (marker)
        moveDown(
          remember(this.#settings, marker, () => asItStands(marker, this.#typeCase)),
          shift,
        );
      if (!bullet?.shape) continue;
      const drawn = asItStands(asMarker(bullet, block), this.#typeCase);
      moveDown(drawn, shift);
      setting.lines[0].unshift(...drawn.lines[0]);
      setting.shapes = [bullet.shape.index];
    }
  }

  #keep(setting: Setting, { tightness }: Way): void {
    const { block } = setting;
    this.#settings.set(block, setting);
    this.#tightness.set(block, tightness);
    this.#covered.add(block, inFrame({ ...setting.box, angle: block.angle }, 0));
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
      this.#keep({ ...setting, block }, way);
      return;
    }
  }

  #titleOf(leader: Block): Block | null {
    return remember(this.#titles, leader, () => titleOf(leader, this.#page.blocks) ?? null);
  }

  #leader(block: Block): Setting[] {
    const title = this.#settings.get(this.#titleOf(block) ?? block);
    return title ? leaderAfter(title, block, this.#typeCase) : [];
  }
}
