import { FLAG_DESCRIPTIONS, type Flag } from "../../shared/flags.ts";
import type { Glossary } from "../../shared/glossary.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { type Markup, plainText } from "../../shared/markup.ts";
import type { Evidence } from "../../shared/rating.ts";
import type { Entry, Problem } from "../../shared/review.ts";
import { capitalise } from "../language/casing.ts";
import type { NameHints } from "../language/facts/people.ts";
import { untagged } from "../segments/rewrite.ts";
import type { Texts } from "./check.ts";
import { doubtAbout, qualityOf } from "./estimate.ts";
import { CHECKS } from "./list.ts";

export interface Circumstances {
  pair: LanguagePair;
  /** From the engine, while its translation stands, and from typesetting. */
  flags: Flag[];
  /** For the estimate, which only a draft gets. */
  evidence?: Evidence;
  hints?: NameHints;
  glossary?: Glossary;
  /** Names the characters of the target that the format cannot show, if there are any. */
  unprintable?: string;
  /** What a person has written for the same source elsewhere. */
  elsewhere?: Markup[];
}

type Subject = Pick<Entry, "source" | "target" | "labels" | "status">;

/** These are checked afresh on the text as it now stands. */
const RECHECKED: Flag[] = ["figures", "code", "name", "negation", "term", "glyph"];

function textsOf({ source, target, labels }: Subject, { elsewhere = [], ...known }: Circumstances): Texts {
  return {
    ...known,
    source: untagged(source).trim(),
    target: untagged(target).trim(),
    tagged: { source, target },
    elsewhere: elsewhere.filter((other) => other !== target).map((other) => plainText(other, labels)),
  };
}

/** Everything to tell the reviewer about a segment, the gravest first. */
export function problemsOf(subject: Subject, circumstances: Circumstances): Problem[] {
  if (!subject.target.trim())
    return [
      { check: "untranslated", grade: "error", text: "The translation is empty, so the page keeps the original" },
    ];
  const texts = textsOf(subject, circumstances);
  const isLeftAlone = subject.status === "kept" || circumstances.flags.includes("language");
  const found = (isLeftAlone ? [] : CHECKS).flatMap(({ check, grade, find }): Problem[] => {
    const finding = find(texts);
    return finding ? [{ check, grade, ...finding }] : [];
  });
  const flags = new Set(circumstances.flags);
  const doubt =
    subject.status === "draft" && !flags.has("untranslated") && doubtAbout({ ...circumstances.evidence, ...texts });
  if (doubt) found.push({ check: "confidence", grade: "warning", ...doubt });
  for (const flag of flags) {
    if (RECHECKED.includes(flag) || found.some(({ check }) => check === flag)) continue;
    const grade = flag === "overflow" ? "error" : "warning";
    found.push({ check: flag, grade, text: capitalise(FLAG_DESCRIPTIONS[flag]) });
  }
  return ["error", "warning", "note"].flatMap((grade) => found.filter((problem) => problem.grade === grade));
}

/** A segment's problems and its estimated quality. What a person has written or approved has 100. */
export function assess(subject: Subject, circumstances: Circumstances): Pick<Entry, "problems" | "quality"> {
  const problems = problemsOf(subject, circumstances);
  const judged = {
    ...circumstances.evidence,
    source: untagged(subject.source).trim(),
    target: untagged(subject.target).trim(),
  };
  return { problems, quality: subject.status === "draft" ? qualityOf(judged, problems) : 100 };
}
