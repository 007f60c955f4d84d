import { apply, chain, frame } from "../../../../shared/geometry.ts";
import { best, clamp, last, remember, sum } from "../../../support/lists.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { DESIGNS, faceOf } from "../fonts/faces.ts";
import type { Family, Run, Style } from "../page.ts";
import { LINE } from "../pixels/line-image.ts";
import type { SeenLine, SeenWord } from "../pixels/sighting.ts";

const BOLD = 0;
const ITALIC = 1;
const SERIF = 2;
const MONO = 3;

const lengthOf = (words: SeenWord[]): number => sum(words.map(({ text }) => text.length));
const meanLogit = (words: SeenWord[], style: number): number =>
  sum(words.map(({ text, styles }) => text.length * styles[style])) / lengthOf(words);

/** A short text says little, so it leans on what is around it as if that were `weight` more characters. */
function leaning(words: SeenWord[], style: number, around: number, weight: number): number {
  return (meanLogit(words, style) * lengthOf(words) + around * weight) / (lengthOf(words) + weight);
}

/** Replaces each value by the heaviest one near it, so that measuring noise makes no new sizes or colours. */
function snapped<T>(items: { value: T; weight: number }[], near: (a: T, b: T, weight: number) => boolean): T[] {
  const sample = items.filter((_, index) => index % Math.ceil(items.length / 80) === 0);
  const support = sample.map((item) => ({
    item,
    total:
      item.weight +
      sum(sample.filter((other) => near(item.value, other.value, other.weight)).map(({ weight }) => weight)),
  }));
  const chosen: T[] = [];
  for (const { item } of support.sort((a, b) => b.total - a.total))
    if (!chosen.some((value) => near(value, item.value, item.weight))) chosen.push(item.value);
  return items.map(
    ({ value, weight }) => chosen.find((other) => near(other, value, weight)) ?? chosen[chosen.push(value) - 1],
  );
}

/** Blur greys black type and washes out coloured type, so hue counts for more than darkness. */
function coloursNear(a: number[], b: number[]): boolean {
  const shift = (sum(a) - sum(b)) / 3;
  return Math.abs(shift) < 0.33 && a.every((value, channel) => Math.abs(value - b[channel] - shift) < 0.1);
}

function inkOf(colour: number[]): Style["ink"] {
  const neutral = Math.max(...colour) - Math.min(...colour) < 0.08;
  const values =
    neutral && colour[1] < 0.33 ? [Math.max(0, colour[1] - 0.2)] : neutral && colour[1] > 0.8 ? [1] : colour;
  return { fill: { values: values.map((value) => Math.round(value * 100) / 100) }, opacity: 1 };
}

/** Heights are a few pixels and widths are hundreds, so the width of the words in our own face gives the finer measure. */
function sizeOf(
  { words, toPage, size: byHeight }: SeenLine,
  family: Family,
  looks: Pick<Style, "bold" | "italic">[],
): number {
  const text = words.map((word) => word.text).join("");
  const natural = sum(
    words.map((word, index) => faceOf(DESIGNS[family][0], looks[index]).unkernedWidth(word.text) - 0.05),
  );
  const byWidth = clamp(
    (sum(words.map(({ edges }) => last(edges) - edges[0])) * Math.hypot(toPage[0], toPage[1])) /
      Math.hypot(toPage[2], toPage[3]) /
      natural,
    0.82 * byHeight,
    1.12 * byHeight,
  );
  const trust = IDEOGRAPHIC.test(text) ? 0 : text.length / (text.length + 3);
  return (trust * byWidth + (1 - trust) * byHeight) * Math.hypot(toPage[2], toPage[3]);
}

/** Turns a page's seen lines into runs like the text layer's, with sizes, faces and colours evened out over the page. */
export function seenRuns(lines: SeenLine[]): Run[] {
  const all = lines.flatMap(({ words }) => words);
  const usual = [BOLD, ITALIC, SERIF, MONO].map((style) => meanLogit(all, style));
  const described = lines.map((line) => {
    const [serif, mono] = [SERIF, MONO].map((style) => leaning(line.words, style, usual[style], 8));
    const [bold, italic] = [BOLD, ITALIC].map((style) => leaning(line.words, style, usual[style], 2));
    const looks = line.words.map((word) => ({
      bold: leaning([word], BOLD, bold, 2.5) > 0,
      italic: leaning([word], ITALIC, italic, 2.5) > 0,
    }));
    const family: Family = mono > 0 ? "mono" : serif > 0 ? "serif" : "sans";
    return { line, family, looks, value: sizeOf(line, family, looks), weight: lengthOf(line.words) };
  });
  const sizes = snapped(described, (a, b, length) => Math.abs(a - b) < (0.055 + 0.7 / (length + 5)) * a);
  const colours = snapped(
    all.map(({ colour, text }) => ({ value: colour, weight: text.length })),
    coloursNear,
  );
  const styles = new Map<string, Style>();
  const colourOf = new Map(all.map((word, index) => [word, colours[index]]));
  return described.flatMap(({ line, family, looks }, index) => {
    const toFrame = chain(line.toPage, frame(line.angle));
    const [, baseline] = apply(toFrame, line.columns.length / 2, LINE.baseline);
    let row = 0;
    return line.words.flatMap((word, place) => {
      // Too few pixels make up a short word to tell its colour from its neighbours'.
      const witness =
        word.text.length > 2
          ? word
          : (best(line.words.slice(Math.max(0, place - 1), place + 2), ({ text }) => text.length) ?? word);
      const made: Style = {
        family,
        size: Math.round(sizes[index] * 10) / 10,
        ...looks[place],
        ink: inkOf(colourOf.get(witness) ?? word.colour),
      };
      const style = remember(styles, JSON.stringify(made), () => made);
      const first = row;
      row += word.text.length + 1;
      return [...word.text.matchAll(/\p{L}+|\d+|[⁰¹²³⁴-⁹]+|./gu)].map(({ 0: text, index: at }): Run => {
        const [left, right] = [at, at + text.length].map((edge) => apply(toFrame, word.edges[edge], LINE.baseline)[0]);
        const confidence = /[\p{L}\p{N}]/u.test(text) ? Math.min(...word.confidences.slice(at, at + text.length)) : 1;
        return {
          text,
          style,
          angle: line.angle,
          left,
          right,
          baseline,
          spaced: at === 0,
          seen: { line: index, row: first + at, confidence },
        };
      });
    });
  });
}
