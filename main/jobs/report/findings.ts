import { pageQuality, segmentQuality } from "../../../shared/quality.ts";
import type { Excerpt, Finding, PageReport } from "../../../shared/report.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import { type Block, type Page, type PlacedSegment, textOf } from "../../formats/pdf/page.ts";
import type { PageReading } from "../../formats/pdf/read/page-reader.ts";
import type { Setting } from "../../formats/pdf/typeset/setting.ts";
import { IDEOGRAPHIC } from "../../support/scripts.ts";
import { typeOf } from "./page-type.ts";

const MOST_WEAKEST = 3;

/** A translation as plain text; with `block`, only what is set there. */
export function targetText({ target }: PlacedSegment, block?: string): string {
  return target
    .filter((phrase) => !block || phrase.block === block)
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

export function reportPage(reading: PageReading, segments: PlacedSegment[], settings: Setting[]): PageReport {
  const { page, runs, unread } = reading;
  const fitFlags = new Map(settings.map(({ block, flags }) => [block.id, flags]));
  const judged = segments.map((segment) => {
    const { id, source, score } = segment;
    const target = targetText(segment);
    const isOwn = pageOfBlock(id) === page.number;
    const flags = [...(isOwn ? segment.flags : []), ...segment.parts.flatMap(({ block }) => fitFlags.get(block) ?? [])];
    const quality = segmentQuality({ source, target, score, flags: segment.flags });
    const excerpt = { segment: id, source, target, quality } satisfies Excerpt;
    return { excerpt, flags: [...new Set(flags)], isOwn, hasWords: /\p{L}\p{L}/u.test(source), score };
  });
  const worded = judged.filter(({ hasWords }) => hasWords);
  const findings = judged.filter(({ flags }) => flags.length > 0).map(({ flags, excerpt }) => ({ flags, ...excerpt }));
  const fromPixels = runs.some(({ seen }) => seen);
  const fromText = runs.some(({ glyphs }) => glyphs);
  return {
    page: page.number,
    read: fromPixels ? (fromText ? "both" : "pixels") : fromText ? "text" : "nothing",
    type: typeOf(reading),
    segments: worded.filter(({ isOwn }) => isOwn).length,
    quality: pageQuality(worded.map(({ excerpt }) => excerpt)),
    findings: [...findings, ...unread.map((): Finding => ({ flags: ["unread"], source: "", target: "" }))],
    weakest: worded
      .filter(({ isOwn, flags, score }) => isOwn && flags.length === 0 && score !== undefined)
      .map(({ excerpt }) => excerpt)
      .sort((a, b) => a.quality - b.quality)
      .slice(0, MOST_WEAKEST),
  };
}
