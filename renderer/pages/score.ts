import { pageQuality } from "../../shared/quality.ts";
import { ownEntries, type PageState } from "../../shared/review.ts";
import { t } from "../messages.ts";

/** A page's score against the reference, or else its estimate, with what to call it. */
export function scoreOf(state: PageState): { value: number; short: string; long: string } | undefined {
  const value = state.chrf ?? pageQuality(ownEntries(state));
  if (value === undefined) return undefined;
  const kind = state.chrf === undefined ? "estimated" : "measured";
  const score = Math.round(value);
  return { value, short: t(`score.${kind}Short`, { score }), long: t(`score.${kind}`, { score }) };
}
