import { widthOf } from "../../../../shared/geometry.ts";
import { best, clamp, remember, sum } from "../../../support/lists.ts";
import type { Face, Shaping } from "../fonts/face.ts";
import { DESIGNS, type Design, faceOf } from "../fonts/faces.ts";
import { type Choice, Repertoire } from "../fonts/repertoire.ts";
import type { Run, Style } from "../page.ts";

export interface Sort extends Choice {
  /** Below 1 where the original is a narrower face than any of ours. */
  stretch: number;
  shaping: Shaping;
}

const SAMPLE_WORDS = 60;

/** The cuts of one typeface, such as Arial-BoldMT and ArialMT, are kin and get one design. */
const kinOf = ({ family, font = "" }: Style): string =>
  `${family} ${font.slice(0, /^(?:CM|SF|EC)/.test(font) ? 2 : 5)}`;

/** Picks for each of a page's styles the face that sets the source's own words closest to their width. */
export class TypeCase {
  readonly #samples: Map<string, Run[]>;
  readonly #choices = new Map<string, { design: Design; stretch: number }>();
  readonly #sorts = new Map<Style, Sort>();
  readonly #fallbacks = new Map<Face, Map<string, Sort | null>>();
  readonly #byFace = new Map<Face, Sort[]>();
  readonly #repertoire: Repertoire;
  readonly #shaping: Shaping;

  constructor(runs: Run[], locale: string) {
    this.#repertoire = new Repertoire(locale);
    this.#shaping = { language: locale };
    this.#samples = Map.groupBy(
      runs.filter(({ text, fixed }) => !fixed && /^[A-Za-z]{3,}$/.test(text)),
      ({ style }) => kinOf(style),
    );
  }

  sortFor(style: Style): Sort {
    return remember(this.#sorts, style, () => this.#match(style));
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

  #match(style: Style): Sort {
    const { design, stretch } = remember(this.#choices, kinOf(style), () => {
      const all = this.#samples.get(kinOf(style)) ?? [];
      const sample = all.filter((_, index) => index % Math.ceil(all.length / SAMPLE_WORDS) === 0);
      const fits = DESIGNS[style.family].map((design) => {
        const ours = sum(sample.map((run) => faceOf(design, run.style).unkernedWidth(run.text) * run.style.size));
        return { design, ratio: sum(sample.map(widthOf)) / ours || 1 };
      });
      const { design, ratio } = best(fits, (fit) => -Math.abs(fit.ratio - 1)) ?? fits[0];
      // Sizes taken from pixels are too rough to tell a narrow face from a small one.
      return { design, stretch: ratio < 0.96 && !sample[0]?.seen ? clamp(ratio, 0.75, 1) : 1 };
    });
    return { face: faceOf(design, style), stretch, shaping: this.#shaping };
  }
}
