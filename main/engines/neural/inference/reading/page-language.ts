import { LANGUAGES, type Language } from "../../../../../shared/languages.ts";
import { best, remember, sum } from "../../../../support/lists.ts";
import { EDGE, folded, type SpellingModel, spellingModels } from "./spelling-model.ts";

/** In nats, as all costs here: the lead of the language that the page is said to be in, over all sampled words. */
const STATED_LEAD = 25;
const SAMPLED_WORDS = 80;
/** Of a word from English, which turns up in all languages; and of a piece of a divided word. */
const BORROWING = 4;
const DIVIDING = 2;

const costOf = (model: SpellingModel, word: string): number => model.cost(EDGE + word + EDGE, 1);

/** What the words of a page cost in its language. */
export class PageLanguage {
  readonly #model: SpellingModel;
  readonly #english: SpellingModel;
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
    this.#model = best(models, fit)?.[1] ?? this.#english;
  }

  /** Of a further letter of a word. */
  letterCost(word: string, letter: string): number {
    return remember(this.#letterCosts, word + letter, () =>
      this.#model.cost(EDGE + folded(word + letter), 1 + folded(word).length),
    );
  }

  wordCost(written: string, { mayBeTail = false, mayBeHead = false } = {}): number {
    const word = folded(written);
    return Math.min(
      costOf(this.#model, word),
      costOf(this.#english, word) + BORROWING,
      mayBeTail ? this.#model.cost(word + EDGE, 0) + DIVIDING : Number.POSITIVE_INFINITY,
      mayBeHead ? this.#model.cost(EDGE + word, 1) + DIVIDING : Number.POSITIVE_INFINITY,
    );
  }

  /** The mean log-probability of the letters and word ends of a text, by spelling alone. */
  likelihood(text: string): number | undefined {
    const words = text.match(/\p{L}+/gu);
    if (!words) return undefined;
    return -sum(words.map((word) => this.wordCost(word))) / sum(words.map(({ length }) => length + 1));
  }
}
