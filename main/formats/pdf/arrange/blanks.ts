import { widthOf } from "../../../../shared/geometry.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import { type Line, type Run, textOf } from "../page.ts";
import { ABSENT, traitsOf } from "./cues.ts";
import type { Judge } from "./judge.ts";
import { lineOf } from "./line.ts";
import { isLeader } from "./markers.ts";

/** In characters. Less, such as "In … on", is two labels. */
const SHORTEST_SENTENCE = 7;
const UNIT = /^(?:EUR|USD|GBP|CHF|[\p{Sc}%]|[ckm]?m[²³]?|[km]?g)$/u;

const signOf = ({ text, fixed }: Run): number =>
  fixed === "symbol" ? -1 : [/^_+$/, /^[.·…]+$/].findIndex((sign) => sign.test(text));

/** A leader or a blank after a label stays where it is, but a blank that stands for a word has to travel with its sentence. */
function isInSentence(before: Line | undefined, blank: Line, after: Line | undefined, judge: Judge): boolean {
  const words = [before, after].flatMap((side) => side?.runs ?? []).filter(({ text }) => /\p{L}/u.test(text));
  if (!blank.runs[0].glyphs || textOf(words).length < SHORTEST_SENTENCE) return false;
  const sides = [before, after].flatMap((side) => traitsOf(side ?? blank).map((trait) => (side ? trait : ABSENT)));
  const features = [widthOf(blank) / blank.size, signOf(blank.runs[0]), ...sides];
  return judge("blank", features, before ?? (after as Line), blank);
}

/** Cuts a line at its leaders and its lines to write on, and makes fixed items of the blanks in its sentences. */
export function splitAtLeaders(line: Line, judge: Judge): Line[] {
  const blanks = splitWhere(line.runs, (run, [first]) => signOf(run) !== signOf(first)).filter(
    (runs) => signOf(runs[0]) >= 0 && isLeader({ runs }),
  );
  if (blanks.length === 0) return [line];
  const edges = new Set(blanks.flatMap((runs) => [runs[0], line.runs[line.runs.indexOf(last(runs)) + 1]]));
  const pieces = splitWhere(line.runs, (run) => edges.has(run)).map(lineOf);
  const staying = pieces.filter((piece, at) => {
    if (!isLeader(piece)) return false;
    if (!isInSentence(pieces[at - 1], piece, pieces[at + 1], judge)) return true;
    for (const dot of piece.runs) Object.assign(dot, { fixed: "symbol", spaced: dot === piece.runs[0] });
    const [next, power] = pieces[at + 1]?.runs ?? [];
    // Without a figure before it, an engine takes a unit for a word that it may move or drop.
    const unit = next && UNIT.test(next.text) ? [next, ...(/^[²³]$/.test(power?.text) ? [power] : [])] : [];
    for (const run of unit) Object.assign(run, { fixed: "symbol", spaced: false });
    if (next && !next.fixed) next.spaced ||= /^[\p{L}\p{N}]/u.test(next.text);
    return false;
  });
  const groups = splitWhere(pieces, (piece, others) => staying.includes(piece) || staying.includes(last(others)));
  return groups.map((group) => lineOf(group.flatMap(({ runs }) => runs)));
}
