import { readFileSync } from "node:fs";
import { widthOf } from "../../../../shared/geometry.ts";
import { LANGUAGES, parseLanguage } from "../../../../shared/languages.ts";
import { best, clamp, once, remember, sum } from "../../../support/lists.ts";
import type { PdfFile } from "../objects/file.ts";
import { type FontProgram, programsOf } from "../objects/font-programs.ts";
import type { Run, Style } from "../page.ts";
import { Face } from "./face.ts";
import { type Cut, DESIGNS, type Design, faceOf, LIGHT_DESIGN, WIDE_DESIGNS } from "./faces.ts";
import { installedCuts } from "./installed.ts";
import { type FontFacts, kinOf } from "./sfnt.ts";

/** A word of the source, with its width in ems. */
export interface Specimen extends Cut {
  text: string;
  width: number;
}

export interface Substitute {
  face: Face;
  /** Below 1 where the original is narrower than the face. */
  stretch: number;
}

const MOST_SPECIMENS = 60;
const LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,";
/** A wide face leaves less room, so it has to fit the source this much better. */
const WIDE_HANDICAP = 0.05;
/** Words whose proportions scatter less than this are of one design, however narrow it is drawn. */
const SAME_SHAPE = 0.015;

const kinOfStyle = ({ font, family }: Style): string => (font ? kinOf(font) : family);
const weightOf = ({ bold, light }: Cut): number => (bold ? 700 : light ? 300 : 400);

/** Some words in each typeface, by which to measure its shape. */
export function specimensOf(runs: Run[]): Record<string, Specimen[]> {
  const words = runs.filter(({ text, fixed }) => !fixed && /^[A-Za-z]{3,}$/.test(text));
  const byKin = [...Map.groupBy(words, ({ style }) => kinOfStyle(style))].map(([kin, all]) => {
    const some = all.filter((_, index) => index % Math.ceil(all.length / MOST_SPECIMENS) === 0);
    const measured = some.map((run): Specimen => {
      const { bold, italic, size } = run.style;
      return { text: run.text, width: widthOf(run) / size, bold, italic };
    });
    return [kin, measured];
  });
  return Object.fromEntries(byKin);
}

/** How wide the source's words are against a design's, and how far they differ in proportion. */
function compare(design: Design, specimens: Specimen[]): { design: Design; ratio: number; misfit: number } {
  const ours = specimens.map((word) => faceOf(design, word).unkernedWidth(word.text));
  const ratio = sum(specimens.map(({ width }) => width)) / sum(ours) || 1;
  const scatter =
    sum(specimens.map(({ width }, at) => Math.abs(Math.log(width / ours[at] / ratio)))) / specimens.length || 0;
  const isCondensedTwin = ratio < 1 && scatter < SAME_SHAPE;
  return { design, ratio, misfit: scatter + (isCondensedTwin ? 0 : Math.abs(Math.log(ratio))) };
}

function nearestCut<T extends Pick<FontFacts, "weight" | "italic">>(cuts: T[], style: Style): T | undefined {
  const alike = cuts.filter(({ weight, italic }) => italic === style.italic && weight >= 600 === style.bold);
  return best(alike, ({ weight }) => -Math.abs(weight - weightOf(style)));
}

/**
 * Chooses one substitute for each typeface of a document: its own font where that is whole, else the same typeface
 * where it is installed, else the open one that is nearest in shape.
 */
export class Typefaces {
  readonly #alphabet: string;
  readonly #specimens: Map<string, Specimen[]>;
  readonly #programs: () => Map<string, FontProgram[]>;
  readonly #faces = new Map<object, Face>();
  readonly #whole = new Map<string, FontProgram[]>();
  readonly #designs = new Map<string, { design: Design; stretch: number }>();

  /** `specimens` are from a sample of the pages, so that the choice does not depend on which page is set first. */
  constructor(locale: string, file?: PdfFile, specimens: Record<string, Specimen[]> = {}) {
    this.#alphabet = LATIN + (LANGUAGES[parseLanguage(locale)].letters ?? "");
    this.#specimens = new Map(Object.entries(specimens));
    this.#programs = once(() => Map.groupBy(file ? programsOf(file) : [], ({ name }) => kinOf(name)));
  }

  /** Takes specimens from a page of the typefaces that have none yet. */
  meet(runs: Run[]): void {
    const unknown = runs.filter(({ style }) => !this.#specimens.has(kinOfStyle(style)));
    for (const [kin, specimens] of Object.entries(specimensOf(unknown))) this.#specimens.set(kin, specimens);
  }

  substituteFor(style: Style): Substitute {
    const face = style.font ? this.#ownFace(kinOf(style.font), style) : undefined;
    if (face) return { face, stretch: 1 };
    const isLight = !!style.light && style.family === "sans";
    const { design, stretch } = remember(this.#designs, `${kinOfStyle(style)} ${isLight}`, () =>
      this.#nearest(style, isLight),
    );
    return { face: faceOf(design, style), stretch };
  }

  #ownFace(kin: string, style: Style): Face | undefined {
    const faceIn = (program: FontProgram): Face => remember(this.#faces, program, () => new Face(program.bytes()));
    const isWhole = (program: FontProgram): boolean =>
      !!program.facts()?.mayEdit && !!program.facts()?.isComplete && faceIn(program).has(this.#alphabet);
    const programs = remember(this.#whole, kin, () => {
      const all = this.#programs().get(kin) ?? [];
      return all.every(isWhole) ? all : [];
    });
    const embedded = nearestCut(
      programs.map((program) => ({ ...(program.facts() as FontFacts), program })),
      style,
    );
    if (embedded) return faceIn(embedded.program);
    const installed = nearestCut(installedCuts(kin), style);
    const face =
      installed && remember(this.#faces, installed, () => new Face(readFileSync(installed.path), installed.index));
    return face?.has(LATIN) ? face : undefined;
  }

  #nearest(style: Style, isLight: boolean): { design: Design; stretch: number } {
    const specimens = this.#specimens.get(kinOfStyle(style)) ?? [];
    // Sizes taken from pixels are too rough to tell a narrow or a wide face from a small or a large one.
    const isMeasured = style.font !== undefined;
    const usual = (isLight ? [LIGHT_DESIGN] : DESIGNS[style.family]).map((design) => compare(design, specimens));
    const wide =
      isMeasured && !isLight && usual[0].ratio > 1.08
        ? WIDE_DESIGNS[style.family].map((design) => compare(design, specimens))
        : [];
    const { design, ratio } =
      best([...usual, ...wide], (fit) => -fit.misfit - (wide.includes(fit) ? WIDE_HANDICAP : 0)) ?? usual[0];
    return { design, stretch: isMeasured && ratio < 0.96 ? clamp(ratio, 0.75, 1) : 1 };
  }
}
