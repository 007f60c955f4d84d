import { GENERAL } from "../../../resources/termbase/entries.ts";
import { bySuitability } from "../../../resources/termbase/fields.ts";
import type { Sense } from "../../../resources/termbase/termbase.ts";
import type { Pieces } from "../inference/vocabulary.ts";

/** How rare a term must be to be looked up outside its field. */
const RARITY_OF_LABEL = 1;
/** How rare a term must be to be suggested, in its field and outside it. */
const RARITY_IN_FIELD = 1;
const RARITY_ELSEWHERE = 2;
/** A loose sense must be so much rarer, and one in a heading need not be so rare. */
const FOR_LOOSE = 1;
const FOR_HEADING = 1;

/** Chooses among the senses of a term, for one sentence of one document. */
export class SenseChooser {
  readonly fields: readonly string[];
  readonly #tokenizer: Pieces;
  readonly #isForbidden: (target: string) => boolean;

  constructor(fields: readonly string[], tokenizer: Pieces, isForbidden: (target: string) => boolean) {
    this.fields = fields;
    this.#tokenizer = tokenizer;
    this.#isForbidden = isForbidden;
  }

  /** For a term that stands alone, where the model has no context to go by. */
  forLabel(senses: Sense[]): Sense | undefined {
    return this.#best(senses, (sense) => {
      if (sense.form !== "same") return false;
      if (sense.field === GENERAL || this.fields.includes(sense.field)) return true;
      return sense.use !== "field" && this.#rarity(sense) >= RARITY_OF_LABEL;
    });
  }

  /** Inside a sentence, the model tells a common word's sense better than any list. */
  forHint(senses: Sense[], isHeading: boolean): Sense | undefined {
    return this.#best(senses, (sense) => {
      const isInField = this.fields.includes(sense.field);
      if (sense.use === "label" || sense.use === "link" || sense.use === "fixed") return false;
      if (sense.use === "field") return isInField;
      const needed = (isInField ? RARITY_IN_FIELD : RARITY_ELSEWHERE) + (sense.isLoose ? FOR_LOOSE : 0);
      return this.#rarity(sense) >= needed - (isHeading ? FOR_HEADING : 0);
    });
  }

  #best(senses: Sense[], fits: (sense: Sense) => boolean): Sense | undefined {
    return bySuitability(senses, this.fields).find(
      (sense) => sense.use !== "part" && fits(sense) && !this.#isForbidden(sense.target),
    );
  }

  /**
   * The pieces that a term has beyond the first. The commonest words, which have the most meanings, are one piece of
   * the model's vocabulary; a phrase is as telling as a rare word.
   */
  #rarity({ source }: Sense): number {
    const isSpelled = [...source].every((letter) => letter === " " || this.#tokenizer.knows(letter));
    return isSpelled ? this.#tokenizer.encode(source).length - 1 : source.length;
  }
}
