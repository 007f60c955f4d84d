import { type Failure, messageOf } from "../../../shared/errors.ts";
import type { Flag } from "../../../shared/flags.ts";
import type { LanguagePair } from "../../../shared/languages.ts";
import { type Markup, plainText } from "../../../shared/markup.ts";
import type { ModelOptions } from "../../../shared/options.ts";
import type { Segment } from "../../../shared/segment.ts";
import { counted } from "../../../shared/wording.ts";
import { remember } from "../../support/lists.ts";
import type { Account, Draft, Engine, Request } from "../engine.ts";
import { ask, type Question } from "./ask.ts";
import { briefingOf } from "./briefing.ts";
import type { ChatModel } from "./chat.ts";
import { FAULTS, type Fault } from "./faults.ts";

export interface LlmSetup extends Pick<ModelOptions, "formality" | "instructions"> {
  pair: LanguagePair;
  /** Each gets the segments that those before it fail on. */
  models: ChatModel[];
  /** A quick engine whose words never reach the page. They show what a reply should be about, and where its tags go. */
  witness?: Engine;
  /** Set where another engine's draft can stand instead, so that a model that cannot be reached fails no job. */
  hasFallback?: boolean;
}

/** Language models, asked one segment at a time. */
export class LlmEngine implements Engine {
  readonly stamp: string;
  readonly readsPixels = false;
  readonly isSlow = true;
  readonly #setup: LlmSetup;
  /** For each model, how often it failed in each way. */
  readonly #faults = new Map<ChatModel, Map<Fault, number>>();
  readonly #outages = new Map<ChatModel, Failure>();
  readonly #answering = new Set<ChatModel>();
  /** Running heads come on every page, and must read alike there. */
  readonly #furniture = new Map<string, Promise<Draft>>();

  constructor(setup: LlmSetup) {
    const { models, formality, instructions } = setup;
    this.stamp = JSON.stringify([models.map(({ stamp }) => stamp), formality, instructions]);
    this.#setup = setup;
  }

  dependsOn(segment: Segment, request: Request): unknown {
    return briefingOf(segment, request, this.#setup.pair);
  }

  translate(segment: Segment, request: Request): Promise<Draft> {
    if (segment.role !== "furniture") return this.#translate(segment, request);
    const key = JSON.stringify([segment.source, segment.labels, briefingOf(segment, request, this.#setup.pair)]);
    const making = remember(this.#furniture, key, () => this.#translate(segment, request));
    const forget = (): boolean => this.#furniture.delete(key);
    making.then(({ isMakeshift }) => isMakeshift && forget(), forget);
    return making;
  }

  /** Decoding is greedy, so another wording takes another prompt: the one without any context. */
  async alternatives(segment: Segment, request: Request): Promise<Markup[]> {
    const bare = { ...segment, role: "text" as const, context: {} };
    const question = this.#questionOf(bare, { glossary: request.glossary, urgent: true });
    const answer = await ask(this.#setup.models[0], question);
    return typeof answer === "string" ? [] : [answer.target];
  }

  #questionOf(segment: Segment, request: Request): Question {
    const { pair, formality, instructions, witness } = this.#setup;
    // It is asked now, with all the other segments, so that it can batch them.
    const secondOpinion = witness?.translate(segment, request).then(
      ({ target }) => target,
      () => undefined,
    );
    const briefing = briefingOf(segment, request, this.#setup.pair);
    return { segment, pair, formality, instructions, briefing, secondOpinion, urgent: request.urgent };
  }

  async #translate(segment: Segment, request: Request): Promise<Draft> {
    const { witness, hasFallback } = this.#setup;
    const question = this.#questionOf(segment, request);
    // A figure or a mark has nothing to translate, and only needs to be written the target's way.
    if (!/\p{L}/u.test(plainText(segment.source)))
      return {
        target: (await question.secondOpinion) ?? segment.source,
        flags: [],
        engine: witness?.account().model,
      };

    let outage: Failure | undefined;
    let flags: Flag[] = [];
    for (const model of this.#setup.models) {
      try {
        const answer = await ask(model, question);
        this.#answering.add(model);
        if (typeof answer !== "string")
          return { ...answer, flags: [...flags, ...answer.flags], engine: model.name, isMakeshift: !!outage };
        const faults = remember(this.#faults, model, () => new Map<Fault, number>());
        faults.set(answer, (faults.get(answer) ?? 0) + 1);
      } catch (error) {
        if ((error as Failure).kind !== "unavailable") throw error;
        outage = error as Failure;
        this.#outages.set(model, outage);
      }
      // A model that has never answered is reported once, and not at every segment.
      if (this.#answering.has(model)) flags = ["fallback"];
    }
    if (hasFallback) return { target: segment.source, flags: ["untranslated", ...flags], isMakeshift: !!outage };
    if (outage) throw outage;
    return { target: segment.source, flags: ["untranslated"] };
  }

  account(): Account {
    const { models } = this.#setup;
    const used = models.filter((model) => this.#answering.has(model));
    const [first = models[0]] = used;
    const notices = models.flatMap((model) => [...model.account().notices, ...this.#noticesOf(model)]);
    return { ...first.account(), model: used.map(({ name }) => name).join(" + ") || first.name, notices };
  }

  #noticesOf(model: ChatModel): string[] {
    const faults = [...(this.#faults.get(model) ?? [])];
    const count = faults.reduce((total, [, times]) => total + times, 0);
    const kinds = faults.map(([fault, times]) => `${FAULTS[fault]}: ${times}`).join(", ");
    const outage = this.#outages.get(model);
    const extent = this.#answering.has(model) ? "stopped working" : "was not used";
    return [
      ...(count > 0 ? [`${model.name} gave no usable translation of ${counted(count, "segment")} (${kinds}).`] : []),
      ...(outage ? [`${model.name} ${extent}: ${messageOf(outage)}.`] : []),
    ];
  }
}
