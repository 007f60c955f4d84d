import type { Node } from "prosemirror-model";
import type { EditorState, Transaction } from "prosemirror-state";
import { type Tag, tagsOf } from "../../shared/markup.ts";
import type { Entry } from "../../shared/review.ts";
import { atomOf, docOf, markupOf, schema, styleOf } from "./schema.ts";

type Source = Pick<Entry, "source" | "labels">;

const isSame = (one: Tag, other: Tag): boolean => one.kind === other.kind && one.id === other.id;
const openingTags = (markup: string): Tag[] => tagsOf(markup).filter(({ kind }) => kind !== "close");

/** The source's tags that a translation lacks, each as often as it is lacking. */
function missingTags(source: string, doc: Node): Tag[] {
  const missing = openingTags(source);
  for (const tag of openingTags(markupOf(doc))) {
    const index = missing.findIndex((other) => isSame(tag, other));
    if (index >= 0) missing.splice(index, 1);
  }
  return missing;
}

/** Inserts a fixed item, or puts a style on the selection or on what is typed next. */
export function applyTag(state: EditorState, { kind, id }: Tag, { source, labels }: Source): Transaction {
  const { from, to, empty } = state.selection;
  if (kind === "atom") return state.tr.insert(to, atomOf(id, labels));
  // A style brings along those that always surround it in the source.
  const own = styleOf(id, labels);
  const bearers = docOf(source, labels).children.filter(({ marks }) => own.isInSet(marks));
  const styles = bearers[0].marks.filter((style) => bearers.every(({ marks }) => style.isInSet(marks)));
  if (empty) return state.tr.setStoredMarks(styles);
  return styles.reduce((tr, style) => tr.addMark(from, to, style), state.tr.removeMark(from, to));
}

/**
 * With a selection, steps through the source's styles, the lacking one first and none last. Without one, ends the style
 * that is being typed, or else adds the next tag that is lacking.
 */
export function nextTag(state: EditorState, entry: Source): Transaction | undefined {
  const { from, to, empty, $from } = state.selection;
  const missing = missingTags(entry.source, state.doc);
  const styles = [...new Set(openingTags(entry.source).flatMap(({ kind, id }) => (kind === "open" ? id : [])))];
  if (empty || styles.length === 0) {
    const isInStyle = (state.storedMarks ?? $from.marks()).length > 0;
    if (isInStyle && !$from.nodeAfter?.marks.length) return state.tr.setStoredMarks([]);
    return missing.length > 0 ? applyTag(state, missing[0], entry) : undefined;
  }
  const selected = state.doc.slice(from, to).content.content;
  const current = styles.findLastIndex((id) => selected.every(({ marks }) => styleOf(id, entry.labels).isInSet(marks)));
  const id = current < 0 ? (missing.find(({ kind }) => kind === "open")?.id ?? styles[0]) : styles[current + 1];
  return id === undefined
    ? state.tr.removeMark(from, to, schema.marks.style)
    : applyTag(state, { kind: "open", id }, entry);
}
