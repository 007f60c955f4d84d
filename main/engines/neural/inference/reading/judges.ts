import { remember } from "../../../../support/lists.ts";
import type { Judge } from "./beam.ts";
import type { PageLanguage } from "./page-language.ts";

type Kind = "small" | "capital" | "digit" | "space" | "period" | "stop" | "apostrophe" | "link" | "bracket" | "sign";

const KINDS: [Kind, RegExp][] = [
  ["small", /\p{Ll}/u],
  ["capital", /\p{Lu}/u],
  ["digit", /\d/],
  ["space", / /],
  ["period", /\./],
  ["stop", /[,:;!?]/],
  ["apostrophe", /['’]/],
  ["link", /[-/]/],
  ["bracket", /[()"„“”‚‘«»–—%\p{No}\p{Sc}]/u],
];
const kinds = new Map<string, Kind>();
const kindOf = (character: string): Kind =>
  remember(kinds, character, () => KINDS.find(([, pattern]) => pattern.test(character))?.[0] ?? "sign");
const isLetter = (kind: Kind): boolean => kind === "small" || kind === "capital";

/** In nats, as all costs here: of a character that is no letter. */
const OWN_COST: Partial<Record<Kind, number>> = {
  digit: 2.5,
  space: 2,
  period: 2.5,
  stop: 2.5,
  apostrophe: 2,
  link: 3.5,
  bracket: 4,
  sign: 7,
};
/** Of one kind straight after another. */
const SEQUENCE_COST: Partial<Record<Kind, Partial<Record<Kind, number>>>> = {
  small: { capital: 6, digit: 7 },
  capital: { digit: 3 },
  digit: { small: 4, capital: 3, apostrophe: 3 },
  space: { digit: 3 },
  period: { small: 3, capital: 2, stop: 2 },
  stop: { small: 3, capital: 2, period: 4, stop: 4 },
  apostrophe: { apostrophe: 5 },
  sign: { small: 2, capital: 2 },
};
const SMALL_AFTER_CAPITALS = 5;
const SMALL_AFTER_PERIOD = 4;
/** What a character costs on average. Without this allowance, the shorter reading would always win. */
const ALLOWANCE = 2;
/** The reader has learnt some spelling itself, so the language counts for less than the picture. */
const WEIGHT = 0.6;

interface Written {
  cost: number;
  kind: Kind;
  /** The letters since the last character that was none, and what their spelling has added to the cost. */
  word: string;
  spelling: number;
  /** What its changes of case have added. */
  casing: number;
  /** Whether that word follows an apostrophe or begins a line, and so may be the end of a longer one. */
  mayBeTail: boolean;
}

/** Weighs running text by its spelling. `following` is the character after the next space. */
export function proseJudge(language: PageLanguage, startsLine: boolean, following: string): Judge<Written> {
  const ending = ({ word, spelling, casing, mayBeTail }: Written, next: string): number => {
    if (!word) return 0;
    const mayBeHead = next === "-" || kindOf(next) === "apostrophe";
    const spelt = language.wordCost(word, { mayBeTail, mayBeHead });
    return Math.min(spelt, language.knownCost(word, next) - casing) - spelling;
  };
  return {
    start: { cost: 0, kind: "space", word: "", spelling: 0, casing: 0, mayBeTail: startsLine },
    after(state, character) {
      const kind = kindOf(character);
      if (kind === "space" && state.kind === "space") return state;
      const base = (SEQUENCE_COST[state.kind]?.[kind] ?? 0) - ALLOWANCE;
      if (!isLetter(kind)) {
        const cost = state.cost + WEIGHT * (base + (OWN_COST[kind] ?? 0) + ending(state, character));
        return { cost, kind, word: "", spelling: 0, casing: 0, mayBeTail: kind === "apostrophe" };
      }
      const spelling = language.letterCost(state.word, character);
      const leavesCapitals = kind === "small" && state.kind === "capital" && state.word.length > 1;
      const casing = leavesCapitals ? SMALL_AFTER_CAPITALS : 0;
      return {
        cost: state.cost + WEIGHT * (base + spelling + casing),
        casing: state.casing + casing,
        kind,
        word: state.word + character,
        spelling: state.spelling + spelling,
        mayBeTail: state.mayBeTail,
      };
    },
    finalCost(state) {
      const stopsEarly = state.kind === "period" && kindOf(following) === "small";
      return state.cost + WEIGHT * (ending(state, " ") + (stopsEarly ? SMALL_AFTER_PERIOD : 0));
    },
  };
}

/** What the end of a code costs. The first that matches counts. */
const ODD_ENDINGS: [RegExp, number][] = [
  // What passes for a 0, a 1 or a slash: between two digits, or beside one.
  [/\d[lIOoJ|[\]]+[.,]?\d$/, 4],
  // A code keeps to its separator, and in some faces a J hangs below the line as a slash does.
  [/\/\d+[J()[\]]\p{Lu}$/u, 5],
  [/^\$\.$/, 2.5],
  [/(?:\d[lIOoJ|]|[lIOo|]\d)$/, 1],
  // Digits all have one width, so a narrow one seems to have a space beside it.
  [/\d \d$/, 1],
];

/**
 * Weighs amounts and codes, which have no spelling. It has no liking for one digit or one letter over another, nor for
 * a shorter reading: it only knows that digits keep together.
 */
export const codeJudge: Judge<{ cost: number; text: string }> = {
  start: { cost: 0, text: "" },
  after(state, character) {
    const text = state.text.slice(-7) + character;
    return { cost: state.cost + (ODD_ENDINGS.find(([ending]) => ending.test(text))?.[1] ?? 0), text };
  },
  finalCost: ({ cost }) => cost,
};
