import { parseMarkup, toMarkup } from "../../shared/markup.ts";

export const textsOf = (document) => document.pages.flat().map(({ text }) => text);

/** Writes a document with every block that `translate` answers for. */
export function writeWith(document, translate, locale = "en") {
  const targets = document.pages.flat().map((block) => [block, translate(block.text, block)]);
  return document.write(new Map(targets.filter(([, target]) => target !== undefined)), locale);
}

export const shouting = (markup) =>
  toMarkup(parseMarkup(markup).map((inline) => (typeof inline === "string" ? inline.toUpperCase() : inline)));

/** The words and tagged phrases in the opposite order, which is the worst that a translation can do to them. */
export const backwards = (markup) => (markup.match(/‹(\d+)›.*?‹\/\1›|‹\d+\/›|[^\s‹]+|‹/gs) ?? []).reverse().join(" ");
