import { last, median, quantile, splitWhere } from "../../../support/lists.ts";
import { BEYOND_EUROPE, IDEOGRAPHIC, RIGHT_TO_LEFT, UNSPACED } from "../../../support/scripts.ts";
import type { Glyph } from "../objects/glyph.ts";
import type { Ink, Run, Style } from "../page.ts";
import { type Letter, lettersOf } from "./letters.ts";
import { evenSmallCapitals, withSpacedWordsJoined } from "./spelling.ts";
import { spelled, unshape } from "./unshaping.ts";

/** In ems. A gap counts as a space from here on; from much less where a space glyph stands in it. */
const WORD_GAP = 0.16;
/** In ems. Justified Chinese, Japanese and Thai are spread between their characters. */
const UNSPACED_GAP = { ideographic: 0.9, thai: 0.2 };
/** What our faces can set. Anything else keeps its own glyph. */
const SETTABLE = new RegExp(
  `^(?:[ -~\\u00a0-\\u017f\\u0218-\\u021bƠơƯưẠ-ỹ\\u037e\\u0384-\\u03ce\\u0400-\\u045fҐґẞ‐-—‘-„†-•…‰‹›€№™−ﬀ-ﬆ\\p{Cf}\\p{Mn}]|(?=[\\p{L}\\p{M}\\p{Nd}\\p{P}～])${BEYOND_EUROPE.source})+$`,
  "u",
);

function styleOf({ glyph, size }: Letter, doubled: boolean): Style {
  const [a, b, c, d] = glyph.matrix;
  const { font, ink } = glyph.show;
  const slanted = Math.abs(a * c + b * d) > 0.15 * Math.abs(a * d - b * c);
  // A fill stroked in its own colour, or drawn twice, stands in for a bold face.
  const thickened = !!ink.fill && !!ink.stroke && JSON.stringify(ink.fill) === JSON.stringify(ink.stroke.paint);
  return {
    family: font.traits.family,
    font: font.traits.name,
    size: Math.round(size * 100) / 100,
    bold: font.traits.bold || thickened || doubled,
    light: font.traits.light || undefined,
    italic: font.traits.italic || slanted,
    ink: thickened ? { fill: ink.fill, opacity: ink.opacity } : ink,
  };
}

function isSameInk(a: Ink, b: Ink): boolean {
  const isPlainlySame = a.fill === b.fill && a.stroke === b.stroke && a.opacity === b.opacity;
  return isPlainlySame || JSON.stringify(a) === JSON.stringify(b);
}

function continues(letter: Letter, before: Letter): boolean {
  const { show } = letter.glyph;
  const gap = (letter.left - before.right) / letter.size;
  const other = before.glyph.show;
  const alike =
    show === other ||
    (show.font === other.font && show.marks.tag === other.marks.tag && isSameInk(show.ink, other.ink));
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

/** Neighbours of one kind make one run, except for marks, and for Chinese characters, between any two of which a link may end. */
function kindOf(text: string): "symbol" | "figure" | "letter" | "leftward" | "single" {
  if (!SETTABLE.test(text)) return "symbol";
  const first = text[0];
  if (first >= "0" && first <= "9") return "figure";
  if (first.toLowerCase() !== first.toUpperCase()) return "letter";
  if (!BEYOND_EUROPE.test(text) || IDEOGRAPHIC.test(text)) return "single";
  if (/^\p{Nd}/u.test(text)) return "figure";
  return RIGHT_TO_LEFT.test(text) ? "leftward" : /^[\p{L}\p{M}]/u.test(text) ? "letter" : "single";
}

function widestJoin(before: string, text: string): number {
  if (!UNSPACED.test(text) || !UNSPACED.test(before)) return WORD_GAP;
  return IDEOGRAPHIC.test(text) ? UNSPACED_GAP.ideographic : UNSPACED_GAP.thai;
}

/** Groups glyphs, in the order of the content stream, into words, numbers and marks. */
export function runsOf(glyphs: Glyph[], usable: (glyph: Glyph) => boolean): Run[] {
  const doubled = new Set(
    glyphs
      .filter(
        ({ twinOf, show, x, y }) =>
          twinOf && (twinOf.x !== x || twinOf.y !== y) && JSON.stringify(twinOf.show.ink) === JSON.stringify(show.ink),
      )
      .map(({ twinOf }) => twinOf),
  );
  const runs: Run[] = [];
  const letters = unshape(lettersOf(glyphs, usable));
  for (const stretch of splitWhere(
    letters,
    (letter, others) => !continues(letter, last(others)) || doubled.has(letter.glyph) !== doubled.has(others[0].glyph),
  )) {
    const style = styleOf(stretch[0], doubled.has(stretch[0].glyph));
    const tracking = trackingOf(stretch);
    const { special } = stretch[0].glyph.show.font.traits;
    let previousKind = "";
    for (const { text, indices, angle, left, right, baseline, space, size } of stretch) {
      const run = runs.at(-1);
      const kind = kindOf(text);
      const gap = run?.angle === angle ? (left - run.right - tracking) / size : 1;
      const spaced = gap > (space !== undefined && !tracking ? 0.03 : widestJoin(run?.text ?? "", text)) || gap < -3;
      if (run && !spaced && kind === previousKind && kind !== "single") {
        run.text = kind === "leftward" ? text + run.text : run.text + text;
        run.right = right;
        run.glyphs?.push(...indices);
      } else {
        const fixed = special ?? (kind === "symbol" ? "symbol" : undefined);
        runs.push({ text: text || "\ufffd", style, angle, left, right, baseline, spaced, fixed, glyphs: [...indices] });
      }
      previousKind = kind;
    }
  }
  for (const run of runs) if (run.text.length > 1) run.text = spelled(run.text);
  evenSmallCapitals(runs);
  return withSpacedWordsJoined(runs);
}
