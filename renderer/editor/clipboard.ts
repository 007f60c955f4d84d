import type { Fragment, Slice } from "prosemirror-model";
import { docOf, type Labels } from "./schema.ts";

/** Other programs get plain text, so the tags of what was last copied are kept here. */
let copied: { text: string; content: Fragment } | undefined;

export function copy({ content }: Slice): string {
  copied = { text: content.textBetween(0, content.size), content };
  return copied.text;
}

/** Text from elsewhere loses its line breaks. It may spell tags out, as a comment does. */
export function pasted({ clipboardData }: ClipboardEvent, labels: Labels): Fragment {
  const text = clipboardData?.getData("text/plain") ?? "";
  return text === copied?.text ? copied.content : docOf(text.replace(/\s*\n\s*/g, " "), labels).content;
}
