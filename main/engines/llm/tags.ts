import { type Inline, type Markup, parseMarkup, spellTag, type Tag, tagsOf, toMarkup } from "../../../shared/markup.ts";
import { range } from "../../support/lists.ts";

/** Models keep tags best in the look of XLIFF: `<g1>styled</g1>`, and `<x2/>` for a fixed item. */
export const spellForModel = ({ kind, id }: Tag): string =>
  ({ open: `<g${id}>`, close: `</g${id}>`, atom: `<x${id}/>` })[kind];

/** Also as models misspell them: with spaces, in capitals, escaped, or a fixed item without its slash. */
const TAG = /(?:<|&lt;) ?(\/?) ?([gx]) ?(\d{1,4}) ?\/? ?(?:>|&gt;)/gi;
/** Marks that steer chat models. A server would obey them even in the middle of a document's text. */
export const CONTROL =
  /<[|｜][^<>\s]{1,40}>|<[^<>\s]{1,40}[|｜]>|<\/?(?:s|bos|eos|think|thinking|reasoning|start_of_turn|end_of_turn)>|\[\/?(?:INST|THINK)\]/gi;
const NOT_TEXT = new RegExp(`${TAG.source}|${CONTROL.source}`, "gi");

/** A source in which whatever would pass for a tag or a control mark has become a fixed item. */
export interface Shielded {
  source: Markup;
  /** Turns those items back into text. */
  restore(target: Markup): Markup;
}

export function shield(source: Markup): Shielded {
  const hidden = new Map<number, string>();
  let id = Math.max(0, ...tagsOf(source).map((tag) => tag.id));
  const shielded = source.replace(NOT_TEXT, (text) => {
    hidden.set(++id, text);
    return spellTag({ kind: "atom", id });
  });
  const restored = (inline: Inline): Inline => (typeof inline !== "string" && hidden.get(inline.id)) || inline;
  return { source: shielded, restore: (target) => toMarkup(parseMarkup(target).map(restored)) };
}

export const toModel = (source: Markup): string =>
  parseMarkup(source)
    .map((inline) => (typeof inline === "string" ? inline : spellForModel(inline)))
    .join("");

/** A reply's text and tags. Tags that the source lacks are left out. */
export function fromModel(reply: string, source: Markup): Markup {
  const known = new Set(tagsOf(source).map(spellTag));
  const inlines: Inline[] = [];
  let at = 0;
  for (const { 0: whole, 1: slash, 2: letter, 3: id, index } of reply.matchAll(TAG)) {
    const isAtom = letter.toLowerCase() === "x";
    const tag: Tag = { kind: isAtom ? "atom" : slash ? "close" : "open", id: Number(id) };
    inlines.push(reply.slice(at, index));
    if (known.has(spellTag(tag)) && !(isAtom && slash)) inlines.push(tag);
    at = index + whole.length;
  }
  return toMarkup([...inlines, reply.slice(at)]);
}

/** A fixed item, or a pair of tags with what they enclose. */
interface Node {
  tag: Tag;
  children: Node[];
  hasText: boolean;
}

/** Nothing if the tags do not nest. */
function treeOf(markup: Markup): Node[] | undefined {
  const root: Node = { tag: { kind: "open", id: -1 }, children: [], hasText: false };
  const open = [root];
  for (const inline of parseMarkup(markup)) {
    const parent = open[open.length - 1];
    if (typeof inline === "string") for (const node of open) node.hasText ||= /\S/.test(inline);
    else if (inline.kind === "close") {
      if (open.pop()?.tag.id !== inline.id) return undefined;
    } else {
      const node = { tag: inline, children: [], hasText: false };
      parent.children.push(node);
      if (inline.kind === "open") open.push(node);
    }
  }
  return open.length === 1 ? root.children : undefined;
}

const flattened = (nodes: Node[]): Node[] => nodes.flatMap((node) => [node, ...flattened(node.children)]);

/** Whether a target has each fixed item as often as its source, and each style on some words. */
export function keepsTags(source: Markup, target: Markup): boolean {
  const [wanted, found] = [source, target].map(treeOf);
  const signature = (nodes: Node[]): string => {
    const all = flattened(nodes);
    const atoms = all.filter(({ tag }) => tag.kind === "atom").map(({ tag }) => tag.id);
    const styles = new Set(all.filter(({ hasText }) => hasText).map(({ tag }) => tag.id));
    return `${atoms.sort()} ${[...styles].sort()}`;
  };
  return !!wanted && !!found && signature(wanted) === signature(found);
}

/** Up to this many tags beside each other may come in any order. The grammar has a rule for each subset of them. */
const MOST_REORDERED = 6;

/** A GBNF grammar for a translation that has exactly the source's tags, nested as there. */
export function grammarFor(source: Markup): string | undefined {
  const tree = treeOf(source);
  if (!tree?.length) return undefined;
  const hasBracket = parseMarkup(source).some((inline) => typeof inline === "string" && inline.includes("<"));
  const rules = [`letter ::= [^<]${hasBracket ? ' | "<" [^gx/<] | "<" [gx] [^0-9<] | "</" [^g<]' : ""}`];
  const literal = (tag: Tag): string => JSON.stringify(spellForModel(tag));

  const ruleOf = (body: string): string => `r${rules.push(`r${rules.length + 1} ::= ${body}`)}`;
  const nodeRule = ({ tag, children }: Node): string =>
    tag.kind === "atom"
      ? literal(tag)
      : ruleOf(`${literal(tag)} ${siblingsRule(children)} ${literal({ ...tag, kind: "close" })}`);
  function siblingsRule(nodes: Node[]): string {
    const parts = nodes.map(nodeRule);
    if (parts.length > MOST_REORDERED) return ruleOf(`letter* ${parts.join(" letter* ")} letter*`);
    // By the bits of the parts that are still to come.
    const rest = [ruleOf("letter*")];
    for (let left = 1; left < 2 ** parts.length; left++) {
      const coming = range(parts.length).filter((bit) => left & (1 << bit));
      // Of several stretches in one style only the first is offered, or the parser would follow every order of them.
      const ways = coming
        .filter((bit) => bit === coming.find((other) => nodes[other].tag.id === nodes[bit].tag.id))
        .map((bit) => `${parts[bit]} ${rest[left ^ (1 << bit)]}`);
      rest.push(ruleOf(`letter* (${ways.join(" | ")})`));
    }
    return rest[rest.length - 1];
  }
  const root = siblingsRule(tree);
  return [`root ::= ${root}`, ...rules].join("\n");
}
