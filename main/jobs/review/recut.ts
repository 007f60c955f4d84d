import { Failure } from "../../../shared/errors.ts";
import type { Markup } from "../../../shared/markup.ts";
import { isPersonal } from "../../../shared/review.ts";
import type { Patch } from "../../../shared/work.ts";
import { joinParts, type Part, sliceParts } from "../../formats/pdf/segments/parts.ts";
import type { Lettering } from "../../formats/pdf/segments/phrases.ts";
import type { Tagging } from "../../formats/pdf/segments/tagging.ts";
import { best } from "../../support/lists.ts";
import { byMachine, worked } from "./actions.ts";
import type { Piece, Revision } from "./revision.ts";

interface Carried {
  /** What a person wrote for this much of the source. */
  target?: Lettering[];
  transcript?: Lettering[];
  comment?: string;
}

const dropped = (...pieces: Piece[]): Patch => pieces.flatMap(({ own }) => (own ? [[own.key, null]] : []));
const hasWritten = ({ status, own }: Piece): boolean => isPersonal({ status }) && own?.work.target !== undefined;
const writtenIn = ({ tagging, own, target, status }: Piece): Lettering[] =>
  tagging.read(status === "kept" ? (own?.work.target ?? target) : target);

async function recut(revision: Revision, parts: Part[], carried: Carried): Promise<Patch[number]> {
  const tagging = revision.tagger()(parts) as Tagging;
  const markup = (tokens: Lettering[]): Markup => tagging.write(tokens).trim();
  const transcript = carried.transcript && markup(carried.transcript);
  const wording = carried.target
    ? { status: "edited" as const, target: markup(carried.target) }
    : await byMachine(revision, tagging, transcript);
  return worked({ parts, tagging }, { ...wording, transcript, comment: carried.comment });
}

/** The space nearest to a place in a text; in a script without spaces, the place itself. */
function gapNear(text: string, at: number): { end: number; next: number } {
  const space = best(text.matchAll(/ /g), ({ index }) => -Math.abs(index - at))?.index;
  return space === undefined || /\p{Lo}\p{Lo}/u.test(text.slice(at - 1, at + 1))
    ? { end: at, next: at }
    : { end: space, next: space + 1 };
}

function halves(tokens: Lettering[], share: number): Lettering[][] {
  const text = tokens.map((token) => token.text).join("");
  const { end, next } = gapNear(text, Math.round(share * text.length));
  return [tokens.filter(({ start }) => start < end), tokens.filter(({ start }) => start >= next)];
}

/** `at` is a place in the tagged source. A person's translation is divided with it, not made again. */
export async function split(revision: Revision, piece: Piece, at: number): Promise<Patch> {
  const { tagging, source, parts, own } = piece;
  const lengthOf = (markup: Markup): number => tagging.retyped(markup).text.length;
  const share = lengthOf(source.slice(0, at)) / lengthOf(source);
  const { text } = tagging.passage;
  const { end, next } = gapNear(text, Math.round(share * text.length));
  const isInWord = end === next && !/\p{Lo}/u.test(text[end] ?? "");
  if (share <= 0 || share >= 1 || isInWord) throw new Failure("cannotSplitHere");
  const [targets, transcripts] = [
    hasWritten(piece) && writtenIn(piece),
    own?.work.transcript && tagging.read(source),
  ].map((tokens) => (tokens ? halves(tokens, share) : []));
  const made = [sliceParts(parts, 0, end), sliceParts(parts, next)].map((half, index) => {
    // An atom belongs to the half whose source has it, wherever the translation had put it.
    const target = targets[index] && [...targets[index], ...targets[1 - index].filter(({ atom }) => atom)];
    return recut(revision, half, {
      target,
      transcript: transcripts[index],
      comment: index === 0 ? own?.work.comment : undefined,
    });
  });
  return [...dropped(piece), ...(await Promise.all(made))];
}

export async function merge(revision: Revision, first: Piece, second: Piece): Promise<Patch> {
  const { block, end } = first.parts[first.parts.length - 1];
  const next = second.parts[0];
  const hasText = (id: string, start: number): boolean => !!revision.tagger()([{ block: id, start, end: start + 1 }]);
  const follows =
    block === next.block ? next.start - end <= 1 && next.start >= end : next.start === 0 && !hasText(block, end);
  if (!follows || first.parts.some((part) => part.block === next.block && part.block !== block))
    throw new Failure("cannotMerge");
  const both = [first, second];
  const joined = (tokensOf: (piece: Piece) => Lettering[]): Lettering[] => [
    ...tokensOf(first),
    { text: " ", start: 0, look: "" },
    ...tokensOf(second),
  ];
  const made = await recut(revision, joinParts(first.parts, second.parts), {
    target: both.some(hasWritten) ? joined(writtenIn) : undefined,
    transcript: both.some(({ own }) => own?.work.transcript)
      ? joined(({ tagging, source }) => tagging.read(source))
      : undefined,
    comment: both.flatMap(({ own }) => own?.work.comment || []).join("\n") || undefined,
  });
  return [...dropped(first, second), made];
}
