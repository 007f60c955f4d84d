import { inflateSync } from "node:zlib";
import { type PDFContext, PDFRawStream, PDFRef } from "@cantoo/pdf-lib";
import { Failure } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { remember } from "../../../support/lists.ts";
import type { Operator, Span } from "./content.ts";
import type { PdfPage } from "./file.ts";
import { decoded, filtersOf, itemsAt, key, nameAt } from "./objects.ts";

/** The operators of PDF, by the number of their operands. */
const BY_OPERANDS = [
  "b B b* B* BT BX EMC ET EX f F f* h n q Q s S T* W W*",
  "BMC CS cs Do G g gs i j J M MP ri sh Tc Tj TJ TL Tr Ts Tw Tz w '",
  "BDC BI d d0 DP l m Td TD Tf",
  'RG rg "',
  "K k re v y",
  "",
  "c cm d1 Tm",
];
const OPERANDS = new Map(BY_OPERANDS.flatMap((names, count) => names.split(" ").map((name) => [name, count])));
const COLOUR_SETTER = /^(?:SCN?|scn?)$/;
/** A zero byte counts as white space, but no program writes this many in a row. */
const HOLE = "\0".repeat(24);
const SAMPLED_STREAMS = 12;
/** How the streams of zlib begin, which gets its sums right. */
const ZLIB_HEADER = 0x78;

type Packing = "sound" | "wrong sum" | "unfinished" | "broken";

function packingOf(stream: PDFRawStream): Packing {
  const filters = filtersOf(stream);
  const place = filters.indexOf("FlateDecode");
  if (place < 0 || stream.contents.length === 0) return "sound";
  try {
    inflateSync(decoded(stream, filters.slice(0, place)), { maxOutputLength: LIMITS.streamBytes.most });
    return "sound";
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "Z_BUF_ERROR" || message === "incorrect header check") return "unfinished";
    return message === "incorrect data check" ? "wrong sum" : "broken";
  }
}

const careless = new WeakMap<PDFContext, boolean>();

/** Some programs get every checksum wrong, and then a wrong one shows nothing. */
function hasCarelessSums(stream: PDFRawStream): boolean {
  const { context } = stream.dict;
  return remember(careless, context, () => {
    const packings = context
      .enumerateIndirectObjects()
      .flatMap(([, object]) => (nameAt(object, "Type") === "Page" ? itemsAt(object, "Contents") : []))
      .filter((content) => content instanceof PDFRawStream)
      .filter((content) => filtersOf(content).includes("FlateDecode"))
      .slice(0, SAMPLED_STREAMS)
      .map(packingOf);
    const wrong = packings.filter((packing) => packing === "wrong sum").length;
    return wrong > packings.length / 2 && (wrong > 1 || stream.contents[0] !== ZLIB_HEADER);
  });
}

interface Inspection {
  slips: number;
  isTextOpen: boolean;
  isGarbled: boolean;
  images: Span[];
  /** Where the last operator ends. */
  end: number;
}

/** Careless programs make harmless slips in sound files, so only garbled content is damaged for certain. */
function inspect(operators: Iterable<Operator>): Inspection {
  const images: Span[] = [];
  let lastEnd = 0;
  let slips = 0;
  let isGarbled = false;
  let isTextOpen = false;
  let mayBeUnknown = false;
  for (const { name, operands, start, end } of operators) {
    lastEnd = end;
    if (name === "BI") images.push({ start, end });
    if (name === "BX" || name === "EX") mayBeUnknown = name === "BX";
    if (name === "BT" || name === "ET") isTextOpen = name === "BT";
    const wanted = OPERANDS.get(name);
    if (wanted === operands.length || mayBeUnknown || COLOUR_SETTER.test(name)) continue;
    const isNoise = /[^ -~]/.test(name) || name.length > 24;
    // A string among operands that nothing shows is text that has lost its operator.
    const losesText = operands
      .slice(0, /^(?:Tj|TJ|'|")$/.test(name) ? -1 : undefined)
      .flat()
      .some((one) => typeof one === "string");
    slips++;
    isGarbled ||= isNoise || losesText;
  }
  return { slips, isTextOpen, isGarbled, images, end: lastEnd };
}

/**
 * Throws if the streams of a page or a form show signs of damage. Viewers skip what they cannot read, but translating
 * the rest would lose sentences without a word.
 */
export function requireSound(streams: PDFRawStream[], source: string, operators: Iterable<Operator>): void {
  const { slips, isTextOpen, isGarbled, images, end } = inspect(operators);
  const tail = source.slice(end).replace(/%.*/g, "");
  const breaksOff = /[(<[]/.test(tail);
  const isSuspect = slips > 0 || isTextOpen || /[^\0\s]/.test(tail);
  for (const stream of streams) {
    const packing = packingOf(stream);
    const isExcused = packing === "unfinished" || (packing === "wrong sum" && hasCarelessSums(stream));
    if (packing !== "sound" && (isSuspect || !isExcused)) throw new Failure("damagedContent");
  }
  for (let at = source.indexOf(HOLE); at >= 0; ) {
    const image = images.find((operator) => operator.start < at && at < operator.end);
    // Zeros at the very end may be a little padding.
    const isPadding = at >= end && !isSuspect && source.length - at < 3 * HOLE.length;
    if (!image && !isPadding) throw new Failure("damagedContent");
    at = image ? source.indexOf(HOLE, image.end) : -1;
  }
  if (breaksOff || isGarbled) throw new Failure("damagedContent");
}

export function hasLostContent({ dict, contents }: PdfPage): boolean {
  const isDangling =
    contents.length === 0 && dict.get(key("Contents")) instanceof PDFRef && !dict.lookup(key("Contents"));
  return isDangling || contents.some((part) => !(part instanceof PDFRawStream));
}
