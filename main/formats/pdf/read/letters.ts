import { PDFHexString } from "@cantoo/pdf-lib";
import { apply, frame, middleOf } from "../../../../shared/geometry.ts";
import { last, remember } from "../../../support/lists.ts";
import { BEYOND_EUROPE } from "../../../support/scripts.ts";
import type { Glyph } from "../objects/glyph.ts";

/** A visible glyph, in the frame of its angle. */
export interface Letter {
  glyph: Glyph;
  /** It, its accent and the spaces after it. */
  indices: number[];
  text: string;
  angle: number;
  size: number;
  left: number;
  right: number;
  baseline: number;
  /** Where the space lies that was drawn before it. */
  space: number | undefined;
}

const ACCENTS: Record<string, string> = {
  "¨": "\u0308",
  "´": "\u0301",
  "`": "\u0300",
  ˆ: "\u0302",
  "˜": "\u0303",
  "¸": "\u0327",
  "˘": "\u0306",
  ˇ: "\u030c",
  "˚": "\u030a",
};

/** Older TeX draws an accent and its letter as two glyphs. */
function withAccent(first: Letter, second: Letter): Letter | undefined {
  const [accent, base] = Object.hasOwn(ACCENTS, first.text) ? [first, second] : [second, first];
  if (!Object.hasOwn(ACCENTS, accent.text) || !/^\p{L}$/u.test(base.text)) return undefined;
  const middle = middleOf(accent);
  if (middle < base.left || middle > base.right || Math.abs(accent.baseline - base.baseline) > 0.5 * base.size)
    return undefined;
  const text = (base.text.replace("ı", "i") + ACCENTS[accent.text]).normalize("NFC");
  return { ...base, text, indices: [...first.indices, ...second.indices], space: first.space };
}

const LONGEST_CLUSTER = 16;

const spokenTexts = new WeakMap<object, string>();

/** What the marked content around a glyph says that its syllable reads. Shaped scripts have glyphs that are no one character. */
export function spokenText({ show }: Glyph): string {
  const { spoken } = show.marks;
  if (!spoken) return "";
  return remember(spokenTexts, spoken, () => {
    const bytes = (spoken.operator.operands[1] as Map<string, unknown>).get("ActualText");
    const text = PDFHexString.of(Buffer.from(String(bytes), "latin1").toString("hex")).decodeText();
    return BEYOND_EUROPE.test(text) && text.length <= LONGEST_CLUSTER && !/\s/.test(text) ? text : "";
  });
}

/** The same letter as part of a column that reads downwards. `top` and `middle` are in its old frame. */
export function inColumn(letter: Letter, top: number, middle: number): Letter {
  const { angle, size } = letter;
  return { ...letter, angle: (angle + 270) % 360, left: top, right: top + size, baseline: 0.36 * size - middle };
}

const BLANK = /^[\s\u200e\u200f\u202a-\u202e\u2066-\u2069]+$/;

export function lettersOf(glyphs: Glyph[], usable: (glyph: Glyph) => boolean): Letter[] {
  const letters: Letter[] = [];
  const frames = new Map<number, ReturnType<typeof frame>>();
  let space: number | undefined;
  for (const [index, glyph] of glyphs.entries()) {
    const spoken = spokenText(glyph);
    const isBlank = !spoken && BLANK.test(glyph.text);
    if (!isBlank && !usable(glyph)) continue;
    const [a, b, , , x, y] = glyph.matrix;
    const before = letters.at(-1);
    const angle = (Math.round((Math.atan2(b, a) * 1800) / Math.PI + 3600) % 3600) / 10;
    const [left, baseline] = apply(
      remember(frames, angle, () => frame(angle)),
      x,
      y,
    );
    const right = left + glyph.width * Math.hypot(a, b);
    if (isBlank) {
      before?.indices.push(index);
      if (/\s/.test(glyph.text)) space = (left + right) / 2;
      continue;
    }
    // InDesign maps a font's full stop to a space and a stop, once it has been used in a leader.
    const text = spoken || glyph.text.trim();
    const upright = { glyph, indices: [index], text, angle, size: glyph.size, left, right, baseline, space };
    const letter = glyph.show.font.vertical ? inColumn(upright, baseline, left) : upright;
    const isSameCluster = spoken && before?.glyph.show.marks.spoken === glyph.show.marks.spoken;
    const merged = before && (isSameCluster ? inOneCluster(before, letter) : withAccent(before, letter));
    if (merged) letters[letters.length - 1] = merged;
    else letters.push(letter);
    space = undefined;
  }
  return withStraysInPlace(letters);
}

/** In letters: how far back a stray's place is looked for. */
const STRAY_REACH = 400;

/** Where a clip cuts a line, some programs draw the letters that cross it after all the others. */
function withStraysInPlace(letters: Letter[]): Letter[] {
  const adjoin = (a: Letter, b: Letter | undefined): boolean =>
    !!b &&
    a.angle === b.angle &&
    Math.abs(a.baseline - b.baseline) < 0.02 * a.size &&
    Math.abs(b.left - a.right) < 0.1 * a.size;
  const ordered: Letter[] = [];
  for (const [index, letter] of letters.entries()) {
    const isStray =
      index > 0 &&
      letter.left < last(ordered).left &&
      Math.abs(letter.baseline - last(ordered).baseline) < 0.02 * letter.size &&
      !adjoin(letter, letters[index + 1]);
    const recent = isStray ? ordered.slice(-STRAY_REACH) : [];
    const fitsAfter = (other: Letter, at: number): boolean =>
      !adjoin(other, recent[at + 1]) && adjoin(other, letter) && adjoin(letter, recent[at + 1]);
    const hole = recent.findLastIndex(fitsAfter);
    if (hole < 0) ordered.push(letter);
    else ordered.splice(ordered.length - recent.length + hole + 1, 0, { ...letter, space: undefined });
  }
  return ordered;
}

/** The widest glyph of a cluster is the one that stands on the line. */
function inOneCluster(first: Letter, second: Letter): Letter {
  const spacing = [first, second].filter(({ glyph }) => glyph.width > 0);
  const { glyph, baseline, left, right } = second.glyph.width > first.glyph.width ? second : first;
  return {
    ...first,
    glyph,
    baseline,
    left: Math.min(left, ...spacing.map((letter) => letter.left)),
    right: Math.max(right, ...spacing.map((letter) => letter.right)),
    indices: [...first.indices, ...second.indices],
  };
}
