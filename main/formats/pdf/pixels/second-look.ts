import type { Ink } from "./ink.ts";
import type { Rivals, Track } from "./rivals.ts";
import { Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import { isPlain } from "./sighting.ts";

/** A page is looked at again for faint print if more than these shares of its ink are faint, its letters left or its words unsure. */
const AGAIN = { faint: 0.05, unread: 0.04, unsure: 0.3 };

export function deservesSecondLook(first: Scanner, { faintShare }: Ink): boolean {
  const words = first.sighting.lines.flatMap((line) => line.words);
  const unsure = words.filter((word) => !isPlain(word));
  return (
    words.length === 0 ||
    faintShare > AGAIN.faint ||
    first.unreadShare > AGAIN.unread ||
    unsure.length > AGAIN.unsure * words.length
  );
}

/** Whether one line has been read already in just that place. */
const isKnown = (track: Track, rivals: Rivals): boolean =>
  (1 - rivals.cover(track)) * track.length < 1.5 && rivals.along(track).length === 1;

export async function lookAgain(sheet: Sheet, faint: Ink, first: Scanner, rivals: Rivals): Promise<void> {
  const second = new Scanner(sheet, faint);
  await second.readAfter(first, (track) => isKnown(track, rivals));
  rivals.offer(second.sighting.lines);
}
