import type { Joiner } from "../../formats/pdf/arrange/passage.ts";
import type { Pieces } from "./inference/vocabulary.ts";

/** A hyphen at a line's end may belong to a compound such as "well-known". The tokenizer can tell in three languages. */
export function joinerFor(language: string, tokenizer: Pieces): Joiner {
  return (head, tail) => {
    if (!["en", "fr", "ro"].includes(language) || ![...head, ...tail].every((letter) => tokenizer.knows(letter)))
      return true;
    const whole = [head, tail].every((half) => half.length > 2 && tokenizer.encode(half).length === 1);
    return !whole || tokenizer.familiarity(head + tail) > tokenizer.familiarity(`${head} ${tail}`) - 1;
  };
}
