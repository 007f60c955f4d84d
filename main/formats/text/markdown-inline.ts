import type { Nodes, PhrasingContent } from "mdast";
import { decodeString } from "micromark-util-decode-string";
import { enforce } from "../../../shared/limits.ts";
import { type Piece, type PieceKind, PLAIN } from "../flow/piece.ts";
import type { Copy, Span } from "../flow/splices.ts";
import { type Wrapped, type Wrapper, wrap } from "../flow/wrappers.ts";

export interface MarkdownPiece extends Piece {
  wrappers: readonly Wrapper[];
  /** Is set for what is copied from the source. */
  span?: Span;
}

/** Where text stands decides what in it would be taken for markup. */
export type Setting = "paragraph" | "cell" | "label" | "html";

type Surroundings = Pick<MarkdownPiece, "look" | "wrappers">;

export const OUTSIDE: Surroundings = { look: PLAIN, wrappers: [] };
const TRAITS = { emphasis: "italic", strong: "bold", delete: "struck", link: "link", linkReference: "link" };
/** A line's end with the next line's indent, or what site generators read: templates, formulas, alerts, wiki links, ids and emoji. */
const NOT_PROSE =
  /[ \t]*(?:\r\n?|\n)[ \t>]*|\{\{.{0,200}?\}\}|\{%.{0,200}?%\}|\{[#.:][^{}\n]{1,200}\}|(?<![\\\w])\$[^\s$](?:[^$\n]{0,200}[^\s$])?\$(?!\w)|\[![A-Za-z]+\]|\[\[[^[\]\n]+\]\]|^:::+ ?\w*|(?<![\w:]):[a-z][a-z\d_+-]*:(?![\w:])/g;
const HTML_PART = /<!--.*?(?:-->|$)|<(script|style|pre|code|kbd|samp|svg|math)\b.*?(?:<\/\1\s*>|$)|<[^<>]*>/gis;
const INLINE_TAG = /^<\/?(?:a|abbr|b|code|em|i|img|kbd|mark|s|samp|small|span|strong|sub|sup|u)\b|^<!--/i;
const CODE_TAG = /^<(\/?)(?:code|kbd|samp)\b/i;

export const spanOf = ({ position }: Nodes): Span => ({
  start: position?.start.offset ?? 0,
  end: position?.end.offset ?? 0,
});

const copied = (kind: PieceKind, text: string, span: Span, around: Surroundings): MarkdownPiece => ({
  ...around,
  kind,
  text,
  span,
});

/** Cuts a span at the matches of a pattern. */
function cut(
  source: string,
  { start, end }: Span,
  pattern: RegExp,
  read: (span: Span, isMatch: boolean) => MarkdownPiece[],
): MarkdownPiece[] {
  let at = start;
  const pieces = [...source.slice(start, end).matchAll(pattern)].flatMap(({ 0: match, index }) => {
    const before = { start: at, end: start + index };
    at = before.end + match.length;
    return [...read(before, false), ...read({ start: before.end, end: at }, true)];
  });
  return [...pieces, ...read({ start: at, end }, false)];
}

export function textPieces(source: string, whole: Span, around: Surroundings): MarkdownPiece[] {
  return cut(source, whole, NOT_PROSE, (span, isMatch) => {
    const raw = source.slice(span.start, span.end);
    if (!isMatch) return raw ? [{ ...around, kind: "text", text: decodeString(raw) }] : [];
    if (/^(?:\[!|:::|\{[#.:])/.test(raw)) return [copied("barrier", raw, span, around)];
    if (!/[\r\n]/.test(raw)) return [copied("fixed", raw, span, around)];
    return [copied("wrap", "\n", span, around)];
  });
}

function tagPiece(source: string, span: Span, around: Surroundings): MarkdownPiece {
  const raw = source.slice(span.start, span.end);
  return copied(INLINE_TAG.test(raw) ? "fixed" : "barrier", raw.replace(/<[^<>]*>/g, ""), span, around);
}

export function htmlPieces(source: string, whole: Span): MarkdownPiece[] {
  return cut(source, whole, HTML_PART, (span, isTag) =>
    isTag ? [tagPiece(source, span, OUTSIDE)] : textPieces(source, span, OUTSIDE),
  );
}

export function inlinePieces(source: string, nodes: PhrasingContent[], around = OUTSIDE): MarkdownPiece[] {
  enforce("nesting", around.wrappers.length);
  const pieces: MarkdownPiece[] = [];
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    const span = spanOf(node);
    const raw = source.slice(span.start, span.end);
    const isAddress = node.type === "link" && (!raw.startsWith("[") || raw.startsWith(`[${node.url}]`));
    if (node.type === "text") for (const piece of textPieces(source, span, around)) pieces.push(piece);
    else if (node.type === "html") {
      const closesCode = (other: Nodes, at: number): boolean =>
        at > index && other.type === "html" && CODE_TAG.exec(other.value)?.[1] === "/";
      if (CODE_TAG.exec(raw)?.[1] === "") index = Math.max(index, nodes.findIndex(closesCode));
      pieces.push(tagPiece(source, { start: span.start, end: spanOf(nodes[index]).end }, around));
    } else if (node.type === "break") {
      const end = index + 1 < nodes.length ? spanOf(nodes[index + 1]).start : span.end;
      pieces.push(copied("break", "\n", { start: span.start, end }, around));
    } else if ("children" in node && node.children.length > 0 && !isAddress) {
      const inner = { start: spanOf(node.children[0]).start, end: spanOf(node.children[node.children.length - 1]).end };
      const open = source.slice(span.start, inner.start);
      // A link that is found by its text must name that text once the text is translated.
      const isFoundByText = node.type === "linkReference" && node.referenceType !== "full";
      const close = isFoundByText ? `][${source.slice(inner.start, inner.end)}]` : source.slice(inner.end, span.end);
      const trait = TRAITS[node.type];
      const wrappers = [...around.wrappers, { open, close }];
      const key = `${span.start}`;
      const look = { key, traits: [...around.look.traits, trait], depth: wrappers.length };
      for (const piece of inlinePieces(source, node.children, { look, wrappers })) pieces.push(piece);
    } else pieces.push(copied("fixed", "value" in node ? node.value : isAddress ? raw : "", span, around));
  }
  return pieces;
}

const MARKUP =
  /\\(?=[!-/:-@[-`{-~]|$)|`|(?<! )\*|\*(?! )|(?<![\p{L}\p{N} ])_|_(?![\p{L}\p{N} ])|(?<= )_(?! )|(?<! )_(?= )|<(?=[a-z/!?])|&(?=#?\w+;)|~(?=.*~)|\](?=[([:])/giu;
const BLOCK_START = /^(?:[>+=#*-](?=[\s=#-]|$)|>|(?<number>\d{1,9})(?=[.)](?:\s|$)))/;

function escaped(text: string, setting: Setting, isInLink: boolean): string {
  if (setting === "html") return text.replace(/&(?=#?\w+;)/g, "&amp;").replaceAll("<", "&lt;");
  const safe = text.replace(MARKUP, "\\$&");
  const brackets = isInLink || setting === "label" ? safe.replace(/(?<!\\)[[\]]/g, "\\$&") : safe;
  return setting === "cell" ? brackets.replaceAll("|", "\\|") : brackets;
}

export function writePieces(pieces: MarkdownPiece[], setting: Setting, copy: Copy): string {
  return wrap(
    pieces
      .flatMap(({ kind, text, span, wrappers, look }, index): Wrapped[] => {
        if (span) return [{ source: copy(span), wrappers: kind === "fixed" ? wrappers : undefined }];
        // Emphasis must not start or end with a space.
        const words = text.trim();
        if (!words) return [{ source: text }];
        const start = text.indexOf(words);
        let source = escaped(words, setting, look.traits.includes("link"));
        const startsLine = setting === "paragraph" && (index === 0 || pieces[index - 1].text === "\n");
        if (startsLine) source = source.replace(BLOCK_START, (mark, number) => (number ? `${mark}\\` : `\\${mark}`));
        const next = pieces[index + 1];
        const comesBeforeLink = next?.wrappers[wrappers.length]?.open === "[" && text.endsWith("!");
        if (comesBeforeLink) source = `${source.slice(0, -1)}\\!`;
        return [{ source: text.slice(0, start) }, { source, wrappers }, { source: text.slice(start + words.length) }];
      })
      .filter(({ source }) => source),
  );
}
