import type { Run, Style } from "../../shared/document.ts";
import { apply, frame } from "../../shared/geometry.ts";
import type { Glyph } from "../pdf/drawing.ts";
import { sizeOf } from "../pdf/visibility.ts";
import { last, median, quantile, remember, splitWhere } from "../support/lists.ts";

/** A visible glyph, in the frame of its angle. */
interface Letter {
  glyph: Glyph;
  /** It, its accent and the spaces after it. */
  indices: number[];
  text: string;
  angle: number;
  size: number;
  left: number;
  right: number;
  baseline: number;
  afterSpace: boolean;
}

/** In ems. A gap counts as a space from here on; from much less where a space glyph stands in it. */
const WORD_GAP = 0.16;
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
/** What our faces can set. Anything else keeps its own glyph. */
const SETTABLE =
  /^(?:[ -~\u00a0-\u017f\u0218-\u021b\u0384-\u03ce\u0400-\u045fẞ‐-—‘-„†-•…‰‹›€№™−ﬀ-ﬆ\ufeff]|\p{Cf}|\p{Mn})+$/u;

function lettersOf(glyphs: Glyph[], usable: (glyph: Glyph) => boolean): Letter[] {
  const letters: Letter[] = [];
  const frames = new Map<number, ReturnType<typeof frame>>();
  let afterSpace = false;
  for (const [index, glyph] of glyphs.entries()) {
    if (glyph.text && !glyph.text.trim()) {
      letters.at(-1)?.indices.push(index);
      afterSpace = true;
      continue;
    }
    if (!usable(glyph)) continue;
    const [a, b, , , x, y] = glyph.matrix;
    const angle = (Math.round((Math.atan2(b, a) * 1800) / Math.PI + 3600) % 3600) / 10;
    const [left, baseline] = apply(
      remember(frames, angle, () => frame(angle)),
      x,
      y,
    );
    const right = left + glyph.width * Math.hypot(a, b);
    const letter = {
      glyph,
      indices: [index],
      text: glyph.text,
      angle,
      size: sizeOf(glyph),
      left,
      right,
      baseline,
      afterSpace,
    };
    const accented = letters.length > 0 && withAccent(last(letters), letter);
    if (accented) letters[letters.length - 1] = accented;
    else letters.push(letter);
    afterSpace = false;
  }
  return letters;
}

/** Older TeX draws an accent and its letter as two glyphs. */
function withAccent(first: Letter, second: Letter): Letter | undefined {
  const [accent, base] = Object.hasOwn(ACCENTS, first.text) ? [first, second] : [second, first];
  if (!Object.hasOwn(ACCENTS, accent.text) || !/^\p{L}$/u.test(base.text)) return undefined;
  const middle = (accent.left + accent.right) / 2;
  if (middle < base.left || middle > base.right || Math.abs(accent.baseline - base.baseline) > 0.5 * base.size)
    return undefined;
  const text = (base.text.replace("ı", "i") + ACCENTS[accent.text]).normalize("NFC");
  return { ...base, text, indices: [...first.indices, ...second.indices], afterSpace: first.afterSpace };
}

function styleOf({ glyph, size }: Letter, doubled: boolean): Style {
  const [[a, b, c, d], { font, ink }] = [glyph.matrix, glyph.show];
  const slanted = Math.abs(a * c + b * d) > 0.15 * Math.abs(a * d - b * c);
  // A fill stroked in its own colour, or drawn twice, stands in for a bold face.
  const thickened = !!ink.fill && JSON.stringify(ink.fill) === JSON.stringify(ink.stroke?.paint);
  return {
    family: font.traits.family,
    font: font.traits.name,
    size: Math.round(size * 100) / 100,
    bold: font.traits.bold || thickened || doubled,
    italic: font.traits.italic || slanted,
    ink: thickened ? { fill: ink.fill, opacity: ink.opacity } : ink,
  };
}

function continues(letter: Letter, before: Letter): boolean {
  const [{ show }, gap] = [letter.glyph, (letter.left - before.right) / letter.size];
  const other = before.glyph.show;
  const alike =
    show === other ||
    (show.font === other.font &&
      show.marks.tag === other.marks.tag &&
      JSON.stringify(show.ink) === JSON.stringify(other.ink));
  const level = letter.angle === before.angle && Math.abs(letter.baseline - before.baseline) < 0.08 * letter.size;
  return alike && level && Math.abs(letter.size - before.size) < 0.02 * letter.size && gap > -0.35 && gap < 0.72;
}

/** The extra room between the letters of spaced-out text. */
function trackingOf(stretch: Letter[]): number {
  if (stretch.length < 4 || stretch[0].glyph.show.font.traits.special) return 0;
  const gaps = stretch.slice(1).map((letter, index) => letter.left - stretch[index].right);
  if (quantile(gaps, 0.1) < 0.06 * stretch[0].size) return 0;
  const text = stretch.map((letter) => letter.text).join("");
  const isWord =
    text.replace(/\P{L}/gu, "").length > 0.7 * text.length &&
    /[aeiouäöü].*[aeiouäöü]|^.{1,6}[aeiouäöü]/i.test(text) &&
    !/^abc/i.test(text);
  return isWord ? median(gaps) : 0;
}

function kindOf(text: string): number {
  if (!SETTABLE.test(text)) return 0;
  const first = text[0];
  return first >= "0" && first <= "9" ? 1 : first.toLowerCase() !== first.toUpperCase() ? 2 : 3;
}

/** Groups glyphs, in the order of the content stream, into words, numbers and marks. */
export function runsOf(glyphs: Glyph[], usable: (glyph: Glyph) => boolean): Run[] {
  const doubled = new Set(
    glyphs
      .filter(
        ({ twinOf, show, matrix }) =>
          twinOf && twinOf.matrix[4] !== matrix[4] && JSON.stringify(twinOf.show.ink) === JSON.stringify(show.ink),
      )
      .map(({ twinOf }) => twinOf),
  );
  const runs: Run[] = [];
  for (const stretch of splitWhere(lettersOf(glyphs, usable), (letter, others) => !continues(letter, last(others)))) {
    const [style, tracking] = [styleOf(stretch[0], doubled.has(stretch[0].glyph)), trackingOf(stretch)];
    const { special } = stretch[0].glyph.show.font.traits;
    let previousKind = -1;
    for (const { text, indices, angle, left, right, baseline, afterSpace, size } of stretch) {
      const [run, kind] = [runs.at(-1), kindOf(text)];
      const gap = run?.angle === angle ? (left - run.right - tracking) / size : 1;
      const spaced = gap > (afterSpace && !tracking ? 0.03 : WORD_GAP) || gap < -3;
      if (run && !spaced && kind === previousKind && kind !== 3) {
        run.text += text;
        run.right = right;
        run.glyphs?.push(...indices);
      } else {
        const fixed = special ?? (kind === 0 ? "symbol" : undefined);
        runs.push({ text: text || "\ufffd", style, angle, left, right, baseline, spaced, fixed, glyphs: [...indices] });
      }
      previousKind = kind;
    }
  }
  return runs;
}
