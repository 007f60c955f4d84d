import { FLAG_DESCRIPTIONS, type Flag } from "../../shared/flags.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import type { Problem } from "../../shared/review.ts";
import { capitalise } from "../language/casing.ts";
import { sum } from "../support/lists.ts";
import type { Check } from "./check.ts";
import { losesItems } from "./enumerations.ts";
import { codes, figures, names, negation } from "./facts/checks.ts";
import { repetition } from "./repetition.ts";
import { formatting, placeholders } from "./tags.ts";
import { terms } from "./terms.ts";
import { copied, inconsistent, invented, length, punctuation } from "./wording.ts";

interface Listed {
  check: Problem["check"];
  grade: Problem["grade"];
  /** How much it counts against a translation when another could be chosen. */
  severity: number;
  find: Check;
}

const described = (flag: Flag) => ({ text: capitalise(FLAG_DESCRIPTIONS[flag]) });
const glyphs: Check = ({ unprintable }) => !!unprintable && { text: capitalise(unprintable) };
const omission: Check = ({ source, target, pair }) => losesItems(source, target, pair) && described("omission");

/** Every check of a source and its target. */
export const CHECKS: Listed[] = [
  { check: "placeholder", grade: "error", severity: 4, find: placeholders },
  { check: "glyph", grade: "error", severity: 0, find: glyphs },
  { check: "formatting", grade: "warning", severity: 0, find: formatting },
  { check: "figures", grade: "warning", severity: 8, find: figures },
  { check: "code", grade: "warning", severity: 8, find: codes },
  { check: "negation", grade: "warning", severity: 5, find: negation },
  { check: "name", grade: "warning", severity: 2, find: names },
  { check: "term", grade: "warning", severity: 3, find: terms },
  { check: "copied", grade: "warning", severity: 1, find: copied },
  { check: "repetition", grade: "warning", severity: 2, find: repetition },
  { check: "length", grade: "warning", severity: 3, find: length },
  { check: "omission", grade: "warning", severity: 3, find: omission },
  { check: "invented", grade: "warning", severity: 3, find: invented },
  { check: "inconsistent", grade: "warning", severity: 0, find: inconsistent },
  { check: "punctuation", grade: "note", severity: 0, find: punctuation },
];

/** What an engine should try to mend in a translation of plain text. */
export function faultsOf(source: string, target: string, pair: LanguagePair): Flag[] {
  const texts = { source, target, pair, tagged: { source: "", target: "" } };
  return CHECKS.filter(({ severity, find }) => severity > 0 && find(texts)).map(({ check }) => check as Flag);
}

export function severity(flags: Flag[]): number {
  return sum(flags.map((flag) => CHECKS.find(({ check }) => check === flag)?.severity ?? 0));
}
