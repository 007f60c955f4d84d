/**
 * A word list is a graph in which words share their beginnings and their endings, with a letter on each edge. It is
 * searched as it lies in its file: first every edge's link as 32 bits, then every edge's letter as 16.
 * A node is a row of edges. A link holds the first edge of the node that it leads to, above these two flags.
 */
export const ENDS_WORD = 1;
export const LAST_EDGE = 2;
export const FLAG_BITS = 2;
export const BYTES_PER_EDGE = 6;

/** Stands for a beginning that no word has. Edge 0 is the empty node, and so leads nowhere. */
export const NO_WORD = 0;

export class WordList {
  /** The state before any letter. */
  readonly start: number;
  readonly #links: Uint32Array;
  readonly #letters: Uint16Array;

  /** Takes what `compileWords` has made. */
  constructor({ buffer, byteOffset, length }: Uint8Array) {
    const edges = length / BYTES_PER_EDGE;
    this.#links = new Uint32Array(buffer, byteOffset, edges);
    this.#letters = new Uint16Array(buffer, byteOffset + this.#links.byteLength, edges);
    this.start = this.#links[edges - 1] & ~LAST_EDGE;
  }

  /** The state that some further letters lead to, or `NO_WORD`. */
  after(from: number, text: string): number {
    const links = this.#links;
    const letters = this.#letters;
    let state = from;
    for (let at = 0; at < text.length; at++) {
      const letter = text.charCodeAt(at);
      let edge = state >>> FLAG_BITS;
      while (letters[edge] !== letter) if (links[edge++] & LAST_EDGE) return NO_WORD;
      state = links[edge] & ~LAST_EDGE;
    }
    return state;
  }

  isWord(state: number): boolean {
    return (state & ENDS_WORD) !== 0;
  }

  has(word: string): boolean {
    return this.isWord(this.after(this.start, word));
  }
}
