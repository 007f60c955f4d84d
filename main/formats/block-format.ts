import type { Flag } from "../../shared/flags.ts";
import type { Markup } from "../../shared/markup.ts";
import type { Context, Role } from "../../shared/segment.ts";

/** A paragraph or a cell. Its tags are numbered as the format likes, and do not nest. */
export interface TaggedBlock {
  text: Markup;
  /** By tag: what a fixed item reads, or the name of a style. */
  labels: Record<number, string>;
  role: Role;
  context?: Context;
  /** The file depends on its very letters, so that it is listed but never translated. */
  isLocked?: boolean;
}

/** The blocks that changed, each with its translation in the block's own tags. */
export type BlockTargets = ReadonlyMap<TaggedBlock, Markup>;

export interface WrittenBlocks {
  bytes: Uint8Array;
  notices: string[];
  /** The blocks that did not fit their places. */
  misfits?: ReadonlyMap<TaggedBlock, Flag[]>;
}

/** A file whose text flows, so that the format only has to list its blocks and put translations in their places. */
export interface BlockDocument {
  title?: string;
  /** Slides, sheets, or stretches of about a page. There is at least one. */
  pages: TaggedBlock[][];
  /** May be called many times. `locale` is the target's language tag. */
  write(targets: BlockTargets, locale: string): Promise<WrittenBlocks>;
  /** Tells which blocks of one page would not fit, without writing the file. */
  misfits?(targets: BlockTargets, locale: string): ReadonlyMap<TaggedBlock, Flag[]>;
  /** Lays out the file or a translation of it as a PDF. Is missing where no program for that is installed. */
  print?(bytes?: Uint8Array): Promise<Uint8Array>;
}
