import { Glossary } from "../../../shared/glossary.ts";
import type { Term } from "../../../shared/resources.ts";
import { doubledTerms, hasTerm, missingHidden } from "../../checks/terms.ts";
import type { Draft } from "../../engines/engine.ts";
import { spansOf } from "../../language/facts/fact.ts";
import { untagged } from "../../segments/rewrite.ts";
import type { Mender } from "./mender.ts";

/** Brings in the glossary's terms that the source hides, and the document's own. No term is left doubled. */
export async function mendTerms(mender: Mender, ownTerms: Term[]): Promise<void> {
  const { source, pair, request } = mender;
  const { glossary } = request;
  const hidden = glossary ? missingHidden(source, mender.target, glossary, pair) : [];
  // "Union law" is still there in "Union or national law".
  const isUsed = (term: Term): boolean =>
    term.target.split(" ").every((target) => hasTerm(mender.target, { ...term, target }, pair));
  const unused = ownTerms.filter((term) => !isUsed(term));
  const wanted = [...hidden.map(({ term }) => term), ...unused];
  if (wanted.length > 0) {
    const changes = hidden.flatMap(({ start, end, opened }) => (opened ? { start, end, text: opened } : []));
    // An engine finds a split verb by the part that is conjugated.
    const shown = hidden.map(({ text, term, opened }) => (opened ? term : { ...term, source: text }));
    const all = [...ownTerms, ...hidden.map(({ term }) => term)];
    const countIn = ({ target }: Draft): number => all.filter((term) => hasTerm(untagged(target), term, pair)).length;
    await mender.retry({ changes, terms: [...shown, ...unused] }, (draft) => countIn(draft) > countIn(mender.draft));
  }
  // A model may put a plural ending on a term that has one already.
  const plurals = wanted.map(({ target }) => `${target}s`).filter((form) => form.endsWith("ss"));
  const overdone = spansOf(mender.target, /\p{L}+/gu).filter(({ text }) => plurals.includes(text));
  mender.draft = mender.edited(overdone.map(({ end }) => ({ start: end - 1, end, text: "" })));
  for (const terms of [glossary, wanted.length > 0 && new Glossary(wanted, pair)]) {
    const doubled = terms ? doubledTerms(source, mender.target, terms, pair) : [];
    mender.draft = mender.edited(doubled.map((first) => ({ ...first, text: "" })));
  }
}
