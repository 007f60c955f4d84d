import type { Nodes, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { frontmatterFromMarkdown } from "mdast-util-frontmatter";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { mathFromMarkdown } from "mdast-util-math";
import { frontmatter } from "micromark-extension-frontmatter";
import { gfm } from "micromark-extension-gfm";
import { math } from "micromark-extension-math";
import { enforce } from "../../../shared/limits.ts";
import type { Context, Role } from "../../../shared/segment.ts";
import { last } from "../../support/lists.ts";
import type { BlockDocument, BlockTargets } from "../block-format.ts";
import { BlockList } from "../flow/block-list.ts";
import { Paragraph } from "../flow/paragraph.ts";
import { textOfPieces } from "../flow/piece.ts";
import { type Span, Splices } from "../flow/splices.ts";
import { readTextFile } from "./encoding.ts";
import {
  htmlPieces,
  inlinePieces,
  type MarkdownPiece,
  OUTSIDE,
  type Setting,
  spanOf,
  textPieces,
  writePieces,
} from "./markdown-inline.ts";

/** The parser's time grows with the square of a line's nesting, so that is checked first. */
const CONTAINER_MARKS = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] ))+(?=.*\p{L})/gmu;

export function parseMarkdown(source: string): Nodes {
  for (const [marks] of source.matchAll(CONTAINER_MARKS)) enforce("nesting", marks.replace(/[\s\d]/g, "").length);
  const matters = ["yaml", "toml"] as const;
  return fromMarkdown(source, {
    // A single dollar sign is more often a price than a formula, which `NOT_PROSE` tells apart.
    extensions: [gfm(), frontmatter([...matters]), math({ singleDollarTextMath: false })],
    // Without its transforms, which find more addresses but lose their places in the source.
    mdastExtensions: [
      gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
      frontmatterFromMarkdown([...matters]),
      mathFromMarkdown(),
    ],
  });
}

class MarkdownReader {
  readonly list = new BlockList();
  readonly splices: Splices<BlockTargets>;
  title?: string;
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
    this.splices = new Splices(source);
  }

  read(node: Nodes, role: Role, depth = 0): void {
    enforce("nesting", depth / 2);
    if (node.type === "paragraph") this.#readInline(node, role, "paragraph");
    else if (node.type === "heading") {
      const text = this.#readInline(node, "heading", "paragraph");
      this.title ??= text;
    } else if (node.type === "table") this.#readTable(node);
    else if (node.type === "html") this.#add(spanOf(node), htmlPieces(this.#source, spanOf(node)), role, "html");
    else if ("children" in node) {
      const inner = node.type === "listItem" ? "item" : node.type === "footnoteDefinition" ? "note" : role;
      for (const child of node.children) this.read(child, inner, depth + 1);
    }
  }

  #readTable({ children: [head, ...rows] }: Table): void {
    const headers = head.children.map((cell) => this.#readInline(cell, "cell", "cell"));
    for (const { children } of rows) {
      let rowHeader: string | undefined;
      for (const [column, cell] of children.entries()) {
        const text = this.#readInline(cell, "cell", "cell", { columnHeader: headers[column], rowHeader });
        rowHeader ??= text;
      }
    }
  }

  #readInline(
    node: Extract<Nodes, { type: "paragraph" | "heading" | "tableCell" }>,
    role: Role,
    setting: Setting,
    context?: Context,
  ): string {
    const { children } = node;
    if (children.length === 0) return "";
    const pieces = inlinePieces(this.#source, children);
    this.#add({ start: spanOf(children[0]).start, end: spanOf(last(children)).end }, pieces, role, setting, context);
    this.#readPictures(node);
    return textOfPieces(pieces);
  }

  /** A picture's description is translated apart from the sentence around it. */
  #readPictures(node: Nodes): void {
    if ("children" in node) for (const child of node.children) this.#readPictures(child);
    if (node.type !== "image" && !(node.type === "imageReference" && node.referenceType === "full")) return;
    const { start, end } = spanOf(node);
    const description = /^!\[((?:\\.|[^[\]\\`*])*)\]/.exec(this.#source.slice(start, end))?.[1] ?? "";
    const span = { start: start + 2, end: start + 2 + description.length };
    this.#add(span, textPieces(this.#source, span, OUTSIDE), "caption", "label");
  }

  #add(span: Span, pieces: MarkdownPiece[], role: Role, setting: Setting, context?: Context): void {
    const paragraph = new Paragraph(pieces, role, context);
    if (paragraph.blocks.length === 0) return;
    this.list.startPageIfFull();
    this.list.add(paragraph.blocks);
    this.splices.add(span, (targets, copy) =>
      paragraph.isChangedBy(targets) ? writePieces(paragraph.pieces(targets), setting, copy) : undefined,
    );
  }
}

export function openMarkdown(bytes: Uint8Array): BlockDocument {
  enforce("markdownBytes", bytes.length);
  const { text, encode } = readTextFile(bytes);
  const reader = new MarkdownReader(text);
  reader.read(parseMarkdown(text), "text");
  const { title, list, splices } = reader;
  return { title, pages: list.pages(), write: async (targets) => encode(splices.write(targets)) };
}
