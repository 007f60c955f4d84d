import type { Context, Role } from "../../../../shared/segment.ts";
import { escaped } from "../../../resources/exchange/xml.ts";
import { splitWhere } from "../../../support/lists.ts";
import { Paragraph } from "../../flow/paragraph.ts";
import { type Look, type Piece, textOfPieces } from "../../flow/piece.ts";
import type { Copy } from "../../flow/splices.ts";
import type { Part } from "../package.ts";
import { listBlocks, type Reading } from "../reading.ts";
import type { Writing } from "../writing.ts";
import {
  attribute,
  child,
  children,
  contentOf,
  type Element,
  isTrue,
  numberAt,
  textIn,
  withAttributes,
} from "../xml.ts";

export interface DrawingPiece extends Piece {
  /** A run, a line break or a field. */
  element: Element;
}

export interface DrawingParagraph {
  element: Element;
  text: Paragraph<DrawingPiece>;
}

/** What a shape knows of its text beyond what the text says itself. */
export interface Frame {
  /** The properties of a paragraph's level that it inherits, the nearest first. */
  levelsOf(paragraph: Element): Element[];
  /** In hundredths of a point, if the run must be set smaller. */
  newSize(writing: Writing, paragraph: Element, runProperties: Element | undefined): number | undefined;
}

const UNSEEN_ATTRIBUTE = /^(?:lang|altLang|dirty|err|noProof|smt\w+|kern|bmk|kumimoji|normalizeH)$/;
const DEFAULTS = ["baseline,0", "spc,0", "u,none", "strike,noStrike", "cap,none"];
const UNSEEN_CHILDREN = ["a:ea", "a:cs", "a:sym", "a:extLst"];
const MIRRORED: Record<string, string | undefined> = { l: "r", r: "l" };

function lookOf(source: string, properties: Element | undefined): Look {
  const attributes = Object.entries(properties?.attributes ?? {}).filter(
    (entry) => !UNSEEN_ATTRIBUTE.test(entry[0]) && !DEFAULTS.includes(entry.join()),
  );
  const seen = properties?.children.filter(({ name }) => !UNSEEN_CHILDREN.includes(name)) ?? [];
  const isLink = !!child(properties, "a:hlinkClick");
  const traits = {
    bold: isTrue(attribute(properties, "b")),
    italic: isTrue(attribute(properties, "i")),
    underlined: (attribute(properties, "u") ?? "none") !== "none",
    raised: !!numberAt(properties, "baseline"),
    coloured: !!child(properties, "a:solidFill"),
    link: isLink,
  };
  return {
    key: [...attributes.sort(), ...seen.map(({ start, end }) => source.slice(start, end))].join(),
    traits: Object.entries(traits).flatMap(([trait, applies]) => (applies ? [trait] : [])),
    depth: Number(isLink),
  };
}

function piecesOf(source: string, paragraph: Element): DrawingPiece[] {
  return paragraph.children.flatMap((element): DrawingPiece[] => {
    if (element.name === "a:pPr" || element.name === "a:endParaRPr") return [];
    const look = lookOf(source, child(element, "a:rPr"));
    if (element.name === "a:br") return [{ kind: "break", text: "\n", look, element }];
    return [{ kind: element.name === "a:r" ? "text" : "fixed", text: textIn(element, "a:t"), look, element }];
  });
}

function writeParagraph(
  { element: paragraph, text }: DrawingParagraph,
  writing: Writing,
  copy: Copy,
  frame?: Frame,
): string {
  const { prefix } = paragraph;
  const isTranslated = text.isChangedBy(writing.targets);
  const propertiesOf = (
    properties: Element | undefined,
    name: string,
    values: Record<string, string | undefined>,
  ): string => {
    const size = frame?.newSize(writing, paragraph, properties);
    return withAttributes(
      properties ? copy(properties) : `<${prefix}${name}/>`,
      size ? { ...values, sz: `${size}` } : values,
    );
  };
  const runs = splitWhere(text.pieces(writing.targets), (piece, [first]) => piece.element !== first.element).map(
    (group) => {
      const [{ element }] = group;
      const properties = child(element, "a:rPr");
      if (element.name === "a:br") return `<${prefix}br>${propertiesOf(properties, "rPr", {})}</${prefix}br>`;
      if (element.name !== "a:r") return copy(element);
      const language = isTranslated ? { lang: writing.languageTag, altLang: undefined, err: undefined } : {};
      return `<${prefix}r>${propertiesOf(properties, "rPr", language)}<${prefix}t>${escaped(textOfPieces(group))}</${prefix}t></${prefix}r>`;
    },
  );
  const own = child(paragraph, "a:pPr");
  const inherited = (name: string): string | undefined =>
    [own, ...(frame?.levelsOf(paragraph) ?? [])].map((level) => attribute(level, name)).find(Boolean);
  let start = own ? copy(own) : "";
  if (isTranslated && isTrue(inherited("rtl")) !== writing.rightToLeft) {
    // Unlike Word's, these alignments do not turn with the direction.
    const alignment = inherited("algn") ?? (frame && "l");
    const values = { rtl: writing.rightToLeft ? "1" : "0", algn: MIRRORED[alignment ?? ""] ?? attribute(own, "algn") };
    start = withAttributes(start || `<${prefix}pPr/>`, values);
  }
  const end = child(paragraph, "a:endParaRPr");
  return start + runs.join("") + (end ? propertiesOf(end, "endParaRPr", {}) : "");
}

/** Reads the paragraphs of a shape, a cell, a chart's title or the like. */
export function readTextBody(
  reading: Reading,
  part: Part,
  body: Element,
  { role, context, frame }: { role: Role; context?: Context; frame?: Frame },
): DrawingParagraph[] {
  return children(body, "a:p").map((element) => {
    const paragraph = { element, text: new Paragraph(piecesOf(part.source, element), role, context) };
    listBlocks(reading, paragraph.text);
    if (element.children.length > 0)
      part.splices.add(contentOf(element), (writing, copy) => {
        const changes = paragraph.text.isChangedBy(writing.targets) || frame?.newSize(writing, element, undefined);
        return changes ? writeParagraph(paragraph, writing, copy, frame) : undefined;
      });
    return paragraph;
  });
}
