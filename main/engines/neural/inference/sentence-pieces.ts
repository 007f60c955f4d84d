import { remember } from "../../../support/lists.ts";

/** A SentencePiece model: what it may cut text into, and how it chooses. */
export interface PieceModel {
  /** In the order of their ids. Control pieces have no text. */
  pieces: { text: string; score: number }[];
  merges: boolean;
}

/** The fields of a protocol buffer, each with its bytes or its whole number. */
function* fieldsOf(bytes: Buffer): Generator<[number, Buffer, number]> {
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = bytes.readUInt8(at++);
      value += (byte % 128) * scale;
    }
    return value;
  };
  while (at < bytes.length) {
    const tag = varint();
    const value = tag % 8 === 1 ? 8 : tag % 8 === 5 ? 4 : varint();
    const start = at;
    if (tag % 8 !== 0) at += value;
    yield [tag >> 3, bytes.subarray(start, at), value];
  }
}

/** Numbers from sentencepiece_model.proto. */
const FIELD = { pieces: 1, trainer: 2, text: 1, score: 2, kind: 3, modelType: 3 };
const NORMAL = 1;
const USER_DEFINED = 4;
const BPE = 2;

export function readPieceModel(bytes: Buffer): PieceModel {
  const model: PieceModel = { pieces: [], merges: false };
  for (const [field, contents] of fieldsOf(bytes)) {
    if (field === FIELD.trainer)
      model.merges = fieldsOf(contents).some(([inner, , value]) => inner === FIELD.modelType && value === BPE);
    if (field !== FIELD.pieces) continue;
    const piece = { text: "", score: 0 };
    for (const [inner, part, value] of fieldsOf(contents)) {
      if (inner === FIELD.text) piece.text = part.toString();
      if (inner === FIELD.score) piece.score = part.readFloatLE();
      if (inner === FIELD.kind && value !== NORMAL && value !== USER_DEFINED) piece.text = "";
    }
    model.pieces.push(piece);
  }
  return model;
}

/** No piece is longer, in characters. */
const LONGEST = 16;
const UNKNOWN_SCORE = -100;
const MOST_REMEMBERED_WORDS = 200_000;

/** Cuts words as SentencePiece does. The pieces' texts, joined, spell a space and then the input. */
export class SentencePieces {
  readonly #texts: string[];
  readonly #ids = new Map<string, number>();
  readonly #scores = new Map<string, number>();
  readonly #unknown: number;
  readonly #cut: (characters: string[]) => string[];
  readonly #words = new Map<string, string[]>();

  /** `vocabulary` lists the model's own pieces by id, which may be more or fewer than the source side's. */
  constructor({ pieces, merges }: PieceModel, vocabulary: string[], unknown: number) {
    this.#texts = vocabulary.map((text) =>
      /^(?:<\/?\w+>|>>.+<<|__.+__)$/.test(text) ? "" : text.replaceAll("▁", " "),
    );
    vocabulary.forEach((text, id) => void this.#ids.set(text, id));
    for (const { text, score } of pieces) if (text && this.#ids.has(text)) this.#scores.set(text, score);
    this.#unknown = unknown;
    this.#cut = merges ? this.#merged : this.#likeliest;
  }

  encode(text: string): number[] {
    return this.#pieces(text).map((piece) => this.#ids.get(piece) ?? this.#unknown);
  }

  textOf(piece: number): string {
    return this.#texts[piece] ?? "";
  }

  knows(character: string): boolean {
    return character === " " || this.#scores.has(character);
  }

  familiarity(word: string): number {
    return this.#pieces(word).reduce((total, piece) => total + (this.#scores.get(piece) ?? UNKNOWN_SCORE), 0);
  }

  #pieces(text: string): string[] {
    if (this.#words.size > MOST_REMEMBERED_WORDS) this.#words.clear();
    return text.split(" ").flatMap((word) => remember(this.#words, word, () => this.#cut(["▁", ...word])));
  }

  /** The unigram model: the cut whose scores add up highest. */
  #likeliest(characters: string[]): string[] {
    const best = [{ total: 0, start: 0, piece: "" }];
    for (let start = 0; start < characters.length; start++) {
      for (let end = start + 1, piece = ""; end <= Math.min(characters.length, start + LONGEST); end++) {
        piece += characters[end - 1];
        const score = this.#scores.get(piece) ?? (end === start + 1 ? UNKNOWN_SCORE : undefined);
        const total = Math.fround(best[start].total + (score ?? 0));
        if (score !== undefined && !(best[end]?.total >= total)) best[end] = { total, start, piece };
      }
    }
    const pieces: string[] = [];
    for (let end = characters.length; end > 0; end = best[end].start) pieces.push(best[end].piece);
    return pieces.reverse();
  }

  /** Byte-pair encoding: joins the two neighbours that make the best piece, while any do. */
  #merged(parts: string[]): string[] {
    const scoreAt = (at: number): number => this.#scores.get(parts[at] + parts[at + 1]) ?? Number.NEGATIVE_INFINITY;
    const scores = parts.slice(1).map((_, at) => scoreAt(at));
    for (;;) {
      const at = scores.reduce((top, score, other) => (score > scores[top] ? other : top), 0);
      if (!Number.isFinite(scores[at])) return parts;
      parts.splice(at, 2, parts[at] + parts[at + 1]);
      scores.splice(at, 1);
      for (const near of [at - 1, at]) if (near in scores) scores[near] = scoreAt(near);
    }
  }
}
