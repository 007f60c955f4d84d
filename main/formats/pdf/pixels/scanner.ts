import {
  apply,
  areaOf,
  around,
  type Box,
  centreOf,
  chain,
  frame,
  grow,
  heightOf,
  holds,
  IDENTITY,
  invert,
  type Matrix,
  type TurnedBox,
  transformBox,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { median } from "../../../support/lists.ts";
import type { Blob } from "./blobs.ts";
import { clutterOf } from "./clutter.ts";
import { bestTurn } from "./direction.ts";
import { type Ink, offTexture } from "./ink.ts";
import { type Company, isText, looksWritten } from "./is-text.ts";
import { hasStrokes, letterSize } from "./letter-size.ts";
import { coverOf, trackIn } from "./line-course.ts";
import type { Crop } from "./line-image.ts";
import type { Finding } from "./line-reader.ts";
import type { Track } from "./rivals.ts";
import { confidenceOf, describeLine } from "./seen-line.ts";
import { angleOf, type Sheet } from "./sheet.ts";
import { emptySighting, type Sighting } from "./sighting.ts";
import { lineDirections } from "./skew.ts";
import type { TextLine } from "./text-lines.ts";
import { type Turn, turnOf } from "./turn.ts";
import { withoutTypedRules } from "./typed-rules.ts";

const MOST_DIRECTIONS = 3;
/** In degrees. A few words cannot show their direction more exactly. */
const SAME_DIRECTION = 0.7;
/** In usual letters. A larger blob is a picture, or the outline of a small speech bubble. */
const LARGEST_LETTER = 4;
/** This many lines read with this confidence show that a page is print. */
const PRINT = { lines: 3, confidence: 0.87 };

/** Against the usual darkness of its print. */
const FAINT = 0.36;

const lettersAmong = (blobs: Blob[], size: number): Blob[] =>
  blobs.filter((blob) => {
    const shorter = Math.min(widthOf(blob), heightOf(blob));
    const longer = Math.max(widthOf(blob), heightOf(blob));
    return blob.area >= 6 && longer > 0.4 * size && shorter < LARGEST_LETTER * size && longer < 14 * size;
  });

/** The blobs that have company, as letters do and specks do not. */
function huddled(blobs: Blob[], size: number): Blob[] {
  const large = blobs.filter((blob) => Math.max(widthOf(blob), heightOf(blob)) > Math.max(5, 0.6 * size));
  const grid = new Grid(32, large);
  return large.filter((blob) => grid.near(grow(blob, 0.7 * size)).length > 2);
}

/** Finds and reads the lines in some ink. */
export class Scanner {
  readonly sighting: Sighting = emptySighting();
  /** The direction of most of the text, once some has been read. */
  degrees: number | undefined;
  readonly #sheet: Sheet;
  readonly #ink: Ink;
  /** The blobs that are on no line that has been read. */
  #left: Blob[];
  readonly #isOnLine: ((box: Box) => boolean)[] = [];
  /** The usual size and darkness of the lines that read well. */
  #print: { size: number; depth: number } | undefined;
  readonly #usual: number | undefined;

  /** `usual` is the direction of the sheet's other text. */
  constructor(sheet: Sheet, ink: Ink, usual?: number) {
    this.#usual = usual;
    this.#sheet = sheet;
    this.#ink = ink;
    this.#left = ink.blobs;
  }

  /** The share of the letters on plain paper that no line has taken. */
  get unreadShare(): number {
    const count = (blobs: Blob[]): number =>
      lettersAmong(blobs, this.#ink.size).filter((blob) => hasStrokes(blob) && !this.#ink.isOnTexture(blob)).length;
    return count(this.#left) / Math.max(1, count(this.#ink.blobs));
  }

  /** Reads the lines in the direction that reads best. */
  async readMain(): Promise<void> {
    const turn = await this.#mainTurn(undefined);
    if (turn && (await this.#read(turn, this.#ink.light))) this.degrees = turn.degrees;
  }

  /** Reads the lines that an earlier scanner of the same sheet has left, or that are not `isKnown`. */
  async readAfter(earlier: Scanner, isKnown: (track: Track) => boolean): Promise<void> {
    const turn = await this.#mainTurn(earlier.degrees);
    if (!turn) return;
    const { toPage } = this.#placer(turn.toInk);
    const lines = turn.lines.filter((line) => !isKnown(trackIn(line, toPage)));
    this.#print = earlier.#print;
    await this.#read({ ...turn, lines }, this.#ink.light);
  }

  /** Reads what is left in other directions, such as a note along the margin or a table's upright headings. */
  async readOthers(): Promise<void> {
    for (let pass = 1; pass < MOST_DIRECTIONS && this.degrees !== undefined; pass++) {
      const left = offTexture(this.#left, this.#ink);
      const size = letterSize(left);
      const letters = lettersAmong(left, size);
      if (huddled(letters, size).filter(hasStrokes).length < 3) return;
      const all = left.filter((blob) => blob.area >= 6 && Math.max(widthOf(blob), heightOf(blob)) < 14 * size);
      const turn = await this.#bestTurn(all, letters, size);
      if (!turn || !(await this.#read(turn, true))) return;
    }
  }

  /** Finds the rules of a sheet whose lines another reader has read. */
  findRules(degrees: number): TurnedBox[] {
    const { blobs, size } = this.#ink;
    const turn = blobs.length > 0 ? turnOf(this.#ink, blobs, degrees, size) : undefined;
    return turn?.rules.map(this.#placer(turn.toInk).place) ?? [];
  }

  /** The ink that is not text. */
  clutter(): TurnedBox[] {
    return clutterOf(this.#left, this.#ink.size)
      .filter((box) => !this.#isOnLine.some((isOnLine) => isOnLine(box)))
      .map(this.#placer(IDENTITY).place);
  }

  /** The angle on the page of a raster's rows, and what takes its boxes into that frame. */
  #placer(toInk: Matrix): { angle: number; toPage: Matrix; place: (box: Box) => TurnedBox } {
    const toPage = chain(toInk, this.#ink.toSheet, this.#sheet.toPage);
    const angle = angleOf(toPage);
    const toFrame = chain(toPage, frame(angle));
    return { angle, toPage, place: (box) => ({ ...transformBox(box, toFrame), angle }) };
  }

  #finding({ toInk }: Turn): Finding {
    return { toSheet: chain(toInk, this.#ink.toSheet), light: this.#ink.light };
  }

  async #mainTurn(degrees: number | undefined): Promise<Turn | undefined> {
    const { blobs, size } = this.#ink;
    const letters = lettersAmong(offTexture(blobs, this.#ink), size);
    if (letters.length === 0) return undefined;
    return degrees === undefined ? this.#bestTurn(blobs, letters, size) : turnOf(this.#ink, blobs, degrees, size);
  }

  #bestTurn(blobs: Blob[], letters: Blob[], size: number): Promise<Turn | undefined> {
    const usual = this.#usual;
    const turns = lineDirections(letters, size)
      .map((degrees) => (usual !== undefined && Math.abs(degrees - usual) < SAME_DIRECTION ? usual : degrees))
      .flatMap((degrees) => [degrees, degrees + 180])
      .map((degrees) => turnOf(this.#ink, blobs, degrees, size));
    return bestTurn(turns, (lines, turn) => this.#sheet.reader.glance(lines, this.#finding(turn)));
  }

  /** Adds what reads as text to the sighting, and says whether there was any. */
  async #read(turn: Turn, isUnlikely: boolean): Promise<boolean> {
    const { sighting } = this;
    const finding = this.#finding(turn);
    const { angle, toPage, place } = this.#placer(turn.toInk);
    const all = await this.#sheet.reader.read(turn.lines, finding);
    const sure = all.filter(
      ({ reading }) => reading.characters.length >= 5 && confidenceOf(reading) > PRINT.confidence,
    );
    if (sure.length >= PRINT.lines)
      this.#print ??= {
        size: median(sure.map(({ line }) => line.size)),
        depth: median(sure.map(({ crop }) => crop.depth)),
      };
    const { size: printSize = 0, depth: printDepth = 0 } = this.#print ?? {};
    const isDiagonal = Math.abs((angle % 90) - 45) < 30;
    const solid = turn.pictures.filter((picture) => picture.area > 0.1 * areaOf(picture));
    const companyOf = (line: TextLine, { depth }: Crop): Company => {
      if (depth < FAINT * printDepth) return "faint";
      const inPicture = solid.some((picture) => holds(picture, centreOf(line)));
      if (isUnlikely || inPicture || this.#ink.isOnTexture(transformBox(line, turn.toInk))) return "unlikely";
      if (line.size > 0.65 * printSize && line.size < 1.4 * printSize) return "print";
      return isDiagonal ? "unlikely" : "alone";
    };
    const read: TextLine[] = [];
    for (const { line, crop, reading: whole } of all) {
      const reading = withoutTypedRules(whole);
      const company = companyOf(line, crop);
      if (isText(reading, line, company)) {
        const described = describeLine(reading, crop, this.#sheet.colour, chain(crop.toFound, finding.toSheet));
        sighting.lines.push({ ...described, angle, toPage: chain(crop.toFound, toPage) });
        read.push(line);
      } else if (line.size > 0.5 * printSize && looksWritten(whole, line, company)) sighting.unread.push(place(line));
    }
    if (read.length === 0) return false;
    if (!isUnlikely) sighting.rules.push(...turn.rules.map(place));
    this.#take(read, turn);
    return true;
  }

  #take(lines: TextLine[], { toInk }: Turn): void {
    const taken = new Grid(64, lines.flatMap(coverOf));
    const toTurn = invert(toInk);
    const isOnLine = (box: Box): boolean => taken.near(around([apply(toTurn, ...centreOf(box))])).length > 0;
    const largest = LARGEST_LETTER * this.#ink.size;
    this.#left = this.#left.filter((blob) => Math.min(widthOf(blob), heightOf(blob)) > largest || !isOnLine(blob));
    this.#isOnLine.push(isOnLine);
  }
}
