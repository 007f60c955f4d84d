import { last } from "../../../support/lists.ts";
import type { Line } from "../page.ts";
import models from "./models.json" with { type: "json" };

/** Whether a gap in a row is a space and not the edge of a cell, and whether a line wraps into the one below. */
export type Question = "space" | "wrap";

/** Answers a question about two pieces of text. Fitting passes one that knows the truth and notes the features. */
export type Judge = (question: Question, features: number[], first: Line, second: Line) => boolean;

/** A leaf's value, or a feature, its threshold, and the branches for values up to it and above it. */
export type Tree = number | [number, number, Tree, Tree];

export function leafFor(tree: Tree, features: ArrayLike<number>): number {
  let node = tree;
  while (typeof node !== "number") node = features[node[0]] <= node[1] ? node[2] : node[3];
  return node;
}

/** In log odds. Tags are only evidence: some files tag each line as a paragraph, and tabs part the text of one. */
const TAGS = { space: { same: 0, different: -3 }, wrap: { same: 1.5, different: -4 } };

/** In log odds. Two cells run together do more harm than one cut in two. */
const CAUTION = 0.5;

/** Boosted trees, which `npm run benchmark structure-fit` fits on printed documents. */
export const fittedJudge: Judge = (question, features, first, second) => {
  const { element } = last(first.runs);
  const other = second.runs[0].element;
  const isTagged = element !== undefined && other !== undefined;
  let odds = isTagged ? TAGS[question][element === other ? "same" : "different"] : -CAUTION;
  for (const tree of models[question] as Tree[]) odds += leafFor(tree, features);
  return odds > 0;
};
