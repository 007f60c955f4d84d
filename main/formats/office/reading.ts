import type { Role } from "../../../shared/segment.ts";
import { escaped } from "../../resources/exchange/xml.ts";
import type { TaggedBlock } from "../block-format.ts";
import type { BlockList } from "../flow/block-list.ts";
import { Paragraph } from "../flow/paragraph.ts";
import { type Piece, PLAIN, textOfPieces } from "../flow/piece.ts";
import type { Fitting } from "./drawing/fitting.ts";
import type { OfficePackage, Part } from "./package.ts";
import type { CellStrings } from "./sheets/cell-strings.ts";
import type { Writing } from "./writing.ts";
import { attribute, attributeSpan, contentOf, type Element, quoted } from "./xml.ts";

/** What the readers of one package share. */
export interface Reading {
  archive: OfficePackage;
  list: BlockList;
  /** The parts that have been read. */
  seen: Set<Part>;
  /** What finds out whether a block of a slide fits. */
  fittings: Map<TaggedBlock, Fitting>;
  /** Is set within what repeats other text, such as a text box's fallback. */
  isCopy?: boolean;
  /** The strings of the workbook on which charts draw. */
  strings?: CellStrings;
  /** Reads a chart's own workbook. Is missing inside a workbook. */
  readEmbedded?(archive: OfficePackage): CellStrings;
}

/** A string in an attribute, or an element's own text. */
export interface StringPlace {
  part: Part;
  element: Element;
  attribute?: string;
}

export function isFirstVisit({ seen }: Reading, part: Part): boolean {
  return seen.size < seen.add(part).size;
}

export function listBlocks({ list, isCopy }: Reading, { blocks }: Pick<Paragraph, "blocks">): void {
  if (isCopy) list.addCopies(blocks);
  else list.add(blocks);
}

export const valueAt = ({ element, attribute: name }: StringPlace): string =>
  name ? (attribute(element, name) ?? "") : element.text;

/** `rewrite` gives the place's new value. */
export function spliceString(place: StringPlace, rewrite: (writing: Writing) => string): void {
  const { part, element, attribute: name } = place;
  const value = valueAt(place);
  const span = name ? attributeSpan(part.source, element, name) : contentOf(element);
  if (!span || !value) return;
  part.splices.add(span, (writing) => {
    const written = rewrite(writing);
    if (written === value) return undefined;
    return name ? quoted(written) : escaped(written);
  });
}

interface StringRules {
  /** Finds what is no text, such as the %1 of a numbering. It has one group, around all of it. */
  codes?: RegExp;
  /** Finds the codes that divide the string. */
  barriers?: RegExp;
  /** Keeps a translation's own characters from being taken for codes. */
  escape?(text: string): string;
  /** Office refuses a file with a longer string here. */
  longest?: number;
}

/** Offers an unformatted string for translation, such as a picture's description. */
export function readString(reading: Reading, place: StringPlace, role: Role, rules: StringRules = {}): void {
  const value = valueAt(place);
  const pieces = (rules.codes ? value.split(rules.codes) : [value]).map((text, index): Piece => {
    const code = rules.barriers?.test(text) ? "barrier" : "fixed";
    return { kind: index % 2 === 0 ? "text" : code, text, look: PLAIN };
  });
  const paragraph = new Paragraph(pieces, role);
  if (paragraph.blocks.length === 0) return;
  reading.list.addCopies(paragraph.blocks);
  spliceString(place, (writing) => {
    if (!paragraph.isChangedBy(writing.targets)) return value;
    const written = textOfPieces(
      paragraph
        .pieces(writing.targets)
        .map((piece) => (piece.kind === "text" && rules.escape ? { ...piece, text: rules.escape(piece.text) } : piece)),
    );
    if (written.length <= (rules.longest ?? written.length)) return written;
    writing.flag(paragraph.blocks, "kept");
    return value;
  });
}
