import type { Rating } from "../../../../shared/rating.ts";
import { lower } from "../../../language/casing.ts";
import { countWords } from "../../../language/writing.ts";
import { fold } from "../../../support/fold.ts";
import { best } from "../../../support/lists.ts";
import { mask } from "./masked.ts";
import { type Leg, ownConfig, sourceFor } from "./model-pass.ts";
import { protect } from "./protect.ts";
import { ratingOf } from "./rating.ts";
import { usualCase } from "./usual-case.ts";

/** The model was trained on no more than this. */
const MOST_PIECES = 160;
const LABEL_WORDS = 8;

export const reversed = (leg: Leg): Leg => ({ ...leg, pair: { from: leg.pair.to, to: leg.pair.from } });

/** Has the embedded model rate a given translation, shown as it would be had the model made it. */
export async function rateTranslation(leg: Leg, source: string, target: string): Promise<Rating | undefined> {
  const { pair, tokenizer } = leg;
  const placeholders = ownConfig(leg)?.placeholders;
  if (!placeholders) return undefined;
  const known = (character: string): boolean => !placeholders.includes(character) && tokenizer.knows(character);
  const text = fold(source);
  let translation = fold(target);
  const hidden = protect(text, pair, known).slice(0, placeholders.length);
  const copied = hidden.filter((item) => translation.includes(fold(item.text)));
  for (const [index, item] of copied.entries()) translation = translation.replace(fold(item.text), placeholders[index]);
  const masked = mask(
    text,
    copied.map((item, index) => ({ ...item, text: placeholders[index] })),
  );
  const spelled = (words: string): string => fold([...words].filter((letter) => tokenizer.knows(letter)).join(""));
  const shown = usualCase(spelled(masked.text), tokenizer, pair.from);
  const encoded = sourceFor(leg, { text: shown }).source;
  const written = usualCase(spelled(translation), tokenizer, pair.to);
  // The model writes a label as a dictionary would, and the capital is put on afterwards.
  const isLabel = countWords(written) <= LABEL_WORDS && !/[.!?]$/.test(written);
  const spellings = new Set([written, isLabel ? written.replace(/\p{L}/u, (letter) => lower(letter)) : written]);
  const dictations = [...spellings].map((spelling) => [...tokenizer.encode(spelling), leg.config.eos_token_id]);
  if (Math.max(dictations[0].length, encoded.pieces.length) > MOST_PIECES) return undefined;
  const rated = await Promise.all(dictations.map((dictated) => leg.translate({ ...encoded, dictated }, 1)));
  const likeliest = best(rated, ({ score, steps }) => score * steps.length);
  return likeliest && ratingOf(likeliest.steps, tokenizer);
}
