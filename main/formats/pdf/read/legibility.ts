import { Failure } from "../../../../shared/errors.ts";
import { LANGUAGES } from "../../../../shared/languages.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { type Run, SURE, textOf } from "../page.ts";
import type { Sighting } from "../pixels/sighting.ts";
import type { PageReading } from "./page-reader.ts";

/** Refuses pixels in a language whose letters neither the reader has nor, for Chinese and Japanese, an added one. */
export function requireReadable(letters: string | undefined, alphabet: string, addedAlphabet?: () => string[]): void {
  const isIn = (known: string | string[]): boolean => [...(letters ?? "")].every((letter) => known.includes(letter));
  const isIdeographic = IDEOGRAPHIC.test(letters ?? "");
  if (isIn(alphabet) || (isIdeographic && addedAlphabet && isIn(addedAlphabet()))) return;
  const [language = ""] = Object.entries(LANGUAGES).find(([, writing]) => writing.letters === letters) ?? [];
  throw new Failure(isIdeographic && !addedAlphabet ? "readerNeeded" : "unreadableScript", { language });
}

const ALPHABETS = [/\p{sc=Latin}/u, /\p{sc=Greek}/u, /\p{sc=Cyrillic}/u];
/** Fewer lines that could not be read may be a signature or a stamp. */
const FEWEST_UNREAD = 3;

export const isJumble = ({ text }: { text: string }): boolean =>
  ALPHABETS.filter((letters) => letters.test(text)).length > 1;
const isWord = (run: Run): boolean =>
  /\p{L}{3}/u.test(run.text) && !isJumble(run) && (run.seen?.confidence ?? 0) >= SURE;

/** Another script leaves lines unread, or comes out as a jumble of the three that the reader knows. */
function isIllegible({ runs, unread }: Pick<PageReading, "runs" | "unread">): boolean {
  const failures = unread.length + runs.filter((run) => run.seen && isJumble(run)).length;
  return failures >= FEWEST_UNREAD && runs.filter(isWord).length < failures;
}

/** What pixels gave of pages that were read in no particular language. There is none for an illegible page. */
export function legibleText(reading: Pick<PageReading, "runs" | "unread">): string | undefined {
  return isIllegible(reading) ? undefined : textOf(reading.runs.filter(({ seen }) => seen));
}

export const illegible = (): Failure => new Failure("illegibleScan");

/** The Latin letters that pass for another alphabet's, and their twins there. */
const TWINS: [RegExp, string, string][] = [
  [/\p{sc=Cyrillic}/gu, "ABCEHKMOPTXaceknopruxy", "АВСЕНКМОРТХасекпоргиху"],
  [/\p{sc=Greek}/gu, "ABEHIKMNOPTXYZaiknopuvx", "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖαικηορυνχ"],
];

/** Spells a word that is mostly Greek or Cyrillic in that alphabet throughout, or no model would know it. */
export function withoutTwins(word: string): string {
  const latin = word.match(/[a-z]/gi) ?? [];
  const [, from, to = ""] =
    TWINS.find(([letters]) => (word.match(letters)?.length ?? 0) > Math.max(1, latin.length)) ?? [];
  return from && latin.every((letter) => from.includes(letter))
    ? word.replace(/[a-z]/gi, (letter) => to[from.indexOf(letter)])
    : word;
}

export function mendTwins(sighting: Sighting): Sighting {
  for (const word of sighting.lines.flatMap(({ words }) => words))
    word.text = word.text.replace(/\p{L}+/gu, withoutTwins);
  return sighting;
}
