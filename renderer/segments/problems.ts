import type { Problem } from "../../shared/review.ts";
import { language, t } from "../messages.ts";

const quoted = (texts: string[] = []): string => [...new Set(texts)].map((text) => t("quoted", { text })).join(", ");

/** A check words its finding in English. In other languages the window names the check, and quotes what it found. */
export function describe({ check, text, sourceWords, words, wanted }: Problem): string {
  if (language === "en") return text;
  const details = [quoted(sourceWords), quoted(wanted ?? words)].filter(Boolean).join(" → ");
  return details ? t("problem.withDetails", { problem: t(`problem.${check}`), details }) : t(`problem.${check}`);
}
