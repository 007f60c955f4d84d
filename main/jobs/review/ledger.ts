import { type Markup, plainUnit } from "../../../shared/markup.ts";
import type { Unit } from "../../../shared/resources.ts";
import type { Patch, SegmentWork, Work } from "../../../shared/work.ts";
import type { Corrections } from "../../pipeline/corrections.ts";
import type { Library } from "../../resources/store/library.ts";
import type { StoredWork } from "../../resources/store/stored-work.ts";
import { pagesOf } from "../../segments/parts.ts";
import { remember } from "../../support/lists.ts";

export const pagesOfWork = (work: Work): number[] => [
  work.page,
  ...(work.kind === "segment" ? pagesOf(work.parts) : []),
];
export const sourceOfWork = ({ transcript, source }: SegmentWork): Markup => transcript ?? source;

function unitOf(work: Work | null): Unit | undefined {
  if (work?.kind !== "segment" || work.status !== "confirmed" || work.exception) return undefined;
  const unit = plainUnit({ ...work, source: sourceOfWork(work) });
  return unit.target && /\p{L}/u.test(unit.source) ? unit : undefined;
}

/** A person's work on one document, in memory as it is on the disk. */
export class Ledger implements Corrections {
  readonly #stored: StoredWork;
  readonly #remember: (key: string, unit: Unit | undefined) => void;
  readonly #all = new Map<string, Work>();
  readonly #byPage = new Map<number, Map<string, Work>>();
  readonly #bySource = new Map<Markup, Map<string, SegmentWork>>();

  /** Without a library, confirmed segments stay out of the translation memory. */
  constructor(stored: StoredWork, document: string, library: Library | undefined) {
    this.#stored = stored;
    this.#remember = (key, unit) => library?.follow(document, key, unit);
    for (const [key, work] of stored.work()) this.#set(key, work);
  }

  get(key: string): Work | undefined {
    return this.#all.get(key);
  }

  on<Kind extends Work["kind"]>(page: number, kind: Kind): [string, Extract<Work, { kind: Kind }>][] {
    return [...(this.#byPage.get(page) ?? [])].filter(([, work]) => work.kind === kind) as never;
  }

  repeatsOf(source: Markup): SegmentWork[] {
    return [...(this.#bySource.get(source)?.values() ?? [])];
  }

  keyedRepeatsOf(source: Markup): [string, SegmentWork][] {
    return [...(this.#bySource.get(source) ?? [])];
  }

  /** Stores a patch, and returns the one that undoes it. */
  apply(patch: Patch): Patch {
    const undo: Patch = patch.map(([key]) => [key, this.#all.get(key) ?? null]);
    this.#stored.apply(patch, () => {
      for (const [key, work] of patch) this.#remember(key, unitOf(work));
    });
    for (const [key, work] of patch) this.#set(key, work);
    return undo;
  }

  #set(key: string, work: Work | null): void {
    const places = (of: Work): Map<string, Work>[] => [
      this.#all,
      ...pagesOfWork(of).map((page) => remember(this.#byPage, page, () => new Map())),
      ...(of.kind === "segment" ? [remember(this.#bySource, sourceOfWork(of), () => new Map())] : []),
    ];
    const earlier = this.#all.get(key);
    for (const place of earlier ? places(earlier) : []) place.delete(key);
    for (const place of work ? places(work) : []) place.set(key, work as Work);
  }
}
