import { type LineReading, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { inOrder } from "./misreadings.ts";

/** Tills and typewriters draw their rules with dashes, stars and the like. */
const TYPED_RULE = /(?:[-–—=*_~+≈^"'“”] ?){4,}|[=*]{3}/g;

/** A reading without the rules that are typed on its line, which stay in the picture. */
export function withoutTypedRules(reading: LineReading): LineReading {
  const rules = [...spellingOf(reading.characters).matchAll(TYPED_RULE)];
  if (rules.length === 0) return reading;
  const isInRule = (at: number): boolean => rules.some(({ 0: rule, index }) => at >= index && at < index + rule.length);
  const characters = reading.characters.map((one, at) => (isInRule(at) ? { ...one, text: " " } : one));
  return { ...reading, characters: inOrder(characters) };
}
