import type { Flag } from "../../../shared/flags.ts";
import { isRightToLeft } from "../../../shared/languages.ts";
import { remember } from "../../support/lists.ts";
import type { BlockTargets, TaggedBlock } from "../block-format.ts";

/** Above the ids that Word gives, and below the largest that it reads. */
const FIRST_NEW_ID = 1_900_000_000;

/** One writing of a file: its translations, and what is found out on the way. */
export class Writing {
  readonly targets: BlockTargets;
  /** With a region, without which Office knows no language. */
  readonly languageTag: string;
  readonly rightToLeft: boolean;
  readonly flags = new Map<TaggedBlock, Flag[]>();
  readonly #results = new Map<object, unknown>();
  #nextId = FIRST_NEW_ID;

  constructor(targets: BlockTargets, locale: string) {
    this.targets = targets;
    const { language, region } = new Intl.Locale(locale).maximize();
    this.languageTag = `${language === "no" ? "nb" : language}-${region}`;
    this.rightToLeft = isRightToLeft(locale);
  }

  flag(blocks: readonly TaggedBlock[], flag: Flag): void {
    for (const block of blocks) remember(this.flags, block, () => []).push(flag);
  }

  /** Works something out once for an owner, however many places need it. */
  once<T>(owner: object, make: () => T): T {
    return remember(this.#results, owner, make) as T;
  }

  newId(): number {
    return this.#nextId++;
  }
}
