import type { Problem } from "../review.ts";
import type { Messages } from "./index.ts";

/** A check words its finding in English. Other languages name the check, and quote what it found. */
export function describeProblem(problem: Problem, { language, t }: Messages): string {
  if (language === "en") return problem.text;
  const { check, sourceWords, words, wanted } = problem;
  const quoted = (texts: string[] = []): string => [...new Set(texts)].map((text) => t("quoted", { text })).join(", ");
  const details = [quoted(sourceWords), quoted(wanted ?? words)].filter(Boolean).join(" → ");
  return details ? t("problem.withDetails", { problem: t(`problem.${check}`), details }) : t(`problem.${check}`);
}
