import { FLAG_DESCRIPTIONS, type Flag } from "../../shared/flags.ts";
import type { Glossary } from "../../shared/glossary.ts";
import { type Markup, plainText, spellTag, tagsOf } from "../../shared/markup.ts";
import type { Entry, Problem } from "../../shared/review.ts";
import { capitalise } from "../language/casing.ts";
import { figuresDiffer } from "./faults.ts";

export interface Circumstances {
  /** From the model, while its translation stands, and from typesetting. */
  flags: Flag[];
  glossary: Glossary;
  /** Names the characters of the target that the format cannot show, if there are any. */
  unprintable?: string;
  /** What a person has written for the same source elsewhere. */
  elsewhere: Markup[];
}

type Subject = Pick<Entry, "source" | "target" | "labels" | "status" | "quality">;
type Check = (subject: Subject & Circumstances, source: string, target: string) => string | false | undefined;

/** A word or two always scores low, and a form would be all flags. */
const lowQualityFor = (source: string): number => (source.length < 25 ? 25 : 40);
/** These are checked afresh on the text as it now stands. */
const RECHECKED: Flag[] = ["figures", "term", "glyph"];
/** Marks that end a sentence alike in different scripts. */
const ENDS = [".。।۔", "?？؟", "!！", ":：", ";；؛", ",，、،"];

const quoted = (texts: string[]): string => [...new Set(texts)].map((text) => `“${text}”`).join(", ");
const endOf = (text: string): number => {
  const mark = text.replace(/[\s"'“”„‘’«»)\]」』]+$/u, "").at(-1) ?? " ";
  return ENDS.findIndex((marks) => marks.includes(mark));
};
/** A Chinese, Japanese or Korean character says about as much as three letters. */
const bulkOf = (text: string): number => text.replace(/[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}]/gu, "xxx").length + 12;

function tagCheck(wantsAtoms: boolean): Check {
  const spelled = (markup: Markup): string[] =>
    tagsOf(markup)
      .filter(({ kind }) => (kind === "atom") === wantsAtoms)
      .map(spellTag);
  return ({ source, target }) => {
    const wanted = spelled(source);
    const found = spelled(target);
    const missing = new Set(wanted.filter((tag) => !found.includes(tag)));
    const surplus = found.filter((tag, at) => !wanted.includes(tag) || (wantsAtoms && found.indexOf(tag) < at));
    if (missing.size > 0) return `Missing ${wantsAtoms ? "placeholder" : "formatting tag"} ${[...missing].join(" ")}`;
    return surplus.length > 0 && `The source has no tag for ${surplus.join(" ")}`;
  };
}

const CHECKS: [Problem["check"], Problem["grade"], Check][] = [
  ["placeholder", "error", tagCheck(true)],
  ["glyph", "error", ({ unprintable }) => unprintable && capitalise(unprintable)],
  ["formatting", "warning", tagCheck(false)],
  ["figures", "warning", (_, source, target) => figuresDiffer(source, target) && capitalise(FLAG_DESCRIPTIONS.figures)],
  [
    "term",
    "warning",
    ({ glossary }, source, target) => {
      const wanted = glossary.missing(source, target).map(({ terms }) => terms[0].target);
      return wanted.length > 0 && `The glossary asks for ${quoted(wanted)}`;
    },
  ],
  [
    "copied",
    "warning",
    ({ status }, source, target) =>
      status !== "draft" &&
      source === target &&
      /\p{Ll}{3} \p{L}{2}/u.test(source) &&
      "The translation is the same as the source",
  ],
  [
    "length",
    "warning",
    (_, source, target) => {
      const ratio = bulkOf(target) / bulkOf(source);
      return (
        (ratio < (source.length < 50 ? 0.4 : 0.5) || ratio > 2) &&
        `The translation is much ${ratio < 1 ? "shorter" : "longer"} than the source`
      );
    },
  ],
  [
    "punctuation",
    "note",
    (_, source, target) => endOf(source) !== endOf(target) && "The end punctuation differs from the source",
  ],
  [
    "inconsistent",
    "warning",
    ({ elsewhere, target, labels }) => {
      const others = elsewhere.filter((other) => other !== target).map((other) => plainText(other, labels));
      return others.length > 0 && `The same source is translated elsewhere as ${quoted(others.slice(-2))}`;
    },
  ],
  [
    "confidence",
    "warning",
    ({ status, quality, flags }, source) =>
      status === "draft" &&
      flags.length === 0 &&
      quality < lowQualityFor(source) &&
      capitalise(FLAG_DESCRIPTIONS.confidence),
  ],
];

/** Everything to tell the reviewer about a segment, the gravest first. */
export function problemsOf(subject: Subject, circumstances: Circumstances): Problem[] {
  const [source, target] = [subject.source, subject.target].map((markup) => plainText(markup).trim());
  if (!subject.target.trim())
    return [
      { check: "untranslated", grade: "error", text: "The translation is empty, so the page keeps the original" },
    ];
  const found = (subject.status === "kept" ? [] : CHECKS).flatMap(([check, grade, run]): Problem[] => {
    const text = run({ ...subject, ...circumstances }, source, target);
    return text ? [{ check, grade, text }] : [];
  });
  for (const flag of new Set(circumstances.flags)) {
    if (RECHECKED.includes(flag) || found.some(({ check }) => check === flag)) continue;
    const grade = flag === "overflow" ? "error" : "warning";
    found.push({ check: flag, grade, text: capitalise(FLAG_DESCRIPTIONS[flag]) });
  }
  return ["error", "warning", "note"].flatMap((grade) => found.filter((problem) => problem.grade === grade));
}
