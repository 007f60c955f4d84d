import { type LanguagePair, localeOf } from "../../shared/languages.ts";
import { plainText } from "../../shared/markup.ts";
import type { Segment } from "../../shared/segment.ts";
import type { Draft, Engine, Request } from "../engines/engine.ts";
import { isInTarget } from "../language/detect-language.ts";
import type { Aids } from "../resources/aids.ts";
import { Termbase } from "../resources/termbase/termbase.ts";
import { styledTextOf } from "../segments/tagging.ts";
import { type Cache, cached } from "../support/cache.ts";
import { once, remember } from "../support/lists.ts";
import { spelledOut } from "./cut.ts";

export interface DraftSetup {
  pair: LanguagePair;
  engine: Engine;
  /** The glossary and the memory as they now stand. */
  aids(): Aids;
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

/** The engine's translations of a document's segments, each made once for whatever it depends on. */
export class Drafts {
  readonly #setup: DraftSetup;
  /** By the page on which a segment ends, and then by its id and source. */
  readonly #slots = new Map<number, Map<string, Slot>>();

  constructor(setup: DraftSetup) {
    this.#setup = setup;
  }

  get(segment: Segment, page: number): Draft | undefined {
    return this.#slots.get(page)?.get(`${segment.id} ${segment.source}`)?.draft;
  }

  /** Makes a segment's draft, or makes it again if its terms or anything else that it depends on has changed. */
  make(segment: Segment, page: number, urgent: boolean): Promise<void> {
    const { engine, pair, cache } = this.#setup;
    const request = this.requestFor(segment, urgent);
    const terms = request.glossary?.find(plainText(segment.source)).map((use) => use.terms) ?? [];
    const given = [pair.from, localeOf(pair), segment.source, segment.labels, terms];
    const question = JSON.stringify([engine.stamp, given, engine.dependsOn(segment, request)]);
    const slots = remember(this.#slots, page, () => new Map<string, Slot>());
    const slot = remember(
      slots,
      `${segment.id} ${segment.source}`,
      (): Slot => ({ question: "", making: Promise.resolve() }),
    );
    if (slot.question === question) return slot.making;
    slot.question = question;
    slot.making = cached(cache, question, () => this.#translate(segment, request)).then(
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

  /** The memory is searched for examples only if the engine asks for them. */
  requestFor(segment: Segment, urgent: boolean): Request {
    const { glossary, memory } = this.#setup.aids();
    const examples = once(() => memory?.examples(spelledOut(segment)) ?? []);
    return {
      glossary,
      urgent,
      get examples() {
        return examples();
      },
    };
  }

  release(before: number): void {
    for (const page of this.#slots.keys()) if (page < before) this.#slots.delete(page);
  }

  async #translate(segment: Segment, request: Request): Promise<Draft> {
    const { engine, pair, onStep } = this.#setup;
    const { text } = styledTextOf(segment.source, {});
    // The detector can take a title of few words for the target language.
    const needsNone = pair.from === pair.to || (isInTarget(text, pair) && !Termbase.for(pair)?.makesUp(text));
    return needsNone ? { target: segment.source, flags: [] } : engine.translate(segment, request).finally(onStep);
  }
}
