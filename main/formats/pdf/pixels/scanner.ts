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
import type { LineReading } from "../../../engines/neural/inference/reader.ts";
import { Grid } from "../../../support/grid.ts";
import { median, range } from "../../../support/lists.ts";
import type { Blob } from "./blobs.ts";
import { clutterOf } from "./clutter.ts";
import { bestTurn } from "./direction.ts";
import { type Ink, offTexture } from "./ink.ts";
import { type Company, isText, looksWritten } from "./is-text.ts";
import { withLeaders } from "./leaders.ts";
import { hasStrokes, letterSize } from "./letter-size.ts";
import { type Crop, cropLine } from "./line-image.ts";
import { tidied } from "./misreadings.ts";
import { findRaisedMarks, lineOfMark, withMark } from "./raised-marks.ts";
import type { Raster } from "./raster.ts";
import type { Track } from "./rivals.ts";
import { confidenceOf, describeLine } from "./seen-line.ts";
import { emptySighting, type Sighting } from "./sighting.ts";
import { lineDirections } from "./skew.ts";
import { baselineAt, type TextLine } from "./text-lines.ts";
import { type Turn, turnOf } from "./turn.ts";
import { withoutTypedRules } from "./typed-rules.ts";

export interface ScanImage {
  colour: Raster;
  grey: Raster;
  /** From those two rasters to the PDF's space. */
  toPage: Matrix;
  read(crops: Crop[]): Promise<LineReading[]>;
  readPage(crops: Crop[]): Promise<LineReading[]>;
}

const MOST_DIRECTIONS = 3;
/** In degrees. A few words cannot show their direction more exactly. */
const SAME_DIRECTION = 0.7;
/** In usual letters. A larger blob is a picture, or the outline of a small speech bubble. */
const LARGEST_LETTER = 4;
/** This many lines read with this confidence show that a page is print. */
const PRINT = { lines: 3, confidence: 0.87 };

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

/** The boxes in which a line's ink lies: one, or several along a curve. */
function coverOf(line: TextLine): Box[] {
  const count = line.bend ? Math.ceil(widthOf(line) / (4 * line.size)) : 1;
  return range(count).map((piece) => {
    const [left, right] = [piece, piece + 1].map((edge) => line.left + (edge * widthOf(line)) / count);
    const sag = line.bend?.((left + right) / 2) ?? 0;
    return grow({ left, right, top: line.top + sag, bottom: line.bottom + sag }, 0.15 * line.size);
  });
}

function trackIn(line: TextLine, toPage: Matrix): Track {
  const count = Math.ceil((2 * widthOf(line)) / line.size);
  return range(count).map((step) => {
    const x = line.left + ((step + 0.5) * widthOf(line)) / count;
    return apply(toPage, x, baselineAt(line, x) + (line.bend?.(x) ?? 0) - 0.28 * line.size);
  });
}

/** Finds and reads the lines in some ink. */
export class Scanner {
  readonly sighting: Sighting = emptySighting();
  /** The direction of most of the text, once some has been read. */
  degrees: number | undefined;
  readonly #sheet: ScanImage;
  readonly #ink: Ink;
  /** The blobs that are on no line that has been read. */
  #left: Blob[];
  readonly #isOnLine: ((box: Box) => boolean)[] = [];

  readonly #usual: number | undefined;

  /** `usual` is the direction of the sheet's other text. */
  constructor(sheet: ScanImage, ink: Ink, usual?: number) {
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
    if (turn && (await this.#read(turn, () => this.#ink.light))) this.degrees = turn.degrees;
  }

  /** Reads the lines that an earlier scanner of the same sheet has left, or that are not `isKnown`. */
  async readAfter(earlier: Scanner, isKnown: (track: Track) => boolean): Promise<void> {
    const turn = await this.#mainTurn(earlier.degrees);
    if (!turn) return;
    const { toPage } = this.#placer(turn.toInk);
    const lines = turn.lines.filter((line) => !isKnown(trackIn(line, toPage)));
    // Where the earlier one saw nothing, there is more often print from the back of the sheet.
    const inked = new Grid(
      48,
      earlier.#ink.blobs.filter(({ area }) => area >= 6),
    );
    const toEarlier = chain(turn.toInk, this.#ink.toSheet, invert(earlier.#ink.toSheet));
    const isNew = (line: TextLine): boolean => {
      const track = trackIn(line, toEarlier);
      return track.filter((point) => inked.near(grow(around([point]), 2)).length > 0).length < 0.25 * track.length;
    };
    await this.#read({ ...turn, lines }, (line) => this.#ink.light || isNew(line));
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
      if (!turn || !(await this.#read(turn, () => true))) return;
    }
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
    const angle = (Math.round((Math.atan2(toPage[1], toPage[0]) * 3600) / Math.PI + 7200) % 7200) / 20;
    const toFrame = chain(toPage, frame(angle));
    return { angle, toPage, place: (box) => ({ ...transformBox(box, toFrame), angle }) };
  }

  #crop(line: TextLine, { toInk }: Turn): Crop {
    return cropLine(this.#sheet.grey, chain(toInk, this.#ink.toSheet), line, this.#ink.light);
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
    return bestTurn(turns, (lines, turn) => this.#sheet.read(lines.map((line) => this.#crop(line, turn))));
  }

  async #readings(turn: Turn, crops: Crop[]): Promise<LineReading[]> {
    const sheet = this.#sheet;
    const readings = (await sheet.readPage(crops)).map((reading, at) =>
      withLeaders(reading, turn.lines[at], crops[at]),
    );
    for (const [index, crop] of crops.entries())
      for (const box of findRaisedMarks(crop, readings[index])) {
        const [mark] = await sheet.read([this.#crop(lineOfMark(box, crop), turn)]);
        readings[index] = withMark(readings[index], box, mark);
      }
    return readings.map((reading, at) => tidied(reading, crops[at]));
  }

  /** Adds what reads as text to the sighting, and says whether there was any. */
  async #read(turn: Turn, isUnlikely: (line: TextLine) => boolean): Promise<boolean> {
    const { sighting } = this;
    const toSheet = chain(turn.toInk, this.#ink.toSheet);
    const { angle, toPage, place } = this.#placer(turn.toInk);
    const crops = turn.lines.map((line) => this.#crop(line, turn));
    const readings = await this.#readings(turn, crops);
    const sure = turn.lines.filter(
      (_, at) => readings[at].characters.length >= 5 && confidenceOf(readings[at]) > PRINT.confidence,
    );
    const printSize = sure.length >= PRINT.lines ? median(sure.map(({ size }) => size)) : 0;
    const isDiagonal = Math.abs((angle % 90) - 45) < 30;
    const solid = turn.pictures.filter((picture) => picture.area > 0.1 * areaOf(picture));
    const companyOf = (line: TextLine): Company => {
      const inPicture = solid.some((picture) => holds(picture, centreOf(line)));
      if (isUnlikely(line) || inPicture || this.#ink.isOnTexture(transformBox(line, turn.toInk))) return "unlikely";
      if (line.size > 0.65 * printSize && line.size < 1.4 * printSize) return "print";
      return isDiagonal ? "unlikely" : "alone";
    };
    const read: TextLine[] = [];
    for (const [index, line] of turn.lines.entries()) {
      const crop = crops[index];
      const reading = withoutTypedRules(readings[index]);
      const company = companyOf(line);
      if (isText(reading, line, company)) {
        const described = describeLine(reading, crop, this.#sheet.colour, chain(crop.toFound, toSheet));
        sighting.lines.push({ ...described, angle, toPage: chain(crop.toFound, toPage) });
        read.push(line);
      } else if (company !== "unlikely" && looksWritten(readings[index], line)) sighting.unread.push(place(line));
    }
    if (read.length === 0) return false;
    if (!read.every(isUnlikely)) sighting.rules.push(...turn.rules.map(place));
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
