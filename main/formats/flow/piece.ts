/** Stretches of text with one key get one tag. */
export interface Look {
  key: string;
  /** Such as "bold" and "link". A tag is named after those that the surrounding text lacks. */
  traits: readonly string[];
  /** How many links, insertions and the like it lies in. Untagged text gets a look that lies in the fewest. */
  depth: number;
}

export const PLAIN: Look = { key: "", traits: [], depth: 0 };

/**
 * - `fixed` is shown as a single tag, and goes where the translation puts it.
 * - `barrier`, such as a tab, divides a paragraph into blocks.
 * - `break` ends a line. It becomes a `wrap` if the sentence plainly goes on, and otherwise a barrier.
 * - `wrap` reads as a space, and replaces one at about the same place in the translation.
 * - `floating` reads as nothing, and keeps about the same place.
 * - `start` and `end` enclose a range, such as a bookmark, and follow its words.
 */
export type PieceKind = "text" | "fixed" | "barrier" | "break" | "wrap" | "floating" | "start" | "end";

/** One thing in a paragraph. Each format adds what it needs to write the piece again. */
export interface Piece {
  kind: PieceKind;
  /** What it reads. */
  text: string;
  look: Look;
  /** The range that it starts or ends. */
  range?: { id: string; name: string };
  /** Names text that is no part of the sentence around it, such as "deleted". It is translated apart. */
  aside?: string;
}

export const textPiece = (text: string): Piece => ({ kind: "text", text, look: PLAIN });

export const textOfPieces = (pieces: readonly Piece[]): string => pieces.map(({ text }) => text).join("");
