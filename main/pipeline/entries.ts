import { plainText } from "../../shared/markup.ts";
import type { Entry } from "../../shared/review.ts";
import { pageOfBlock } from "../../shared/segment.ts";
import { hintsOf } from "../checks/facts/compare.ts";
import { assess } from "../checks/problems.ts";
import type { Fit } from "../formats/format.ts";
import type { DocumentTranslation, ResolvedSegment } from "./document-translation.ts";

/** List markers and bare figures are seldom worth a reviewer's time. */
export function isMinor({ passage, source, own }: Pick<ResolvedSegment, "passage" | "source" | "own">): boolean {
  return !own && (passage.minor ?? !/\p{L}\p{L}|\p{Lo}/u.test(plainText(source)));
}

/** A segment with the outcome of the checks, as every door shows it. */
export function entryOf(resolved: ResolvedSegment, translation: DocumentTranslation, fit: Fit): Entry {
  const { id, source, target, status, flags, own, parts, passage, tagging } = resolved;
  // Replacing words in a draft does not mean that anyone has read it.
  const checkedAs = own?.work.unread ? "draft" : status;
  const subject = { source, target, status, labels: tagging.labels };
  const misfits = parts.flatMap(({ block }) => fit.misfits.get(block) ?? []);
  const elsewhere = translation.corrections
    .repeatsOf(source)
    .filter((work) => work !== own?.work && (work.status === "edited" || work.status === "confirmed"))
    .flatMap((work) => work.target || []);
  return {
    ...subject,
    id,
    page: pageOfBlock(id),
    ...assess(
      { ...subject, status: checkedAs },
      {
        pair: translation.pair,
        flags: [...flags, ...misfits],
        evidence: { ...resolved.evidence, score: resolved.score },
        hints: hintsOf(resolved.segment),
        glossary: translation.aids().glossary,
        unprintable: misfits.includes("glyph") ? fit.unprintable?.(plainText(target)) : undefined,
        elsewhere,
      },
    ),
    builtInTerms: resolved.builtInTerms,
    repairedFrom: resolved.repairedFrom,
    engine: status === "draft" ? resolved.engine : undefined,
    comment: own?.work.comment,
    role: passage.role,
    kind: passage.kind,
    exception: own?.work.exception,
    fromPixels: !!passage.scanned,
    minor: isMinor(resolved),
  };
}
