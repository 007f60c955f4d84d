import { range, sum } from "../../../support/lists.ts";
import type { Face, Glyph } from "./face.ts";

interface Point {
  x: number;
  y: number;
  onCurve: boolean;
}

const FLAGS = { onCurve: 1, overlapping: 64 };

const PIECES_OF_CUBIC = 4;

/** OpenType's curves are cubic. Four quadratic ones follow each to well within a unit of the font. */
function asQuadratics(cubic: Pick<Point, "x" | "y">[]): Point[] {
  const at = (t: number): Point => {
    const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
    const [x, y] = (["x", "y"] as const).map((axis) => sum(cubic.map((point, index) => weights[index] * point[axis])));
    return { x, y, onCurve: true };
  };
  return range(PIECES_OF_CUBIC).flatMap((piece) => {
    const [start, middle, end] = [0, 0.5, 1].map((step) => at((piece + step) / PIECES_OF_CUBIC));
    return [{ x: 2 * middle.x - (start.x + end.x) / 2, y: 2 * middle.y - (start.y + end.y) / 2, onCurve: false }, end];
  });
}

function contoursOf({ font }: Face, { parts }: Glyph): Point[][] {
  const contours: Point[][] = [];
  for (const part of parts) {
    for (const { type, values } of font.glyphToJson(part.id)) {
      if (type === "M") contours.push([]);
      const from = contours.at(-1)?.at(-1);
      if (type === "C" && from) {
        contours
          .at(-1)
          ?.push(
            ...asQuadratics([from, ...[0, 2, 4].map((at) => ({ x: part.x + values[at], y: part.y + values[at + 1] }))]),
          );
        continue;
      }
      for (let at = 0; at < values.length; at += 2)
        contours
          .at(-1)
          ?.push({ x: part.x + values[at], y: part.y + values[at + 1], onCurve: at === values.length - 2 });
    }
  }
  // The format closes a contour by itself, and implies the point midway between two control points.
  return contours
    .map((closed) =>
      closed.slice(1).filter(({ x, y, onCurve }, index, all) => {
        const a = all.at(index - 1) as Point;
        const b = all[(index + 1) % all.length];
        return !onCurve || a.onCurve || b.onCurve || a.x + b.x !== 2 * x || a.y + b.y !== 2 * y;
      }),
    )
    .filter((points) => points.length > 1);
}

const shorts = (values: number[]): Buffer => Buffer.from(Int16Array.from(values).buffer).swap16();
const longs = (values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer).swap32();
const padded = (data: Buffer): Buffer => Buffer.concat([data], Math.ceil(data.length / 4) * 4);

function encode(contours: Point[][]): { data: Buffer; left: number } {
  const points = contours.flat();
  if (points.length === 0) return { data: Buffer.alloc(0), left: 0 };
  const xs = points.map(({ x }) => Math.round(x));
  const ys = points.map(({ y }) => Math.round(y));
  const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  const steps = (values: number[]): number[] => values.map((value, index) => value - (values[index - 1] ?? 0));
  let end = -1;
  const ends = contours.map(({ length }) => {
    end += length;
    return end;
  });
  const flags = points.map(({ onCurve }, index) => (onCurve ? FLAGS.onCurve : 0) | (index ? 0 : FLAGS.overlapping));
  const data = [
    shorts([contours.length, ...box, ...ends, 0]),
    Buffer.from(flags),
    shorts([...steps(xs), ...steps(ys)]),
  ];
  return { data: padded(Buffer.concat(data)), left: box[0] };
}

function checksum(data: Buffer): number {
  let total = 0;
  for (let at = 0; at < data.length; at += 4) total = (total + data.readUInt32BE(at)) >>> 0;
  return total;
}

/** `tables` are in the order of their tags. */
function assemble(tables: Record<string, Buffer>): Buffer {
  const entries = Object.entries(tables).map(([tag, data]) => ({ tag, length: data.length, data: padded(data) }));
  const offsetOf = (index: number): number =>
    12 + 16 * entries.length + sum(entries.slice(0, index).map(({ data }) => data.length));
  const depth = Math.floor(Math.log2(entries.length));
  const file = Buffer.concat([
    shorts([1, 0, entries.length, 16 << depth, depth, 16 * entries.length - (16 << depth)]),
    ...entries.flatMap(({ tag, length, data }, index) => [
      Buffer.from(tag),
      longs([checksum(data), offsetOf(index), length]),
    ]),
    ...entries.map(({ data }) => data),
  ]);
  file.writeUInt32BE((0xb1b0afba - checksum(file)) >>> 0, offsetOf(Object.keys(tables).indexOf("head")) + 8);
  return file;
}

/** A copy of one of the face's tables. */
export const tableOf = ({ font }: Face, tag: string): Buffer => Buffer.from(font.face.referenceTable(tag) ?? []);

/** A TrueType font for a PDF, with `glyphs` numbered from 1. A subsetter could not merge several outlines into one glyph. */
export function trueTypeOf(face: Face, glyphs: Glyph[]): Buffer {
  const all = [face.glyph([], "", 0), ...glyphs];
  const outlines = all.map((glyph) => contoursOf(face, glyph));
  const encoded = outlines.map(encode);
  const offsets = [0];
  for (const { data } of encoded) offsets.push(offsets[offsets.length - 1] + data.length);
  const head = tableOf(face, "head");
  const hhea = tableOf(face, "hhea");
  // The checksum is worked out last, and offsets are long.
  head.writeUInt32BE(0, 8);
  head.writeUInt16BE(1, 50);
  hhea.writeUInt16BE(all.length, 34);
  const most = (count: (contours: Point[][]) => number): number =>
    outlines.reduce((found, contours) => Math.max(found, count(contours)), 0);
  const limits = [most((contours) => contours.flat().length), most(({ length }) => length), 0, 0, 1];
  return assemble({
    glyf: Buffer.concat(encoded.map(({ data }) => data)),
    head,
    hhea,
    hmtx: shorts(all.flatMap(({ width }, index) => [Math.round(width * face.unitsPerEm), encoded[index].left])),
    loca: longs(offsets),
    maxp: Buffer.concat([shorts([1, 0, all.length, ...limits])], 32),
  });
}
