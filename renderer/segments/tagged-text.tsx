import type { Node } from "prosemirror-model";
import { createElement, Fragment, type ReactNode } from "react";
import type { Markup } from "../../shared/markup.ts";
import { flaggedIn, foundIn, type Stretch } from "../editor/highlights.ts";
import { docOf, flatText, type Labels, tagAttributes } from "../editor/schema.ts";

function highlighted(text: string, offset: number, stretches: Stretch[]): ReactNode {
  const parts: ReactNode[] = [];
  let done = 0;
  for (const { start, end, kind } of stretches) {
    const from = Math.max(done, start - offset);
    const to = Math.min(text.length, end - offset);
    if (from >= to) continue;
    parts.push(text.slice(done, from), <mark className={kind}>{text.slice(from, to)}</mark>);
    done = to;
  }
  return createElement(Fragment, null, ...parts, text.slice(done));
}

function styled(node: Node, content: ReactNode): ReactNode {
  return node.marks.reduceRight(
    (inner, style) => createElement("span", { className: "style", ...tagAttributes(style) }, inner),
    content,
  );
}

interface Props {
  text: Markup;
  labels?: Labels;
  /** What to highlight: the matches of a search, and the phrases that a check names. */
  found?: RegExp;
  flagged?: string[];
}

/** A segment's text as the editor shows it. */
export function TaggedText({ text, labels, found, flagged }: Props): ReactNode {
  const doc = docOf(text, labels);
  const flat = flatText(doc);
  const stretches = [...foundIn(flat, found), ...flaggedIn(flat, flagged)].sort((a, b) => a.start - b.start);
  const parts: ReactNode[] = [];
  doc.forEach((node, offset) => {
    const content = node.text
      ? highlighted(node.text, offset, stretches)
      : createElement("span", { className: "atom", ...tagAttributes(node) }, node.attrs.label);
    parts.push(styled(node, content));
  });
  return createElement(Fragment, null, ...parts);
}
