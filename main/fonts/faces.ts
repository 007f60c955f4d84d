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
  /** In ems. */
  advance: number;
}

export interface Shaped {
  glyphs: ShapedGlyph[];
  width: number;
}

const MOST_REMEMBERED = 100_000;

/** Sets a glyph for each character. Ligatures would make text harder to search, and word processors do not kern either. */
export class Face {
  readonly font: Font;
  readonly #shaped = new Map<string, Shaped>();
  readonly #glyphs = new Map<string, ShapedGlyph>();

  constructor(file: string) {
    this.font = openSync(createRequire(import.meta.url).resolve(file)) as Font;
  }

  has(character: string): boolean {
    return this.#glyph(character).id !== 0;
  }

  shape(text: string): Shaped {
    if (this.#shaped.size > MOST_REMEMBERED) this.#shaped.clear();
    return remember(this.#shaped, text, () => {
      const glyphs = [...text].map((character) => this.#glyph(character));
      return { glyphs, width: glyphs.reduce((width, { advance }) => width + advance, 0) };
    });
  }

  #glyph(text: string): ShapedGlyph {
    return remember(this.#glyphs, text, () => {
      const { id, advanceWidth } = this.font.glyphForCodePoint(text.codePointAt(0) ?? 0);
      return { id, text, advance: advanceWidth / this.font.unitsPerEm };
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
