import type { LanguagePair } from "../../../shared/languages.ts";
import { plainText } from "../../../shared/markup.ts";
import type { Segment } from "../../../shared/segment.ts";
import { termsIn } from "../../checks/terms.ts";
import type { Request } from "../engine.ts";
import type { Task } from "./prompts.ts";

/** What a model is told besides the text and the user's wishes. */
export type Briefing = Pick<Task, "documentKind" | "role" | "context" | "terms" | "examples">;

/** Less alike units mislead more than they help. */
const EXAMPLES = { most: 3, leastLikeness: 60 };
const MOST_TERMS = 30;

export function briefingOf({ source, role, context }: Segment, request: Request, pair: LanguagePair): Briefing {
  const { title, rowHeader, columnHeader } = context;
  // A running head has nothing to do with the text beside it, and a cell's headers say more than its neighbours.
  const standsAlone = role === "furniture" || role === "metadata" || !!(rowHeader || columnHeader);
  const terms = request.glossary ? termsIn(plainText(source), request.glossary, pair) : [];
  return {
    documentKind: request.documentKind,
    role,
    context: { title, rowHeader, columnHeader, ...(!standsAlone && { before: context.before, after: context.after }) },
    terms: [...new Set(terms)].slice(0, MOST_TERMS),
    examples: (request.examples ?? [])
      .filter(({ likeness }) => likeness >= EXAMPLES.leastLikeness)
      .slice(0, EXAMPLES.most)
      .map(({ source, target }) => ({ source, target })),
  };
}
