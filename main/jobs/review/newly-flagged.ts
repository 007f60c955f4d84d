import { plainUnit } from "../../../shared/markup.ts";
import type { Messages } from "../../../shared/messages/index.ts";
import { describeProblem } from "../../../shared/messages/problems.ts";
import type { Entry } from "../../../shared/review.ts";
import type { Patch } from "../../../shared/work.ts";
import { problemsOf } from "../../checks/problems.ts";
import type { DocumentTranslation } from "../../pipeline/document-translation.ts";
import { idOf } from "../../segments/parts.ts";

const MOST_LISTED = 20;
const LONGEST_EXCERPT = 60;

const excerptOf = (text: string): string =>
  text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT - 1)}…` : text;

/** What the checks find in a patch's translations that they did not in the old ones. Being confirmed is no excuse. */
export function newlyFlagged(
  entries: Entry[],
  patch: Patch,
  { pair, aids }: DocumentTranslation,
  messages: Messages,
): string[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const { t } = messages;
  const { glossary } = aids();
  const lines = patch.flatMap(([, work]) => {
    const old = work?.kind === "segment" && work.parts.length > 0 ? byId.get(idOf(work.parts)) : undefined;
    if (!old || work?.kind !== "segment" || !work.target || work.target === old.target) return [];
    const changed = { ...old, target: work.target, status: "edited" as const };
    const found = problemsOf(changed, { pair, flags: [], glossary }).filter(({ grade }) => grade !== "note");
    const added = found
      .filter(({ text }) => !old.problems.some((problem) => problem.text === text))
      .map((problem) => describeProblem(problem, messages));
    const text = excerptOf(plainUnit(changed).target);
    return added.length > 0 ? t("import.flag", { page: old.page, text, problems: added.join(". ") }) : [];
  });
  if (lines.length === 0) return [];
  const more = lines.length > MOST_LISTED ? [t("import.moreFlags", { count: lines.length - MOST_LISTED })] : [];
  return [t("import.flags", { count: lines.length }), ...lines.slice(0, MOST_LISTED), ...more];
}
