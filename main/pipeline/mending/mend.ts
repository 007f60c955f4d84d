import type { LanguagePair } from "../../../shared/languages.ts";
import type { Term } from "../../../shared/resources.ts";
import type { Segment } from "../../../shared/segment.ts";
import type { Draft, Engine, Request } from "../../engines/engine.ts";
import { countWords } from "../../language/writing.ts";
import { mendFacts } from "./facts.ts";
import { Mender } from "./mender.ts";
import { mendNegation } from "./negation.ts";
import { mendQuotations } from "./quotations.ts";
import { mendTerms } from "./terms.ts";

/**
 * Mends what any engine can get wrong. A draft that is sound comes back as it is. `terms` are the document's own,
 * with the translations that they have elsewhere in it.
 */
export async function mend(
  draft: Draft,
  segment: Segment,
  request: Request,
  setup: { engine: Engine; pair: LanguagePair; terms: Term[] },
): Promise<Draft> {
  const mender = new Mender(segment, request, draft, setup);
  await mendTerms(mender, setup.terms);
  // A sentence that came back as it was is still in its own language, whose figures and quotes are right.
  if (mender.draft.target === segment.source && countWords(mender.source) > 2) return mender.draft;
  await mendNegation(mender);
  await mendFacts(mender);
  mendQuotations(mender);
  return mender.draft;
}
