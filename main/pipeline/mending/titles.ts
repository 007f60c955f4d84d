import type { LanguagePair } from "../../../shared/languages.ts";
import type { Segment } from "../../../shared/segment.ts";
import type { Draft } from "../../engines/engine.ts";
import { vocabularyOf } from "../../language/facts/vocabulary.ts";
import { rewritten, untagged } from "../../segments/rewrite.ts";
import { styledTextOf } from "../../segments/tagging.ts";

const NUMBERING = /^(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]+\.|[A-Z](?:\.\d{1,2})+) (?=(\p{Lu}\p{L}*))/u;
const LEADER = / ?(?:[.·…] ?){3,}(?:\d{1,4}|[ivx]+)$/;

/** A heading, or its line in the contents, as the bare title that the two share, and the way back from its draft. */
export function bareTitle(
  segment: Segment,
  pair: LanguagePair,
): { bare: Segment; restore(draft: Draft): Draft } | undefined {
  const { text, keys } = styledTextOf(segment.source, {});
  const leader = LEADER.exec(text)?.[0] ?? "";
  const [numbering = "", firstWord = ""] = NUMBERING.exec(text) ?? [];
  const isDate = vocabularyOf(pair.from).months.has(firstWord.toLowerCase());
  const isNumbered = numbering.includes(".") && !isDate && !/[.!?:,;]$/.test(text);
  if (segment.role !== "heading" && !leader && !isNumbered) return undefined;
  const before = isDate ? "" : numbering;
  const source = rewritten(segment.source, [
    { start: 0, end: before.length, text: "" },
    { start: text.length - leader.length, end: text.length, text: "" },
  ]);
  const { scanned } = segment;
  const features =
    scanned?.features &&
    (async () => (await scanned.features?.())?.slice(before.length, text.length - leader.length) ?? []);
  const bare: Segment = {
    ...segment,
    source,
    role: "heading",
    context: { title: segment.context.title, names: segment.context.names },
    scanned: scanned && { ...scanned, features },
  };
  const restore = (draft: Draft): Draft => {
    const { length } = untagged(draft.target);
    const around = [
      { start: length, end: length, text: leader, key: keys.at(-1) },
      { start: 0, end: 0, text: before, key: keys[0] },
    ];
    return {
      ...draft,
      target: rewritten(
        draft.target,
        around.filter((added) => added.text),
      ),
    };
  };
  return { bare, restore };
}
