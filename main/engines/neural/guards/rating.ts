import type { Rating } from "../../../../shared/rating.ts";
import type { Candidate } from "../inference/candidates.ts";
import type { Pieces } from "../inference/vocabulary.ts";

/** Gathers a translation's pieces into words and marks. */
export function ratingOf(steps: Candidate[], tokenizer: Pieces): Rating {
  const words: Rating = [];
  for (const { piece, logProbability, shortfall = 0 } of steps) {
    const text = tokenizer.textOf(piece);
    const word = words.at(-1);
    if (word && /^[\p{L}\p{N}]/u.test(text) && /[\p{L}\p{N} ]$/u.test(word.text)) {
      word.text += text;
      word.pieces.push(logProbability);
      word.shortfall += shortfall;
    } else words.push({ text, pieces: [logProbability], shortfall });
  }
  return words.map((word) => ({ ...word, text: word.text.trim() }));
}
