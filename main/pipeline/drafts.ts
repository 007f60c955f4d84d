import { type LanguagePair, localeOf } from "../../shared/languages.ts";
import type { Markup } from "../../shared/markup.ts";
import type { Segment } from "../../shared/segment.ts";
import { hintsOf } from "../checks/facts/compare.ts";
import { termsIn } from "../checks/terms.ts";
import type { Draft, Engine, Request } from "../engines/engine.ts";
import type { LineUp } from "../engines/line-up.ts";
import { isCitation } from "../language/citations.ts";
import { isInTarget, isInThirdLanguage } from "../language/detect-language.ts";
import type { Aids } from "../resources/aids.ts";
import { Termbase } from "../resources/termbase/termbase.ts";
import { untagged } from "../segments/rewrite.ts";
import { type Cache, cached } from "../support/cache.ts";
import { once, remember } from "../support/lists.ts";
import { spelledOut } from "./cut.ts";
import { gatherEvidence } from "./judge.ts";
import { mend } from "./mending/mend.ts";
import { bareTitle } from "./mending/titles.ts";
import { OwnTerms } from "./own-terms.ts";

export interface DraftSetup extends LineUp {
  pair: LanguagePair;
  documentKind?: string;
  /** The glossary and the memory as they now stand. */
  aids(): Aids;
  /** Set where drafts are also to be rated backwards, which takes as long again. */
  judge?: Engine;
  cache?: Cache;
  /** Called whenever the engine has answered, as a sign of life. */
  onStep?(): void;
}

interface Slot {
  /** What the newest draft depends on. */
  question: string;
  making: Promise<void>;
  /** An earlier one stands until the newest is made. */
  draft?: Draft;
}

const isLasting = ({ isMakeshift }: Draft): boolean => !isMakeshift;

/** An engine's words with the quotation marks that the memory has. */
export const quotedLike = ({ memory }: Aids, target: Markup): Markup =>
  memory?.hasStraightQuotes ? target.replace(/[„“”]/g, '"') : target;

/** The engine's translations of a document's segments, each made once for whatever it depends on. */
export class Drafts {
  readonly #setup: DraftSetup;
  /** By the page on which a segment ends, and then by its id and source. */
  readonly #slots = new Map<number, Map<string, Slot>>();

  /** The engine's own drafts of the segments by which a document's terms are settled. */
  readonly #samples = new Map<string, { question: string; draft: Promise<Draft> }>();
  #terms: OwnTerms | undefined;

  constructor(setup: DraftSetup) {
    this.#setup = setup;
  }

  /** Takes a document's terms from its opening segments. */
  learn(opening: Segment[]): void {
    this.#terms ??= new OwnTerms(opening, this.#setup);
  }

  get(segment: Segment, page: number): Draft | undefined {
    const draft = this.#slots.get(page)?.get(`${segment.id} ${segment.source}`)?.draft;
    return draft && { ...draft, target: quotedLike(this.#setup.aids(), draft.target) };
  }

  /** Makes a segment's draft, or makes it again if its terms or anything else that it depends on has changed. */
  make(segment: Segment, page: number, urgent: boolean): Promise<void> {
    const { slot, question, request, terms } = this.#task(segment, page, urgent);
    if (slot.question === question) return slot.making;
    slot.question = question;
    slot.making = cached(this.#setup.cache, question, () => this.#translate(segment, request, terms), isLasting).then(
      (draft) => {
        if (slot.question === question) slot.draft = draft;
      },
      (error) => {
        if (slot.question === question) slot.question = "";
        throw error;
      },
    );
    return slot.making;
  }

  /** Takes a segment's draft from the cache, and says whether it was there. */
  recall(segment: Segment, page: number): boolean {
    const { slot, question } = this.#task(segment, page, false);
    const draft = this.#setup.cache?.entry<Draft>(question).get();
    if (draft) Object.assign(slot, { question, draft, making: Promise.resolve() });
    return !!draft;
  }

  #task(segment: Segment, page: number, urgent: boolean) {
    const request = this.requestFor(segment, urgent);
    const terms = this.#terms?.usedIn(untagged(segment.source), request.glossary) ?? [];
    const question = JSON.stringify([
      this.#questionFor(segment, request),
      terms,
      hintsOf(segment),
      segment.role,
      !!this.#setup.judge,
    ]);
    const slots = remember(this.#slots, page, () => new Map<string, Slot>());
    const slot = remember(
      slots,
      `${segment.id} ${segment.source}`,
      (): Slot => ({ question: "", making: Promise.resolve() }),
    );
    return { slot, question, request, terms };
  }

  /** The memory is searched for examples only if the engine asks for them. */
  requestFor(segment: Segment, urgent: boolean): Request {
    const { glossary, memory } = this.#setup.aids();
    const examples = once(() => memory?.examples(spelledOut(segment)) ?? []);
    return {
      glossary,
      urgent,
      documentKind: this.#setup.documentKind,
      get examples() {
        return examples();
      },
    };
  }

  release(isNeeded: (page: number) => boolean): void {
    for (const page of this.#slots.keys()) if (!isNeeded(page)) this.#slots.delete(page);
  }

  #questionFor(segment: Segment, request: Request): string {
    const { engine, pair } = this.#setup;
    const terms = request.glossary ? termsIn(untagged(segment.source), request.glossary, pair) : [];
    const given = [pair.from, localeOf(pair), segment.source, segment.labels, terms];
    return JSON.stringify([engine.stamp, given, engine.dependsOn(segment, request)]);
  }

  /** The engine's answer as it comes. That for a sample is needed twice, so it is kept. */
  #ask(segment: Segment, request: Request): Promise<Draft> {
    const { engine, cache, onStep } = this.#setup;
    const ask = () => engine.translate(segment, request).finally(onStep);
    if (!this.#terms?.isSample(segment)) return ask();
    const question = this.#questionFor(segment, request);
    const key = `${segment.id} ${segment.source}`;
    const kept = this.#samples.get(key);
    if (kept?.question === question) return kept.draft;
    const draft = cached(cache, question, ask, isLasting);
    this.#samples.set(key, { question, draft });
    draft.catch(() => this.#samples.delete(key));
    return draft;
  }

  async #translate(whole: Segment, request: Request, ownTerms: string[]): Promise<Draft> {
    const { engine, pair } = this.#setup;
    if (isInThirdLanguage(spelledOut(whole), pair)) return { target: whole.source, flags: ["language"] };
    const text = untagged(whole.source);
    // The detector can take a title of few words for the target language.
    const isTranslated = isInTarget(text, pair) && !Termbase.for(pair)?.makesUp(text);
    if (pair.from === pair.to || isTranslated || isCitation(text)) return { target: whole.source, flags: [] };
    const title = bareTitle(whole, pair);
    const segment = title?.bare ?? whole;
    const draftOf = (sample: Segment): Promise<Draft> =>
      this.#samples.get(`${sample.id} ${sample.source}`)?.draft ??
      this.#ask(sample, this.requestFor(sample, !!request.urgent));
    const [draft, terms = []] = await Promise.all([
      this.#ask(segment, request),
      this.#terms?.translated(ownTerms, draftOf),
    ]);
    // A language model has been asked twice by now, and there is no translation to mend.
    if (engine.isSlow && draft.flags.includes("untranslated")) return { ...draft, target: whole.source };
    const { isMakeshift, engine: author = engine.account().model } = draft;
    const mended = { ...(await mend(draft, segment, request, { engine, pair, terms })), engine: author, isMakeshift };
    const judged = await this.#judged(mended, segment, request);
    return title?.restore(judged) ?? judged;
  }

  async #judged(draft: Draft, { source }: Segment, { urgent }: Request): Promise<Draft> {
    const { judge, engine, pair, onStep } = this.#setup;
    // What the built-in engine has looked up or copied needed no model.
    if (!judge || (judge === engine && !draft.evidence)) return draft;
    const texts = { source: untagged(source), target: untagged(draft.target), ...draft.evidence };
    const evidence = await gatherEvidence(texts, judge, pair, urgent).finally(onStep);
    return { ...draft, evidence: { ...evidence, isForeign: !draft.evidence } };
  }
}
