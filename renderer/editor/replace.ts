import { EditorState } from "prosemirror-state";
import type { Markup } from "../../shared/markup.ts";
import { docOf, flatText, markupOf } from "./schema.ts";

const isUpper = (text: string): boolean => text !== text.toLowerCase() && text === text.toUpperCase();

/** Gives a replacement the capitals that the found text has and the query lacks. */
export function withCapitals(replacement: string, found: string, query: string): string {
  if (found.length > 1 && isUpper(found) && !isUpper(query)) return replacement.toUpperCase();
  const isCapitalised = isUpper(found.charAt(0)) && !isUpper(query.charAt(0));
  return isCapitalised ? replacement.charAt(0).toUpperCase() + replacement.slice(1) : replacement;
}

/** Replaces text wherever its styles begin and end. Word for word, if both have as many, each keeps its style. */
export function replaceIn(markup: Markup, pattern: RegExp, replacementFor: (found: string) => string): Markup {
  const { tr, doc } = EditorState.create({ doc: docOf(markup) });
  for (const { index, 0: found } of [...flatText(doc).matchAll(pattern)].reverse()) {
    const replacement = replacementFor(found);
    const oldWords = found.split(/(\s+)/);
    const newWords = replacement.split(/(\s+)/);
    const pairs =
      oldWords.length === newWords.length ? oldWords.map((word, at) => [word, newWords[at]]) : [[found, replacement]];
    let end = index + found.length;
    for (const [before, after] of pairs.reverse()) {
      const start = end - before.length;
      if (before !== after)
        tr.replaceWith(start, end, after ? doc.type.schema.text(after, doc.nodeAt(start)?.marks) : []);
      end = start;
    }
  }
  return tr.docChanged ? markupOf(tr.doc) : markup;
}
