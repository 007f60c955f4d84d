import { grow, heightOf, inFrame, type TurnedBox, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { sum } from "../../../support/lists.ts";
import { SURE } from "../page.ts";
import { boxOfLine, type SeenLine, type Sighting } from "../pixels/sighting.ts";
import { isJumble } from "./legibility.ts";

/** Text is illegible if more than this share of its letters is in words with a doubtful character. */
const MOST_DOUBT = 0.5;
/** A line with less doubt than this is legible among whatever neighbours. */
const LITTLE_DOUBT = 0.15;
/** In letters. Fewer cannot show that they are nonsense, and a doubtful word or two stay in the picture anyway. */
const FEWEST_LETTERS = 16;
/** In heights of a line: how far above and below it others count as its neighbours. */
const REACH = 2.2;

interface Tally {
  box: TurnedBox;
  letters: number;
  doubtful: number;
}

function tallyOf(line: SeenLine): Tally {
  const words = line.words.filter(({ text }) => /\p{L}/u.test(text));
  const doubtful = words.filter(
    ({ text, confidences }) =>
      isJumble({ text }) || confidences.some((confidence, at) => confidence < SURE && /\p{L}/u.test(text[at])),
  );
  const count = (some: typeof words): number => sum(some.map(({ text }) => text.length));
  return { box: boxOfLine(line), letters: count(words), doubtful: count(doubtful) };
}

/** About two letters stand in the height of a line. */
function tallyOfUnread(box: TurnedBox): Tally {
  const letters = (2 * widthOf(box)) / heightOf(box);
  return { box, letters, doubtful: letters };
}

/**
 * Handwriting, another script or very poor print yields letters too, and their translation would be printed over the
 * only true copy. Such lines count as unread. Each is judged with its neighbours, so that a paragraph stays as a whole.
 */
export function withoutIllegible(sighting: Sighting): Sighting {
  const tallies = sighting.lines.map(tallyOf);
  const grid = new Grid(48, [...tallies, ...sighting.unread.map(tallyOfUnread)], ({ box }) => inFrame(box, 0));
  const isIllegible = (own: Tally): boolean => {
    if (own.doubtful <= LITTLE_DOUBT * own.letters) return false;
    const height = heightOf(own.box);
    const around = inFrame({ ...grow(own.box, height, REACH * height), angle: own.box.angle }, 0);
    const near = grid.near(around).filter(({ box }) => box.angle === own.box.angle);
    const isNonsense = (some: Tally[], share: number): boolean => {
      const letters = sum(some.map((tally) => tally.letters));
      return letters >= FEWEST_LETTERS && sum(some.map(({ doubtful }) => doubtful)) > share * letters;
    };
    return isNonsense(near, MOST_DOUBT) || isNonsense([own], 1 - LITTLE_DOUBT);
  };
  const verdicts = tallies.map(isIllegible);
  const left = tallies.filter((_, at) => verdicts[at]).map(({ box }) => box);
  return {
    ...sighting,
    lines: sighting.lines.filter((_, at) => !verdicts[at]),
    unread: [...sighting.unread, ...left],
    clutter: [...sighting.clutter, ...sighting.unread, ...left],
  };
}
