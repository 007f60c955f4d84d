import { constants, deflateSync, inflateRawSync } from "node:zlib";
import {
  decodePDFRawStream,
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  PDFName,
  PDFNull,
  PDFNumber,
  type PDFObject,
  PDFObjectParser,
  PDFRawStream,
  PDFString,
} from "@cantoo/pdf-lib";
import { Failure } from "../../../../shared/errors.ts";
import { around, type Box, IDENTITY, type Matrix } from "../../../../shared/geometry.ts";
import { enforce, LIMITS, limitPassed } from "../../../../shared/limits.ts";

/** pdf-lib's typed look-ups throw on a value of the wrong type. Real files are full of those, so these return nothing. */
export type Holder = PDFObject | undefined;
export type Entries = NonNullable<Parameters<PDFContext["stream"]>[1]>;

export const key = PDFName.of;

export function dictOf(object: Holder): PDFDict | undefined {
  return object instanceof PDFDict ? object : object instanceof PDFRawStream ? object.dict : undefined;
}

/** Follows a path of keys through dictionaries, streams and references. */
export function at(holder: Holder, ...path: string[]): PDFObject | undefined {
  const found = path.reduce((object: Holder, name) => dictOf(object)?.lookup(key(name)), holder);
  return found === PDFNull ? undefined : found;
}

export const dictAt = (holder: Holder, ...path: string[]): PDFDict | undefined => dictOf(at(holder, ...path));
export const numberOf = (object: Holder): number | undefined =>
  object instanceof PDFNumber ? object.asNumber() : undefined;
export const numberAt = (holder: Holder, ...path: string[]): number | undefined => numberOf(at(holder, ...path));
export const nameOf = (object: Holder): string | undefined =>
  object instanceof PDFName ? object.decodeText() : undefined;
export const nameAt = (holder: Holder, ...path: string[]): string | undefined => nameOf(at(holder, ...path));
export const isTrueAt = (holder: Holder, ...path: string[]): boolean => at(holder, ...path)?.toString() === "true";

export const textAt = (holder: Holder, ...path: string[]): string | undefined => stringOf(at(holder, ...path));

export function stringOf(found: Holder): string | undefined {
  if (!(found instanceof PDFString || found instanceof PDFHexString)) return undefined;
  const bytes = found.asBytes();
  return bytes[0] === 0xef && bytes[1] === 0xbb ? new TextDecoder().decode(bytes) : found.decodeText();
}

/** An array's members, or a lone object as the only one. */
export function itemsOf(object: Holder): PDFObject[] {
  if (!(object instanceof PDFArray)) return object ? [object] : [];
  return object.asArray().map((_, index) => object.lookup(index) ?? PDFNull);
}

export const itemsAt = (holder: Holder, ...path: string[]): PDFObject[] => itemsOf(at(holder, ...path));
export const numbersAt = (holder: Holder, ...path: string[]): number[] =>
  itemsAt(holder, ...path).map((item) => numberOf(item) ?? 0);

export function boxOf(object: Holder): Box | undefined {
  const [left, top, right, bottom] = itemsOf(object).map((item) => numberOf(item) ?? 0);
  return bottom === undefined
    ? undefined
    : around([
        [left, top],
        [right, bottom],
      ]);
}

export function matrixOf(numbers: number[]): Matrix {
  return numbers.length === 6 ? [numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]] : IDENTITY;
}

export function filtersOf(stream: PDFRawStream): string[] {
  return itemsAt(stream, "Filter").map((filter) => nameOf(filter) ?? "");
}

/** The filters that are not for images, and how many times over each can expand its input. */
const EXPANSIONS = new Map([
  ["FlateDecode", 1032],
  ["LZWDecode", 2731],
  ["RunLengthDecode", 64],
  ["ASCII85Decode", 4],
  ["ASCIIHexDecode", 1],
]);

/** Viewers forgive a wrong checksum, so the header and the sum are left aside. */
function inflate(bytes: Uint8Array, most: number): Uint8Array | undefined {
  try {
    return inflateRawSync(bytes.subarray(2), { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: most });
  } catch (error) {
    if (error instanceof RangeError) throw limitPassed("streamBytes");
    // pdf-lib's slower decoder forgives more.
    return undefined;
  }
}

/** One filter at a time, so that none can grow past `most` on the way. */
function unfiltered(stream: PDFRawStream, filters: string[], most: number): Uint8Array {
  const { context } = stream.dict;
  return filters.reduce((bytes: Uint8Array, filter, index) => {
    const DecodeParms = itemsAt(stream, "DecodeParms")[index];
    const result =
      (filter === "FlateDecode" && inflate(bytes, most)) ||
      decodePDFRawStream(context.stream(bytes, { Filter: filter, DecodeParms })).getBytes(
        Math.min(most, bytes.length * (EXPANSIONS.get(filter) ?? 1)) + 1,
      );
    if (result.length > most) throw limitPassed("streamBytes");
    return result as Uint8Array;
  }, stream.contents);
}

export function decoded(stream: PDFRawStream, filters = filtersOf(stream)): Buffer {
  try {
    const bytes = unfiltered(stream, filters, LIMITS.streamBytes.most);
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("damagedStream");
  }
}

/** For objects that go to pdf.js, which knows no limits. Only a stream that could be past them is unpacked to see. */
export function enforceStreamLimits(context: PDFContext): void {
  for (const [, stream] of context.enumerateIndirectObjects()) {
    if (!(stream instanceof PDFRawStream)) continue;
    const pixels = (numberAt(stream, "Width") ?? 0) * (numberAt(stream, "Height") ?? 0);
    enforce("pixels", pixels);
    const most = LIMITS.streamBytes.most + Math.ceil(Math.max(0, Math.min(pixels, LIMITS.wholePixels.most)) * 8);
    const filters = filtersOf(stream).filter((filter) => EXPANSIONS.has(filter));
    if (filters.reduce((bytes, filter) => bytes * (EXPANSIONS.get(filter) ?? 1), stream.contents.length) <= most)
      continue;
    try {
      unfiltered(stream, filters, most);
    } catch (error) {
      // pdf.js may make something of a damaged stream.
      if (error instanceof Failure) throw error;
    }
  }
}

/** Content streams are handled as strings with a character for each byte. */
export function compressed(context: PDFContext, data: string | Uint8Array, entries: Entries = {}): PDFRawStream {
  const bytes = typeof data === "string" ? Buffer.from(data, "latin1") : data;
  // On a plan, the usual level takes a second longer to save a few per cent.
  const level = bytes.length > 2 ** 22 && typeof data === "string" ? 3 : constants.Z_DEFAULT_COMPRESSION;
  return context.stream(deflateSync(bytes, { level }), { ...entries, Filter: "FlateDecode" });
}

export function parseObject(context: PDFContext, syntax: string): PDFObject {
  return PDFObjectParser.forBytes(Buffer.from(`${syntax} `, "latin1"), context).parseObject();
}

export function entriesOf(dict: PDFDict | undefined, without: string[] = []): Entries {
  const entries = (dict?.entries() ?? []).map(([name, value]) => [name.decodeText(), value] as const);
  return Object.fromEntries(entries.filter(([name]) => !without.includes(name)));
}

/** The entries that describe how a stream's bytes are stored. */
export const STORAGE_KEYS = ["Filter", "DecodeParms", "Length", "DL"];

/** Every dictionary that can be reached from the first through the given keys, once. */
export function reachable(first: Holder, ...keys: string[]): PDFDict[] {
  const root = dictOf(first);
  const found = new Set(root ? [root] : []);
  for (const dict of found) {
    for (const next of keys.flatMap((name) => itemsAt(dict, name)).map(dictOf)) if (next) found.add(next);
  }
  return [...found];
}
