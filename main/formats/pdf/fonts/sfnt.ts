import { range } from "../../../support/lists.ts";

/** What a TrueType or OpenType font says of itself. */
export interface FontFacts {
  /** Its PostScript name; empty where that was stripped. */
  name: string;
  /** From 100 for the thinnest to 900 for the blackest. */
  weight: number;
  italic: boolean;
  /** What its licence allows: to be part of a document, and to set new text from a copy in one. */
  mayEmbed: boolean;
  mayEdit: boolean;
  /** Whether it has fixed outlines, and all the tables that setting text needs. */
  isComplete: boolean;
}

/** Reads a part of a font file, so that an installed font need not be read whole. */
export type Reader = (offset: number, length: number) => Buffer;

const POSTSCRIPT_NAME = 6;
const EMBEDDING = { restricted: 0x2, previewOnly: 0x4, editable: 0x8, noSubset: 0x100, bitmapOnly: 0x200 };
const MAC_STYLE = { bold: 1, italic: 2 };
const NEEDED = ["head", "hhea", "hmtx", "cmap", "name", "post", "OS/2"];
const LONGEST_TABLE = 1 << 16;
const MOST_IN_COLLECTION = 64;

function postScriptName(table: Buffer): string {
  const entry = range(table.readUInt16BE(2))
    .map((index) => 6 + 12 * index)
    .find((at) => table.readUInt16BE(at + 6) === POSTSCRIPT_NAME);
  if (entry === undefined) return "";
  const start = table.readUInt16BE(4) + table.readUInt16BE(entry + 10);
  // It is ASCII, in one byte or two.
  return table.toString("latin1", start, start + table.readUInt16BE(entry + 8)).replaceAll("\0", "");
}

function factsAt(read: Reader, offset: number): FontFacts {
  const directory = read(offset + 12, 16 * read(offset + 4, 2).readUInt16BE());
  const entries = new Map(
    range(directory.length >> 4).map((index) => [directory.toString("latin1", 16 * index, 16 * index + 4), 16 * index]),
  );
  const table = (tag: string): Buffer | undefined => {
    const at = entries.get(tag);
    return at === undefined
      ? undefined
      : read(directory.readUInt32BE(at + 8), Math.min(LONGEST_TABLE, directory.readUInt32BE(at + 12)));
  };
  const metrics = table("OS/2");
  const names = table("name");
  const style = table("head")?.readUInt16BE(44) ?? 0;
  const rights = metrics?.readUInt16BE(8) ?? 0;
  const isEditable = !!(rights & EMBEDDING.editable);
  const mayEmbed = !(rights & (EMBEDDING.noSubset | EMBEDDING.bitmapOnly)) && (rights & 0xe) !== EMBEDDING.restricted;
  return {
    name: names ? postScriptName(names) : "",
    weight: Math.max(metrics?.readUInt16BE(4) ?? 400, style & MAC_STYLE.bold ? 700 : 0),
    italic: !!(style & MAC_STYLE.italic),
    mayEmbed,
    mayEdit: mayEmbed && (isEditable || !(rights & EMBEDDING.previewOnly)),
    isComplete: NEEDED.every((tag) => entries.has(tag)) && !entries.has("fvar"),
  };
}

/** One for each font of a file or a collection, and none for a damaged one. */
export function factsOf(read: Reader): FontFacts[] {
  try {
    const header = read(0, 12);
    if (header.toString("latin1", 0, 4) !== "ttcf") return [factsAt(read, 0)];
    const count = Math.min(header.readUInt32BE(8), MOST_IN_COLLECTION);
    return range(count).map((index) => factsAt(read, read(12 + 4 * index, 4).readUInt32BE()));
  } catch {
    return [];
  }
}

const CUT =
  /(?:[-_ ,]?(?:(?:Semi|Demi|Extra|Ultra)?(?:Bold|Light)|Regular|Medium|Italic|Oblique|Thin|Black|Heavy|PSMT|MT|PS))+$/i;

/** The same for all cuts of one typeface, such as Arial-BoldMT and ArialMT, but not for its narrow version. */
export function kinOf(name: string): string {
  if (/^(?:CM|SF|EC)[A-Z]+\d+$/.test(name)) return name.slice(0, 2);
  const [family, cut = ""] = name.split(/[-,](?=[^-,]*$)/);
  const narrow = /Cond|Cn|Narrow|Compr/.test(cut) ? "narrow" : "";
  return (
    family
      .replace(CUT, "")
      .toLowerCase()
      .replace(/[^a-z\d]/g, "") + narrow
  );
}
