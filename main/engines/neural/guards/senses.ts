import type { Term } from "../../../../shared/resources.ts";
import { GENERAL } from "../../../resources/termbase/entries.ts";
import { bySuitability } from "../../../resources/termbase/fields.ts";
import type { Sense } from "../../../resources/termbase/termbase.ts";
import { once } from "../../../support/lists.ts";
import type { Pieces } from "../inference/vocabulary.ts";

/** Chooses among the senses of a term, for one sentence of one document. */
export class SenseChooser {
  readonly #fields: () => readonly string[];
  readonly #tokenizer: Pieces;
  readonly isForbidden: (term: Term) => boolean;

  constructor(fields: () => readonly string[], tokenizer: Pieces, isForbidden: (term: Term) => boolean) {
    this.#fields = once(fields);
    this.#tokenizer = tokenizer;
    this.isForbidden = isForbidden;
  }

  /** They are found only once a term needs them. */
  get fields(): readonly string[] {
    return this.#fields();
  }

  /** For a term that stands alone, where the model has no context to go by. */
  forLabel(senses: Sense[]): Sense | undefined {
    return this.#best(senses, (sense) => {
      if (sense.form !== "same") return false;
      // A near equivalent of a common word is more often another of its senses, even in its own field.
      if (sense.use === "loose") return this.#trustIn(sense) > 0;
      if (sense.field === GENERAL || this.fields.includes(sense.field)) return true;
      return sense.use !== "field" && this.#trustIn(sense) > 0;
    });
  }

  forHint(senses: Sense[]): Sense | undefined {
    return this.#best(senses, (sense) => {
      if (sense.use === "label" || sense.use === "link" || sense.use === "fixed") return false;
      return sense.use === "field" ? this.fields.includes(sense.field) : this.#trustIn(sense) > 0;
    });
  }

  /** Whether a term is so rare that it can hardly mean anything else. */
  isRare(sense: Sense): boolean {
    return sense.use !== "field" && this.#trustIn(sense) > 1;
  }

  #trustIn(sense: Sense): number {
    return this.#rarity(sense) - Number(sense.isLoose);
  }

  #best(senses: Sense[], fits: (sense: Sense) => boolean): Sense | undefined {
    if (senses.length === 0) return undefined;
    return bySuitability(senses, this.fields).find(
      (sense) => sense.use !== "part" && fits(sense) && !this.isForbidden(sense),
    );
  }

  /**
   * The pieces that a term has beyond the first. The commonest words, which have the most meanings, are one piece of
   * the model's vocabulary; a phrase is as telling as a rare word.
   */
  #rarity({ source }: Sense): number {
    const isSpelled = [...source].every((letter) => letter === " " || this.#tokenizer.knows(letter));
    return isSpelled ? this.#tokenizer.encode(source).length - 1 + Number(source.includes(" ")) : source.length;
  }
}
