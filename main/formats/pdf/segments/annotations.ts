import { upright } from "../../../../shared/geometry.ts";
import type { Marks } from "../../../../shared/review.ts";
import type { Part, Role } from "../../../../shared/segment.ts";
import type { Passage, Target } from "../../format.ts";
import type { AnnotationText } from "../read/annotation-texts.ts";

/** The texts of annotations as segments. They come after the page's own, and are not typeset with them. */

export const isAnnotation = ({ parts }: { parts: Part[] }): boolean => parts.some(({ block }) => block.includes(".a"));

export const partOf = ({ id, text }: AnnotationText): Part => ({ block: id, start: 0, end: text.length });

const ROLES: Record<string, Role> = { Contents: "note", V: "cell", DV: "metadata", TU: "metadata" };

/** No segment reaches from one text into another. */
export function annotationPassage(
  texts: AnnotationText[],
  [{ block, start, end }, ...rest]: Part[],
): Passage | undefined {
  const own = texts.find(({ id }) => id === block);
  if (!own || rest.length > 0 || start >= end || end > own.text.length) return undefined;
  const text = own.text.slice(start, end);
  const role = ROLES[own.entry] ?? "label";
  return {
    text,
    keys: Array(text.length).fill(""),
    plain: "",
    labelOf: () => "",
    role,
    kind: own.id,
    context: { rowHeader: own.entry === "TU" ? undefined : own.label || undefined },
  };
}

/** The new wording of each text that has one. */
export function translationsOf(texts: AnnotationText[], targets: Target[]): Map<AnnotationText, string> {
  const byBlock = Map.groupBy(targets, ({ parts }) => parts[0].block);
  const translations = new Map<AnnotationText, string>();
  for (const text of texts) {
    const own = byBlock.get(text.id) ?? [];
    const sentences = own.map(({ tokens }) => tokens.map((token) => token.text).join(""));
    if (own.some(({ changed }) => changed)) translations.set(text, sentences.join(" "));
  }
  return translations;
}

export function annotationMarks(texts: AnnotationText[], targets: Target[]): Marks["source"] {
  const boxes = new Map(texts.map(({ id, box }) => [id, box ? [upright(box)] : []]));
  return Object.fromEntries(targets.filter(isAnnotation).map(({ id, parts }) => [id, boxes.get(parts[0].block) ?? []]));
}
