import type { Flag } from "../../../../shared/flags.ts";
import type { Glossary } from "../../../../shared/glossary.ts";
import { type LanguagePair, localeOf } from "../../../../shared/languages.ts";
import { severity } from "../../../checks/list.ts";
import { conventionEdits } from "../../../language/conventions.ts";
import { isInTarget } from "../../../language/detect-language.ts";
import type { Termbase } from "../../../resources/termbase/termbase.ts";
import { splice } from "../../../segments/links.ts";
import { digestOf } from "../../../support/digest.ts";
import { best, once, range, rememberRecent } from "../../../support/lists.ts";
import { Attempts } from "./attempts.ts";
import { splitFields } from "./fields.ts";
import { Guard } from "./guard.ts";
import type { Leg } from "./model-pass.ts";
import { cueFor } from "./register.ts";
import { reranked } from "./rerank.ts";
import { joinTranslations, type Sentence, sliceSentence, type Translation, unchanged } from "./sentence.ts";
import { TermbaseGuard } from "./termbase-guard.ts";

const ALTERNATIVES = 4;
/** Each takes some kilobytes. */
const MOST_REMEMBERED = 3000;

const digestOfExamples = ({ examples }: Sentence): string => (examples ? digestOf(examples) : "");

/** Translates sentences of one language pair along a route of models. */
export class TextTranslator {
  readonly pair: LanguagePair;
  readonly #attempts: () => Attempts;
  readonly #guard = once(() => new Guard(this.#attempts()));
  readonly #terms: TermbaseGuard | undefined;
  readonly #done = new Map<string, Promise<Translation>>();

  constructor(route: Leg[], pair: LanguagePair, beam: number, glossary?: Glossary, termbase?: Termbase) {
    this.pair = pair;
    this.#attempts = once(() => new Attempts(route, pair, beam, glossary, termbase));
    this.#terms = termbase && new TermbaseGuard(termbase, this.#attempts());
  }

  /** The best few paths of a wide beam that pass the checks. */
  async alternatives(sentence: Sentence): Promise<Translation[]> {
    const ranked = range(ALTERNATIVES).map((rank) =>
      this.#attempts().make({ ...sentence, rank }, { beam: ALTERNATIVES }),
    );
    return (await Promise.all(ranked))
      .filter(({ flags }) => severity(flags) <= severity(["term"]))
      .map((found) => this.#conventional(found));
  }

  /** The whole translation, beginning with what a person has typed. Nothing is tried twice, since they are waiting. */
  async complete(sentence: Sentence, typed: string): Promise<Translation> {
    const found = this.#conventional(await this.#attempts().make({ ...sentence, typed }), typed);
    splice(found, 0, 0, typed);
    return found;
  }

  /** The sentence must be folded. A repeat is translated once. */
  sentence(sentence: Sentence): Promise<Translation> {
    const key = `${Number(!!sentence.align)}${Number(!!sentence.doubtful)}${cueFor(sentence.marker, sentence.text)}${sentence.fields}\n${sentence.text}${digestOfExamples(sentence)}`;
    return rememberRecent(this.#done, MOST_REMEMBERED, key, async () => {
      const found = await this.#translate(sentence);
      // The alignment would be most of what is remembered.
      return sentence.align ? found : { ...found, links: found.links.filter(({ verbatim }) => verbatim) };
    });
  }

  async #translate(sentence: Sentence): Promise<Translation> {
    const terms = this.#terms;
    const labels = terms?.labelsOf(sentence);
    if (terms && labels) return this.#conventional(await terms.lookUp(sentence, labels));
    const isLabel = (text: string): boolean => !!terms?.labelsOf({ ...sentence, text });
    const fields = splitFields(sentence.text, isLabel, this.#attempts().isOwn);
    if (!fields) {
      const own = (given: Sentence): Promise<Translation> => this.#adapted(given);
      const draft = await (terms && !sentence.doubtful ? terms.translate(sentence, own) : own(sentence));
      return this.#conventional(await reranked(sentence, draft, this.#attempts()));
    }
    const parts = fields.map(async ({ start, end, verbatim }) => {
      const part = {
        ...sliceSentence(sentence, start, end),
        marker: fields[0].verbatim ? sentence.text.slice(0, fields[0].end) : start > 0 ? undefined : sentence.marker,
      };
      return {
        at: start,
        translation: verbatim || isInTarget(part.text, this.pair) ? unchanged(part.text) : await this.sentence(part),
      };
    });
    return joinTranslations(await Promise.all(parts));
  }

  /** The target's quotes, spacing and regional spelling, except in what was copied from the source or the glossary. */
  #conventional(translation: Translation, typed = ""): Translation {
    const result = { ...translation };
    const edits = conventionEdits(typed + result.text, localeOf(this.pair))
      .map((edit) => ({ ...edit, start: edit.start - typed.length, end: edit.end - typed.length }))
      .filter(({ start }) => start >= 0);
    for (const { start, end, text } of edits.toReversed()) {
      const link = result.links.find((other) => other.start < end && other.end > start);
      if (!result.links.some((other) => other.verbatim && other.start < end && other.end > start))
        splice(result, start, end, text, link && { sources: link.sources });
    }
    return result;
  }

  /** Examples can lead the model astray, as into their own figures, so a faulty draft has to beat one without them. */
  async #adapted(sentence: Sentence): Promise<Translation> {
    const adapted = await this.#crossChecked(sentence);
    if (!sentence.examples || severity(adapted.flags) === 0) return adapted;
    const plain = await this.#crossChecked({ ...sentence, examples: undefined });
    return severity(plain.flags) < severity(adapted.flags) ? plain : adapted;
  }

  /** A fluent translation can hide a misreading, so a doubtful sentence is translated from its transcript too. */
  async #crossChecked(sentence: Sentence): Promise<Translation> {
    const guard = this.#guard();
    if (!sentence.doubtful) return guard.translate(sentence);
    // With no sentence around it to vouch for it, a doubtful word is safer left as it stands in the picture.
    if ((sentence.text.match(/\p{L}+/gu)?.length ?? 0) <= 2)
      return unchanged(sentence.text, ["doubtful", "untranslated"]);
    const ways = this.#attempts().isOwn ? [sentence, { ...sentence, features: undefined }] : [sentence];
    const both = await Promise.all(ways.map((way) => guard.translate(way)));
    const likelier = best(both, ({ flags, score }) => (score ?? 0) - severity(flags)) as Translation;
    const flags: Flag[] = both.every(({ text }) => text === likelier.text)
      ? ["doubtful"]
      : ["doubtful", "disagreement"];
    return { ...likelier, flags: [...likelier.flags, ...flags] };
  }
}
