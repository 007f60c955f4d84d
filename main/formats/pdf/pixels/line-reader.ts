import { type Matrix, widthOf } from "../../../../shared/geometry.ts";
import type { AddedReader } from "../../../engines/neural/inference/added-reader.ts";
import type { LineReading, Reader } from "../../../engines/neural/inference/reader.ts";
import { median, range, sum } from "../../../support/lists.ts";
import { charactersFor, readWithAdded } from "./added-reading.ts";
import { withLeaders } from "./leaders.ts";
import { hasStrokes } from "./letter-size.ts";
import { type Crop, cropLine } from "./line-image.ts";
import { tidied } from "./misreadings.ts";
import { findRaisedMarks, lineOfMark, withMark } from "./raised-marks.ts";
import type { Raster } from "./raster.ts";
import { SecondOpinion } from "./second-opinion.ts";
import { confidenceOf } from "./seen-line.ts";
import type { TextLine } from "./text-lines.ts";

export interface Readers {
  own: Reader;
  added?: AddedReader;
  /** Those of the source language, where it is known. */
  letters: string | undefined;
}

/** Where some lines were found. */
export interface Finding {
  toSheet: Matrix;
  /** Whether they are light on a dark ground. */
  light: boolean;
}

export interface ReadLine {
  line: TextLine;
  crop: Crop;
  reading: LineReading;
}

/** Fine print reads better this much larger, and so does type whose letters are narrower than this share of its size. */
const ZOOM = 1.17;
const NARROW = 0.37;
const MOST_RETRIES = 40;
/** In expected wrong characters: what a second reading must gain. */
const MARGIN = 0.15;

/** The number of its characters that can be expected to be wrong. */
const doubtIn = ({ characters }: LineReading): number =>
  characters.length > 0 ? sum(characters.map(({ confidence }) => 1 - confidence)) : Infinity;

const isWorthRetrying = (reading: LineReading): boolean =>
  confidenceOf(reading) > 0.45 && reading.characters.some(({ confidence }) => confidence < 0.7);

function isNarrow(lines: TextLine[]): boolean {
  const widths = lines.flatMap(({ blobs, size }) => blobs.filter(hasStrokes).map((blob) => widthOf(blob) / size));
  return median(widths) < NARROW;
}

/** Cuts lines out of a sheet and has them read. */
export class LineReader {
  readonly secondOpinion = new SecondOpinion();
  readonly #grey: Raster;
  readonly #readers: Readers;

  constructor(grey: Raster, readers: Readers) {
    this.#grey = grey;
    this.#readers = readers;
  }

  /** Quickly, and by the picture alone. */
  glance(lines: TextLine[], finding: Finding): Promise<LineReading[]> {
    const { own, letters } = this.#readers;
    return own.read(
      lines.map((line) => this.#crop(line, finding)),
      letters,
    );
  }

  async read(lines: TextLine[], finding: Finding): Promise<ReadLine[]> {
    const { own, added, letters } = this.#readers;
    if (lines.length === 0) return [];
    const [zoom, otherZoom] = isNarrow(lines) ? [ZOOM, 1] : [1, ZOOM];
    const crops = lines.map((line) => this.#crop(line, finding, zoom));
    let readings = await own.readPage(crops, letters);
    await this.#retry(crops, readings, (at) => this.#crop(lines[at], finding, otherZoom));
    if (added)
      readings = await this.secondOpinion.on(readings, (at) =>
        readWithAdded(added, this.#grey, finding.toSheet, crops[at], charactersFor(letters)),
      );
    const read: ReadLine[] = [];
    for (const [at, line] of lines.entries()) {
      const crop = crops[at];
      let reading = withLeaders(readings[at], line, crop);
      for (const box of findRaisedMarks(crop, reading)) {
        const [mark] = await this.glance([lineOfMark(box, crop)], finding);
        reading = withMark(reading, box, mark);
      }
      read.push({ line, crop, reading: tidied(reading, crop) });
    }
    return read;
  }

  /** Reads doubtful lines again at another size, and puts a surer reading in their place. */
  async #retry(crops: Crop[], readings: LineReading[], cropOf: (at: number) => Crop): Promise<void> {
    const { own, letters } = this.#readers;
    const open = range(crops.length)
      .filter((at) => isWorthRetrying(readings[at]))
      .slice(0, MOST_RETRIES);
    if (open.length === 0) return;
    const others = open.map(cropOf);
    for (const [place, reading] of (await own.readPage(others, letters)).entries()) {
      const at = open[place];
      const isWhole = reading.characters.length >= 0.85 * readings[at].characters.length - 1;
      if (!isWhole || doubtIn(reading) > doubtIn(readings[at]) - MARGIN) continue;
      readings[at] = reading;
      crops[at] = others[place];
    }
  }

  #crop(line: TextLine, { toSheet, light }: Finding, zoom = 1): Crop {
    return cropLine(this.#grey, toSheet, { ...line, size: line.size / zoom }, light);
  }
}
