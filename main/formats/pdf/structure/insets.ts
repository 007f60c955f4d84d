import { union } from "../../../../shared/geometry.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import { SENTENCE_CLOSED } from "../arrange/cues.ts";
import { lineOf } from "../arrange/line.ts";
import { type Block, type Page, type PlacedSegment, type Run, textOf } from "../page.ts";

/**
 * Words that are struck out of a sentence are no part of what it says. They stand in it as a fixed item, are translated
 * apart as an inset, and take the item's place when the page is set.
 */

const isStruck = ({ style, fixed }: Run): boolean => !!style.struck && !fixed;

/** The figure that replaces a struck one, with its unit. Left in the sentence, an engine would run the two together. */
function correctionIn(runs: Run[], unit: Run): Run[] {
  const words = splitWhere(
    runs,
    (run, _, at) => run.spaced || (/^[.,;]$/.test(run.text) && !/^\d/.test(runs[at + 1]?.text ?? "")),
  );
  const end = words.findIndex(
    (word) => word.some(({ fixed }) => fixed) || !(/[\d\p{Sc}%]/u.test(textOf(word)) || textOf(word) === unit.text),
  );
  return words.slice(0, end < 0 ? undefined : end).flat();
}

/** Marks a block's struck words as fixed, and returns a block for each line of them. Whole sentences need neither. */
export function insetsOf(block: Block): Block[] {
  const runs = block.lines.flatMap((line) => line.runs);
  if (!runs.some(isStruck)) return [];
  const stretches = splitWhere(runs, (run, [first]) => isStruck(run) !== isStruck(first));
  const isBoundary = (index: number): boolean =>
    !stretches[index] || !stretches[index + 1] || SENTENCE_CLOSED.test(textOf(stretches[index]));
  const parts = stretches.flatMap((own, at) => {
    if (!isStruck(own[0]) || (isBoundary(at - 1) && isBoundary(at))) return [];
    return [own, /\d/.test(textOf(own)) ? correctionIn(stretches[at + 1] ?? [], last(own)) : []];
  });
  const partOf = new Map(parts.flatMap((part) => part.map((run) => [run, part])));
  return block.lines.flatMap((line) =>
    splitWhere(line.runs, (run, others) => partOf.get(run) !== partOf.get(last(others)))
      .filter(([first]) => partOf.has(first))
      .map((own): Block => {
        const copy = lineOf(own.map((run) => ({ ...run })));
        for (const run of own) run.fixed = "struck";
        return { ...block, ...union([copy]), role: "inset", lines: [copy], marker: undefined };
      }),
  );
}

/** The page without its insets, and its segments with the insets' translations in their places. */
export function withInsetsSetIn(page: Page, segments: PlacedSegment[]): { page: Page; segments: PlacedSegment[] } {
  const { insets, hosts = [] } = Object.groupBy(page.blocks, ({ role }) => (role === "inset" ? "insets" : "hosts"));
  if (!insets) return { page, segments };
  const segmentsOf = ({ id }: Block): PlacedSegment[] => segments.filter(({ parts }) => parts[0].block === id);
  const placeOf = ({ left, baseline }: Run): string => `${left} ${baseline}`;
  const byPlace = new Map(insets.map((inset) => [placeOf(inset.lines[0].runs[0]), segmentsOf(inset)]));
  const apart = new Set([...byPlace.values()].flat());
  const filled = (segment: PlacedSegment): PlacedSegment => {
    let { changed } = segment;
    const target = segment.target.flatMap((phrase) => {
      const own =
        phrase.atom?.page === page.number ? phrase.atom.runs.flatMap((run) => byPlace.get(placeOf(run)) ?? []) : [];
      if (own.length === 0) return phrase;
      changed ||= own.some((one) => one.changed);
      const spaced = own.flatMap((one, at) => [
        ...(at > 0 ? [{ ...phrase, text: " ", atom: undefined, style: one.target[0].style }] : []),
        ...one.target,
      ]);
      return spaced.map((inner) => ({ ...inner, block: phrase.block }));
    });
    return { ...segment, target, changed };
  };
  return { page: { ...page, blocks: hosts }, segments: segments.filter((segment) => !apart.has(segment)).map(filled) };
}
