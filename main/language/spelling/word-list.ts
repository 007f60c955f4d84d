const QUOTE = 0x22;
const COMMA = 0x2c;

/**
 * A sorted JSON array of words, searched by halving its bytes. Parsing 1.7 million words would block the thread and
 * take several times the memory.
 */
export class WordList {
  readonly #json: Buffer;

  constructor(json: Buffer) {
    this.#json = json;
  }

  has(word: string): boolean {
    const json = this.#json;
    const wanted = Buffer.from(word);
    let low = '["'.length;
    let high = json.lastIndexOf(QUOTE);
    while (low < high) {
      let start = (low + high) >> 1;
      while (start > low && !(json[start - 1] === QUOTE && json[start - 2] === COMMA)) start--;
      const end = json.indexOf(QUOTE, start);
      const order = wanted.compare(json, start, end);
      if (order === 0) return true;
      if (order < 0) high = start - '","'.length;
      else low = end + '","'.length;
    }
    return false;
  }
}
