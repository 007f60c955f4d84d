import { BYTES_PER_EDGE, ENDS_WORD, FLAG_BITS, LAST_EDGE } from "./word-list.ts";

/** Keeps each distinct node once. */
class Nodes {
  readonly letters = [0];
  readonly links = [LAST_EDGE];
  readonly #byHash = new Map<number, number>();

  /** Takes the edges from `first` on off a stack, and gives the place of the node that has them. */
  add(letters: number[], links: number[], first: number): number {
    const count = links.length - first;
    if (count === 0) return 0;
    links[links.length - 1] |= LAST_EDGE;
    let hash = 0;
    for (let at = first; at < links.length; at++) hash = Math.imul(hash + letters[at], 0x9e3779b1) ^ links[at];
    const isSame = (node: number): boolean => {
      for (let at = 0; at < count; at++)
        if (this.letters[node + at] !== letters[first + at] || this.links[node + at] !== links[first + at])
          return false;
      return true;
    };
    let node = this.#byHash.get(hash);
    while (node !== undefined && !isSame(node)) node = this.#byHash.get(++hash);
    if (node === undefined) {
      node = this.links.length;
      this.#byHash.set(hash, node);
      this.letters.push(...letters.slice(first));
      this.links.push(...links.slice(first));
    }
    letters.length = links.length = first;
    return node;
  }
}

/** The smallest graph of some words, for `WordList`, by the method of Daciuk and others for sorted words. */
export function compileWords(words: string[]): Uint8Array {
  const nodes = new Nodes();
  // The edges of the nodes along the latest word, which may yet gain more. The bottom one leads to the root.
  const letters = [0];
  const links = [LAST_EDGE];
  const firstEdges = [1];
  const closeDownTo = (depth: number): void => {
    while (firstEdges.length > depth) {
      const first = firstEdges.pop() as number;
      links[first - 1] |= nodes.add(letters, links, first) << FLAG_BITS;
    }
  };
  let previous = "";
  for (const word of words.toSorted()) {
    let shared = 0;
    while (shared < word.length && word.charCodeAt(shared) === previous.charCodeAt(shared)) shared++;
    closeDownTo(shared + 1);
    for (let at = shared; at < word.length; at++) {
      letters.push(word.charCodeAt(at));
      firstEdges.push(links.push(0));
    }
    links[firstEdges[word.length] - 1] |= ENDS_WORD;
    previous = word;
  }
  closeDownTo(0);

  const edges = nodes.links.length + 1;
  const bytes = new Uint8Array(edges * BYTES_PER_EDGE);
  const allLinks = new Uint32Array(bytes.buffer, 0, edges);
  allLinks.set(nodes.links.concat(links));
  new Uint16Array(bytes.buffer, allLinks.byteLength).set(nodes.letters);
  return bytes;
}
