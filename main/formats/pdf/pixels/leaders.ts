import { type Box, heightOf, invert, middleOf, transformBox, union, widthOf } from "../../../../shared/geometry.ts";
import { FEATURES } from "../../../engines/neural/inference/model-config.ts";
import type { LineReading, SeenCharacter } from "../../../engines/neural/inference/reader.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import { type Crop, LINE } from "./line-image.ts";
import { inOrder, REACH } from "./misreadings.ts";
import type { TextLine } from "./text-lines.ts";

const FEWEST_DOTS = 5;
/** In pixels of the line image. */
const DOT = 5;

const isDot = (box: Box): boolean =>
  Math.max(widthOf(box), heightOf(box)) <= DOT && Math.abs(box.bottom - LINE.baseline) < DOT / 2;

/** The reader makes letters of a long row of dots, as in a table of contents, so those are taken from the ink itself. */
export function withLeaders(reading: LineReading, { blobs, size }: TextLine, { toFound, width }: Crop): LineReading {
  if (blobs.filter((blob) => heightOf(blob) < 0.25 * size).length < FEWEST_DOTS) return reading;
  const toCrop = invert(toFound);
  const boxes = blobs.map((blob) => transformBox(blob, toCrop)).sort((a, b) => a.left - b.left);
  // The dot of a question mark stands under something.
  const dots = new Set(boxes.filter((box, at) => isDot(box) && middleOf(box) > (boxes[at - 1]?.right ?? 0)));
  const leaders = splitWhere(boxes, (box, others) => !dots.has(box) || !dots.has(last(others))).filter(
    ({ length }) => length >= FEWEST_DOTS,
  );
  if (leaders.length === 0) return reading;
  const spans = leaders.map(union);
  const mask = reading.mask.slice();
  const inkEnds = leaders.map(([first]) => boxes[boxes.indexOf(first) - 1]?.right ?? 0);
  const words = reading.characters.filter(({ text, column }) =>
    spans.every(
      ({ right }, at) => column < inkEnds[at] + (/[.\s]/.test(text) ? 0 : REACH / 2) || column > right + REACH,
    ),
  );
  const features = words[0]?.features ?? new Float32Array(FEATURES);
  const seen = (text: string, column: number): SeenCharacter => ({
    text,
    column,
    confidence: 1,
    styles: words[0]?.styles ?? [0, 0, 0, 0],
    features,
  });
  for (const { left, right } of spans) {
    for (let column = Math.max(0, Math.floor(left)); column < Math.min(width, right); column++)
      mask.fill(1, column * LINE.height + LINE.baseline - DOT, column * LINE.height + LINE.baseline + 2);
  }
  const stops = leaders.flat().map((dot) => seen(".", middleOf(dot)));
  const spaces = spans.flatMap(({ left, right }) => [seen(" ", left), seen(" ", right)]);
  return { mask, characters: inOrder([...words, ...stops, ...spaces]) };
}
