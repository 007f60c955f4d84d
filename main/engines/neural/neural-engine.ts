import type { Glossary } from "../../../shared/glossary.ts";
import type { LanguagePair } from "../../../shared/languages.ts";
import { type Markup, plainText } from "../../../shared/markup.ts";
import type { Unit } from "../../../shared/resources.ts";
import type { Segment } from "../../../shared/segment.ts";
import { FieldFinder } from "../../resources/termbase/fields.ts";
import { Termbase } from "../../resources/termbase/termbase.ts";
import { projectTags } from "../../segments/projection.ts";
import { Tagging } from "../../segments/tagging.ts";
import { remember } from "../../support/lists.ts";
import type { Account, Draft, Engine, Request } from "../engine.ts";
import { rateTranslation, reversed } from "./guards/dictation.ts";
import { type Leg, ownConfig } from "./guards/model-pass.ts";
import { cueFor } from "./guards/register.ts";
import type { Sentence } from "./guards/sentence.ts";
import { TextTranslator } from "./guards/text-translator.ts";

export interface NeuralSetup extends Pick<Engine, "stamp" | "readsPixels" | "isBuiltIn" | "account"> {
  pair: LanguagePair;
  beam: number;
  usesTermbase: boolean;
  /** The models that a sentence goes through. An `urgent` route's sentences go before all others. */
  route(urgent: boolean): Leg[];
}

type Translators = Map<boolean, TextTranslator>;

const examplesIn = ({ examples }: Request): Unit[] | undefined =>
  examples?.length ? examples.map(({ source, target }) => ({ source, target })) : undefined;

const sentenceOf = ({ text, hasStyles }: Tagging, { context, scanned }: Segment, request: Request): Sentence => ({
  text,
  examples: examplesIn(request),
  align: hasStyles,
  marker: context.marker,
  doubtful: scanned?.doubtful,
});

/** A sequence-to-sequence model, or two with English between them. Tags follow the model's attention. */
export class NeuralEngine implements Engine {
  readonly stamp: string;
  readonly readsPixels: boolean;
  readonly isBuiltIn: boolean | undefined;
  readonly account: () => Account;
  readonly rate: Engine["rate"];
  readonly #setup: NeuralSetup;
  readonly #termbase: Termbase | undefined;
  readonly #fieldFinder: FieldFinder | undefined;
  /** Translators remember what they have said, so each glossary has its own. */
  readonly #translators = new WeakMap<Glossary | NeuralEngine, Translators>();

  constructor(setup: NeuralSetup) {
    this.stamp = setup.stamp;
    this.readsPixels = setup.readsPixels;
    this.isBuiltIn = setup.isBuiltIn;
    this.account = setup.account;
    this.#setup = setup;
    const legs = setup.route(false);
    if (legs.length === 1 && ownConfig(legs[0]))
      this.rate = (text, translation, { backward, urgent = false }) => {
        const [leg] = setup.route(urgent);
        return rateTranslation(backward ? reversed(leg) : leg, text, translation);
      };
    this.#termbase = setup.usesTermbase ? Termbase.for(setup.pair) : undefined;
    this.#fieldFinder = this.#termbase && new FieldFinder(this.#termbase);
  }

  dependsOn({ source, context, scanned }: Segment, request: Request): unknown {
    const forbidden = request.glossary?.forbiddenFor(plainText(source)) ?? [];
    return [
      cueFor(context.marker, source),
      scanned?.doubtful,
      this.#fieldFinder?.fieldsAround(context),
      forbidden,
      examplesIn(request),
    ];
  }

  async translate(segment: Segment, request: Request): Promise<Draft> {
    const source = Tagging.of(segment);
    const fields = this.#fieldFinder?.fieldsAround(segment.context);
    const features = this.readsPixels ? await segment.scanned?.features?.() : undefined;
    const found = await this.#translatorFor(request).sentence({
      ...sentenceOf(source, segment, request),
      features,
      fields,
    });
    return {
      target: projectTags(source, found),
      score: found.score,
      ...(found.rating && { evidence: { forward: found.rating } }),
      flags: [...found.flags],
      ...(!!found.terms?.length && { builtInTerms: found.terms }),
    };
  }

  async alternatives(segment: Segment, request: Request): Promise<Markup[]> {
    const source = Tagging.of(segment);
    const found = await this.#translatorFor(request).alternatives(sentenceOf(source, segment, request));
    return found.map((one) => projectTags(source, one));
  }

  async complete(segment: Segment, request: Request, typed: string): Promise<Markup> {
    const source = Tagging.of(segment);
    return projectTags(
      source,
      await this.#translatorFor(request).complete(sentenceOf(source, segment, request), typed),
    );
  }

  #translatorFor({ glossary, urgent = false }: Request): TextTranslator {
    const { pair, beam, route } = this.#setup;
    const translators = remember(this.#translators, glossary ?? this, (): Translators => new Map());
    return remember(translators, urgent, () => new TextTranslator(route(urgent), pair, beam, glossary, this.#termbase));
  }
}
