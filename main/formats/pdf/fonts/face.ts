import * as hb from "harfbuzzjs";
import { last, once, remember, sum } from "../../../support/lists.ts";
import { LETTER_WITH_MARKS } from "../../../support/scripts.ts";

/** One of a font's outlines and where it lies, in font units. */
export interface Part {
  id: number;
  x: number;
  y: number;
}

/**
 * All the ink of a letter with its marks, or of a syllable. As one glyph with one text it copies out of
 * any viewer, which a reordered vowel sign or a separate dot would not.
 */
export interface Glyph {
  parts: Part[];
  /** From left to right, since viewers reverse right-to-left text a character at a time. */
  text: string;
  /** In ems. */
  width: number;
}

export interface Shaped {
  /** From left to right, each `x` ems from the start. */
  glyphs: { glyph: Glyph; x: number }[];
  width: number;
}

export interface Shaping {
  language?: string;
  rightToLeft?: boolean;
  /** Sets full-width punctuation on half a body. */
  halved?: boolean;
  /** The letters on either side, for a script that joins. */
  before?: string;
  after?: string;
}

const MOST_REMEMBERED = 100_000;
/** Optional ligatures would make text harder to select and search. */
const FEATURES = [new hb.Feature("liga", 0), new hb.Feature("dlig", 0)];
const HALVED = [new hb.Feature("halt")];
/** In ems. Text extractors start a new word where a glyph is drawn back further. */
const MOST_KERNING = 0.15;
const JOINERS = "\u200c\u200d";
const INVISIBLE = /^\p{DI}+$/u;
const sharedBuffer = once(() => new hb.Buffer());

/** A TrueType or OpenType font. */
export class Face {
  readonly font: hb.Font;
  readonly unitsPerEm: number;
  readonly #shaped = new Map<string, Shaped>();
  readonly #glyphs = new Map<string, Glyph>();
  readonly #plain = new Map<number, Glyph>();
  readonly #widths = new Map<string, number>();
  readonly #covered = new Map<string, boolean>();

  /** `index` is its place in a collection. */
  constructor(file: Uint8Array, index = 0) {
    const face = new hb.Face(new hb.Blob(file), index);
    this.font = new hb.Font(face);
    this.unitsPerEm = face.upem;
  }

  /** The shaper makes up for a missing space of any width, and hides what is meant to be invisible. */
  has(text: string): boolean {
    if (this.#covered.size > MOST_REMEMBERED) this.#covered.clear();
    return remember(this.#covered, text, () =>
      [...text.replace(/[\p{Zs}\p{DI}]/gu, "").replaceAll("‑", "‐")].every((character) => {
        // A subset may list characters whose outlines it has dropped.
        const id = this.font.nominalGlyph(character.codePointAt(0) ?? 0);
        return id && this.font.glyphExtents(id)?.width;
      }),
    );
  }

  /** In ems. Quicker than shaping a word that will not be set. */
  unkernedWidth(text: string): number {
    return sum([...text].map((character) => remember(this.#widths, character, () => this.shape(character).width)));
  }

  /** Equal glyphs are one object. */
  glyph(parts: Part[], text: string, width: number): Glyph {
    const key = `${parts.map(({ id, x, y }) => `${id} ${x} ${y}`).join()}|${width}|${text}`;
    return remember(this.#glyphs, key, () => ({ parts, text, width }));
  }

  shape(text: string, shaping: Shaping = {}): Shaped {
    const { language = "", rightToLeft, halved, before = "", after = "" } = shaping;
    if (this.#shaped.size > MOST_REMEMBERED) this.#shaped.clear();
    const key = `${language}${rightToLeft ? "<" : ">"}${halved ? "½" : ""}${before}|${after}|${text}`;
    return remember(this.#shaped, key, () => {
      const shaped: Shaped = { glyphs: [], width: 0 };
      for (const { parts, text: own, advance } of this.#clusters(text, shaping)) {
        const reads = own === "\u00a0" || own === "\u202f" ? " " : own;
        const glyphs = rightToLeft ? this.#letters(parts, reads, advance) : [this.#whole(parts, reads, advance)];
        for (const [index, glyph] of glyphs.entries())
          shaped.glyphs.push({ glyph, x: shaped.width + index * glyph.width });
        shaped.width += advance;
      }
      return shaped;
    });
  }

  /** A kerned letter keeps its own width, so that a font holds it once. */
  #whole(parts: Part[], text: string, advance: number): Glyph {
    const [{ id, x, y }] = parts;
    if (parts.length > 1 || x !== 0 || y !== 0) return this.glyph(parts, text, advance);
    const plain = remember(this.#plain, id, () =>
      this.glyph(parts, text, this.font.glyphHAdvance(id) / this.unitsPerEm),
    );
    const serves = plain.text === text && plain.width >= advance && plain.width < advance + MOST_KERNING;
    return serves ? plain : this.glyph(parts, text, advance);
  }

  /** Viewers disagree on the order inside a right-to-left ligature, so each of its letters gets a glyph and one has the ink. */
  #letters(parts: Part[], text: string, advance: number): Glyph[] {
    const letters = (text.match(LETTER_WITH_MARKS) ?? []).reverse();
    return letters.map((letter, index) =>
      this.glyph(index === 0 ? parts : [], [...letter].reverse().join(""), advance / letters.length),
    );
  }

  #clusters(text: string, shaping: Shaping): { parts: Part[]; text: string; advance: number }[] {
    const { language = "und", rightToLeft, halved, before = "", after = "" } = shaping;
    const buffer = sharedBuffer();
    buffer.clearContents();
    buffer.addText(before + text + after, before.length, text.length);
    buffer.setDirection(rightToLeft ? hb.Direction.RTL : hb.Direction.LTR);
    buffer.setLanguage(language);
    // Punctuation has no script of its own by which to find its regional forms.
    if (/^(?:zh|ja)/.test(language) && /^\p{P}+$/u.test(text)) buffer.setScript("Hani");
    buffer.guessSegmentProperties();
    hb.shape(this.font, buffer, halved ? HALVED : FEATURES);
    const infos = buffer.getGlyphInfos();
    const positions = buffer.getGlyphPositions();
    const clusters: { parts: Part[]; start: number; advance: number }[] = [];
    for (const [index, { codepoint: id, cluster }] of infos.entries()) {
      // A joiner is part of a word's spelling, and would be lost as a glyph of no width.
      const isJoiner = (at: number): boolean => at > before.length && JOINERS.includes(text[at - before.length]);
      const bearers =
        isJoiner(cluster) && infos.map((info) => info.cluster).filter((at) => at < cluster && !isJoiner(at));
      const start = (bearers ? Math.max(before.length, ...bearers) : cluster) - before.length;
      if (clusters.at(-1)?.start !== start) clusters.push({ parts: [], start, advance: 0 });
      const own = last(clusters);
      const { xOffset, yOffset, xAdvance } = positions[index];
      own.parts.push({ id, x: own.advance + xOffset, y: yOffset });
      own.advance += xAdvance;
    }
    return clusters
      .map(({ parts, start, advance }, index) => ({
        parts,
        text: text.slice(start, clusters[index + (rightToLeft ? -1 : 1)]?.start),
        advance: advance / this.unitsPerEm,
      }))
      .filter((cluster) => !INVISIBLE.test(cluster.text));
  }
}
