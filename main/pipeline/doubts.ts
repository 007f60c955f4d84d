import type { LanguagePair } from "../../shared/languages.ts";
import { plainText } from "../../shared/markup.ts";
import type { Segment } from "../../shared/segment.ts";
import { qualityOf } from "../checks/estimate.ts";
import { faultsOf } from "../checks/list.ts";
import type { Draft } from "../engines/engine.ts";
import { countWords } from "../language/writing.ts";

/** A quick model has seen few labels, and a few words give it nothing to go by. They also cost the least. */
const MOST_WORDS_IN_LABEL = 4;
const LEAST_QUALITY = 70;

/** Whether a first draft is worth a stronger engine's time, where that cannot take them all. */
export function isInDoubt(segment: Segment, draft: Draft, pair: LanguagePair): boolean {
  const source = plainText(segment.source);
  const target = plainText(draft.target);
  return (
    countWords(source) <= MOST_WORDS_IN_LABEL ||
    draft.flags.length > 0 ||
    qualityOf({ ...draft.evidence, score: draft.score, source, target }, []) < LEAST_QUALITY ||
    faultsOf(source, target, pair).length > 0
  );
}
