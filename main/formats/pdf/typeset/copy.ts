import { isRightToLeft, parseLanguage, scriptOf } from "../../../../shared/languages.ts";
import { last } from "../../../support/lists.ts";
import { IDEOGRAPHIC, LEFT_TO_RIGHT, RIGHT_TO_LEFT } from "../../../support/scripts.ts";
import { type Block, type Page, type Phrase, type PlacedSegment, SURE, textOf } from "../page.ts";
import { MANNERS } from "./manners.ts";
import type { TypeCase } from "./type-case.ts";
import { type Copy, wordsOf } from "./words.ts";

/** A marker, a figure or a name has to change sides with the text around it, though it stays as it is. */
function followsText({ lines, role, align, marker }: Block, hasLeaders: boolean): boolean {
  const [{ runs }] = lines;
  // A figure on a scan stays as pixels, which cannot be misread.
  const isSure = runs.every(({ seen }) => !seen || (role === "marker" && seen.confidence >= SURE));
  const isPlain = runs.some(({ fixed }) => !fixed) && runs.every(({ fixed }) => fixed !== "formula");
  // What is flush right stays so, unless it numbers a section or a page.
  const moves = align === "left" || (align === "right" && (hasLeaders || /^\d\d?$/.test(textOf(runs))));
  return lines.length === 1 && isSure && (role === "marker" || !!marker || (isPlain && moves));
}

function joined(sentences: Phrase[][], block: Block): Phrase[] {
  return sentences.flatMap((own, index) => {
    const { text, style } = last(own);
    const next = sentences[index + 1];
    const end = own.map((phrase) => phrase.text).join("");
    const isUnspaced = IDEOGRAPHIC.test(end.replace(/[\ufffc”’…"')\s]+$/, "").at(-1) ?? "");
    if (!next || isUnspaced || text.endsWith(" ")) return own;
    const plain = { ...style, size: block.lines[0].size, rule: undefined, anchors: undefined };
    return [...own, { block: block.id, text: " ", style: plain }];
  });
}

interface Job {
  page: Page;
  /** All that touch the page. */
  segments: PlacedSegment[];
  locale: string;
  typeCase: TypeCase;
  /** Whether the target runs the other way than the page. */
  turning: boolean;
}

/** The text of each block that has to be set again. A block with nothing changed keeps its own glyphs. */
export function copyByBlock({ page, segments, locale, typeCase, turning }: Job): Map<Block, Copy> {
  const touching = Map.groupBy(
    segments.flatMap((segment) => segment.parts.map((part) => ({ ...part, segment }))),
    ({ block }) => block,
  );
  const language = parseLanguage(locale);
  const targetManner = MANNERS[scriptOf(locale)];
  const fromRight = isRightToLeft(locale);
  const hasLeaders = page.blocks.some(({ role }) => role === "leader");
  const found = new Map<Block, Copy>();
  for (const block of page.blocks) {
    const parts = touching.get(block.id)?.sort((a, b) => a.start - b.start) ?? [];
    const changed = parts.some(({ segment }) => segment.changed || (block.place && !block.isBlank));
    if (!changed && !(turning && parts.length > 0 && followsText(block, hasLeaders))) continue;
    const sentences = parts
      .map(({ segment }) => segment.target.filter((phrase) => phrase.block === block.id))
      .filter((own) => own.length > 0);
    const phrases = joined(sentences, block);
    const text = phrases.map((phrase) => phrase.text).join("");
    const rightToLeft = fromRight
      ? RIGHT_TO_LEFT.test(text) || block.role === "marker"
      : RIGHT_TO_LEFT.test(text) && !LEFT_TO_RIGHT.test(text) && block.role !== "marker";
    const manner = targetManner?.letters.test(text) ? targetManner : undefined;
    found.set(block, { words: wordsOf(phrases, language, { block, typeCase, rightToLeft, manner }), manner, changed });
  }
  return found;
}
