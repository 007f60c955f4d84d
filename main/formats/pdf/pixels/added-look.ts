import {
  centreOf,
  chain,
  frame,
  grow,
  heightOf,
  holds,
  inFrame,
  type TurnedBox,
  transformBox,
  widthOf,
} from "../../../../shared/geometry.ts";
import type { AddedReader } from "../../../engines/neural/inference/added-reader.ts";
import { Grid } from "../../../support/grid.ts";
import { commonest } from "../../../support/lists.ts";
import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import { AddedLines, trackOfDetected } from "./added-lines.ts";
import { charactersFor } from "./added-reading.ts";
import { type DetectedLine, detectLines } from "./detected-lines.ts";
import type { Ink } from "./ink.ts";
import { Rivals } from "./rivals.ts";
import { Scanner } from "./scanner.ts";
import { angleOf, type Sheet } from "./sheet.ts";
import { boxOfLine, emptySighting, isPlain, type SeenLine, type Sighting } from "./sighting.ts";

/** How many lines show the script of a page whose language is not known. */
const SAMPLES = 3;
/** A line is read again unless our own plain lines cover this much of it. */
const COVERED = 0.8;

const detectOn = ({ grey }: Sheet, { size, toSheet }: Ink, added: AddedReader): Promise<DetectedLine[]> =>
  detectLines(added, grey, size * toSheet[0]);

/** Reads a page in Chinese or Japanese, which our own reader cannot. */
export async function lookWithAdded(
  sheet: Sheet,
  ink: Ink,
  added: AddedReader,
  detected?: DetectedLine[],
): Promise<Sighting> {
  const found = detected ?? (await detectOn(sheet, ink, added));
  const lines = await new AddedLines(sheet, added, undefined).read(found);
  const rivals = new Rivals();
  rivals.offer(lines);
  const unread = found
    .filter((line) => widthOf(line) > 3 * heightOf(line) && rivals.cover(trackOfDetected(line, sheet)) < 0.3)
    .map((line): TurnedBox => {
      const toPage = chain(line.toSheet, sheet.toPage);
      return { ...transformBox(line, chain(toPage, frame(angleOf(toPage)))), angle: angleOf(toPage) };
    });
  const scanner = new Scanner(sheet, ink);
  const written = new Grid(48, lines.map(boxOfLine), (box) => inFrame(box, 0));
  const isWritten = (box: TurnedBox): boolean =>
    written
      .near(inFrame(box, 0))
      .some((line) => holds(grow(line, 0.2 * heightOf(line)), centreOf(inFrame(box, line.angle))));
  const angle = lines.length > 0 ? commonest(lines, (line) => line.angle) : 0;
  const rules = scanner.findRules(((angleOf(sheet.toPage) - angle + 765) % 90) - 45);
  const [ownRules, clutter] = [rules, scanner.clutter()].map((boxes) => boxes.filter((box) => !isWritten(box)));
  return { ...emptySighting(), lines, unread, rules: ownRules, clutter };
}

function isMostlyIdeographic(lines: SeenLine[]): boolean {
  const letters = lines.flatMap(({ words }) => words.flatMap(({ text }) => text.match(/\p{L}/gu) ?? []));
  return letters.filter((letter) => IDEOGRAPHIC.test(letter)).length > Math.max(1, 0.3 * letters.length);
}

/**
 * Offers the added reader's lines where our own are missing or unsure. If they show a page of unknown language to be
 * Chinese or Japanese, its whole sighting is returned instead.
 */
export async function readMissedLines(
  sheet: Sheet,
  ink: Ink,
  added: AddedReader,
  letters: string | undefined,
  degrees: number | undefined,
  rivals: Rivals,
): Promise<Sighting | undefined> {
  const found = await detectOn(sheet, ink, added);
  const missed = found.filter((line) => {
    const track = trackOfDetected(line, sheet);
    const words = rivals.along(track).flatMap((rival) => rival.words);
    return rivals.cover(track) < COVERED || words.filter(isPlain).length < COVERED * words.length;
  });
  if (letters === undefined) {
    const longest = missed.toSorted((a, b) => widthOf(b) - widthOf(a)).slice(0, SAMPLES);
    if (isMostlyIdeographic(await new AddedLines(sheet, added, undefined).read(longest)))
      return lookWithAdded(sheet, ink, added, found);
  }
  rivals.offer(await new AddedLines(sheet, added, charactersFor(letters)).read(missed, degrees));
  return undefined;
}
