import { type LineReading, type SeenCharacter, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { last, range } from "../../../support/lists.ts";
import { type Crop, LINE } from "./line-image.ts";

/** Below these confidences, a space between digits, a full stop or a stray sign is open to doubt. */
const UNSURE = { space: 0.6, stop: 0.8, scrap: 0.5 };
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

export function tidied(reading: LineReading, crop: Crop): LineReading {
  return withoutFalseSpaces(withoutScraps(withoutOrnaments(withoutRules(reading, crop))), crop);
}

/** Whether the full stop of a word that ends at column `right` has a tail. It would cut the sentence in two. */
export function endsInComma(word: SeenCharacter[], { ink, width }: Crop, right: number): boolean {
  const { text, confidence } = last(word);
  const end = (LINE.baseline + 1) * width + Math.floor(right);
  return text === "." && confidence < UNSURE.stop && ink.subarray(end - 2, end).some((level) => level > 0.4);
}
