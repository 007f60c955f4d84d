import type { LanguagePair } from "../../../../shared/languages.ts";
import { type Sentence, unchanged } from "../../../engines/neural/guards/sentence.ts";
import type { TextTranslator } from "../../../engines/neural/guards/text-translator.ts";
import type { Pieces } from "../../../engines/neural/inference/vocabulary.ts";
import { localiseQuantity } from "../../../language/figures.ts";
import { type Range, splitSentences } from "../../../language/sentences.ts";
import { countWords } from "../../../language/writing.ts";
import { splitWhere } from "../../../support/lists.ts";
import type { Chain } from "../arrange/flow.ts";
import { type Joiner, type Origin, type Passage, passageOf } from "../arrange/passage.ts";
import { type Block, type Line, type PlacedSegment, type Run, SURE, textOf } from "../page.ts";
import { hasMixedLooks, phrasesOf } from "./phrases.ts";

/** The reader's features for a character of a run on a page; -1 is the space after the run. */
export type FeatureSource = (page: number, run: Run, offset: number) => Float32Array | undefined;

export interface Context {
  joins: Joiner;
  featuresOf: FeatureSource;
  /** On a page in the target language, figures and labels are in it too, though they are too short to show it. */
  amidTarget: boolean;
}

/** A hyphen at a line's end may belong to a compound such as "well-known". The tokenizer can tell in three languages. */
export function joinerFor(language: string, tokenizer: Pieces): Joiner {
  return (head, tail) => {
    if (!["en", "fr", "ro"].includes(language) || ![...head, ...tail].every((letter) => tokenizer.knows(letter)))
      return true;
    const whole = [head, tail].every((half) => half.length > 2 && tokenizer.encode(half).length === 1);
    return !whole || tokenizer.familiarity(head + tail) > tokenizer.familiarity(`${head} ${tail}`) - 1;
  };
}

/** A label such as "Example 3" that runs into its paragraph is a sentence of its own. */
function splitRunIn({ text, origins }: Passage, range: Range): Range[] {
  const bold = (at: number): boolean => origins[at].run.style.bold;
  const end = origins.findIndex(
    (origin, at) => at > range.start && !bold(at) && !origin.atom && /\p{L}/u.test(text[at]),
  );
  const isLabel =
    range.start === 0 &&
    bold(0) &&
    end > 0 &&
    end < range.end &&
    /[\d):.] $/.test(text.slice(0, end)) &&
    /\p{Lu}/u.test(text[end]);
  return isLabel
    ? [
        { start: 0, end: end - 1 },
        { start: end, end: range.end },
      ]
    : [range];
}

export function sentenceOf(passage: Passage, featuresOf?: FeatureSource): Sentence {
  const seen = passage.origins.flatMap(({ run }) => run.seen ?? []);
  const feature = ({ block, run, offset }: Origin) => (offset < -1 ? undefined : featuresOf?.(block.page, run, offset));
  return {
    text: passage.text,
    align: hasMixedLooks(passage),
    atoms: passage.origins.flatMap(({ atom }) => (atom ? textOf(atom.runs) : [])),
    features: featuresOf && seen.length > 0 ? passage.origins.map(feature) : undefined,
    doubtful: seen.some(({ confidence }) => confidence < SURE),
  };
}

const isTooShortToTell = (text: string): boolean => countWords(text) < 4;

/** On a scan a monospaced face may be a typewriter's, so code must show by its signs too. */
function isScannedCode({ runs }: Line): boolean {
  const signs = runs[0].style.family === "mono" ? /^[$#] |\w=\w|\w--\s|[{}]$|\);$/ : /^\$ ?[A-Za-z_]+[ =]/;
  return !!runs[0].seen && signs.test(textOf(runs));
}

/** What needs no model, because of where it stands. */
function byConvention({ role, lines }: Block, text: string, pair: LanguagePair): string | undefined {
  const { from, to } = pair;
  if (role === "quantity") return localiseQuantity(text, pair);
  // Documents that exist in several languages name theirs in the running head.
  if (role === "furniture" && text === from.toUpperCase()) return to.toUpperCase();
  if (role === "street" || lines.every(isScannedCode)) return text;
  if (role !== "marker") return undefined;
  // English brackets an item's letter on both sides, and the model refers to items that way.
  const isSure = lines[0].runs.every(({ seen }) => !seen || seen.confidence >= SURE);
  return to === "en" && from !== to && isSure && /^(?:[a-z]|[ivx]+)\)$/.test(text) ? `(${text}` : text;
}

/** Cuts a paragraph into sentences and translates them. */
export async function translateChain(
  chain: Chain,
  translator: TextTranslator,
  { joins, featuresOf, amidTarget }: Context,
): Promise<PlacedSegment[]> {
  const passage = passageOf(chain, joins);
  const starts = new Map(chain.map((block) => [block, passage.origins.findIndex((origin) => origin.block === block)]));
  // Some memories hold whole paragraphs.
  const ranges = translator.remembers(sentenceOf(passage))
    ? [{ start: 0, end: passage.text.length }]
    : splitSentences(passage.text, translator.pair.from).flatMap((range) => splitRunIn(passage, range));
  return Promise.all(
    ranges.map(async ({ start, end }): Promise<PlacedSegment> => {
      const own = { text: passage.text.slice(start, end), origins: passage.origins.slice(start, end) };
      let at = start;
      const parts = splitWhere(own.origins, (origin, part) => origin.block !== part[0].block).map((part) => {
        const from = at - (starts.get(part[0].block) ?? 0);
        at += part.length;
        return { block: part[0].block.id, start: from, end: from + part.length };
      });
      const fixed =
        byConvention(chain[0], own.text, translator.pair) ??
        (amidTarget && isTooShortToTell(own.text) ? own.text : undefined);
      const marker = start === 0 ? chain[0].marker : undefined;
      const translation = fixed
        ? unchanged(fixed)
        : await translator.sentence({ ...sentenceOf(own, featuresOf), marker });
      const { text, flags, score, remembered } = translation;
      const id = `${parts[0].block}.${parts[0].start}`;
      return {
        id,
        parts,
        source: own.text,
        target: phrasesOf(own, translation),
        changed: text !== own.text,
        score,
        remembered,
        flags: [...flags],
      };
    }),
  );
}
