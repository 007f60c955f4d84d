import type { Flag } from "../../shared/flags.ts";
import type { Box } from "../../shared/geometry.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import type { Bilingual, ReadingPath } from "../../shared/options.ts";
import type { PageReport } from "../../shared/report.ts";
import type { Marks, PageShape } from "../../shared/review.ts";
import type { Part, Segment } from "../../shared/segment.ts";
import type { Work } from "../../shared/work.ts";
import type { StyledText, Token } from "../segments/tagging.ts";
import type { Cache } from "../support/cache.ts";
import type { PixelReader } from "./pdf/read/pixel-reader.ts";

/** A kind of file, as `registry.ts` lists them. One whose text flows needs only what `block-format.ts` asks. */
export interface Format {
  /** Of the files that it reads, without the dot. */
  endings: string[];
  /** Whether a file is one of its own, whatever its name. */
  recognises?(bytes: Buffer): boolean;
  open(bytes: Buffer, options: { name: string; password?: string }): Promise<SourceFile>;
}

/** An open document. Its pages may be slides, sheets or stretches of text, and are counted from 1. */
export interface SourceFile {
  readonly pageCount: number;
  /** The endings that its translation can be written with, the usual one first. */
  readonly endings: string[];
  /** The key of an encrypted file. Whatever is stored of its text is sealed with it. */
  readonly secret?: Uint8Array;
  /** For a file whose pages can be shown as they are printed. `page` gives one of them as a PDF. */
  readonly printed?: { shapes(): PageShape[]; page(number: number): Promise<Uint8Array> };
  /** For a file whose text flows: the text of each page, a block to a line. */
  texts?(): string[];
  /** For a file whose text flows, if another program can lay it out: all of it as a PDF, with pages of its own. */
  layOut?(): Promise<Uint8Array>;
  /** Fails before any work is done if the translation cannot be written so. The ending is checked elsewhere. */
  checkOutput(output: Output): void;
  survey(options: ReadOptions): Promise<Survey>;
}

export interface Output {
  ending: string;
  bilingual?: Bilingual;
  unreadNote?: string;
  /** The name of an image that shows where the text is, if one is wanted. */
  mask?: string;
}

export interface ReadOptions {
  path: ReadingPath;
  /** The pages to translate. No paragraph runs on into another page. */
  pages: number[];
  /** Whether the source language has to be told from the survey's texts. */
  detect: boolean;
  reader: PixelReader;
  cache?: Cache;
  /** Set when each page is written once and then not needed again, so that the open file can be used up. */
  singlePass: boolean;
}

/** A first look at a whole document. */
export interface Survey {
  /** Enough of its text to tell the language. */
  texts: string[];
  /** What to fail with if that cannot be told. */
  obstacle?: Error;
  extract(pair: LanguagePair, adjustments: (page: number) => Adjustments): Content;
}

/** What a person has changed about a page's layout. */
export interface Adjustments {
  boxes: Extract<Work, { kind: "box" }>[];
  regions: { key: string; box: Box }[];
}

/** The blocks of one paragraph, which the end of a column or a page may part. */
export interface Paragraph {
  parts: Part[];
  /** Places in its text at which a segment begins, though no sentence ends there. */
  breaks?: number[];
}

/** The text of some parts, with all that the format knows of it. */
export interface Passage extends StyledText, Pick<Segment, "role" | "context" | "scanned"> {
  /** Its translation, where that follows from where it stands and needs no engine. */
  conventional?: string;
  /** Set where the file would not work with a translation of it. */
  locked?: boolean;
  /** The same for text of one role and size, which tells a body's sequel from a running head or a footnote. */
  kind?: string;
  /** Set where the format knows whether it is worth a reviewer's time. */
  minor?: boolean;
}

/** A segment's translation, on its way back into the file. Its tokens have the keys of its passage. */
export interface Target {
  id: string;
  parts: Part[];
  tokens: Token[];
  /** If not, the source stays as it is wherever that can be. */
  changed: boolean;
}

/** What a document says, a page at a time and in any order. Nothing that a reader of the file cannot see is in it. */
export interface Content {
  /** Reads a page once. `words` is a measure of its text, and `cached` says that it was read in an earlier run. */
  load(page: number, urgent: boolean): Promise<{ words: number; scanned: boolean; cached: boolean }>;
  /** The paragraphs that touch a page. It loads as many pages as they reach. */
  paragraphs(page: number, urgent: boolean): Promise<Paragraph[]>;
  /** The whole blocks of a loaded page, in reading order. */
  blocks(page: number): Part[];
  /** Nothing where the parts are not in the loaded pages. */
  passage(parts: Part[]): Passage | undefined;
  /** Says that a page has its drafts, so that what only engines need can go. */
  drafted?(page: number): void;
  /** Says, in a single pass, which pages are still to be written. */
  release?(isUnwritten: (page: number) => boolean): void;
  /** For a format in which a translation can be given a box: the point by which a block's box finds it again. */
  anchor?(block: string): { point: [number, number]; owns(box: Adjustments["boxes"][number]): boolean } | undefined;
  /** `targets` are all that touch the page, in reading order. */
  preview(page: number, targets: Target[]): Preview;
  writer(output: Output): Promise<Writer>;
}

/** How a page's translation fits. */
export interface Fit {
  /** By block. */
  misfits: ReadonlyMap<string, Flag[]>;
  /** How many lines could not be read. */
  unread: number;
  /** Names the characters of a text that cannot be shown, if there are any. */
  unprintable?(text: string): string | undefined;
}

export interface Preview extends Fit {
  /** For a file that is `printed`. */
  printed?: { marks(): Marks; pdf(): Promise<Uint8Array> };
  /** As the file's own `layOut`, with every page as it was last previewed. */
  layOut?(): Promise<Uint8Array>;
}

export interface WrittenPage extends Fit, Pick<PageReport, "read" | "type"> {
  /** The translation, a block to a line. */
  text(): string;
  /** The source, likewise, for a page that was read from pixels. */
  transcript?(): string;
}

export interface WrittenFile {
  bytes: Uint8Array;
  notices: string[];
  /** Misfits that only showed once the whole file was written. */
  misfits?: { block: string; flags: Flag[]; source: string; target: string }[];
  /** Set when it lays open the text of an encrypted document. */
  isPrivate?: boolean;
  /** The translation as a PDF, where it is printed. */
  pdf?: Uint8Array;
  mask?: Uint8Array;
}

export interface Writer {
  /** If this fails, the page stays as it was. */
  write(page: number, targets: Target[]): Promise<WrittenPage>;
  /** `translate` is for text outside the pages, such as bookmarks. */
  finish(translate: (text: string) => Promise<string>): Promise<WrittenFile>;
}
