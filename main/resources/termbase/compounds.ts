import { pluralOf } from "../../language/english-forms.ts";
import { best, last, remember, sum } from "../../support/lists.ts";
import { Dictionary } from "./dictionary.ts";
import { bySuitability } from "./fields.ts";
import { inForm, type Reading, readingsOf } from "./forms.ts";
import type { Termbase } from "./termbase.ts";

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

/** What a part costs that only the dictionary has, or only its rough half, beside the 100 that any part costs. */
const COSTS = { listed: 0, word: 20, rough: 50 };

/** Where parts may come from. The further it reaches, the more names and set compounds it takes apart. */
export type Reach = "termbase" | "words" | "rough";

interface Part {
  target: string;
  letters: number;
  cost: number;
}

function listedPart(termbase: Termbase, part: string, isLast: boolean, fields: readonly string[]): Part | undefined {
  const senses = termbase.lookUp(part).filter(({ use, source, form }) => {
    const isNoun = /^\p{Lu}/u.test(source) && use !== "fixed" && (part.length >= SHORTEST_PART || use === "part");
    return isLast ? isNoun && !source.endsWith("-") : (isNoun || use === "part") && form === "same";
  });
  // A word often means something else in a compound than alone, unless the document's field says otherwise.
  const own = senses.filter(({ use, field }) => use === "part" || (use === "field" && fields.includes(field)));
  const [sense] = bySuitability(own.length > 0 ? own : senses.filter(({ use }) => use !== "field"), fields);
  if (!sense) return undefined;
  const isMany = isLast && sense.form === "inflected" && !/(?:s|in)$/.test(part);
  return { target: isMany ? pluralOf(sense.target) : sense.target, letters: part.length, cost: COSTS.listed };
}

/** A first part can also be an adjective, or the stem of a verb. */
function dictionaryPart(part: string, isLast: boolean, reach: Reach): Part | undefined {
  const dictionary = Dictionary.for("de", "en");
  if (!dictionary || reach === "termbase" || part.length < SHORTEST_PART) return undefined;
  const spelt = (word: string, isVerb: boolean): Reading[] =>
    dictionary
      .lookUp(word)
      .filter((found) => found.word.toLowerCase() === word.toLowerCase() && (found.wordClass === "v") === isVerb)
      .map((found) => ({ ...found, form: isVerb ? "present participle" : "plain" }));
  const readings = isLast
    ? readingsOf(part, dictionary).filter(({ wordClass }) => wordClass === "n")
    : [...spelt(part, false), ...spelt(`${part}en`, true).filter(({ isRough }) => !isRough)];
  const reading = readings.find(({ isRough }) => !isRough || reach === "rough");
  if (!reading) return undefined;
  const cost = reading.isRough ? COSTS.rough : COSTS.word;
  return { target: inForm(reading.translations[0], reading.form), letters: part.length, cost };
}

/**
 * The English for the parts of a German compound, if all are known: the fewest and surest, and among those the ones
 * that end in the longest part.
 */
export function partsOf(
  termbase: Termbase,
  word: string,
  fields: readonly string[],
  reach: Reach = "termbase",
): string[] | undefined {
  if (termbase.from !== "de" || word.length > LONGEST_COMPOUND) return undefined;
  const partOf = (spellings: string[], isLast: boolean): Part | undefined =>
    spellings
      .values()
      .map((part) => listedPart(termbase, part, isLast, fields))
      .find(Boolean) ??
    spellings
      .values()
      .map((part) => dictionaryPart(part, isLast, reach))
      .find(Boolean);
  const modifier = (part: string): Part | undefined => {
    const bare = part.replace(/-$/, "");
    const roots = JOINTS.filter(([added]) => bare.toLowerCase().endsWith(added) && bare.length > added.length + 1);
    return partOf(
      roots.map(([added, lost]) => bare.slice(0, bare.length - added.length) + lost),
      false,
    );
  };
  const known = new Map<number, Part[]>();
  const from = (start: number): Part[] =>
    remember(known, start, () => {
      const whole = start > 0 ? partOf([word.slice(start)], true) : undefined;
      if (whole) return [whole];
      const ways: Part[][] = [];
      for (let cut = start + 2; cut <= word.length - 2; cut++) {
        const first = word[cut] === "-" ? undefined : modifier(word.slice(start, cut));
        if (first && from(cut).length > 0) ways.push([first, ...from(cut)]);
      }
      return best(ways, (parts) => last(parts).letters - sum(parts.map(({ cost }) => 100 + cost))) ?? [];
    });
  const parts = from(0);
  return parts.length > 1 && parts.length <= MOST_PARTS ? parts.map(({ target }) => target) : undefined;
}
