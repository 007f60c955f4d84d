import { last } from "../../../support/lists.ts";
import type { Line } from "../page.ts";
import models from "./models.json" with { type: "json" };

/** Whether a gap in a row is a mere space, a line wraps into the one below, and a blank stands for a word of its sentence. */
type LineQuestion = "space" | "wrap" | "blank";
/** Whether a paragraph breaks off at the end of its column, and whether the next column takes it up. */
type FlowQuestion = "unfinished" | "sequel";
/** Whether a block is aligned so, or is such a thing. */
export type BlockQuestion = "centre" | "right" | "justify" | "heading" | "cell";
export type Question = LineQuestion | FlowQuestion | BlockQuestion;

/** Answers a question about one piece of text or two. Fitting passes one that knows the truth and notes the features. */
export type Judge = (question: Question, features: number[], first: Line, second?: Line) => boolean;

/** Node after node: a feature, its threshold and where the branch for higher values begins, or else -1 and a leaf's value. */
export type Tree = number[];

export function leafFor(tree: Tree, features: ArrayLike<number>): number {
  let at = 0;
  while (tree[at] >= 0) at = features[tree[at]] <= tree[at + 1] ? at + 3 : tree[at + 2];
  return tree[at + 1];
}

/** In log odds. Tags are only evidence: some files tag each line as a paragraph, and tabs part the text of one. */
const TAGS: Partial<Record<Question, { same: number; different: number }>> = {
  space: { same: 0.3, different: -3 },
  wrap: { same: 2, different: -4.2 },
};
/** In log odds. The remaining trees would not change such an answer. */
const CERTAIN = 5;

/** Boosted trees, which `npm run benchmark structure-fit` fits on printed documents. */
export const fittedJudge: Judge = (question, features, first, second) => {
  const { element } = last(first.runs);
  const other = second?.runs[0].element;
  const isTagged = element !== undefined && other !== undefined;
  let odds = 0;
  for (const tree of models[question]) {
    odds += leafFor(tree, features);
    if (Math.abs(odds) > CERTAIN) break;
  }
  return odds + ((isTagged && TAGS[question]?.[element === other ? "same" : "different"]) || 0) > 0;
};
