import type { EngineEvent } from "../../../shared/api.ts";
import { Failure } from "../../../shared/errors.ts";
import { LANGUAGES, type Language } from "../../../shared/languages.ts";
import type { Looker } from "../../formats/pdf/read/page-reader.ts";
import { range } from "../../support/lists.ts";
import { type Comparison, signaturesOf } from "../report/comparison.ts";
import { tally } from "../report/metrics.ts";
import { pairPages } from "../report/pairing.ts";
import { tallyStructure } from "../report/structure.ts";
import { tokenisationFor } from "../report/tokens.ts";
import { type Edition, pageCountOf, readEdition, unreadIn } from "./edition.ts";
import type { Likeness } from "./likeness.ts";

export interface Comparing {
  look: Looker;
  tell?(event: EngineEvent): void;
  language?: Language;
  /** The output's pages to score. Where missing, all. */
  pages?: number[];
  /** Both take rendering, which is most of the work. */
  ssim: boolean;
  thumbnails: boolean;
}

/** Counts each of a job's steps as an equal share of its pages. */
export function progressOver(steps: number, total: number, tell: Comparing["tell"]): () => void {
  let taken = 0;
  let told = 0;
  return () => {
    const done = Math.floor((++taken * total) / steps);
    if (done > told) tell?.({ type: "progress", done, total });
    told = done;
  };
}

/** Reads two documents, aligns them, and counts what every metric needs. */
export async function compareEditions(
  output: Edition,
  reference: Edition,
  { look, tell, language, pages: chosen, ssim, thumbnails }: Comparing,
): Promise<{ comparison: Comparison; likenesses: Map<number, Likeness> }> {
  const [count, otherCount] = [output, reference].map(pageCountOf);
  const scored = new Set(chosen ?? range(count).map((index) => index + 1));
  const isNear = (page: number): boolean => count !== otherCount || [-1, 0, 1].some((step) => scored.has(page + step));
  const [printed, otherPrinted] = [output, reference].map((edition) => ("texts" in edition ? undefined : edition));
  const renders = printed && (thumbnails || (ssim && otherPrinted));
  const nearCount = otherPrinted?.file.pages.filter(({ number }) => isNear(number)).length ?? 0;
  const step = progressOver(nearCount + scored.size * (renders ? 2 : printed ? 1 : 0), scored.size, tell);
  const eyes = { look, step, letters: language && LANGUAGES[language].letters };
  const own = await readEdition(output, (page) => scored.has(page), eyes);
  const wanted = await readEdition(reference, isNear, eyes);
  const unread = [...unreadIn(own, "output"), ...unreadIn(wanted, "reference")];

  const references = wanted.map((page) => page?.text ?? "");
  const { pairs, alignment, notices } = pairPages(
    own.map((page) => page?.text),
    references,
  );
  if (!pairs.some((pair) => pair.reference.trim())) {
    throw new Failure(references.some((text) => text.trim()) ? "referenceUnrelated" : "referenceWithoutText");
  }
  const mains = new Map(pairs.map(({ page, main }) => [page, main]));
  const viewing = { pages: [...scored].map((page) => ({ page, main: mains.get(page) })), thumbnails, step };
  const likenesses = renders
    ? await (await import("./likeness.ts")).viewPages(printed, otherPrinted, viewing)
    : new Map<number, Likeness>();

  const way = { tokens: await tokenisationFor(references, language) };
  const pages = pairs.map((pair) => {
    const ours = own[pair.page - 1];
    const theirs = wanted[pair.main - 1];
    return {
      ...pair,
      // The reference's type is the same whichever tool made the output.
      type: theirs?.type ?? ours?.type,
      tally: tally(pair.output, pair.reference, way),
      structure: ours?.blocks && theirs?.blocks && tallyStructure(ours.blocks, theirs.blocks, way),
      ssim: likenesses.get(pair.page)?.ssim,
    };
  });
  return {
    comparison: { alignment, notices: [...unread, ...notices], signatures: signaturesOf(way, pages), pages },
    likenesses,
  };
}
