import type { Markup } from "../../shared/markup.ts";
import { ATOM } from "../../shared/segment.ts";
import type { Edit } from "../language/conventions.ts";
import { markupOf, styledTextOf } from "./tagging.ts";

export interface Rewrite extends Edit {
  /** The tag of the new text, where it is not that of the old. For `ATOM`, the number of the fixed item. */
  key?: string;
}

/** Tagged text without its tags, with `ATOM` for each fixed item. A rewrite's places are places in this. */
export const untagged = (markup: Markup): string => styledTextOf(markup, {}).text;

/** Replaces stretches that do not overlap, and keeps the tags around them. */
export function rewritten(markup: Markup, rewrites: readonly Rewrite[]): Markup {
  if (rewrites.length === 0) return markup;
  const { text, keys } = styledTextOf(markup, {});
  const tokens = keys.map((key, at) => ({ text: text[at], key }));
  for (const { start, end, text: put, key } of rewrites.toSorted((a, b) => b.start - a.start)) {
    const style = text[start] === ATOM ? "" : (keys[start] ?? "");
    tokens.splice(start, end - start, ...(put ? [{ text: put, key: key ?? style }] : []));
  }
  return markupOf(tokens, (key) => (key ? Number(key) : undefined));
}
