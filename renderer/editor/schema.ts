import { Fragment, type Mark, type Node, Schema } from "prosemirror-model";
import { TextSelection, type Transaction } from "prosemirror-state";
import { type Inline, type Markup, parseMarkup, toMarkup } from "../../shared/markup.ts";
import { ATOM } from "../../shared/segment.ts";

export type Labels = Record<number, string>;

const attrs = { id: {}, label: {} };
const readTag = ({ dataset }: HTMLElement) => ({ id: Number(dataset.id), label: dataset.label ?? "" });

/** The style sheet shows a tag by these. */
export const tagAttributes = ({ attrs: { id, label } }: Mark | Node) => ({ "data-id": id, "data-label": label });

/**
 * A segment in the editor. A pair of tags is a style on text and a single tag is one indivisible item, so no keystroke
 * can leave half a tag or an empty or reversed pair. A position is an offset into `flatText`.
 */
export const schema = new Schema({
  nodes: {
    doc: { content: "inline*" },
    text: { group: "inline" },
    atom: {
      group: "inline",
      inline: true,
      selectable: false,
      attrs,
      leafText: (atom) => atom.attrs.label,
      toDOM: (atom) => ["span", { class: "atom", ...tagAttributes(atom) }, atom.attrs.label],
      parseDOM: [{ tag: "span.atom", getAttrs: readTag }],
    },
  },
  marks: {
    style: {
      attrs,
      // A link may hold bold words.
      excludes: "",
      toDOM: (style) => ["span", { class: "style", ...tagAttributes(style) }],
      parseDOM: [{ tag: "span.style", getAttrs: readTag }],
    },
  },
});

export const styleOf = (id: number, labels: Labels): Mark => schema.mark("style", { id, label: labels[id] ?? "" });
export const atomOf = (id: number, labels: Labels, styles?: readonly Mark[]): Node =>
  schema.node("atom", { id, label: labels[id] ?? "" }, undefined, styles);

/** A style that is left open runs to the end, as it does on the page. */
export function docOf(markup: Markup, labels: Labels = {}): Node {
  const nodes: Node[] = [];
  let styles: readonly Mark[] = [];
  for (const inline of parseMarkup(markup)) {
    if (typeof inline === "string") nodes.push(schema.text(inline, styles));
    else if (inline.kind === "atom") nodes.push(atomOf(inline.id, labels, styles));
    else if (inline.kind === "open") styles = styleOf(inline.id, labels).addToSet(styles);
    else styles = styleOf(inline.id, labels).removeFromSet(styles);
  }
  return schema.node("doc", null, nodes);
}

export function markupOf(doc: Node): Markup {
  const inlines: Inline[] = [];
  const open: number[] = [];
  const changeTo = (wanted: number[]): void => {
    while (open.some((id) => !wanted.includes(id))) inlines.push({ kind: "close", id: open.pop() as number });
    for (const id of wanted.filter((other) => !open.includes(other))) {
      open.push(id);
      inlines.push({ kind: "open", id });
    }
  };
  for (const node of doc.children) {
    changeTo(node.marks.map((style) => style.attrs.id));
    inlines.push(node.text ?? { kind: "atom", id: node.attrs.id });
  }
  changeTo([]);
  return toMarkup(inlines);
}

/** As text, since ProseMirror leaves it to a key map to delete any other kind of selection. */
export const selectAll = (tr: Transaction): Transaction =>
  tr.setSelection(TextSelection.create(tr.doc, 0, tr.doc.content.size));

/** Without styles, and with one character for each fixed item. */
export const flatText = (doc: Node): string => doc.textBetween(0, doc.content.size, "", ATOM);

/** What was copied in another segment keeps its text, but loses the tags that mean something else here. */
export function withOwnTags(content: Fragment, labels: Labels): Fragment {
  const isOwn = ({ attrs: { id, label } }: Mark | Node): boolean => labels[id] === label;
  return Fragment.from(
    content.content.flatMap((node) => {
      const styles = node.marks.filter(isOwn);
      if (node.isText || isOwn(node)) return node.mark(styles);
      return node.attrs.label ? schema.text(node.attrs.label, styles) : [];
    }),
  );
}
