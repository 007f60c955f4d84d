import type { Run, Style } from "../../shared/document.ts";
import { widthOf } from "../../shared/geometry.ts";
import { DESIGNS, type Design, type Face, faceOf } from "../fonts/faces.ts";
import { best, clamp, remember, sum } from "../support/lists.ts";

export interface Sort {
  face: Face;
  /** Below 1 where the original is a narrower face than any of ours. */
  stretch: number;
}

const SAMPLE_WORDS = 60;

/** The cuts of one typeface, such as Arial-BoldMT and ArialMT, are kin and get one design. */
const kinOf = ({ family, font = "" }: Style): string =>
  `${family} ${font.slice(0, /^(?:CM|SF|EC)/.test(font) ? 2 : 5)}`;

/** Picks for each of a page's styles the face that sets the source's own words closest to their width. */
export class TypeCase {
  readonly #samples: Map<string, Run[]>;
  readonly #choices = new Map<string, { design: Design; stretch: number }>();

  constructor(runs: Run[]) {
    this.#samples = Map.groupBy(
      runs.filter(({ text, fixed }) => !fixed && /^[A-Za-z]{3,}$/.test(text)),
      ({ style }) => kinOf(style),
    );
  }

  sortFor(style: Style): Sort {
    const { design, stretch } = remember(this.#choices, kinOf(style), () => {
      const all = this.#samples.get(kinOf(style)) ?? [];
      const sample = all.filter((_, index) => index % Math.ceil(all.length / SAMPLE_WORDS) === 0);
      const fits = DESIGNS[style.family].map((design) => {
        const ours = sum(sample.map((run) => faceOf(design, run.style).shape(run.text).width * run.style.size));
        return { design, ratio: sum(sample.map(widthOf)) / ours || 1 };
      });
      const { design, ratio } = best(fits, (fit) => -Math.abs(fit.ratio - 1)) ?? fits[0];
      // Sizes taken from pixels are too rough to tell a narrow face from a small one.
      return { design, stretch: ratio < 0.96 && !sample[0]?.seen ? clamp(ratio, 0.75, 1) : 1 };
    });
    return { face: faceOf(design, style), stretch };
  }
}
