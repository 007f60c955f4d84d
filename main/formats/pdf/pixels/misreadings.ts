import { type LineReading, type SeenCharacter, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { last, quantile, range } from "../../../support/lists.ts";
import { type Crop, LINE } from "./line-image.ts";

/** Below these confidences, a space between digits or a stray sign is open to doubt. */
const UNSURE = { space: 0.6, scrap: 0.5 };
const FAINT = 0.06;
/** A character is read up to this many columns from its ink. */
export const REACH = 4;

/** Sorts the characters of a mended reading, and leaves out spaces that no longer part two words. */
export function inOrder(characters: SeenCharacter[]): SeenCharacter[] {
  const all = characters.toSorted((a, b) => a.column - b.column);
  const kept = all.filter(({ text }, at) => text !== " " || (all[at + 1]?.text ?? " ") !== " ");
  return kept[0]?.text === " " ? kept.slice(1) : kept;
}

const ORNAMENT = [
  /^(?:[—–-]\S{1,3}[—–→-]|[—–→←■•+*|/\\-]*[—–→←■][—–→←■•+*|/\\-]+)(?: |(?=\p{Lu}))|^[|/\\] ?(?=\p{L})/u,
  / [—–→←■•+*|/\\-]{2,}$|(?<=\p{L}) ?[|\\]$/u,
];

const SCRAP = [/^[#$&*_^~|\\/([l]{1,2} (?=\p{L}{2})/u, /(?<=\p{L}{2}\p{P}?) [#$&*_^~|\\/\])l]{1,2}$/u];

/** A chart's key or a frame's edge beside a line reads as dashes and bars, but is part of the picture. */
function withoutOrnaments(reading: LineReading): LineReading {
  const text = spellingOf(reading.characters);
  const [start, end] = ORNAMENT.map((pattern) => pattern.exec(text)?.[0].length ?? 0);
  return { ...reading, characters: reading.characters.slice(start, text.length - end) };
}

/** So does a bit of a drawing or a chart's marker at either end, as a sign or two of no sense that the reader is unsure of. */
function withoutScraps({ characters, mask }: LineReading): LineReading {
  const text = spellingOf(characters);
  const [start, end] = SCRAP.map((pattern) => {
    const { 0: scrap = "", index = 0 } = pattern.exec(text) ?? {};
    const isUnsure = characters
      .slice(index, index + scrap.length)
      .some((one) => one.text !== " " && one.confidence < UNSURE.scrap);
    return isUnsure ? scrap.length : 0;
  });
  return { mask, characters: characters.slice(start, text.length - end) };
}

/** In columns: a 1 leaves this much beside it, and with even a thin space it would leave more. */
const BEARING = 3;

function widestBlank({ ink, width }: Crop, from: number, to: number): number {
  const isBlank = (x: number): boolean => range(LINE.baseline - 8).every((row) => !(ink[(row + 8) * width + x] > 0.4));
  const columns = range(to - from).map((step) => (isBlank(from + step) ? " " : "x"));
  return Math.max(
    ...columns
      .join("")
      .split("x")
      .map(({ length }) => length),
  );
}

/** Digits all have one width, so a narrow one seems to have a space beside it. So does the @ of an address. */
function withoutFalseSpaces({ characters, mask }: LineReading, crop: Crop): LineReading {
  const isDigit = (at: number): boolean => /\d/.test(characters[at]?.text ?? "");
  const read = spellingOf(characters);
  const isBearing = (before: SeenCharacter, after: SeenCharacter): boolean =>
    (before.text === "1" || after.text === "1") &&
    widestBlank(crop, before.column - REACH, after.column + REACH) <= BEARING;
  const isGap = ({ text, confidence }: SeenCharacter, at: number): boolean =>
    text === " " &&
    (/^@[\w-]+\.\w/.test(read.slice(at + 1)) ||
      (isDigit(at - 1) &&
        isDigit(at + 1) &&
        (confidence < UNSURE.space || isBearing(characters[at - 1], characters[at + 1]))));
  return { mask, characters: characters.filter((character, at) => !isGap(character, at)) };
}

/** A rule between two columns that is too faint to be found reads as a bar, which would tie their lines together. */
function withoutRules(reading: LineReading, { ink, width }: Crop): LineReading {
  const isThrough = (x: number): boolean => [0, 1, LINE.height - 1].every((row) => ink[row * width + x] > FAINT);
  const bars = reading.characters.filter(
    ({ text, column }) => text === "|" && range(2 * REACH + 1).some((step) => isThrough(column - REACH + step)),
  );
  if (bars.length === 0) return reading;
  const mask = reading.mask.slice();
  for (const x of range(width).filter(isThrough))
    mask.fill(-Infinity, Math.max(0, x - 1) * LINE.height, (x + 2) * LINE.height);
  return {
    mask,
    characters: inOrder(reading.characters.map((one) => (bars.includes(one) ? { ...one, text: " " } : one))),
  };
}

/** Typists often left out the space after a comma. */
function withSpaceAfterCommas({ characters, mask }: LineReading): LineReading {
  const commas = [...spellingOf(characters).matchAll(/(?<=\p{Ll}{2}),(?=\p{L}\p{Ll})/gu)].map(({ index }) => index);
  const spaced = (one: SeenCharacter, at: number): SeenCharacter[] =>
    commas.includes(at) ? [one, { ...one, text: " ", column: one.column + 1 }] : [one];
  return { mask, characters: characters.flatMap(spaced) };
}

export function tidied(reading: LineReading, crop: Crop): LineReading {
  const bare = withoutScraps(withoutOrnaments(withoutRules(reading, crop)));
  return withSpaceAfterCommas(withoutFalseSpaces(bare, crop));
}

/** For a sign that may have lost its tail: the confidence below which that is looked for, and what it then is. */
const TAILED: Record<string, [doubt: number, sign: string]> = { ".": [0.8, ","], ":": [0.98, ";"] };

/** The spelling of a word that ends at column `right`. A comma that was taken for a full stop would cut the sentence in two. */
export function withTail(word: SeenCharacter[], { ink, width }: Crop, right: number): string {
  const { text, confidence } = last(word);
  const [doubt = 0, sign] = TAILED[text] ?? [];
  if (confidence >= doubt) return spellingOf(word);
  const below = [...ink.subarray(LINE.baseline * width).subarray(word[0].column - 2, right + 1)];
  // Blur takes the other letters a little below the baseline too.
  const hasTail = below.length > 10 && Math.max(...below.slice(-5)) > 0.18 + 2 * quantile(below.slice(0, -5), 0.5);
  return spellingOf(word.slice(0, -1)) + (hasTail ? sign : text);
}
