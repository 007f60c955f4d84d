import { getEncoding } from "encoding-sniffer";
import { SaxesParser } from "saxes";
import { Failure, messageOf } from "../../../shared/errors.ts";
import { enforce } from "../../../shared/limits.ts";
import { last } from "../../support/lists.ts";

export interface Element {
  /** Without the prefix of the root element, so that only other vocabularies have one. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

export interface Visitor {
  /** Sees each element outside the records, the root first, before its content is read. */
  open(element: Element, depth: number): void;
  /** The elements that are wanted whole. Nothing else is kept in memory. */
  records: string[];
  record(element: Element): void;
}

const CHUNK_BYTES = 2 ** 18;
const ILLEGAL = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const CONTROL_REFERENCE = /&#(?:x0*([01]?[\da-f]|fff[ef])|0*([12]?\d|3[01]));/gi;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Drops what XML 1.0 cannot hold. Word's line and page breaks become spaces. */
export function legal(text: string): string {
  return text.replace(ILLEGAL, (character) => (/\s/.test(character) ? " " : ""));
}

/** Text for an element or an attribute. Breaks and tabs go as references, which no parser normalises. */
export function escaped(text: string): string {
  return legal(text).replace(/[&<>"\t\n\r]/g, (character) => ESCAPES[character] ?? `&#${character.charCodeAt(0)};`);
}

export function xmlDocument(lines: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join("\n")}\n`;
}

/** CAT tools export the control characters of their sources, raw or as references, although XML forbids both. */
function repaired(xml: string): string {
  return legal(xml).replace(CONTROL_REFERENCE, (reference, hexadecimal, decimal) => {
    const character = String.fromCharCode(hexadecimal ? Number.parseInt(hexadecimal, 16) : Number(decimal));
    return legal(character) === character ? reference : legal(character);
  });
}

function* chunksOf(bytes: Buffer): Generator<string> {
  const encoding = getEncoding(bytes, { defaultEncoding: "utf-8" });
  let rest = "";
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      let text = rest + decoder.decode(bytes.subarray(start, start + CHUNK_BYTES), { stream: true });
      if (start === 0) text = text.trimStart();
      // A reference that the chunk cuts in two waits for its end.
      rest = /&#?\w*$/.exec(text.slice(-16))?.[0] ?? "";
      yield text.slice(0, text.length - rest.length);
    }
  } catch {
    throw new Failure("wrongEncoding", { encoding });
  }
  yield rest;
}

/** Streams through a document. No DTD is read, so no entity is known beyond XML's own five. */
export function readXml(bytes: Buffer, visitor: Visitor): void {
  enforce("fileBytes", bytes.length);
  const parser = new SaxesParser();
  const open: Element[] = [];
  let depth = 0;
  let prefix = "";
  parser.on("error", (error) => {
    const cause = messageOf(error).replace(/^\d+:\d+: |\.$/g, "");
    throw new Failure("malformedXml", { line: parser.line, detail: cause.slice(0, 80) });
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (depth === 0) prefix = name.slice(0, name.indexOf(":") + 1);
    const element = { name: name.startsWith(prefix) ? name.slice(prefix.length) : name, attributes, children: [] };
    if (open.length > 0) last(open).children.push(element);
    else visitor.open(element, depth);
    if (open.length > 0 || visitor.records.includes(element.name)) open.push(element);
    enforce("nesting", ++depth);
  });
  parser.on("closetag", () => {
    depth--;
    const element = open.pop();
    if (element && open.length === 0) visitor.record(element);
  });
  for (const event of ["text", "cdata"] as const) parser.on(event, (text) => open.at(-1)?.children.push(text));
  for (const chunk of chunksOf(bytes)) parser.write(repaired(chunk));
  parser.close();
}

export function expectRoot(root: Element, format: string, ...names: string[]): void {
  if (!names.includes(root.name)) {
    throw new Failure("otherRoot", { format, root: root.name.slice(0, 40) });
  }
}

export function childrenOf(parent: Element, ...names: string[]): Element[] {
  return parent.children.filter((child): child is Element => typeof child !== "string" && names.includes(child.name));
}

export function descendantsOf(parent: Element): Element[] {
  return parent.children.flatMap((child) => (typeof child === "string" ? [] : [child, ...descendantsOf(child)]));
}

/** All the text inside, but for what `instead` gives for an element. */
export function textOf(parent: Element, instead?: (element: Element) => string | undefined): string {
  return parent.children
    .map((child) => (typeof child === "string" ? child : (instead?.(child) ?? textOf(child, instead))))
    .join("");
}

/** Takes out the layout of a pretty-printer. No-break spaces are text, and stay. */
export function oneLine(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").trim();
}

export function languageOf({ attributes }: Element): string {
  return attributes["xml:lang"] ?? attributes.lang ?? "";
}
