import { remember } from "../../../support/lists.ts";
import type { Face, Shaping } from "../fonts/face.ts";
import { type Choice, Repertoire } from "../fonts/repertoire.ts";
import type { Typefaces } from "../fonts/typefaces.ts";
import type { Style } from "../page.ts";

export interface Sort extends Choice {
  /** Below 1 where the original is a narrower face than any of ours. */
  stretch: number;
  shaping: Shaping;
}

/** Has the face for each style of a page, and for each character that such a face lacks. */
export class TypeCase {
  readonly #typefaces: Typefaces;
  readonly #sorts = new Map<Style, Sort>();
  readonly #fallbacks = new Map<Face, Map<string, Sort | null>>();
  readonly #byFace = new Map<Face, Sort[]>();
  readonly #repertoire: Repertoire;
  readonly #shaping: Shaping;

  constructor(typefaces: Typefaces, locale: string) {
    this.#typefaces = typefaces;
    this.#repertoire = new Repertoire(locale);
    this.#shaping = { language: locale };
  }

  sortFor(style: Style): Sort {
    return remember(this.#sorts, style, () => ({ ...this.#typefaces.substituteFor(style), shaping: this.#shaping }));
  }

  /** For a character, with its marks, that the style's own face lacks. Equal sorts are one object. */
  fallback(character: string, style: Style): Sort | null {
    const known = remember(this.#fallbacks, this.sortFor(style).face, () => new Map());
    return remember(known, character, () => {
      const choice = this.#repertoire.find(character, style);
      if (!choice) return null;
      const sorts = remember(this.#byFace, choice.face, () =>
        [false, true].map((slanted) => ({ face: choice.face, slanted, stretch: 1, shaping: this.#shaping })),
      );
      return sorts[choice.slanted ? 1 : 0];
    });
  }
}
