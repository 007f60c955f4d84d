import type { Rating } from "../../../../shared/rating.ts";
import { riskOf } from "../../../checks/estimate.ts";
import { severity } from "../../../checks/list.ts";
import { sum } from "../../../support/lists.ts";
import type { Attempts } from "./attempts.ts";
import { rateTranslation, reversed } from "./dictation.ts";
import type { Sentence, Translation } from "./sentence.ts";

const BEAM = 4;
/** A beam and two backward passes cost six times as much as a draft, so only the most doubtful short drafts get them. */
const LEAST_RISK = 0.65;
const LONGEST = 100;

const totalOf = (rating: Rating = []): number => sum(rating.flatMap(({ pieces }) => pieces));

/** Weighs a doubtful draft against a beam's, by how likely each is and how well it gives the source back. */
export async function reranked(sentence: Sentence, draft: Translation, attempts: Attempts): Promise<Translation> {
  const [leg, second] = attempts.route;
  const isSettled = !!draft.terms?.length || !!sentence.examples || sentence.doubtful || attempts.beam > 1;
  if (second || isSettled || !draft.rating || sentence.text.length > LONGEST) return draft;
  if (riskOf({ source: sentence.text, target: draft.text, forward: draft.rating }).risk < LEAST_RISK) return draft;
  const other = await attempts.make(sentence, { beam: BEAM });
  if (other.text === draft.text || severity(other.flags) > severity(draft.flags)) return draft;
  const [before, after] = await Promise.all(
    [draft, other].map(
      async ({ text, rating }) => totalOf(rating) + totalOf(await rateTranslation(reversed(leg), text, sentence.text)),
    ),
  );
  return after > before ? other : draft;
}
