import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { type Block, type Page, type PlacedSegment, textOf } from "../page.ts";

/** What is set of a translation in one block, as plain text. */
function targetText({ target }: PlacedSegment, block: string): string {
  return target
    .filter((phrase) => phrase.block === block)
    .map(({ text, atom }) => (atom ? textOf(atom.runs) : text))
    .join("");
}

const UNSPACED_BREAK = new RegExp(`(?<=${IDEOGRAPHIC.source})\\n(?=${IDEOGRAPHIC.source})`, "gu");

/** Chinese and Japanese need no space where a line or a sentence ends. */
const onOneLine = (text: string): string => text.replace(UNSPACED_BREAK, "").replaceAll("\n", " ");

/** A block's text, with words that a line's end divides joined again. */
export function blockText({ lines }: Block): string {
  const text = lines.map(({ runs }) => textOf(runs)).join("\n");
  return onOneLine(text.normalize("NFC").replace(/(?<=\p{L})[-\u00ad]\n(?=\p{Ll})/gu, ""));
}

/** A block to a line, but a list marker on its item's. */
export function joinBlocks(blocks: Block[], textOfBlock: (block: Block) => string = blockText): string {
  return blocks.map((block) => textOfBlock(block) + (block.role === "marker" ? " " : "\n")).join("");
}

/** The page's text as it now reads. */
export function pageText({ blocks }: Page, segments: PlacedSegment[]): string {
  return joinBlocks(blocks, (block) => {
    const own = segments.filter(({ parts }) => parts.some((part) => part.block === block.id));
    return own.length > 0
      ? onOneLine(own.map((segment) => targetText(segment, block.id).trim()).join("\n"))
      : blockText(block);
  });
}
