import {
  ExternalHyperlink,
  FootnoteReferenceRun,
  type IParagraphOptions,
  type IRunOptions,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  Tab,
  type TabStopDefinition,
  TextRun,
} from "docx";
import { legal } from "../../../resources/exchange/xml.ts";
import { commonest, splitWhere } from "../../../support/lists.ts";
import { RIGHT_TO_LEFT } from "../../../support/scripts.ts";
import type { Line } from "./flow.ts";
import { indentsOf } from "./indents.ts";
import type { Span, Text } from "./items.ts";
import { Lists } from "./lists.ts";
import { fontOf } from "./measures.ts";
import { colourOf, isLight, type TypeStyles } from "./type-styles.ts";

export const twips = (points: number): number => Math.round(20 * points);

const ALIGNMENTS = { left: undefined, centre: "center", right: "right", justify: "both" } as const;
const FIELDS = { page: PageNumber.CURRENT, pages: PageNumber.TOTAL_PAGES };
/** Word's unit for a line's usual height. */
const SINGLE = 240;

/** Where a paragraph stands. */
export interface Around {
  /** The colour of its cell, or of the picture under the page. */
  ground?: string;
  hasBackground?: boolean;
  /** Headers and footers can have no footnotes, headings or lists. */
  isRunning?: boolean;
}

export class Paragraphs {
  readonly lists = new Lists();
  readonly footnotes: Record<string, { children: Paragraph[] }> = {};
  readonly #styles: TypeStyles;
  readonly #rightToLeft: boolean;

  constructor(styles: TypeStyles, rightToLeft: boolean) {
    this.#styles = styles;
    this.#rightToLeft = rightToLeft;
  }

  #optionsOf({ style, script, text }: Span, level: ReturnType<TypeStyles["levelOf"]>, isOnWhite: boolean): IRunOptions {
    const type = this.#styles.typeOf(style);
    const { rule } = style;
    const isHighlighted = !!rule && rule.thickness > 0.5;
    // Without the panel that it stood on, light text would vanish.
    if (isOnWhite && !isHighlighted && isLight(type.color)) type.color = "000000";
    return {
      ...this.#styles.beyond(level, type),
      ...(script && { [`${script}Script`]: true }),
      ...(isHighlighted && { shading: { type: "clear", fill: colourOf(rule.ink) } }),
      ...(rule && !isHighlighted && (rule.drop < 0 ? { strike: true } : { underline: {} })),
      ...(RIGHT_TO_LEFT.test(text) && { rightToLeft: true }),
    };
  }

  #runsOf(text: Text, level: ReturnType<TypeStyles["levelOf"]>, isOnWhite: boolean): ParagraphChild[] {
    const styled = text.spans.map((span) => ({ span, options: this.#optionsOf(span, level, isOnWhite) }));
    const keyOf = ({ span, options }: (typeof styled)[number]): string => JSON.stringify([options, span.link]);
    const isAlone = ({ span }: (typeof styled)[number]): boolean => !!span.field || !!span.footnote;
    const groups = splitWhere(styled, (one, [first]) => isAlone(one) || isAlone(first) || keyOf(one) !== keyOf(first));
    return groups.map((group, index) => {
      const [{ span, options }] = group;
      if (span.footnote) return this.#noteOf(span.footnote);
      const words = legal(group.map((one) => one.span.text).join("")).replace(/\s*[\r\n]\s*/g, " ");
      const run = new TextRun(
        span.field
          ? { ...options, children: [FIELDS[span.field]] }
          : { ...options, text: index === 0 ? words.trimStart() : words },
      );
      return span.link ? new ExternalHyperlink({ link: legal(span.link), children: [run] }) : run;
    });
  }

  #noteOf(texts: Text[]): FootnoteReferenceRun {
    const number = Object.keys(this.footnotes).length + 1;
    const children = texts.map((text, index) => {
      const space = index === 0 ? [new TextRun(" ")] : [];
      const { size } = this.#styles.typeOf(text.spans[0]?.style ?? texts[0].spans[0].style);
      return new Paragraph({
        style: "FootnoteText",
        run: { size },
        bidirectional: this.#rightToLeft || undefined,
        children: [...space, ...this.#runsOf(text, undefined, true)],
      });
    });
    this.footnotes[number] = { children };
    return new FootnoteReferenceRun(number);
  }

  of(line: Line, around: Around, extra: IParagraphOptions): Paragraph {
    const { within } = line;
    const [first] = line.texts;
    const texts = line.texts.filter((text, at) => at === 0 || !text.isLeader);
    const { align, left, right } = indentsOf(line);
    const level = around.isRunning ? undefined : this.#styles.levelOf(first);
    const hasLightType = first.spans.some(({ style }) => isLight(colourOf(style.ink)));
    const isOwnGround = (!around.ground || (hasLightType && isLight(around.ground))) && !around.hasBackground;
    const shade = isOwnGround ? first.ground : undefined;
    const isOnWhite = isLight(shade ?? around.ground ?? first.ground ?? "ffffff");
    const tabStops = texts.slice(1).map((text): TabStopDefinition => {
      const isLed = !!line.texts[line.texts.indexOf(text) - 1].isLeader;
      const isSetRight = isLed || text.align === "right" || text.right > within.right - 2 * text.size;
      const position = twips(Math.min(isSetRight ? text.right : text.left, within.right) - within.left);
      return { type: isSetRight ? "right" : "left", position, ...(isLed && { leader: "dot" }) };
    });
    const { style } = first.spans.find(
      (span) => span.style.size === commonest(first.spans, (one) => one.style.size),
    ) as Span;
    const { marker, firstIndent } = first;
    const start = marker
      ? { left: twips(left + marker.width), hanging: twips(marker.width) }
      : { left: twips(left), firstLine: twips(firstIndent) };
    const spacing =
      first.lineCount > 1
        ? Math.round((SINGLE * first.pitch) / (first.size * fontOf(style).lineHeight) / 4) * 4
        : SINGLE;
    return new Paragraph({
      ...extra,
      heading: level && `Heading${level}`,
      ...(marker && {
        numbering: this.lists.itemOf(legal(marker.text), (level ? 1 : (first.structure?.level ?? 1)) - 1),
      }),
      alignment: ALIGNMENTS[align],
      bidirectional: this.#rightToLeft || undefined,
      indent: { ...start, right: twips(right) },
      spacing: { ...extra.spacing, line: spacing, lineRule: "auto" },
      ...(tabStops.length > 0 && { tabStops }),
      ...(shade && { shading: { type: "clear", fill: shade } }),
      run: this.#optionsOf({ style: { ...style, rule: undefined }, text: "" }, level, isOnWhite),
      children: texts.flatMap((text, at) => [
        ...(at > 0 ? [new TextRun({ children: [new Tab()] })] : []),
        ...this.#runsOf(text, level, isOnWhite),
      ]),
    });
  }
}
