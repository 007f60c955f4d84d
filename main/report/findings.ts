import { type Page, pageOfBlock, type Segment, textOf } from "../../shared/document.ts";
import type { Finding, PageReport } from "../../shared/report.ts";
import type { PageReading } from "../read/page-reader.ts";
import type { Setting } from "../typeset/setting.ts";

/** A translation as plain text; with `block`, only what is set there. */
export function targetText({ target }: Segment, block?: string): string {
  return target
    .filter((phrase) => !block || phrase.block === block)
    .map(({ text, atom }) => (atom ? textOf(atom.runs) : text))
    .join("");
}

/** The page's text as it now reads, a block to a line. */
export function pageText({ blocks }: Page, segments: Segment[]): string {
  const lines = blocks.map((block) => {
    const own = segments.filter(({ parts }) => parts.some((part) => part.block === block.id));
    return own.length > 0
      ? own.map((segment) => targetText(segment, block.id).trim()).join(" ")
      : block.lines.map(({ runs }) => textOf(runs)).join(" ");
  });
  return lines.map((line, index) => line + (blocks[index].role === "marker" ? " " : "\n")).join("");
}

export function reportPage({ page, runs, unread }: PageReading, segments: Segment[], settings: Setting[]): PageReport {
  const fitFlags = new Map(settings.map(({ block, flags }) => [block.id, flags]));
  const own = segments.filter(({ id }) => pageOfBlock(id) === page.number);
  const findings = segments.flatMap((segment): Finding[] => {
    const flags = [
      ...(pageOfBlock(segment.id) === page.number ? segment.flags : []),
      ...segment.parts.flatMap(({ block }) => fitFlags.get(block) ?? []),
    ];
    return flags.length > 0
      ? [{ flags: [...new Set(flags)], segment: segment.id, source: segment.source, target: targetText(segment) }]
      : [];
  });
  const [fromPixels, fromText] = [runs.some(({ seen }) => seen), runs.some(({ glyphs }) => glyphs)];
  return {
    page: page.number,
    read: fromPixels ? (fromText ? "both" : "pixels") : fromText ? "text" : "nothing",
    segments: own.filter(({ source }) => /\p{L}\p{L}/u.test(source)).length,
    findings: [...findings, ...unread.map((): Finding => ({ flags: ["unread"], source: "", target: "" }))],
  };
}
