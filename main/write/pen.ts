import { type PDFContext, PDFHexString } from "@cantoo/pdf-lib";
import { type Atom, type Ink, type Line, type Paint, textOf } from "../../shared/document.ts";
import { type Box, chain, corners, frame, type Matrix, scaling, translation } from "../../shared/geometry.ts";
import { DESIGNS, type Face, faceOf } from "../fonts/faces.ts";
import { number, numbers, syntaxOf } from "../pdf/content.ts";
import type { Drawing } from "../pdf/drawing.ts";
import { parseObject } from "../pdf/objects.ts";
import type { Resources } from "../pdf/resources.ts";
import { last, splitWhere } from "../support/lists.ts";
import type { Placed, Setting } from "../typeset/setting.ts";
import type { EmbeddedFonts } from "./embedded-fonts.ts";

const DEVICE_OPERATORS: Record<number, string> = { 1: "g", 3: "rg", 4: "k" };

/** Writes the operators that draw settings on one page. */
export class Pen {
  readonly #context: PDFContext;
  readonly #resources: Resources;
  readonly #fonts: EmbeddedFonts;
  readonly #drawings: Map<number, Drawing>;

  /** `drawings` are those of the pages that atoms come from. */
  constructor(context: PDFContext, resources: Resources, fonts: EmbeddedFonts, drawings: Map<number, Drawing>) {
    this.#context = context;
    this.#resources = resources;
    this.#fonts = fonts;
    this.#drawings = drawings;
  }

  draw({ block, lines, scale }: Setting): string {
    const toPage = frame(block.angle);
    const apart = ({ piece }: Placed, [{ piece: first }]: Placed[]): boolean =>
      !!piece.atom || !!first.atom || piece.style !== first.style || piece.face !== first.face;
    const drawStretch = (stretch: Placed[]): string => {
      const [{ piece, left, baseline }] = stretch;
      const { rule, size } = piece.style;
      const text = piece.atom ? this.#atom(piece.atom, stretch[0], scale, toPage) : this.#text(stretch, scale, toPage);
      if (!rule) return text;
      const [middle, half] = [baseline + rule.drop * size * scale, (rule.thickness * size * scale) / 2];
      return `${this.#fill({ left, right: last(stretch).right, top: middle - half, bottom: middle + half }, toPage, rule.ink)}\n${text}`;
    };
    const drawn = lines.map((line) => {
      const text = line.map(({ piece }) => (piece.atom ? textOf(piece.atom.runs) : piece.text)).join("");
      return line.length === 0
        ? ""
        : this.#spoken(
            block.angle,
            line[0].piece.face,
            block.lines[0].size * scale,
            text,
            splitWhere(line, apart).map(drawStretch).join("\n"),
          );
    });
    return drawn.join("\n");
  }

  /** Lays unpainted text over a line that stays as pixels, so that it can be searched and copied with the rest. */
  overlay({ runs, baseline, left, right, size }: Line): string {
    const [text, { angle, style }] = [textOf(runs).normalize("NFKC"), runs[0]];
    const face = faceOf(DESIGNS[style.family][0], { bold: false, italic: false });
    const { glyphs, width } = face.shape([...text].filter((character) => face.has(character)).join(""));
    const font = this.#fonts.of(face);
    const matrix = chain([(right - left) / (width * size) || 1, 0, 0, -1, left, baseline], frame(angle));
    const shown = `<${glyphs.map((glyph) => font.use(glyph).code).join("")}> Tj`;
    return this.#spoken(
      angle,
      face,
      size,
      text,
      `q BT 3 Tr ${this.#resources.add("Font", font.ref)} ${number(size)} Tf ${numbers(matrix)} Tm ${shown} ET Q`,
    );
  }

  /** Viewers sort words into lines by height, which scrambles lines that run askew unless each says what it reads. */
  #spoken(angle: number, face: Face, size: number, text: string, content: string): string {
    if (angle % 90 === 0) return content;
    // Poppler takes the span's direction and size from the text state at its end.
    const font = this.#resources.add("Font", this.#fonts.of(face).ref);
    const stance = `BT ${font} ${number(size)} Tf ${numbers(chain(frame(0), frame(angle)))} Tm ET`;
    return `/Span <</ActualText ${PDFHexString.fromText(text)}>> BDC ${content} ${stance} EMC`;
  }

  #paint({ values, space, pattern }: Paint, stroking: boolean): string {
    const cased = (operator: string): string => (stroking ? operator.toUpperCase() : operator);
    if (!space)
      return values.length in DEVICE_OPERATORS
        ? `${numbers(values)} ${cased(DEVICE_OPERATORS[values.length])}`
        : `0 ${cased("g")}`;
    const name = this.#resources.add("ColorSpace", parseObject(this.#context, space), space);
    const tile = pattern ? this.#resources.add("Pattern", parseObject(this.#context, pattern), pattern) : "";
    return `${name} ${cased("cs")} ${numbers(values)} ${tile} ${cased("scn")}`;
  }

  #inked({ fill, stroke, opacity }: Ink, body: string): string {
    const state =
      opacity < 1 &&
      this.#resources.add("ExtGState", this.#context.obj({ ca: opacity, CA: opacity }), `opacity ${opacity}`);
    const parts = [
      state && `${state} gs`,
      fill && this.#paint(fill, false),
      stroke && `${this.#paint(stroke.paint, true)} ${number(stroke.width)} w ${fill ? 2 : 1} Tr`,
    ];
    return `q ${parts.filter(Boolean).join(" ")} ${body} Q`;
  }

  #fill(box: Box, toPage: Matrix, ink: Ink): string {
    const [a, b, c, d] = corners(box, toPage).map(numbers);
    return this.#inked(ink, `${a} m ${b} l ${d} l ${c} l f`);
  }

  #text(stretch: Placed[], scale: number, toPage: Matrix): string {
    const [
      {
        piece: { face, style, stretch: narrowing, rise = 0 },
        left,
        baseline,
      },
    ] = stretch;
    const [font, size] = [this.#fonts.of(face), style.size * scale];
    const unit = (size * narrowing) / 1000;
    // `pen` is where a viewer has got to and `wanted` where the next glyph belongs, in thousandths of an em.
    let [shown, pen] = ["<", 0];
    for (const placed of stretch) {
      let wanted = (placed.left - left) / unit;
      for (const glyph of face.shape(placed.piece.text).glyphs) {
        const [{ code, width }, back] = [font.use(glyph), Math.round(pen - wanted)];
        const moves = Math.abs(back) > 3;
        shown += moves ? `>${back}<${code}` : code;
        pen += width - (moves ? back : 0);
        wanted += 1000 * glyph.advance;
      }
    }
    const matrix = chain([narrowing, 0, 0, -1, left, baseline - rise * scale], toPage);
    return this.#inked(
      style.ink,
      `BT ${this.#resources.add("Font", font.ref)} ${number(size)} Tf ${numbers(matrix)} Tm [${shown}>] TJ ET`,
    );
  }

  /** Shows an atom's own glyphs and rules again, at its new place. */
  #atom({ page, runs, baseline }: Atom, placed: Placed, scale: number, toPage: Matrix): string {
    const { glyphs, shapes } = this.#drawings.get(page) as Drawing;
    const left = Math.min(...runs.map((run) => run.left));
    const move = chain(
      frame(runs[0].angle),
      translation(-left, -baseline),
      scaling(scale),
      translation(placed.left, placed.baseline),
      toPage,
    );
    const own = runs
      .flatMap((run) => run.glyphs ?? [])
      .map((index) => glyphs[index])
      .filter(({ text }) => text !== " ");
    const shown = splitWhere(own, (glyph, [first]) => glyph.show !== first.show).map((group) => {
      const { font, ink } = group[0].show;
      const body = group.map(({ matrix, code }) => `${numbers(chain(matrix, move))} Tm ${syntaxOf(code)} Tj`).join(" ");
      return this.#inked(ink, `BT ${this.#resources.add("Font", font.entry)} 1 Tf ${body} ET`);
    });
    const bars = runs.flatMap((run) => (run.style.rule ? [] : (run.shapes ?? []))).map((index) => shapes[index]);
    return [
      ...shown,
      ...bars.map(({ rules, ink }) =>
        this.#fill(rules[0], move, { fill: ink.stroke?.paint ?? ink.fill, opacity: ink.opacity }),
      ),
    ].join("\n");
  }
}
