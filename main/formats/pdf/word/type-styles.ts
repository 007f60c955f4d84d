import type { IRunOptions, IStylesOptions } from "docx";
import { commonest, remember } from "../../../support/lists.ts";
import { rgbOf } from "../objects/paint.ts";
import type { Ink, Style } from "../page.ts";
import { type Span, type Text, wordsOf } from "./items.ts";
import { fontOf } from "./measures.ts";
import { hexOf } from "./picture-of-page.ts";

export interface Type {
  font: string;
  /** In half points. */
  size: number;
  bold: boolean;
  italics: boolean;
  color: string;
}

const LEVELS = [1, 2, 3, 4, 5, 6] as const;
type Level = (typeof LEVELS)[number];

export function colourOf({ fill, stroke }: Ink): string {
  const paint = fill ?? stroke?.paint;
  return hexOf((paint && rgbOf(paint))?.map((value) => 255 * Math.min(1, Math.max(0, value))) ?? [0, 0, 0]);
}

export const isLight = (colour: string): boolean =>
  [0.3, 0.59, 0.11].reduce(
    (light, weight, at) => light + weight * Number.parseInt(colour.slice(2 * at, 2 * at + 2), 16),
    0,
  ) > 200;

const mainStyleOf = (spans: Span[]): Style => {
  const keyOf = ({ style }: Span): string =>
    `${style.font} ${Math.round(style.size * 2)} ${style.bold} ${style.italic} ${colourOf(style.ink)}`;
  const key = commonest(spans, keyOf, ({ text }) => text.length);
  return (spans.find((span) => keyOf(span) === key) as Span).style;
};

const isHeading = ({ structure }: Text): boolean => structure?.role === "heading";
const rankOf = (heading: Text): number => Math.round(heading.size) + (mainStyleOf(heading.spans).bold ? 0.5 : 0);

/** The document's body and heading styles. Runs say only how they differ from these, so that a style can be changed in one place. */
export class TypeStyles {
  readonly #scale: number;
  readonly #body: Type;
  /** The sizes of the headings, the largest first. Pages are too short to tell a heading's rank. */
  readonly #ranks: number[];
  readonly #headings = new Map<Level, Type>();

  constructor(texts: Text[], scale: number) {
    this.#scale = scale;
    const worded = texts.filter((text) => wordsOf(text).trim());
    const body = worded.filter((text) => !isHeading(text)).flatMap(({ spans }) => spans);
    const usual = body.length > 0 ? this.typeOf(mainStyleOf(body)) : { font: "Arial", size: 22 };
    this.#body = { ...usual, bold: false, italics: false, color: "000000" };
    const headings = worded.filter(isHeading);
    this.#ranks = [...new Set(headings.map(rankOf))].sort((a, b) => b - a);
    for (const [level, own] of Map.groupBy(headings, (heading) => this.levelOf(heading) as Level))
      remember(this.#headings, level, () => this.typeOf(mainStyleOf(own.flatMap(({ spans }) => spans))));
  }

  levelOf(text: Text): Level | undefined {
    return isHeading(text) && wordsOf(text).trim() ? (LEVELS[this.#ranks.indexOf(rankOf(text))] ?? 6) : undefined;
  }

  typeOf(style: Style): Type {
    const size = Math.max(2, Math.floor(2 * style.size * this.#scale + 0.3));
    return { font: fontOf(style).name, size, bold: style.bold, italics: style.italic, color: colourOf(style.ink) };
  }

  /** What a run must say beyond its paragraph's style. */
  beyond(level: Level | undefined, type: Type): Partial<Type> {
    const base = (level && this.#headings.get(level)) || this.#body;
    return Object.fromEntries(Object.entries(type).filter(([name, value]) => base[name as keyof Type] !== value));
  }

  options(language: IRunOptions["language"]): IStylesOptions {
    const headings = LEVELS.map((level) => [
      `heading${level}`,
      {
        run: this.#headings.get(level) ?? { ...this.#body, bold: true },
        paragraph: { keepNext: true, outlineLevel: level - 1 },
      },
    ]);
    const { font, size } = this.#body;
    return {
      default: { document: { run: { font, size, language } }, ...Object.fromEntries(headings) },
      paragraphStyles: [{ id: "Normal", name: "Normal", quickFormat: true }],
    };
  }
}
