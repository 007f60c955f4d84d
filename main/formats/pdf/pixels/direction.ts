import { widthOf } from "../../../../shared/geometry.ts";
import { type LineReading, spellingOf } from "../../../engines/neural/inference/reader.ts";
import { best, sum } from "../../../support/lists.ts";
import { isVaried } from "./is-text.ts";
import { hasStrokes } from "./letter-size.ts";
import type { TextLine } from "./text-lines.ts";
import type { Turn } from "./turn.ts";

/** How many of the longest lines are read first, and how many others if those decide nothing. */
const SAMPLES = { longest: 3, others: 7 };
/** In font sizes: how much of a line is read. */
const SAMPLE_LENGTH = 12;
/** A letter surer than this speaks for its direction, and a less sure one against it. */
const EVEN = 0.72;
/** For each letter. Another script reads a little in every direction, and should be left upright. */
const TURNED_HANDICAP = 0.07;
/** A direction needs no rival if this many letters read this well. */
const CLEAR = { letters: 14, confidence: 0.93 };

function startOf(line: TextLine): TextLine {
  const right = Math.min(line.right, line.left + SAMPLE_LENGTH * line.size);
  return { ...line, right, baseline: line.baseline + (line.slope * (right - line.right)) / 2 };
}

/** Rows of stars or bars say nothing, and nor do the signs that look the same upside down. */
function confidencesIn(readings: LineReading[]): number[] {
  return readings
    .filter(({ characters }) => isVaried(spellingOf(characters)))
    .flatMap(({ characters }) => characters.filter(({ text }) => /[^\P{L}oOlI]|[2-57]/u.test(text)))
    .map(({ confidence }) => confidence);
}

const isClear = (confidences: number[]): boolean =>
  confidences.length >= CLEAR.letters && sum(confidences) > CLEAR.confidence * confidences.length;

const isUpright = ({ degrees }: Turn): boolean => Math.abs(degrees) < 45;

/**
 * Tries the turns on samples of their lines, and takes the one that reads best. If none reads at all, as with an
 * unknown script, the first upright one is taken.
 */
export async function bestTurn(
  turns: Iterable<Turn>,
  read: (lines: TextLine[], turn: Turn) => Promise<LineReading[]>,
): Promise<Turn | undefined> {
  const tried: { turn: Turn; score: number }[] = [];
  for (const turn of turns) {
    const ranked = turn.lines
      .map((line) => ({
        line,
        length: Math.min(line.blobs.filter(hasStrokes).length, (2 * widthOf(line)) / line.size),
      }))
      .sort((a, b) => b.length - a.length)
      .map(({ line }) => startOf(line));
    const confidences = confidencesIn(await read(ranked.slice(0, SAMPLES.longest), turn));
    if (isClear(confidences)) return turn;
    const step = Math.max(1, Math.floor(ranked.length / 2 / SAMPLES.others));
    const others = ranked.slice(SAMPLES.longest).filter((_, at) => at % step === 0);
    const more = confidencesIn(await read(others.slice(0, SAMPLES.others), turn));
    const evidence = sum([...confidences, ...more].map((confidence) => confidence - EVEN));
    if (isClear(more) || evidence > 12) return turn;
    tried.push({
      turn,
      score: isUpright(turn)
        ? 1.3 * Math.max(0, evidence) + 0.5
        : evidence - TURNED_HANDICAP * (confidences.length + more.length),
    });
  }
  return best(tried, ({ score }) => score)?.turn;
}
