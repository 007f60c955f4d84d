import { best, remember } from "../../support/lists.ts";
import { bySuitability } from "./fields.ts";
import type { Sense, Termbase } from "./termbase.ts";

const SHORTEST_PART = 4;
const LONGEST_COMPOUND = 48;
const MOST_PARTS = 4;
/** What joins a part to the next, and what the part has lost: "Arbeit-s-zeit", "Miet(e)-vertrag". */
const JOINTS: [added: string, lost: string][] = [
  ["", ""],
  ["s", ""],
  ["n", ""],
  ["", "e"],
  ["en", ""],
  ["es", ""],
  ["e", ""],
  ["s", "e"],
];

/**
 * The parts of a German compound, if the termbase has them all: the fewest, and among those the ones that end in the
 * longest part.
 */
export function partsOf(termbase: Termbase, word: string, fields: readonly string[]): Sense[] | undefined {
  if (termbase.from !== "de" || word.length > LONGEST_COMPOUND) return undefined;
  const senseOf = (part: string, isLast: boolean): Sense | undefined => {
    const senses = termbase.lookUp(part).filter(({ use, source, form }) => {
      const isNoun = /^\p{Lu}/u.test(source) && use !== "fixed" && (part.length >= SHORTEST_PART || use === "part");
      return isLast ? isNoun && !source.endsWith("-") : (isNoun || use === "part") && form === "same";
    });
    // A word often means something else in a compound than alone, unless the document's field says otherwise.
    const own = senses.filter(({ use, field }) => use === "part" || (use === "field" && fields.includes(field)));
    const fitting = own.length > 0 ? own : senses.filter(({ use }) => use !== "field");
    return bySuitability(fitting, fields)[0];
  };
  const modifier = (part: string): Sense | undefined => {
    const bare = part.replace(/-$/, "");
    for (const [added, lost] of JOINTS) {
      const root = bare.slice(0, bare.length - added.length);
      const sense = bare.toLowerCase().endsWith(added) && root.length > 1 ? senseOf(root + lost, false) : undefined;
      if (sense) return sense;
    }
    return undefined;
  };
  const known = new Map<number, Sense[]>();
  const from = (start: number): Sense[] =>
    remember(known, start, () => {
      const whole = start > 0 ? senseOf(word.slice(start), true) : undefined;
      if (whole) return [whole];
      const ways: Sense[][] = [];
      for (let cut = start + 2; cut <= word.length - 2; cut++) {
        const first = word[cut] === "-" ? undefined : modifier(word.slice(start, cut));
        if (first && from(cut).length > 0) ways.push([first, ...from(cut)]);
      }
      return best(ways, (parts) => parts[parts.length - 1].source.length - 100 * parts.length) ?? [];
    });
  const parts = from(0);
  return parts.length > 1 && parts.length <= MOST_PARTS ? parts : undefined;
}
