import { apply, around, frame, grow, type Point, type TurnedBox } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { last, range, sum } from "../../../support/lists.ts";
import { LINE } from "./line-image.ts";
import type { SeenLine } from "./sighting.ts";

/** Points on the page along the middle of a line's small letters, about a letter apart. */
export type Track = Point[];

/** In pixels of the line image. */
const STEP = 10;
/** What a new reading must have over an old one. Less is chance. */
const MARGIN = 0.5;

export function trackOf({ words, toPage, bend }: SeenLine): Track {
  const left = words[0].edges[0];
  const width = last(last(words).edges) - left;
  const count = Math.max(1, Math.round(width / STEP));
  return range(count).map((step) => {
    const column = left + ((step + 0.5) * width) / count;
    return apply(toPage, column, LINE.baseline - 0.28 * LINE.size + (bend?.[Math.floor(column)] ?? 0));
  });
}

export function trackOfBox({ left, right, top, bottom, angle }: TurnedBox): Track {
  const count = Math.max(1, Math.round((2 * (right - left)) / (bottom - top)));
  return range(count).map((step) =>
    apply(frame(angle), left + ((step + 0.5) * (right - left)) / count, (top + bottom) / 2),
  );
}

/** A sure character adds to a line's merit, and a guess takes from it. */
const meritOf = ({ words }: SeenLine): number =>
  sum(words.flatMap(({ confidences }) => confidences.map((confidence) => confidence ** 3 - 0.35)));

/** A page's lines. The same ink can be read twice, as dark and as faint or in two directions, and the better reading stays. */
export class Rivals {
  readonly #grid = new Grid<SeenLine>(24);
  /** Each with the number of its track's points. */
  readonly #kept = new Map<SeenLine, number>();

  get lines(): SeenLine[] {
    return [...this.#kept.keys()];
  }

  /** The share of a track that the lines cover. */
  cover(track: Track): number {
    return track.filter((point) => this.#at(point).length > 0).length / track.length;
  }

  /** The lines that a track runs along, or crosses if either is short. */
  along(track: Track): SeenLine[] {
    const hits = Map.groupBy(
      track.flatMap((point) => this.#at(point)),
      (line) => line,
    );
    return [...hits].flatMap(([line, { length }]) =>
      length >= Math.min(2, track.length / 2, (this.#kept.get(line) ?? 0) / 2) ? line : [],
    );
  }

  /** Takes the lines that are better than those in their place. Several pieces may together beat one line. */
  offer(lines: SeenLine[]): void {
    const offers = new Map(
      lines.map((line) => {
        const track = trackOf(line);
        return [line, { line, track, merit: meritOf(line), rivals: this.along(track) }];
      }),
    );
    const contested = [...offers.values()].filter(({ rivals }) => rivals.length > 0);
    const wins = (rivals: SeenLine[]): boolean => {
      const allies = contested.filter((other) => other.rivals.some((rival) => rivals.includes(rival)));
      const opponents = new Set(allies.flatMap((ally) => ally.rivals));
      return sum(allies.map(({ merit }) => merit)) > sum([...opponents].map(meritOf)) + MARGIN;
    };
    const winners = [...offers.values()].filter(({ rivals }) => rivals.length === 0 || wins(rivals));
    for (const { line, track, rivals } of winners.sort((a, b) => b.merit - a.merit)) {
      if (this.along(track).some((rival) => offers.has(rival))) continue;
      for (const rival of rivals) this.#kept.delete(rival);
      this.#kept.set(line, track.length);
      const reach = 0.55 * STEP * Math.hypot(line.toPage[0], line.toPage[1]);
      for (const point of track) this.#grid.add(line, grow(around([point]), reach));
    }
  }

  #at(point: Point): SeenLine[] {
    return [...new Set(this.#grid.near(around([point])))].filter((line) => this.#kept.has(line));
  }
}
