import { sum } from "../../../support/lists.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import type { BlockTargets } from "../../block-format.ts";
import { faceOf } from "../../pdf/fonts/faces.ts";
import { widthInEms } from "../../pdf/fonts/widths.ts";
import { attribute, child, type Element, isTrue, numberAt } from "../xml.ts";
import type { DrawingParagraph } from "./text-body.ts";

export const EMU_PER_POINT = 12_700;
const DEFAULT_SIZE = 1800;
const LINE_HEIGHT = 1.2;
/** Where a line may break: after spaces and hyphens, and around ideographs. */
const BREAKS = new RegExp(`(?<=[ \\t-])(?=[^ \\t])|(?<=${IDEOGRAPHIC.source})|(?=${IDEOGRAPHIC.source})`, "u");

/** What a shape's text inherits from its layout, its master and the theme. */
export interface Inherited {
  /** List styles, the nearest first. */
  styles: Element[];
  /** By the name that stands for them, such as "+mn-lt". */
  fonts: Record<string, string | undefined>;
}

export function levelsOf({ styles }: Inherited, paragraph: Element): Element[] {
  const level = (numberAt(child(paragraph, "a:pPr"), "lvl") ?? 0) + 1;
  return styles.flatMap((style) => child(style, `a:lvl${level}pPr`) ?? []);
}

const runChain = (levels: Element[], properties: Element | undefined): (Element | undefined)[] => [
  properties,
  ...levels.map((level) => child(level, "a:defRPr")),
];

/** In hundredths of a point. */
export const sizeOf = (levels: Element[], properties: Element | undefined): number =>
  runChain(levels, properties)
    .map((one) => numberAt(one, "sz"))
    .find(Boolean) ?? DEFAULT_SIZE;

/** Our metric twin of a typeface, or else the one that is most like it. */
function designOf(typeface: string): string {
  if (/calibri|carlito|narrow|condensed|corbel|candara|gill/i.test(typeface)) return "Carlito";
  if (/courier|mono|consolas/i.test(typeface)) return "Cousine";
  return /times|garamond|(?<!sans[ -])serif/i.test(typeface) ? "Tinos" : "Arimo";
}

/** Gives the width of text in ems. */
function measureOf({ fonts }: Inherited, chain: (Element | undefined)[]): (text: string) => number {
  const found = (name: string): string | undefined => chain.map((one) => attribute(one, name)).find(Boolean);
  const typeface = chain.map((one) => attribute(child(one, "a:latin"), "typeface")).find(Boolean) ?? "+mn-lt";
  const face = faceOf(designOf(fonts[typeface] ?? typeface), { bold: isTrue(found("b")), italic: isTrue(found("i")) });
  const isCapitals = found("cap") === "all";
  return (text) => widthInEms(face, isCapitals ? text.toUpperCase() : text);
}

/** In points at full size. */
interface Word {
  width: number;
  /** That of the spaces after it. */
  gap: number;
  size: number;
}

/** A paragraph, ready to be set at any scale and width. */
export interface Measured {
  /** The words between hard line breaks. */
  lines: Word[][];
  emptySize: number;
  margin: number;
  firstIndent: number;
  spacing(name: "a:lnSpc" | "a:spcBef" | "a:spcAft", lineHeight: number): number | undefined;
}

export function measure({ element, text }: DrawingParagraph, inherited: Inherited, targets?: BlockTargets): Measured {
  const levels = levelsOf(inherited, element);
  const own = [child(element, "a:pPr"), ...levels];
  const lines: Word[][] = [[]];
  let endsWord = true;
  for (const piece of text.pieces(targets)) {
    const properties = child(piece.element, "a:rPr");
    const size = sizeOf(levels, properties) / 100;
    const widthOf = measureOf(inherited, runChain(levels, properties));
    if (piece.text.includes("\n")) lines.push([]);
    else
      for (const [index, chunk] of piece.text.split(BREAKS).entries()) {
        const words = lines[lines.length - 1];
        if (index > 0 || endsWord || words.length === 0) words.push({ width: 0, gap: 0, size });
        const word = words[words.length - 1];
        const letters = chunk.trimEnd();
        word.width += size * widthOf(letters);
        word.gap = size * widthOf(chunk.slice(letters.length));
        endsWord = /[\s-]$/.test(chunk);
      }
  }
  const length = (name: string): number =>
    (own.map((one) => numberAt(one, name)).find((value) => value !== undefined) ?? 0) / EMU_PER_POINT;
  return {
    lines,
    emptySize: sizeOf(levels, child(element, "a:endParaRPr")) / 100,
    margin: length("marL") + length("marR"),
    // A hanging indent holds the bullet.
    firstIndent: Math.max(0, length("indent")),
    spacing(name, lineHeight) {
      const spacing = own.map((one) => child(one, name)).find(Boolean);
      const share = numberAt(child(spacing, "a:spcPct"), "val");
      const points = numberAt(child(spacing, "a:spcPts"), "val");
      return share === undefined ? points && points / 100 : (share / 100_000) * lineHeight;
    },
  };
}

/** The room that paragraphs take in points. They are wider than `width` only where a word is. */
export function extentOf(paragraphs: Measured[], scale: number, width: number): { width: number; height: number } {
  let widest = 0;
  let height = 0;
  for (const [index, { lines, emptySize, margin, firstIndent, spacing }] of paragraphs.entries()) {
    const sizes: number[] = [];
    for (const words of lines) {
      let x = margin + (sizes.length === 0 ? firstIndent : 0);
      sizes.push(words[0]?.size ?? emptySize);
      for (const [at, word] of words.entries()) {
        if (at > 0 && x + word.width * scale > width) {
          sizes.push(0);
          x = margin;
        }
        sizes[sizes.length - 1] = Math.max(sizes[sizes.length - 1], word.size);
        widest = Math.max(widest, x + word.width * scale);
        x += (word.width + word.gap) * scale;
      }
    }
    const heights = sizes.map((size) => size * scale * LINE_HEIGHT);
    height += sum(heights.map((single) => spacing("a:lnSpc", single) ?? single));
    if (index > 0) height += spacing("a:spcBef", heights[0]) ?? 0;
    if (index < paragraphs.length - 1) height += spacing("a:spcAft", heights[0]) ?? 0;
  }
  return { width: widest, height };
}
