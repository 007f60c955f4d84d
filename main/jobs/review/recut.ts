import { Failure } from "../../../shared/errors.ts";
import type { Markup } from "../../../shared/markup.ts";
import type { Translate } from "../../../shared/messages/index.ts";
import { isPersonal } from "../../../shared/review.ts";
import type { Part } from "../../../shared/segment.ts";
import { ATOM } from "../../../shared/segment.ts";
import type { Patch } from "../../../shared/work.ts";
import type { Cut } from "../../pipeline/cut.ts";
import type { ResolvedSegment } from "../../pipeline/document-translation.ts";
import { joinParts, sliceParts } from "../../segments/parts.ts";
import type { Token } from "../../segments/tagging.ts";
import { best } from "../../support/lists.ts";
import { withNotes, worked } from "./actions.ts";
import type { Revision } from "./revision.ts";

interface Carried {
  /** What a person wrote for this much of the source. */
  target?: Token[];
  transcript?: Token[];
  comment?: string;
  isKept: boolean;
}

const dropped = (...segments: ResolvedSegment[]): Patch =>
  segments.flatMap(({ own }) => (own ? [[own.key, null]] : []));
/** What a person wrote, also where it lies under a segment that is left untranslated. */
const writtenIn = ({ own }: ResolvedSegment): Markup | undefined =>
  own && isPersonal(own.work) ? own.work.target : undefined;

function recut({ translation }: Revision, parts: Part[], carried: Carried): Patch[number] {
  const cut = translation.cutAt(parts) as Cut;
  const markup = (tokens: Token[] | undefined): Markup | undefined => tokens && cut.tagging.write(tokens).trim();
  const target = markup(carried.target) || undefined;
  return worked(cut, {
    status: carried.isKept ? "kept" : target ? "edited" : "draft",
    target,
    transcript: markup(carried.transcript),
    comment: carried.comment,
  });
}

/** The space nearest to a place in a text; in a script without spaces, the place itself. */
function gapNear(text: string, at: number): { end: number; next: number } {
  const space = best(text.matchAll(/ /g), ({ index }) => -Math.abs(index - at))?.index;
  return space === undefined || /\p{Lo}\p{Lo}/u.test(text.slice(at - 1, at + 1))
    ? { end: at, next: at }
    : { end: space, next: space + 1 };
}

function halves(tokens: Token[], share: number): Token[][] {
  const text = tokens.map((token) => token.text).join("");
  const isOneWord = !/[ \p{Lo}]/u.test(text);
  if (isOneWord) return [tokens, []];
  const { end, next } = gapNear(text, Math.round(share * text.length));
  return [tokens.filter(({ start }) => start < end), tokens.filter(({ start }) => start >= next)];
}

/** `at` is a place in the tagged source. A person's translation is divided with it, not made again. */
export function split(revision: Revision, segment: ResolvedSegment, at: number): Patch {
  const { tagging, source, parts, own } = segment;
  const lengthOf = (markup: Markup): number => tagging.retyped(markup).text.length;
  const share = lengthOf(source.slice(0, at)) / lengthOf(source);
  const { text } = tagging;
  const { end, next } = gapNear(text, Math.round(share * text.length));
  const isInWord = end === next && !/\p{Lo}/u.test(text[end] ?? "");
  if (share <= 0 || share >= 1 || isInWord) throw new Failure("cannotSplitHere");
  const [targets, transcripts] = [writtenIn(segment), own?.work.transcript].map((markup) =>
    markup ? halves(tagging.read(markup), share) : [],
  );
  const made = [sliceParts(parts, 0, end), sliceParts(parts, next)].map((half, index) => {
    // An atom belongs to the half whose source has it, wherever the translation had put it.
    const target = targets[index] && [...targets[index], ...targets[1 - index].filter((token) => token.text === ATOM)];
    return recut(revision, half, {
      target,
      transcript: transcripts[index],
      isKept: segment.status === "kept",
      comment: index === 0 ? own?.work.comment : undefined,
    });
  });
  return [...dropped(segment), ...made];
}

export function merge(revision: Revision, first: ResolvedSegment, second: ResolvedSegment, t: Translate): Patch {
  const { block, end } = first.parts[first.parts.length - 1];
  const next = second.parts[0];
  const hasText = (id: string, start: number): boolean =>
    !!revision.translation.cutAt([{ block: id, start, end: start + 1 }]);
  const follows =
    block === next.block ? next.start - end <= 1 && next.start >= end : next.start === 0 && !hasText(block, end);
  const loops = first.parts.some((part) => part.block === next.block && part.block !== block);
  // A form's value or a note is one text by itself.
  if (!follows || loops || !revision.translation.cutAt(joinParts(first.parts, second.parts)))
    throw new Failure("cannotMerge");
  const both = [first, second];
  const joined = (tokensOf: (segment: ResolvedSegment) => Token[]): Token[] => [
    ...tokensOf(first),
    { text: " ", start: 0, key: "" },
    ...tokensOf(second),
  ];
  const kept = both.filter(({ status }) => status === "kept");
  // Joined to a translation, a part that was left untranslated stays so, and what lay under it goes to the comment.
  const isPartlyKept = kept.length === 1;
  const covered = isPartlyKept ? writtenIn(kept[0]) : undefined;
  const wordsOf = (segment: ResolvedSegment): Token[] =>
    segment.tagging.read((!isPartlyKept && writtenIn(segment)) || segment.target);
  const comments = [...both.map(({ own }) => own?.work.comment), covered && t("note.underKept", { text: covered })];
  const made = recut(revision, joinParts(first.parts, second.parts), {
    isKept: kept.length === 2,
    target: isPartlyKept || both.some(writtenIn) ? joined(wordsOf) : undefined,
    transcript: both.some(({ own }) => own?.work.transcript)
      ? joined(({ tagging, source }) => tagging.read(source))
      : undefined,
    comment: withNotes(undefined, ...comments),
  });
  return [...dropped(first, second), made];
}
