import type { Box, Matrix } from "../../../../shared/geometry.ts";
import type { Ink } from "../page.ts";
import type { Painted } from "./canvas.ts";
import type { Character, Font } from "./fonts.ts";
import type { Path } from "./path.ts";

/** The text that one operator shows. */
export interface Show extends Painted {
  font: Font;
  ink: Ink;
  /** Whether its render mode paints nothing, or makes a clip of the letters. */
  unpainted: boolean;
  clips: boolean;
  /** The clips that are no plain rectangles. */
  clipPaths: Path[];
  /** Whether a blend mode or a soft mask decides what shows of it. */
  isMixed: boolean;
  /** Glyphs, and the adjustments between them. */
  items: (Glyph | number)[];
}

/** What the glyphs of one show have in common: their matrix but for its origin, and their box but for its width. */
export interface Stance {
  show: Show;
  linear: Matrix;
  upright: Box;
}

/** Waiting pages hold a hundred thousand of these, so each works out its matrix and box when asked. */
export class Glyph implements Character {
  hidden = false;
  /** Set when it is hidden by what lies over or under it, and so must leave the file. */
  concealed = false;
  /** The glyph that is drawn over it, as for a shadow or false bold. */
  twinOf: Glyph | undefined;
  /** The TJ adjustment that moves on as far as showing it does. */
  readonly skip: number;
  readonly x: number;
  readonly y: number;
  readonly #character: Character;
  readonly #stance: Stance;

  constructor(character: Character, stance: Stance, x: number, y: number, skip: number) {
    this.#character = character;
    this.#stance = stance;
    this.x = x;
    this.y = y;
    this.skip = skip;
  }

  get code(): string {
    return this.#character.code;
  }

  get text(): string {
    return this.#character.text;
  }

  get width(): number {
    return this.#character.width;
  }

  get show(): Show {
    return this.#stance.show;
  }

  /** Negative for a mirrored glyph. */
  get size(): number {
    const { show, linear } = this.#stance;
    return (
      (show.font.em * (linear[0] * linear[3] - linear[1] * linear[2])) / Math.sqrt(linear[0] ** 2 + linear[1] ** 2)
    );
  }

  /** From a space where the font size is 1 and the glyph starts at the origin. */
  get matrix(): Matrix {
    const { linear } = this.#stance;
    return [linear[0], linear[1], linear[2], linear[3], this.x, this.y];
  }

  get box(): Box {
    const { linear, upright } = this.#stance;
    const alongX = linear[0] * this.width;
    const alongY = linear[1] * this.width;
    return {
      left: this.x + upright.left + Math.min(0, alongX),
      top: this.y + upright.top + Math.min(0, alongY),
      right: this.x + upright.right + Math.max(0, alongX),
      bottom: this.y + upright.bottom + Math.max(0, alongY),
    };
  }
}
