import type { Unit } from "./resources.ts";

/**
 * A segment's text with its tags, as a translator types it: `‹1›bold words‹/1›` for a style or a link,
 * and `‹2/›` for something that keeps its glyphs, such as a formula.
 */
export type Markup = string;

export interface Tag {
  kind: "open" | "close" | "atom";
  id: number;
}

export type Inline = string | Tag;

export const TAG_PATTERN = /‹(?:\/\d{1,4}|\d{1,4}\/?)›/g;
const AROUND_TAGS = new RegExp(`(${TAG_PATTERN.source})`);
/** Keeps text that happens to look like a tag from being one. */
const WORD_JOINER = "\u2060";

export function spellTag({ kind, id }: Tag): Markup {
  return { open: `‹${id}›`, close: `‹/${id}›`, atom: `‹${id}/›` }[kind];
}

export function toMarkup(inlines: readonly Inline[]): Markup {
  const escaped = (text: string): string =>
    text.includes("‹") ? text.replace(TAG_PATTERN, (like) => `‹${WORD_JOINER}${like.slice(1)}`) : text;
  let markup = "";
  let text = "";
  for (const inline of inlines) {
    if (typeof inline === "string") text += inline;
    else {
      markup = markup + escaped(text) + spellTag(inline);
      text = "";
    }
  }
  return markup + escaped(text);
}

export function parseMarkup(markup: Markup): Inline[] {
  if (!markup.includes("‹")) return markup ? [markup] : [];
  return markup.split(AROUND_TAGS).flatMap((part, index): Inline[] => {
    if (index % 2 === 0) return part ? [part.replaceAll(`‹${WORD_JOINER}`, "‹")] : [];
    const kind = part[1] === "/" ? "close" : part.endsWith("/›") ? "atom" : "open";
    return [{ kind, id: Number(part.replace(/\D/g, "")) }];
  });
}

export function tagsOf(markup: Markup): Tag[] {
  return parseMarkup(markup).filter((inline) => typeof inline !== "string");
}

/** The text without its tags. `labels` says what each atom reads. */
export function plainText(markup: Markup, labels: Record<number, string> = {}): string {
  return parseMarkup(markup)
    .map((inline) => (typeof inline === "string" ? inline : inline.kind === "atom" ? (labels[inline.id] ?? "") : ""))
    .join("");
}

/** A segment as a translation memory holds it. */
export function plainUnit({
  source,
  target = "",
  labels,
}: {
  source: Markup;
  target?: Markup;
  labels: Record<number, string>;
}): Unit {
  return { source: plainText(source, labels).trim(), target: plainText(target, labels).trim() };
}
