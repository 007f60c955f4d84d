import { splitWhere } from "../../../support/lists.ts";
import type { Font } from "../objects/fonts.ts";
import type { Glyph } from "../objects/glyph.ts";
import { spokenText } from "./letters.ts";

/** Fewer glyphs than this without a meaning are bullets and icons, not text. */
const FEWEST_GLYPHS = 8;
/** A font that never shows more glyphs in a row than this holds old-style figures or signs, which travel with their sentence. */
const LONGEST_FIGURE = 4;

function isGibberish(glyphs: Glyph[]): boolean {
  const unmapped = glyphs.filter(({ text }) => !text);
  if (unmapped.length > 0.3 * glyphs.length) return new Set(unmapped.map(({ code }) => code)).size >= 5;
  // A ligature without a meaning tears its word apart.
  const inWord = ({ text, show }: Glyph, at: number): boolean =>
    !text && [glyphs[at - 1], glyphs[at + 1]].every((other) => other?.show === show && /^\p{Ll}/u.test(other.text));
  if (unmapped.length > 1 && glyphs.filter(inWord).length > 1) return true;
  const text = glyphs
    .map((glyph) => glyph.text)
    .join("")
    .normalize("NFD");
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  // Codes passed off as characters give a jumble of marks, or letters without vowels.
  const letters = count(/[a-z]/gi);
  const marks = count(/[!"#$%&*;<=>?@[\\\]^`{|}~]/g);
  if (glyphs[0].show.font.traits.family === "mono" || text.length < 40) return false;
  // Old Greek, Cyrillic and Hebrew fonts pass their letters off as accented Latin ones.
  const accented = glyphs.filter((glyph) => /^[À-ÿ]$/.test(glyph.text)).length;
  return (
    (accented > 0.7 * glyphs.length && new Set(text).size > 10) ||
    (marks > 0.3 * text.length && new Set(text).size > 15) ||
    (letters > 0.6 * text.length && letters >= 80 && count(/[aeiouy]/gi) < 0.17 * letters && new Set(text).size > 15)
  );
}

/** The fonts whose Unicode cannot be trusted, judged by what they show on one page. */
export function unsoundFonts(glyphs: Glyph[]): Set<Font> {
  const byFont = Map.groupBy(
    glyphs.filter(
      (glyph) => !glyph.hidden && glyph.text !== " " && (glyph.text || glyph.width > 0) && !spokenText(glyph),
    ),
    ({ show }) => show.font,
  );
  const stretches = splitWhere(glyphs, ({ show }, [first]) => show.font !== first.show.font);
  const writing = new Set(stretches.filter(({ length }) => length > LONGEST_FIGURE).map(([{ show }]) => show.font));
  const unsound = [...byFont].filter(
    ([font, shown]) => !font.traits.special && writing.has(font) && shown.length >= FEWEST_GLYPHS && isGibberish(shown),
  );
  return new Set(unsound.map(([font]) => font));
}
