import { Glossary } from "../../../../shared/glossary.ts";
import type { Term } from "../../../../shared/resources.ts";
import { capitalise, lower } from "../../../language/casing.ts";
import { pluralOf } from "../../../language/english-forms.ts";
import { Dictionary } from "../../../resources/termbase/dictionary.ts";
import type { Termbase } from "../../../resources/termbase/termbase.ts";
import type { Attempts } from "./attempts.ts";
import type { Hint } from "./hints.ts";
import type { Sentence, Translation } from "./sentence.ts";
import { isPlural } from "./suggestions.ts";

/** A model that is kept from one form of a word often tries another. */
const MOST_ROUNDS = 3;
const BEAM = 4;
/** How much less likely a draft may be without the term, as a mean log probability per piece. */
const MOST_DOUBT = 0.6;

const usesOf = (term: string, text: string, language: string) =>
  new Glossary([{ source: term, target: term }], { from: language, to: language }).find(text);

/** What else the termbase and the dictionary call a term. */
function synonymsOf(source: string, termbase: Termbase): string[] {
  const headwords = Dictionary.for(termbase.from, termbase.to)?.lookUp(source) ?? [];
  return [
    ...termbase.lookUp(source).flatMap(({ use, target }) => (!use || use === "label" ? target : [])),
    ...(headwords[0]?.translations ?? []),
  ];
}

/**
 * Gets forbidden terms out of a draft: by barring the forms that the model has used, or else by suggesting another word
 * for each. Where neither gives a likely draft, the flagged one stays, which is better than nonsense.
 */
export async function withoutForbidden(
  sentence: Sentence,
  draft: Translation,
  attempts: Attempts,
): Promise<Translation> {
  const { glossary, termbase, pair } = attempts;
  const { text } = sentence;
  const forbiddenIn = (translation: string): Term[] => glossary?.forbidden(text, translation) ?? [];
  const isClean = ({ flags, text: written }: Translation): boolean =>
    forbiddenIn(written).length === 0 && flags.every((flag) => draft.flags.includes(flag));
  const terms = forbiddenIn(draft.text);
  if (terms.length === 0) return draft;
  const allowedFor = (source: string): string[] =>
    termbase ? synonymsOf(source, termbase).filter((other) => forbiddenIn(other).length === 0) : [];
  const hasSynonyms = ({ text: written }: Translation): boolean =>
    terms.every(({ source }) => allowedFor(source).some((other) => usesOf(other, written, pair.to).length > 0));

  const always = new Set<string>();
  let barred = draft;
  for (let round = 0; round < MOST_ROUNDS && !isClean(barred); round++) {
    const written = barred.text;
    const forms = forbiddenIn(written).flatMap(({ target }) => [
      target,
      ...usesOf(target, written, pair.to).map(({ start, end }) => written.slice(start, end)),
    ]);
    // Of several words the last is barred, so that "personal data" may become "personal information".
    for (const word of forms.map((form) => lower(form).split(" ").at(-1) ?? "")) always.add(word).add(capitalise(word));
    barred = await attempts.make({ ...sentence, avoid: { always: [...always] } }, { beam: round > 0 ? BEAM : 1 });
  }
  if (isClean(barred) && hasSynonyms(barred)) return barred;

  const hints = terms.flatMap(({ source }): Hint[] => {
    const [synonym] = allowedFor(source);
    return usesOf(source, synonym ? text : "", pair.from).map(({ start, end }) => {
      const isMany = pair.to === "en" && termbase && isPlural(text.slice(start, end), source, termbase.from);
      return { start, end, target: isMany ? pluralOf(synonym) : synonym, replaces: true };
    });
  });
  const hinted =
    hints.length > 0 &&
    attempts.route.length === 1 &&
    (await attempts.make({ ...sentence, avoid: { always: [...always] } }, { hints }));
  if (hinted && isClean(hinted)) return hinted;
  return isClean(barred) && (barred.score ?? 0) > (draft.score ?? 0) - MOST_DOUBT ? barred : draft;
}
