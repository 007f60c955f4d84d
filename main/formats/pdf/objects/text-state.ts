import { IDENTITY, type Matrix, multiply, transformBox, translation } from "../../../../shared/geometry.ts";
import type { Operand } from "./content.ts";
import type { Font } from "./fonts.ts";
import type { Show } from "./glyph.ts";
import { Glyph } from "./glyph.ts";
import { matrixOf } from "./objects.ts";

/** The part of the text state that `q` saves. */
export interface TextSettings {
  font?: Font;
  size: number;
  characterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
}

export const INITIAL_TEXT: TextSettings = {
  size: 0,
  characterSpacing: 0,
  wordSpacing: 0,
  stretch: 100,
  leading: 0,
  rise: 0,
  mode: 0,
};

export const TEXT_SETTERS = {
  Tc: "characterSpacing",
  Tw: "wordSpacing",
  Tz: "stretch",
  TL: "leading",
  Ts: "rise",
  Tr: "mode",
} as const;

/** Follows the text and line matrices through a content stream. */
export class TextCursor {
  #text = IDENTITY;
  #line = IDENTITY;

  place(values: number[]): void {
    this.#line = matrixOf(values);
    this.#text = this.#line;
  }

  newLine(x: number, y: number): void {
    this.place([...multiply(translation(x, y), this.#line)]);
  }

  /** Fills in the show's items, and returns its glyphs. */
  show(show: Show, operands: Operand[], settings: TextSettings, ctm: Matrix): Glyph[] {
    const { size, characterSpacing, wordSpacing, rise } = settings;
    const { font } = show;
    const stretch = settings.stretch / 100;
    const base = multiply(this.#text, ctm);
    const [alongX, alongY] = font.vertical ? [0, 1] : [stretch, 0];
    const [a, b, c, d, e, f] = multiply([size * stretch, 0, 0, size, 0, rise], base);
    const stepX = alongX * base[0] + alongY * base[2];
    const stepY = alongX * base[1] + alongY * base[3];
    const linear: Matrix = [a, b, c, d, 0, 0];
    const upright = transformBox({ left: 0, right: 0, top: -0.15 * font.em, bottom: 0.7 * font.em }, linear);
    const stance = { show, linear, upright };
    const glyphs: Glyph[] = [];
    let moved = 0;
    for (const operand of operands) {
      if (typeof operand === "number") {
        show.items.push(operand);
        moved -= (operand * size) / 1000;
      }
      for (const character of typeof operand === "string" ? font.decode(operand) : []) {
        const { code, width } = character;
        const advance = (font.vertical ? -1 : width) * size + characterSpacing + (code === " " ? wordSpacing : 0);
        const skip = size ? (-1000 * advance) / size : 0;
        const glyph = new Glyph(character, stance, e + moved * stepX, f + moved * stepY, skip);
        glyphs.push(glyph);
        show.items.push(glyph);
        moved += advance;
      }
    }
    this.#text = multiply(translation(moved * alongX, moved * alongY), this.#text);
    return glyphs;
  }
}
