import type { Segment } from "../../shared/segment.ts";
import type { Draft, Request } from "../engines/engine.ts";
import { isInDoubt } from "./doubts.ts";
import { type DraftSetup, Drafts } from "./drafts.ts";

/** A document's first drafts, and over them those of the stronger engine, where there is one. */
export class LayeredDrafts {
  readonly #setup: DraftSetup;
  readonly #first: Drafts;
  readonly #stronger: Drafts | undefined;
  /**
   * The first drafts that the stronger engine has gone over. Its work costs too much to be done again
   * for anything that does not change the first draft too.
   */
  readonly #improved = new WeakSet<Draft>();

  constructor(setup: DraftSetup) {
    this.#setup = setup;
    this.#first = new Drafts(setup);
    this.#stronger = setup.stronger && new Drafts({ ...setup, engine: setup.stronger.engine });
  }

  learn(opening: Segment[]): void {
    this.#first.learn(opening);
    this.#stronger?.learn(opening);
  }

  get(segment: Segment, page: number): Draft | undefined {
    const first = this.#first.get(segment, page);
    const better = this.#stronger?.get(segment, page);
    if (!first || !better) return first;
    if (!better.flags.includes("untranslated")) return better;
    return better.flags.includes("fallback") ? { ...first, flags: [...first.flags, "fallback"] } : first;
  }

  /** Makes the first draft. */
  make(segment: Segment, page: number, urgent: boolean): Promise<void> {
    return this.#first.make(segment, page, urgent);
  }

  /** What the stronger engine has yet to do for a drafted segment, if anything. What the cache has is taken at once. */
  improvement(segment: Segment, page: number, urgent: boolean): (() => Promise<void>) | undefined {
    const stronger = this.#stronger;
    const first = this.#first.get(segment, page);
    if (!stronger || !first?.engine || this.#improved.has(first)) return undefined;
    const isWanted =
      this.#setup.stronger?.quality === "best" ||
      !!stronger.get(segment, page) ||
      isInDoubt(segment, first, this.#setup.pair);
    if (isWanted && !stronger.recall(segment, page))
      return () => stronger.make(segment, page, urgent).then(() => void this.#improved.add(first));
    this.#improved.add(first);
    return undefined;
  }

  requestFor(segment: Segment, urgent: boolean): Request {
    return this.#first.requestFor(segment, urgent);
  }

  release(isNeeded: (page: number) => boolean): void {
    this.#first.release(isNeeded);
    this.#stronger?.release(isNeeded);
  }
}
