import { hash } from "node:crypto";
import { plainText } from "../../../shared/markup.ts";
import { segmentQuality } from "../../../shared/quality.ts";
import { type Entry, isSettled, type PageState, type Problem } from "../../../shared/review.ts";
import { pageOfBlock } from "../../../shared/segment.ts";
import { problemsOf } from "../../checks/problems.ts";
import { describeMissing } from "../../formats/pdf/fonts/repertoire.ts";
import { isFromRegion } from "../../formats/pdf/segments/regions.ts";
import type { Keyed } from "./attach.ts";
import { sourceOfWork } from "./ledger.ts";
import type { Galley, Piece, Revision } from "./revision.ts";

/** List markers and bare figures are seldom worth a reviewer's time. */
export function isMinor({ tagging: { passage }, source, own }: Piece): boolean {
  const [{ block }] = passage.origins;
  return !own && !isFromRegion(block) && (block.role === "marker" || !/\p{L}\p{L}|\p{Lo}/u.test(plainText(source)));
}

function entryOf(piece: Piece, { ledger, library, locale, pair }: Revision, { settings }: Galley): Entry {
  const { id, source, target, status, score, flags, own, parts, tagging } = piece;
  const [{ block }] = tagging.passage.origins;
  const evidence = { source: plainText(source), target: plainText(target), score, flags };
  const subject = {
    source,
    target,
    status,
    labels: tagging.labels,
    quality: status === "draft" ? segmentQuality(evidence) : 100,
  };
  const fit = settings
    .filter((setting) => parts.some((part) => part.block === setting.block.id))
    .flatMap((setting) => setting.flags);
  const elsewhere = ledger
    .repeatsOf(source)
    .flatMap(
      (work) => (work !== own?.work && (work.status === "edited" || work.status === "confirmed") && work.target) || [],
    );
  return {
    ...subject,
    id,
    page: pageOfBlock(id),
    problems: problemsOf(subject, {
      pair,
      flags: [...flags, ...fit],
      glossary: library.glossary,
      unprintable: fit.includes("glyph") ? describeMissing(plainText(target), locale) : undefined,
      elsewhere,
    }),
    comment: own?.work.comment,
    kind: `${block.role} ${Math.round(block.lines[0].size)}`,
    fromPixels: tagging.passage.origins.some(({ run }) => run.seen),
    minor: isMinor(piece),
  };
}

function detachedEntry({ key, work }: Keyed): Entry[] {
  const { page, labels, status, comment, transcript, target = "" } = work;
  if (status === "draft" && !comment && !transcript) return [];
  const text = "This text is not on the page as it is now read, so your translation is kept here";
  const problems: Problem[] = [{ check: "detached", grade: "error", text }];
  return [
    {
      id: key,
      page,
      source: sourceOfWork(work),
      target,
      labels,
      status,
      comment,
      problems,
      quality: 100,
      detached: true,
    },
  ];
}

export function stateOf(revision: Revision, galley: Galley): Omit<PageState, "version"> {
  const { page, pieces, detached, sheet } = galley;
  const entries = pieces.map((piece) => entryOf(piece, revision, galley));
  const drawn = [
    pieces.map(({ parts, target, status }) => [parts, target, status === "kept"]),
    page.blocks.map(({ place }) => place),
  ];
  return {
    number: page.number,
    print: hash("sha1", JSON.stringify([drawn, revision.ledger.on(page.number, "region")]), "base64url"),
    entries: [...entries, ...detached.flatMap(detachedEntry)],
    approved:
      revision.ledger.on(page.number, "approval").length > 0 &&
      entries.every((entry) => entry.minor || isSettled(entry)),
    unread: sheet.reading.unread.length,
  };
}
