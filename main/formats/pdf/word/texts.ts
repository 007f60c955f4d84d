import { type Box, heightOf, overlapY, union, widthOf } from "../../../../shared/geometry.ts";
import { needsSpace } from "../../../language/writing.ts";
import { commonest, last, remember } from "../../../support/lists.ts";
import { isProse } from "../arrange/cues.ts";
import type { PdfPage } from "../objects/file.ts";
import { textAt } from "../objects/objects.ts";
import type { Block, Page, Phrase, PlacedSegment, Run, Style } from "../page.ts";
import type { Span, Text } from "./items.ts";
import type { View } from "./view.ts";

export const LINE_HEIGHT = 1.15;
/** A symbol font's own codes mean nothing in another font. */
const UNKNOWN_SYMBOL = /[\p{Co}\ufffd\p{Cc}]/gu;
/** The commonest of Wingdings. */
const SYMBOLS = new Map(
  Object.entries({ "☐": "opqr¨£", "☒": "xýþ", "✓": "ü", "■": "n§", "➢": "Ø", "→": "àè", "☎": "(", "✉": "*" }).flatMap(
    ([sign, codes]) => [...codes].map((code) => [String.fromCharCode(0xf000 + code.charCodeAt(0)), sign]),
  ),
);

const readable = (text: string): string => text.replace(UNKNOWN_SYMBOL, (symbol) => SYMBOLS.get(symbol) ?? "•");

function spansOfRuns(runs: Run[], baseline: number, size: number): Span[] {
  return runs.map(({ text, spaced, style, fixed, baseline: own }, index) => {
    const isOffLine = fixed === "script" || (style.size < 0.85 * size && Math.abs(own - baseline) > 0.12 * size);
    const script = isOffLine ? (own < baseline ? "super" : "sub") : undefined;
    return {
      text: (spaced && index > 0 ? " " : "") + readable(text),
      style: script ? { ...style, size } : style,
      script,
    };
  });
}

function spansOfPhrase({ text, style, atom }: Phrase, size: number): Span[] {
  return atom ? spansOfRuns(atom.runs, atom.baseline, size) : [{ text, style }];
}

function joined(parts: Span[][]): Span[] {
  const spans: Span[] = [];
  for (const part of parts.filter(({ length }) => length > 0)) {
    const before = spans.at(-1);
    const [{ text, style }] = part;
    const lacksSpace = before && !/\s$/.test(before.text) && !/^\s/.test(text) && needsSpace(before.text, text);
    if (lacksSpace)
      spans.push({
        text: " ",
        style: before.style.anchors ? { ...style, anchors: undefined, rule: undefined } : before.style,
      });
    for (const span of part) spans.push(span);
  }
  return spans;
}

function linkOf({ anchors = [] }: Style, pages: PdfPage[]): string | undefined {
  const addresses = anchors.map((anchor) => {
    const [page, index] = anchor.split(":").map(Number);
    return textAt(pages[page - 1].annotations[index], "A", "URI");
  });
  return addresses.find((address) => /^(?:https?|mailto|tel):/i.test(address ?? ""));
}

/** A line of text that is no block of the page, such as a form field's value. */
export function lineAt(box: Box, text: string, style: Style): Text {
  const { size } = style;
  const plain = { isProse: false, isFurniture: false, lineCount: 1, firstIndent: 0, align: "left" } as const;
  return { ...box, ...plain, kind: "text", spans: [{ text, style }], size, pitch: LINE_HEIGHT * size };
}

/** A list's marker is a block of its own, and becomes part of its item. */
function withMarkers(texts: Map<Block, Text>): Map<Block, Text> {
  const all = [...texts];
  for (const [index, [block, text]] of all.entries()) {
    if (!block.marker) continue;
    const firstLine = { ...text, bottom: text.top + text.size };
    const found = all
      .slice(Math.max(0, index - 3), index)
      .findLast(
        ([other, own]) =>
          other.role === "marker" && own.left < text.left + text.firstIndent && overlapY(own, firstLine) > 0,
      );
    if (found) texts.delete(found[0]);
    const left = found?.[1].left ?? text.left - text.size;
    const hangs = left < text.left - 1;
    const marker = { text: readable(block.marker), width: text.left + text.firstIndent - left };
    // Where the lines run on under the marker, it is typed text.
    if (hangs || !found) texts.set(block, { ...text, left, marker, firstIndent: 0 });
    else
      texts.set(block, {
        ...text,
        ...union([text, found[1]]),
        spans: joined([found[1].spans, text.spans]),
        firstIndent: Math.max(0, left - text.left),
      });
  }
  return texts;
}

/** A page's blocks with their translations. */
export function textsOf(page: Page, segments: PlacedSegment[], view: View, pages: PdfPage[]): Map<Block, Text> {
  const segmentsIn = new Map<string, PlacedSegment[]>();
  for (const segment of segments)
    for (const block of new Set(segment.parts.map((part) => part.block)))
      remember(segmentsIn, block, () => []).push(segment);
  const textOf = (block: Block): Text => {
    const { id, lines, role, structure } = block;
    const size = commonest(lines, (line) => line.size, widthOf);
    const own = segmentsIn.get(id);
    const parts =
      own?.map(({ target }) =>
        target.filter((phrase) => phrase.block === id).flatMap((phrase) => spansOfPhrase(phrase, size)),
      ) ?? lines.map((line) => spansOfRuns(line.runs, line.baseline, size));
    const box = view.of(block);
    const firstLine = view.of({ ...lines[0], angle: block.angle });
    const mirrored = { left: "right", right: "left", centre: "centre", justify: "justify" } as const;
    const align = view.isMirrored ? mirrored[block.align] : block.align;
    const pitch =
      lines.length > 1 ? (last(lines).baseline - lines[0].baseline) / (lines.length - 1) : LINE_HEIGHT * size;
    const place = own?.[0].parts.findIndex((part) => part.block === id) ?? 0;
    return {
      ...box,
      kind: "text",
      id,
      continues: own?.[0].parts[place - 1]?.block,
      spans: joined(parts).map((span) => ({
        ...span,
        style: { ...span.style, size: span.style.size * view.scale },
        link: linkOf(span.style, pages),
      })),
      structure,
      isProse: isProse(block),
      isFurniture: role === "furniture" || structure?.role === "furniture",
      isLeader: role === "leader",
      size: size * view.scale,
      lineCount: lines.length,
      pitch: view.scale * Math.max(size, Math.min(pitch, heightOf(block) + size)),
      firstIndent: align === "left" || align === "justify" ? firstLine.left - box.left : 0,
      align,
    };
  };
  return withMarkers(new Map(page.blocks.map((block) => [block, textOf(block)])));
}
