import { PDFArray, type PDFDict, type PDFObject, PDFParser, PDFRawStream, PDFWriter } from "@cantoo/pdf-lib";
import {
  compressed,
  decoded,
  dictOf,
  entriesOf,
  filtersOf,
  parseObject,
  STORAGE_KEYS,
} from "../../../main/formats/pdf/objects/objects.ts";
import { range } from "../../../main/support/lists.ts";

type Random = (bound: number) => number;

const NUMBERS =
  "0 -1 1 7 0.00001 -300 65536 2147483648 99999999999 -99999999999 340282400000000000000000000000000000000";
const TOKENS =
  "[ ] << >> ( ) < / null true q Q BT ET Do BI ID EI EMC BDC cm Tj TJ Tf re W n obj endobj stream endstream R";
const OBJECTS = `${NUMBERS} null true /Name /Page /Form /Image /Type3 /Type0 /LZWDecode /DCTDecode (text) <> [] [[]] [null] <<>>`;

const pick = <T>(items: T[], random: Random): T => items[random(items.length)];
const anyOf = (words: string, random: Random): string => pick(words.split(" "), random);

/** Flips, drops, repeats or replaces bytes, words or numbers. */
function mutateBytes(bytes: Buffer, random: Random): Buffer {
  const text = bytes.toString("latin1");
  // What describes a file is mostly at its ends.
  const at = pick(
    [random(text.length), random(Math.min(300, text.length)), Math.max(0, text.length - random(300))],
    random,
  );
  const spliced = (start: number, length: number, insert: string): string =>
    text.slice(0, start) + insert + text.slice(start + length);
  const replaced = (pattern: RegExp, words: string): string => {
    const found = pick([...text.matchAll(pattern)], random);
    return found ? spliced(found.index, found[0].length, anyOf(words, random)) : text;
  };
  const ways = [
    () => spliced(at, 1, String.fromCharCode(text.charCodeAt(at) ^ (1 << random(8)))),
    () => spliced(at, 4, pick(["\0\0\0\0", "\xff\xff\xff\xff", "\x7f\xff\0\0"], random)),
    () => spliced(at, 1 + random(60), ""),
    () => spliced(at, 0, text.slice(at, at + 1 + random(200)).repeat(1 + random(100))),
    () => spliced(at, text.length, pick(["", "\n%%EOF"], random)),
    () => replaced(/-?[\d.]+/g, NUMBERS),
    () => replaced(/-?[\d.]+/g, NUMBERS),
    () => replaced(/[A-Za-z]+|[[\]]|<<|>>/g, TOKENS),
  ];
  return Buffer.from(pick(ways, random)(), "latin1");
}

function holdersIn(object: PDFObject): (PDFDict | PDFArray)[] {
  const holder = object instanceof PDFArray ? object : dictOf(object);
  return holder
    ? [holder, ...(holder instanceof PDFArray ? holder.asArray() : holder.values()).flatMap(holdersIn)]
    : [];
}

/** Changes a PDF behind its compression and offsets, so that the damage gets past the parser. */
async function mutateObjects(bytes: Buffer, random: Random): Promise<Buffer> {
  const context = await PDFParser.forBytesWithOptions(bytes, Infinity).parseDocument();
  const objects = context.enumerateIndirectObjects();
  const streams = objects.flatMap(([ref, stream]) => (stream instanceof PDFRawStream ? { ref, stream } : []));
  const way = pick(["stream", "stream", "value", "value", "value", "reference", "removal"], random);
  if (way === "stream" && streams.length > 0) {
    const { ref, stream } = pick(streams, random);
    const changed =
      filtersOf(stream).join() === "FlateDecode" && !context.trailerInfo.Encrypt
        ? compressed(context, mutateBytes(decoded(stream), random), entriesOf(stream.dict, STORAGE_KEYS))
        : PDFRawStream.of(stream.dict, mutateBytes(Buffer.from(stream.contents), random));
    context.assign(ref, changed);
  } else {
    const holder = pick(
      objects.flatMap(([, object]) => holdersIn(object)),
      random,
    );
    const value = way === "reference" ? pick(objects, random)[0] : parseObject(context, anyOf(OBJECTS, random));
    if (holder instanceof PDFArray) {
      const index = random(holder.size());
      if (way === "removal") holder.remove(index);
      else holder.set(index, value);
    } else if (holder.keys().length > 0) {
      const name = pick(holder.keys(), random);
      if (way === "removal") holder.delete(name);
      else holder.set(name, value);
    }
  }
  return Buffer.from(await PDFWriter.forContext(context, Infinity).serializeToBuffer());
}

/** One to four changes. */
export async function mutate(name: string, original: Buffer, random: Random): Promise<Buffer> {
  let bytes = original;
  // Encryption hides the object streams from the parser that is used here.
  const inside = name.endsWith(".pdf") && !name.startsWith("encrypted") ? random(4) : 0;
  for (const _ of range(inside)) bytes = await mutateObjects(bytes, random).catch(() => bytes);
  for (const _ of range(inside === 0 ? 1 + random(2) : Number(random(4) === 0))) bytes = mutateBytes(bytes, random);
  return bytes;
}
