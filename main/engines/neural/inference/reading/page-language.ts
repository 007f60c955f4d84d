import { LANGUAGES, type Language } from "../../../../../shared/languages.ts";
import { ABBREVIATIONS } from "../../../../language/abbreviations.ts";
import { best, range, remember, sum } from "../../../../support/lists.ts";
import { EDGE, folded, type SpellingModel, spellingModels } from "./spelling-model.ts";

/** In nats, as all costs here: the lead of the language that the page is said to be in, over all sampled words. */
const STATED_LEAD = 25;
const SAMPLED_WORDS = 80;
/** Of a word from English, which turns up in all languages; and of a piece of a divided word. */
const BORROWING = 4;
const DIVIDING = 2;
/** A word that costs less needs no other explanation. */
const COMMON = 12;
/** A few capitals may well be an abbreviation, whose letters all cost the same. */
const INITIALS = /^\p{Lu}{2,4}$/u;
const INITIAL = 2.4;
/** Of a word that the page has for sure elsewhere, however odd its spelling. Short words are known anyway. */
const REPEATED = 7;
const SHORTEST_REPEATED = 4;
const SHORTEST_PART = 4;
const LONGEST_COMPOUND = 40;

const costOf = (model: SpellingModel, word: string): number => model.cost(EDGE + word + EDGE, 1);

/** What the words of a page cost in its language. */
export class PageLanguage {
  readonly #model: SpellingModel;
  readonly #english: SpellingModel;
  readonly #sureWords: Set<string>;
  readonly #abbreviations: Set<string> | undefined;
  readonly #wholeCosts = new Map<string, number>();
  readonly #letterCosts = new Map<string, number>();

  /** The words that were read for sure choose the model, since a first reading comes before the language is known. */
  constructor(sureWords: string[], letters: string | undefined) {
    const words = [...new Set(sureWords.map(folded))];
    const sample = words.filter((_, at) => at % Math.ceil(words.length / SAMPLED_WORDS) === 0);
    const models = spellingModels();
    this.#english = models.get("en") as SpellingModel;
    const fit = ([language, model]: [string, SpellingModel]): number =>
      (LANGUAGES[language as Language].letters === (letters ?? "") ? STATED_LEAD : 0) -
      sum(sample.map((word) => costOf(model, word)));
    const [language, model] = best(models, fit) ?? ["en", this.#english];
    this.#model = model;
    this.#abbreviations = ABBREVIATIONS[language as Language];
    this.#sureWords = new Set(sureWords.filter(({ length }) => length >= SHORTEST_REPEATED));
  }

  /** Of a word that is known just as it is written. In "ABl." or "BGBl.", the last letter passes for a capital. */
  knownCost(written: string, next: string): number {
    if (next === "." && /\p{Lu}{2}l$/u.test(written) && this.#abbreviations?.has(written.toLowerCase())) return 0;
    return this.#sureWords.has(written) ? REPEATED : Number.POSITIVE_INFINITY;
  }

  /** Of a further letter of a word. */
  letterCost(word: string, letter: string): number {
    return remember(this.#letterCosts, word + letter, () =>
      this.#model.cost(EDGE + folded(word + letter), 1 + folded(word).length),
    );
  }

  wordCost(written: string, { mayBeTail = false, mayBeHead = false } = {}): number {
    const word = folded(written);
    const asInitials = INITIALS.test(written) ? INITIAL * written.length : Number.POSITIVE_INFINITY;
    const whole = Math.min(this.#wholeCost(word), asInitials);
    if (whole < COMMON && !mayBeHead && !mayBeTail) return whole;
    return Math.min(
      whole,
      costOf(this.#english, word) + BORROWING,
      this.#compoundCost(word),
      mayBeTail ? this.#model.cost(word + EDGE, 0) + DIVIDING : Number.POSITIVE_INFINITY,
      mayBeHead ? this.#model.cost(EDGE + word, 1) + DIVIDING : Number.POSITIVE_INFINITY,
    );
  }

  #wholeCost(word: string): number {
    return remember(this.#wholeCosts, word, () => costOf(this.#model, word));
  }

  /** A compound must cost no more than its parts, or the search would put a space into it. */
  #compoundCost(word: string): number {
    const cuts = range(word.length > LONGEST_COMPOUND ? 0 : word.length - SHORTEST_PART + 1).slice(SHORTEST_PART);
    return Math.min(...cuts.map((cut) => this.#wholeCost(word.slice(0, cut)) + this.#wholeCost(word.slice(cut))));
  }
}
