import { plainText } from "../../../shared/markup.ts";
import type { SegmentWork } from "../../../shared/work.ts";
import { overlap, type Part, uncovered } from "../../formats/pdf/segments/parts.ts";
import type { Draft } from "../../formats/pdf/segments/read-page.ts";
import type { Tagging } from "../../formats/pdf/segments/tagging.ts";

export interface Keyed {
  key: string;
  work: SegmentWork;
}

/** A stretch of a page's text, with the machine's draft of just that stretch and a person's work on it, if any. */
export interface Cut {
  parts: Part[];
  tagging: Tagging;
  draft?: Draft;
  own?: Keyed;
}

const alike = (a: Part[], b: Part[]): boolean => JSON.stringify(a) === JSON.stringify(b);
const reads = ({ source }: Tagging, work: SegmentWork): boolean => plainText(source) === plainText(work.source);

/**
 * Lays a person's work over the machine's drafts, so that every character is in just one cut. Work goes where it was
 * done if the text there is the same, or else to the same text on its page. What finds neither is `detached`.
 */
export function attach(
  drafts: Draft[],
  works: Keyed[],
  taggingOf: (parts: Part[]) => Tagging | undefined,
): { cuts: Cut[]; detached: Keyed[] } {
  const drafted = drafts.flatMap((draft): Cut[] => {
    const tagging = taggingOf(draft.parts);
    return tagging ? [{ parts: draft.parts, tagging, draft }] : [];
  });
  const worked: Cut[] = [];
  const homeless: Keyed[] = [];
  const detached: Keyed[] = [];
  const isFree = (parts: Part[]): boolean => !worked.some((cut) => overlap(cut.parts, parts));
  for (const own of works.toReversed()) {
    const { parts } = own.work;
    const tagging = taggingOf(parts);
    if (!tagging || !reads(tagging, own.work) || !isFree(parts)) homeless.push(own);
    else worked.push({ parts, tagging, own, draft: drafted.find((cut) => alike(cut.parts, parts))?.draft });
  }
  for (const own of homeless.reverse()) {
    const twin = drafted.find(
      ({ parts, tagging }) =>
        Number.parseInt(parts[0].block, 10) === own.work.page && reads(tagging, own.work) && isFree(parts),
    );
    if (twin) worked.push({ ...twin, own });
    else detached.push(own);
  }
  const rest = drafted.flatMap((cut): Cut[] => {
    if (isFree(cut.parts)) return [cut];
    const left = uncovered(
      cut.parts,
      cut.tagging.passage.text,
      worked.flatMap(({ parts }) => parts),
    );
    return left.map((parts) => ({ parts, tagging: taggingOf(parts) as Tagging }));
  });
  return { cuts: [...worked, ...rest], detached };
}
