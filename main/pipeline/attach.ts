import { plainText } from "../../shared/markup.ts";
import { type Part, pageOfBlock } from "../../shared/segment.ts";
import type { SegmentWork } from "../../shared/work.ts";
import { overlap, uncovered } from "../segments/parts.ts";
import type { Cut, Keyed } from "./cut.ts";

const reads = ({ tagging }: Cut, work: SegmentWork): boolean => plainText(tagging.source) === plainText(work.source);

/**
 * Lays a person's work over a page's sentences, so that every character is in just one cut. Work goes where it was
 * done if the text there is the same, or else to the same text on its page. What finds neither is `detached`.
 */
export function attach(
  sentences: Cut[],
  works: Keyed[],
  cutAt: (parts: Part[]) => Cut | undefined,
): { cuts: Cut[]; detached: Keyed[] } {
  const worked: Cut[] = [];
  const homeless: Keyed[] = [];
  const detached: Keyed[] = [];
  const isFree = (parts: Part[]): boolean => !worked.some((cut) => overlap(cut.parts, parts));
  for (const own of works.toReversed()) {
    const cut = cutAt(own.work.parts);
    if (cut && reads(cut, own.work) && isFree(cut.parts)) worked.push({ ...cut, own });
    else homeless.push(own);
  }
  for (const own of homeless.reverse()) {
    const twin = sentences.find(
      (cut) => pageOfBlock(cut.parts[0].block) === own.work.page && reads(cut, own.work) && isFree(cut.parts),
    );
    if (twin) worked.push({ ...twin, own });
    else detached.push(own);
  }
  const taken = worked.flatMap(({ parts }) => parts);
  const rest = sentences.flatMap((cut) =>
    isFree(cut.parts) ? [cut] : uncovered(cut.parts, cut.tagging.text, taken).flatMap((parts) => cutAt(parts) ?? []),
  );
  return { cuts: [...worked, ...rest], detached };
}
