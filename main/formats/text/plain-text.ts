import { quantile, splitWhere } from "../../support/lists.ts";
import type { BlockDocument, BlockTargets } from "../block-format.ts";
import { BlockList } from "../flow/block-list.ts";
import { Paragraph } from "../flow/paragraph.ts";
import { type Piece, PLAIN, textOfPieces, textPiece } from "../flow/piece.ts";
import { Splices } from "../flow/splices.ts";
import { readTextFile } from "./encoding.ts";

interface Line {
  /** Where its words start and end, without the indent and the marks of a quoted mail. */
  start: number;
  end: number;
  text: string;
  /** With the indent. */
  width: number;
  quoteDepth: number;
}

const LINE = /([ \t>]*)([^\r\n]*)(?:\r\n?|\n|$)/g;
const ITEM = /^(?:[-–•*+#|]|\(?(?:\d{1,3}|[a-z])[.)]\s)/i;
const SENTENCE_END = /[.!?:;。！？]["'”’»«)]*$/;
/** The widths at which editors and mail programs wrap lines. */
const WRAPPED = { least: 40, most: 132 };

function linesOf(source: string): Line[] {
  return [...source.matchAll(LINE)].map(({ 1: indent, 2: rest, index }) => {
    const text = rest.trimEnd();
    const start = index + indent.length;
    const quoteDepth = indent.split(">").length - 1;
    return { start, end: start + text.length, text, width: indent.length + text.length, quoteDepth };
  });
}

/** Whether a line ends only because the next word had no room. */
function isWrapped(line: Line, next: Line, width: number): boolean {
  const areProse = [line, next].every(({ text }) => /\p{L}/u.test(text) && !/\t| {3}/.test(text));
  if (!areProse || line.quoteDepth !== next.quoteDepth || ITEM.test(next.text)) return false;
  if (line.width < WRAPPED.least || line.width > WRAPPED.most) return false;
  if (/^\p{Ll}/u.test(next.text)) return true;
  const isFull = line.width + 1 + next.text.split(" ", 1)[0].length > 0.9 * width;
  return isFull && !SENTENCE_END.test(line.text);
}

export function openPlainText(bytes: Uint8Array): BlockDocument {
  const { text: source, encode } = readTextFile(bytes);
  const lines = linesOf(source);
  const width = quantile(
    lines.filter(({ text }) => text).map((line) => line.width),
    0.9,
  );
  const list = new BlockList();
  const splices = new Splices<BlockTargets>(source);
  for (const group of splitWhere(lines, (line, _, index) => !isWrapped(lines[index - 1], line, width))) {
    const pieces = group.flatMap((line, index): Piece[] => {
      if (index === 0) return [textPiece(line.text)];
      return [
        { kind: "wrap", text: source.slice(group[index - 1].end, line.start), look: PLAIN },
        textPiece(line.text),
      ];
    });
    const paragraph = new Paragraph(pieces, ITEM.test(group[0].text) ? "item" : "text");
    if (paragraph.blocks.length === 0) continue;
    list.startPageIfFull();
    list.add(paragraph.blocks);
    splices.add({ start: group[0].start, end: group[group.length - 1].end }, (targets) =>
      textOfPieces(paragraph.pieces(targets)),
    );
  }
  return { pages: list.pages(), write: async (targets) => encode(splices.write(targets)) };
}
