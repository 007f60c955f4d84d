import type { Language, LanguagePair } from "../../../../shared/languages.ts";
import type { Unit } from "../../../../shared/resources.ts";
import { splitSentences } from "../../../language/sentences.ts";
import { fold } from "../../../support/fold.ts";
import type { Example } from "../inference/adaptation/states.ts";
import type { Architecture } from "../inference/model-config.ts";
import type { Vocabulary } from "../inference/vocabulary.ts";
import { mask } from "./masked.ts";
import type { Protected } from "./protect.ts";
import { spellingOf } from "./stand-ins.ts";

/** Models were trained on no more, and their states past it mean little. */
const MOST_PIECES = 160;

/** A unit sentence by sentence, as the model meets text. It stays whole where its sides have different numbers of them. */
export function inSentences(unit: Unit, { from, to }: LanguagePair): Unit[] {
  const cut = (text: string, language: Language): string[] =>
    splitSentences(text, language).map(({ start, end }) => text.slice(start, end));
  const [source, target] = [fold(unit.source), fold(unit.target)];
  const [sources, targets] = [cut(source, from), cut(target, to)];
  return sources.length === targets.length
    ? sources.map((own, at) => ({ source: own, target: targets[at] }))
    : [{ source, target }];
}

/** A unit as the model would meet it: what is hidden in its source and stands in its target has a placeholder in both. */
export function maskedUnit(unit: Unit, hiddenIn: (text: string) => Protected[], placeholders: string): Unit {
  const source = fold(unit.source);
  let target = fold(unit.target);
  const lettered: Protected[] = [];
  for (const item of hiddenIn(source)) {
    const mark = placeholders[lettered.length];
    if (!mark || !target.includes(item.text)) continue;
    target = target.replace(item.text, mark);
    lettered.push({ ...item, text: mark });
  }
  return { source: mask(source, lettered).text, target };
}

/** A unit in a model's pieces, unless it is too long or the model cannot spell its target. */
export function exampleFor(
  {
    tokenizer,
    prompt,
    pair,
    config,
  }: Pick<Vocabulary, "tokenizer" | "prompt"> & { pair: LanguagePair; config: Architecture },
  unit: Unit,
): Example | undefined {
  const spell = (text: string) => [...text].map((character) => spellingOf(character, tokenizer));
  const letters = spell(unit.target);
  if (letters.includes(undefined)) return undefined;
  const { before, first } = prompt(pair);
  const source = [...before, ...tokenizer.encode(fold(spell(unit.source).join(""))), config.eos_token_id];
  const target = [...(first === undefined ? [] : [first]), ...tokenizer.encode(letters.join("")), config.eos_token_id];
  if (Math.max(source.length, target.length) > MOST_PIECES) return undefined;
  return { source, target, space: target.find((piece) => tokenizer.textOf(piece) === " ") };
}
