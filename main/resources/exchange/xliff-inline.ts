import { type Inline, type Markup, parseMarkup, type Tag, toMarkup } from "../../../shared/markup.ts";
import type { Row } from "./bitext.ts";
import { descendantsOf, type Element, escaped, textOf } from "./xml.ts";

const STANDARD_STYLES = ["bold", "italic", "underlined", "link"];
const KINDS: Record<string, Tag["kind"] | undefined> = { bpt: "open", bx: "open", ept: "close", ex: "close" };
const CODES = ["x", "ph", "it", ...Object.keys(KINDS)];
/** A tool that turns our tags into codes of its own keeps ours as their content. */
const WRAPPED_ID = /(?:<|&lt;)(?:g|x|bx|ex)\s[^>]*?\bid=(?:"|'|&quot;)(\d+)/;

/** The tags that nest properly. A draft's tags may overlap or lack a partner, which `g` cannot express. */
function nestedTags(inlines: Inline[]): Set<Tag> {
  const nested = new Set<Tag>();
  const open: Tag[] = [];
  for (const tag of inlines.filter((inline) => typeof inline !== "string")) {
    if (tag.kind === "open") open.push(tag);
    else if (tag.kind === "close" && open.at(-1)?.id === tag.id) nested.add(tag).add(open.pop() as Tag);
  }
  return nested;
}

export function writeInlines(markup: Markup, labels: Row["labels"]): string {
  const inlines = parseMarkup(markup);
  const nested = nestedTags(inlines);
  const spell = (tag: Tag): string => {
    const id = `id="${tag.id}"`;
    const label = labels[tag.id];
    if (tag.kind === "atom") return `<x ${id}${label ? ` equiv-text="${escaped(label)}"` : ""}/>`;
    if (tag.kind === "close") return nested.has(tag) ? "</g>" : `<ex ${id}/>`;
    const style = label && (STANDARD_STYLES.includes(label) ? label : `x-${label.replace(/\s/g, "+")}`);
    const attributes = style ? `${id} ctype="${escaped(style)}"` : id;
    return nested.has(tag) ? `<g ${attributes}>` : `<bx ${attributes}/>`;
  };
  return inlines.map((inline) => (typeof inline === "string" ? escaped(inline) : spell(inline))).join("");
}

/** Whether it holds text that was struck out under tracked changes. */
function isDeleted({ attributes }: Element): boolean {
  return attributes.mtype === "x-sdl-deleted" || attributes["mq:tctype"] === "del";
}

function tagNumber(element: Element): number | undefined {
  const id = (element.name !== "g" && WRAPPED_ID.exec(textOf(element))?.[1]) || element.attributes.id;
  return /^\d{1,4}$/.test(id ?? "") ? Number(id) : undefined;
}

export function labelsIn(content: Element): Row["labels"] {
  return Object.fromEntries(
    descendantsOf(content).flatMap((element) => {
      const { ctype, "equiv-text": text } = element.attributes;
      const id = tagNumber(element);
      const label = text ?? ctype?.replace(/^x-/, "").replaceAll("+", " ");
      return id !== undefined && label ? [[id, label]] : [];
    }),
  );
}

/** The content of a `source` or `target`. `segment` may stand something else in for a segment that a tool marked. */
export function readInlines(content: Element, segment: (mark: Element) => Element["children"]): Markup {
  const inlines: Inline[] = [];
  /** Our number for each opening code. A closing code names it by `rid`, or else by `id`, and the two count apart. */
  const opened = new Map<string, number | undefined>();
  const add = (kind: Tag["kind"], id: number | undefined): void => {
    if (id !== undefined) inlines.push({ kind, id });
  };
  const addCode = (code: Element): void => {
    const { id, rid, pos } = code.attributes;
    const names = rid === undefined ? [`id ${id}`] : [`rid ${rid}`, `id ${code.name.startsWith("e") ? rid : id}`];
    const kind = KINDS[code.name] ?? (pos === "open" || pos === "close" ? pos : "atom");
    for (const name of kind === "open" ? names : []) opened.set(name, tagNumber(code));
    const partner = kind === "close" && names.find((name) => opened.has(name));
    add(kind, partner ? opened.get(partner) : tagNumber(code));
  };
  const visit = (node: Element | string): void => {
    if (typeof node === "string") inlines.push(node);
    else if (CODES.includes(node.name)) addCode(node);
    else if (!isDeleted(node)) {
      const id = node.name === "g" ? tagNumber(node) : undefined;
      add("open", id);
      for (const child of node.attributes.mtype === "seg" ? segment(node) : node.children) visit(child);
      add("close", id);
    }
  };
  visit(content);
  return toMarkup(inlines);
}
