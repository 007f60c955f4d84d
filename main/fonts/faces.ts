import { createRequire } from "node:module";
import { type Font, openSync } from "fontkit";
import type { Family, Style } from "../../shared/document.ts";
import { remember } from "../support/lists.ts";

/** Times, Arial, Calibri and Courier have these metric twins. */
export type Design = "Tinos" | "Arimo" | "Carlito" | "Cousine";

export const DESIGNS: Record<Family, Design[]> = { serif: ["Tinos"], sans: ["Arimo", "Carlito"], mono: ["Cousine"] };

export interface ShapedGlyph {
  id: number;
  text: string;
  /** In ems, kerning included. */
  advance: number;
}

export interface Shaped {
  glyphs: ShapedGlyph[];
  width: number;
}

/** Ligatures would make the text harder to search and copy. */
const FEATURES = { liga: false, clig: false, dlig: false, ccmp: false, calt: false };
const MOST_REMEMBERED = 100_000;

export class Face {
  readonly font: Font;
  readonly #shaped = new Map<string, Shaped>();
  readonly #pairs = new Map<string, ShapedGlyph>();

  constructor(file: string) {
    this.font = openSync(createRequire(import.meta.url).resolve(file)) as Font;
  }

  has(character: string): boolean {
    return this.#glyph(character, "").id !== 0;
  }

  shape(text: string): Shaped {
    if (this.#shaped.size > MOST_REMEMBERED) this.#shaped.clear();
    return remember(this.#shaped, text, () => {
      const glyphs = [...text].map((character, index, all) => this.#glyph(character, all[index + 1] ?? ""));
      return { glyphs, width: glyphs.reduce((width, { advance }) => width + advance, 0) };
    });
  }

  /** In these scripts a glyph depends only on the next, and a text has far fewer pairs than words to lay out. */
  #glyph(character: string, next: string): ShapedGlyph {
    return remember(this.#pairs, character + next, () => {
      const { glyphs, positions } = this.font.layout(character + next, { ...FEATURES });
      return { id: glyphs[0].id, text: character, advance: positions[0].xAdvance / this.font.unitsPerEm };
    });
  }
}

const faces = new Map<string, Face>();
const load = (file: string): Face => remember(faces, file, () => new Face(file));

export function faceOf(design: Design, { bold, italic }: Pick<Style, "bold" | "italic">): Face {
  const cut = `${bold ? "700Bold" : "400Regular"}${italic ? "_Italic" : ""}`;
  return load(`@expo-google-fonts/${design.toLowerCase()}/${cut}/${design}_${cut}.ttf`);
}

/** For the symbols that the text faces lack. */
export const fallbackFace = (): Face => load("dejavu-fonts-ttf/ttf/DejaVuSans.ttf");
