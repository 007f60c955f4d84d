import { apply, chain, heightOf, transformBox, widthOf } from "../../../../shared/geometry.ts";
import type { AddedReader } from "../../../engines/neural/inference/added-reader.ts";
import { type SeenCharacter, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { median, range, sum } from "../../../support/lists.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { readWithAdded } from "./added-reading.ts";
import { type DetectedLine, isColumn, rotation } from "./detected-lines.ts";
import { type Crop, cropLine, LINE } from "./line-image.ts";
import { histogramOf, levelAt, type Raster, warp } from "./raster.ts";
import type { Track } from "./rivals.ts";
import { confidenceOf, describeLine } from "./seen-line.ts";
import { angleOf, type Sheet } from "./sheet.ts";
import type { SeenLine } from "./sighting.ts";
import type { TextLine } from "./text-lines.ts";

/** As shares of the font size: how far a line's ink reaches above and below its baseline. */
const REACHES = { ideographs: [0.83, 0.1], descenders: [0.72, 0.21], others: [0.72, 0] };
/** A reading less sure than this on average is no text. */
const READABLE = 0.75;
const INK = 0.22;
/** How many of the longest lines show which way up they are. */
const SAMPLES = 2;

export function trackOfDetected(line: DetectedLine, { toPage }: Sheet): Track {
  const height = heightOf(line);
  const length = Math.max(0, widthOf(line) - 0.7 * height);
  const count = Math.ceil((2.5 * length) / height) + 1;
  const start = (line.left + line.right - length) / 2;
  return range(count).map((step) =>
    apply(chain(line.toSheet, toPage), start + ((step + 0.5) * length) / count, line.top + 0.52 * height),
  );
}

function upsideDown(line: DetectedLine): DetectedLine {
  const degrees = line.degrees + 180;
  return { ...transformBox(line, [-1, 0, 0, -1, 0, 0]), degrees, toSheet: rotation(degrees) };
}

/** A line as if its ink filled the rows from `top` to `bottom`. */
function textLineOf({ left, right }: DetectedLine, top: number, bottom: number, [above, below]: number[]): TextLine {
  const size = (bottom - top) / (above + below);
  return { left, right, top, bottom, blobs: [], slope: 0, size, rise: above * size, baseline: top + above * size };
}

/** Whether most of a line's box is darker than its strokes. */
function isLight(grey: Raster, line: DetectedLine): boolean {
  const scale = heightOf(line) / 16;
  const toSheet = chain([scale, 0, 0, scale, line.left, line.top], line.toSheet);
  const counts = histogramOf(warp(grey, toSheet, Math.ceil(widthOf(line) / scale), 16, 128).data);
  const [dark, middle, light] = [0.03, 0.5, 0.97].map((share) => levelAt(counts, share));
  return light - middle > 1.5 * (middle - dark);
}

/** The first and the end row of the ink about a crop's middle, up to the barest rows that part it from its neighbours. */
function inkedRows({ ink, width }: Crop): [top: number, bottom: number] {
  const rows = range(LINE.height).map((row) =>
    sum(ink.subarray(row * width, (row + 1) * width).filter((level) => level > 0.4)),
  );
  const edgeOf = (outward: number[]): number => {
    const bare = Math.min(...outward.map((row) => rows[row])) + 0.03 * Math.max(...rows);
    return outward.find((row) => rows[row] <= bare) ?? outward[0];
  };
  return [edgeOf(range(11).map((step) => 10 - step)) + 1, edgeOf(range(13).map((step) => 19 + step))];
}

/** The ink of the rows in which the line's own letters lie, column by column. */
function maskOf({ ink, width }: Crop, [above, below]: number[]): Float32Array {
  const mask = new Float32Array(LINE.height * width).fill(-Infinity);
  const end = LINE.baseline + below * LINE.size + 1;
  for (let row = Math.floor(LINE.baseline - above * LINE.size - 1); row < end; row++)
    for (let x = 0; x < width; x++) if (ink[row * width + x] > INK) mask[x * LINE.height + row] = 1;
  return mask;
}

/** Reads the lines that the added reader has found by itself. */
export class AddedLines {
  readonly #sheet: Sheet;
  readonly #added: AddedReader;
  readonly #allowed: RegExp | undefined;

  constructor(sheet: Sheet, added: AddedReader, allowed: RegExp | undefined) {
    this.#sheet = sheet;
    this.#added = added;
    this.#allowed = allowed;
  }

  /** Lines and columns each get one direction: `usual` where they run along it, and otherwise their own. */
  async read(found: DetectedLine[], usual?: number): Promise<SeenLine[]> {
    const seen: SeenLine[] = [];
    for (const group of Map.groupBy(found, isColumn).values()) {
      const own = median(group.map(({ degrees }) => degrees));
      const halfTurns = usual === undefined ? 0.5 : (usual - own) / 180;
      const isUsual = Math.abs(halfTurns - Math.round(halfTurns)) < 0.1;
      const isTurned = isUsual ? Math.round(halfTurns) % 2 !== 0 : await this.#isUpsideDown(group);
      const level = Math.abs(own - 90 * Math.round(own / 90)) < 0.25 ? 90 * Math.round(own / 90) : own;
      const degrees = isUsual && usual !== undefined ? usual : level + (isTurned ? 180 : 0);
      const angle = angleOf(chain(rotation(degrees), this.#sheet.toPage));
      for (const line of isTurned ? group.map(upsideDown) : group) {
        const described = await this.#describe(line);
        if (described) seen.push({ ...described, angle });
      }
    }
    return seen;
  }

  async #recognise(line: DetectedLine): Promise<{ crop: Crop; light: boolean; characters: SeenCharacter[] }> {
    const { grey } = this.#sheet;
    const light = isLight(grey, line);
    // The rows that the added reader is shown are then just the detector's box.
    const slack = 0.115 * heightOf(line);
    const crop = cropLine(
      grey,
      line.toSheet,
      textLineOf(line, line.top + slack, line.bottom - slack, [0.82, 0.2]),
      light,
    );
    return { crop, light, characters: await readWithAdded(this.#added, grey, line.toSheet, crop, this.#allowed) };
  }

  async #isUpsideDown(group: DetectedLine[]): Promise<boolean> {
    const samples = group
      .toSorted((a, b) => widthOf(b) / heightOf(b) - widthOf(a) / heightOf(a))
      .slice(0, SAMPLES)
      .map((line) => ({ ...line, right: Math.min(line.right, line.left + 10 * heightOf(line)) }));
    const merit = async (lines: DetectedLine[]): Promise<number> => {
      const readings = await Promise.all(lines.map((line) => this.#recognise(line)));
      return sum(readings.flatMap(({ characters }) => characters.map(({ confidence }) => confidence ** 4)));
    };
    return (await merit(samples.map(upsideDown))) > 1.15 * (await merit(samples));
  }

  async #describe(line: DetectedLine): Promise<Omit<SeenLine, "angle"> | undefined> {
    const { grey, colour, toPage } = this.#sheet;
    const { crop: rough, light, characters } = await this.#recognise(line);
    const text = spellingOf(characters);
    if (!/[\p{L}\p{N}]/u.test(text) || confidenceOf({ characters }) < READABLE) return undefined;
    const reach = IDEOGRAPHIC.test(text)
      ? REACHES.ideographs
      : /[gjpqy()[\]]/.test(text)
        ? REACHES.descenders
        : REACHES.others;
    const [top, bottom] = inkedRows(rough).map((row) => apply(rough.toFound, 0, row)[1]);
    const crop = cropLine(grey, line.toSheet, textLineOf(line, top, bottom, reach), light);
    const stretch = rough.toFound[0] / crop.toFound[0];
    const placed = characters.map((one) => ({
      ...one,
      column: Math.max(0, Math.min(crop.width - 1, Math.round((one.column - LINE.margin) * stretch + LINE.margin))),
    }));
    const toSheet = chain(crop.toFound, line.toSheet);
    const described = describeLine({ characters: placed, mask: maskOf(crop, reach) }, crop, colour, toSheet);
    // The bridge takes only our own reader's features.
    return { ...described, size: LINE.size, features: new Float32Array(), toPage: chain(toSheet, toPage) };
  }
}
