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
  translation,
  union,
  widthOf,
} from "../../../../shared/geometry.ts";
import { type LineReading, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { Grid } from "../../../support/grid.ts";
import { best, range, sum } from "../../../support/lists.ts";
import { findFlattenedLines } from "./bend.ts";
import { type Blob, findBlobs, paint } from "./blobs.ts";
import { clutterOf } from "./clutter.ts";
import { withLeaders } from "./leaders.ts";
import { type Crop, cropLine } from "./line-image.ts";
import { tidied } from "./misreadings.ts";
import { findRaisedMarks, lineOfMark, withMark } from "./raised-marks.ts";
import { blank, type Raster, warp } from "./raster.ts";
import { isFrame, liftRules, sidesOf } from "./rules.ts";
import { confidenceOf, describeLine } from "./seen-line.ts";
import type { Sighting } from "./sighting.ts";
import { letterSize, lineDirections } from "./skew.ts";
import type { TextLine } from "./text-lines.ts";

export interface ScanImage {
  colour: Raster;
  grey: Raster;
  /** From those two rasters to the PDF's space. */
  toPage: Matrix;
  read(crops: Crop[]): Promise<LineReading[]>;
}

/** Ink to look for lines in: all of a sheet's dark ink, or the light ink on one panel. */
export interface Ink {
  contrast: Raster;
  threshold: number;
  blobs: Blob[];
  toSheet: Matrix;
  light: boolean;
}

/** The lines that show when the ink is turned by one angle. */
interface Turn {
  lines: TextLine[];
  pictures: Blob[];
  rules: Box[];
  toInk: Matrix;
}

const MOST_DIRECTIONS = 3;
const SAMPLE_LINES = 3;
/** In usual letters. A larger blob is a picture, or the outline of a small speech bubble. */
const LARGEST_LETTER = 4;
/** A direction whose sample reads this well needs no rival. */
const CLEAR = 0.93;

/** Short readings come easily from a picture's specks, so they must be surer. */
function isText(reading: LineReading, line: TextLine, wary: boolean): boolean {
  const text = spellingOf(reading.characters);
  const letters = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  const needed = (letters >= 20 ? 0.72 : letters >= 8 ? 0.8 : letters >= 3 ? 0.87 : 0.93) + (wary ? 0.04 : 0);
  const fillsLine = text.length > (0.5 * widthOf(line)) / line.size;
  // A fence reads as a row of like letters, while an amount may well be mostly noughts.
  const isFigure = !wary && /^\D{0,2}\d+(?:[.,/]\d+)+/.test(text);
  const varied =
    isFigure || new Set(text.toLowerCase().replace(/[^\p{L}\p{N}]|[il1]/gu, "")).size >= Math.min(3, letters - 2);
  return (
    confidenceOf(reading) >= needed &&
    fillsLine &&
    varied &&
    (wary ? letters >= 3 || /^[02-9]\d?$/.test(text) : letters > 0 || /^[•■–—-]$/.test(text))
  );
}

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

/** Finds and reads the lines in some ink, direction by direction, until none are left. */
export class Scanner {
  readonly #sheet: ScanImage;
  readonly #ink: Ink;
  readonly #sighting: Sighting;

  constructor(sheet: ScanImage, ink: Ink, sighting: Sighting) {
    this.#sheet = sheet;
    this.#ink = ink;
    this.#sighting = sighting;
  }

  async scan(): Promise<void> {
    let { blobs } = this.#ink;
    const textSize: number = letterSize(blobs);
    const found: ((box: Box) => boolean)[] = [];
    for (let pass = 0; pass < MOST_DIRECTIONS; pass++) {
      const size = pass === 0 ? textSize : letterSize(blobs);
      const letters = blobs.filter(
        (blob) =>
          blob.area >= 6 &&
          Math.min(widthOf(blob), heightOf(blob)) < LARGEST_LETTER * size &&
          Math.max(widthOf(blob), heightOf(blob)) < 14 * size,
      );
      if ((pass === 0 ? letters : huddled(letters, size)).length < (pass === 0 ? 1 : 4)) break;
      const turn = await this.#bestTurn(pass === 0 ? blobs : letters, lineDirections(letters, size), size, pass === 0);
      const read = turn ? await this.#read(turn, pass > 0 || this.#ink.light) : [];
      if (!turn || read.length === 0) break;
      const taken = new Grid(64, read.flatMap(coverOf));
      const toTurn = invert(turn.toInk);
      const isOnLine = (box: Box): boolean => taken.near(around([apply(toTurn, ...centreOf(box))])).length > 0;
      blobs = blobs.filter(
        (blob) => Math.min(widthOf(blob), heightOf(blob)) > LARGEST_LETTER * size || !isOnLine(blob),
      );
      found.push(isOnLine);
    }
    if (this.#ink.light) return;
    const clutter = clutterOf(blobs, textSize).filter((box) => !found.some((isOnLine) => isOnLine(box)));
    this.#sighting.clutter.push(...clutter.map(this.#placer(IDENTITY).place));
  }

  /** The angle on the page of a raster's rows, and what takes its boxes into that frame. */
  #placer(toInk: Matrix): { angle: number; toPage: Matrix; place: (box: Box) => TurnedBox } {
    const toPage = chain(toInk, this.#ink.toSheet, this.#sheet.toPage);
    const angle = (Math.round((Math.atan2(toPage[1], toPage[0]) * 3600) / Math.PI + 7200) % 7200) / 20;
    const toFrame = chain(toPage, frame(angle));
    return { angle, toPage, place: (box) => ({ ...transformBox(box, toFrame), angle }) };
  }

  #turn(blobs: Blob[], degrees: number, size: number, whole: boolean): Turn {
    const { contrast, threshold } = this.#ink;
    let ink = { ...contrast, data: whole ? contrast.data.slice() : blank(contrast.width, contrast.height).data };
    if (!whole) for (const blob of blobs) paint(ink, blob, 2 * threshold);
    let toInk = IDENTITY;
    if (degrees !== 0) {
      const rotation = chain(frame(degrees), frame(0));
      const box = grow(transformBox(union(blobs), rotation), 4);
      toInk = chain(translation(Math.floor(box.left), Math.floor(box.top)), invert(rotation));
      ink = warp(ink, toInk, Math.ceil(widthOf(box)), Math.ceil(heightOf(box)), 0);
    }
    const rules = liftRules(ink, threshold, size);
    const { frames = [], rest = [] } = Object.groupBy(
      degrees === 0 && rules.length === 0 ? blobs : findBlobs(ink, threshold),
      (blob) => (isFrame(blob, size) ? "frames" : "rest"),
    );
    return { ...findFlattenedLines(rest, size), rules: [...rules, ...frames.flatMap(sidesOf)], toInk };
  }

  #crop(line: TextLine, { toInk }: Turn): Crop {
    return cropLine(this.#sheet.grey, chain(toInk, this.#ink.toSheet), line, this.#ink.light);
  }

  /** Tries the directions both ways up, on the beginnings of their longest lines. */
  async #bestTurn(
    blobs: Blob[],
    directions: IteratorObject<number>,
    size: number,
    whole: boolean,
  ): Promise<Turn | undefined> {
    const tried: { turn: Turn; score: number }[] = [];
    for (const degrees of directions.flatMap((direction) => [direction, direction + 180])) {
      const turn = this.#turn(blobs, degrees, size, whole);
      const longest = turn.lines.toSorted((a, b) => widthOf(b) / b.size - widthOf(a) / a.size).slice(0, SAMPLE_LINES);
      const starts = longest.map((line) => ({
        ...line,
        slope: 0,
        baseline: line.baseline - (line.slope * widthOf(line)) / 2,
        right: Math.min(line.right, line.left + 12 * line.size),
      }));
      const characters = (await this.#sheet.read(starts.map((line) => this.#crop(line, turn)))).flatMap(
        (reading) => reading.characters,
      );
      const letters = characters.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
      const sureness = sum(letters.map(({ confidence }) => confidence)) / (letters.length + 0.5);
      if (sureness > CLEAR) return turn;
      tried.push({ turn, score: sureness + (degrees === 0 ? 0.03 : 0) });
    }
    return best(tried, ({ score }) => score)?.turn;
  }

  /** Adds what reads as text to the sighting, and returns those lines. */
  async #read(turn: Turn, wary: boolean): Promise<TextLine[]> {
    const sheet = this.#sheet;
    const sighting = this.#sighting;
    const toSheet = chain(turn.toInk, this.#ink.toSheet);
    const { angle, toPage, place } = this.#placer(turn.toInk);
    const diagonal = Math.abs((angle % 90) - 45) < 30;
    const crops = turn.lines.map((line) => this.#crop(line, turn));
    const readings = (await sheet.read(crops)).map((reading, at) => withLeaders(reading, turn.lines[at], crops[at]));
    for (const [index, crop] of crops.entries())
      for (const box of findRaisedMarks(crop, readings[index])) {
        const [mark] = await sheet.read([this.#crop(lineOfMark(box, crop), turn)]);
        readings[index] = withMark(readings[index], box, mark);
      }
    const solid = turn.pictures.filter((picture) => picture.area > 0.1 * areaOf(picture));
    const read = turn.lines.filter((line, index) => {
      const reading = tidied(readings[index], crops[index]);
      const crop = crops[index];
      const inPicture = solid.some((picture) => holds(picture, centreOf(line)));
      if (isText(reading, line, wary || inPicture || diagonal)) {
        const described = describeLine(reading, crop, sheet.colour, chain(crop.toFound, toSheet));
        return sighting.lines.push({ ...described, angle, toPage: chain(crop.toFound, toPage) });
      }
      if (!wary && !inPicture && line.blobs.length >= 8 && widthOf(line) > 5 * line.size && confidenceOf(reading) > 0.5)
        sighting.unread.push(place(line));
      return false;
    });
    if (!wary && read.length > 0) sighting.rules.push(...turn.rules.map(place));
    return read;
  }
}
