import { toMarkup } from "../../../shared/markup.ts";
import type { Context, Role } from "../../../shared/segment.ts";
import { splitWhere } from "../../support/lists.ts";
import type { BlockTargets, TaggedBlock } from "../block-format.ts";
import { type Piece, textOfPieces } from "./piece.ts";
import { TaggedPieces } from "./tagged-pieces.ts";

/** Line ends, and white space that lays text out in columns. */
const LAYOUT = /( *\r?\n *|[ \t]*\t[ \t]*| {3,})/;
/** A bullet or a number that was typed. "1." is left to the engine, since it may begin a date. */
const MARKER = /^(?:[-–•*·▪■◦●○►➢✓]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\)|\d{1,2}(?:\.\d{1,2})+\.)\s+(?=\S)/u;
const NO_LABELS = Object.freeze({});
const LETTER = /\p{L}/u;
/** Left as it is in a table, 12.125 would be read as another number. */
const SEPARATED_FIGURE = /\d[.,]\d/;
/** The end of a line, and the start of the next, between which a sentence goes on. */
const RUNS_ON = /[\p{L},] *\n *\p{Ll}{2}[\p{L}'’-]*(?![\p{L}'’)@/:-]|\.\S)/u;

const hasContent = ({ kind, text }: Piece): boolean => (kind === "text" || kind === "fixed") && text.trim() !== "";

function withLayoutApart<P extends Piece>(piece: P): P[] {
  if (piece.kind !== "text" || !LAYOUT.test(piece.text)) return [piece];
  return piece.text.split(LAYOUT).flatMap((text, index): P[] => {
    const kind = index % 2 === 0 ? "text" : text.includes("\n") ? "break" : "barrier";
    return text ? [{ ...piece, kind, text }] : [];
  });
}

function withBreaksSettled<P extends Piece>(pieces: P[]): P[] {
  const NEIGHBOURS = 4;
  return pieces.map((piece, index) => {
    if (piece.kind !== "break") return piece;
    const before = textOfPieces(pieces.slice(Math.max(0, index - NEIGHBOURS), index)).replace(/^.*\n/s, "");
    const after = textOfPieces(pieces.slice(index + 1, index + 1 + NEIGHBOURS)).replace(/\n.*/s, "");
    // Single words on lines of their own are a list.
    const runsOn = /\S\s+\S/.test(before) && RUNS_ON.test(`${before.slice(-8)}\n${after.slice(0, 40)}`);
    return { ...piece, kind: runsOn ? "wrap" : "barrier" };
  });
}

/** Divides the pieces between two barriers into the text to translate and what stays before and after it. */
function trimmed<P extends Piece>(all: P[]): { lead: P[]; core: P[]; tail: P[]; marker?: string } {
  let first = all.findIndex(hasContent);
  let last = all.findLastIndex(hasContent);
  const pieces = [...all];
  const tailSpace = pieces[last].kind === "text" ? pieces[last].text.slice(pieces[last].text.trimEnd().length) : "";
  const tail = tailSpace ? [{ ...pieces[last], text: tailSpace }] : [];
  if (tailSpace) pieces[last] = { ...pieces[last], text: pieces[last].text.trimEnd() };
  const opening = pieces[first].kind === "text" ? pieces[first].text : "";
  const marker = MARKER.exec(opening.trimStart())?.[0] ?? "";
  const leadLength = opening.length - opening.trimStart().length + marker.length;
  const lead = leadLength ? [{ ...pieces[first], text: opening.slice(0, leadLength) }] : [];
  if (leadLength) pieces[first] = { ...pieces[first], text: opening.slice(leadLength) };
  // A range around the first or the last words must be free to move with them.
  const inner = new Set(pieces.slice(first, last).map(({ range }) => range?.id));
  const isFree = (piece: P | undefined): boolean => !!piece?.range || piece?.kind === "floating";
  const follows = ({ range }: P): boolean => !!range && inner.has(range.id);
  for (let at = first - 1; !leadLength && isFree(pieces[at]); at--) if (follows(pieces[at])) first = at;
  for (let at = last + 1; !tailSpace && isFree(pieces[at]); at++) if (follows(pieces[at])) last = at;
  return {
    lead: [...pieces.slice(0, first), ...lead],
    core: pieces.slice(first, last + 1),
    tail: [...tail, ...pieces.slice(last + 1)],
    marker: marker.trim() || undefined,
  };
}

interface Stretch<P> {
  pieces: P[];
  /** Is set where the pieces are a block's text. */
  text?: { marker?: string };
}

const isBarrier = ({ kind }: Piece): boolean => kind === "barrier";

function stretchesOf<P extends Piece>(pieces: P[], role: Role): Stretch<P>[] {
  const settled = withBreaksSettled(pieces.flatMap(withLayoutApart));
  return splitWhere(settled, (piece, [first]) => isBarrier(piece) || isBarrier(first)).flatMap((stretch) => {
    const needsTranslation = ({ kind, text }: P): boolean =>
      kind === "text" && (LETTER.test(text) || (role === "cell" && SEPARATED_FIGURE.test(text)));
    if (!stretch.some(needsTranslation)) return [{ pieces: stretch }];
    const { lead, core, tail, marker } = trimmed(stretch);
    return [{ pieces: lead }, { pieces: core, text: { marker } }, { pieces: tail }];
  });
}

/** Most cells of a large workbook are one plain piece, which needs no tags. */
function tagged<P extends Piece>(pieces: P[]): Pick<TaggedPieces<P>, "text" | "labels"> {
  return pieces.length === 1 ? { text: toMarkup([pieces[0].text]), labels: NO_LABELS } : new TaggedPieces(pieces);
}

/** A paragraph or a cell of any format. It offers its text as blocks, and gives the pieces of their translation. */
export class Paragraph<P extends Piece = Piece> {
  /** Its own, and then those of its deleted and hidden text. */
  readonly blocks: TaggedBlock[];
  readonly #pieces: P[];
  readonly #role: Role;
  /** Each stretch of deleted or hidden text, by the floating piece that stands for it. */
  #asides?: Map<P, Paragraph<P>>;

  constructor(pieces: P[], role: Role, context?: Context) {
    this.#role = role;
    this.#pieces = pieces.some(({ aside }) => aside) ? this.#withAsidesApart(pieces, role) : pieces;
    const own = stretchesOf(this.#pieces, role).flatMap((stretch): TaggedBlock[] => {
      if (!stretch.text) return [];
      const { text, labels } = tagged(stretch.pieces);
      const { marker } = stretch.text;
      return [{ text, labels, role, context: marker ? { ...context, marker } : context }];
    });
    this.blocks = own.concat(...[...(this.#asides?.values() ?? [])].map(({ blocks }) => blocks));
  }

  #withAsidesApart(pieces: P[], role: Role): P[] {
    return splitWhere(pieces, (piece, [first]) => piece.aside !== first.aside).flatMap((group) => {
      if (!group[0].aside) return group;
      const standIn: P = { ...group[0], kind: "floating", text: "", range: undefined };
      const inner = group.map((piece) => ({ ...piece, aside: undefined }));
      this.#asides ??= new Map();
      this.#asides.set(standIn, new Paragraph(inner, role));
      return [standIn];
    });
  }

  isChangedBy(targets: BlockTargets): boolean {
    return this.blocks.some((block) => targets.has(block));
  }

  /** The paragraph with the given blocks translated. */
  pieces(targets?: BlockTargets): P[] {
    let index = 0;
    return stretchesOf(this.#pieces, this.#role)
      .flatMap(({ pieces, text }) => {
        const target = text && targets?.get(this.blocks[index++]);
        return target === undefined ? pieces : new TaggedPieces(pieces).piecesOf(target);
      })
      .flatMap((piece) => this.#asides?.get(piece)?.pieces(targets) ?? [piece]);
  }
}
