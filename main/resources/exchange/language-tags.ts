import { Failure } from "../../../shared/errors.ts";
import type { TagPair } from "../../../shared/resources.ts";
import { remember } from "../../support/lists.ts";

/** The BCP 47 spelling of `DE_de`, `deu` or `ger`; nothing for what is no tag. */
export function canonicalTag(tag: string): string | undefined {
  try {
    return Intl.getCanonicalLocales(tag.trim().replaceAll("_", "-"))[0];
  } catch {
    return undefined;
  }
}

export function baseLanguage(tag: string): string {
  return tag.split(/[-_]/)[0].toLowerCase();
}

/** 3 for the same tag, 2 where one names no region, 1 for another region, 0 for another language. */
function closeness(tag: string, wanted: string): number {
  const [found, asked] = [tag, wanted].map((each) => canonicalTag(each) ?? each.trim());
  if (found === asked) return 3;
  if (baseLanguage(found) !== baseLanguage(asked)) return 0;
  return found.includes("-") && asked.includes("-") ? 1 : 2;
}

/** Sorts the things in a file into the two sides of a pair, and remembers which languages it met. */
export class Sides {
  readonly #pair: TagPair;
  readonly #met = new Map<string, Record<keyof TagPair, number>>();

  constructor(pair: TagPair) {
    this.#pair = pair;
  }

  /** The items in a side's language, those of the closest region first. */
  pick<T>(side: keyof TagPair, items: T[], tagOf: (item: T) => string): T[] {
    const rank = (item: T): number => {
      const tag = tagOf(item);
      const { from, to } = this.#pair;
      return remember(this.#met, tag, () => ({ from: closeness(tag, from), to: closeness(tag, to) }))[side];
    };
    return items.filter((item) => rank(item) > 0).sort((a, b) => rank(b) - rank(a));
  }

  nothingFound(what: string): Failure {
    const met = [...this.#met.keys()].map((tag) => tag.replace(/[^\w-]/g, "").slice(0, 20)).filter(Boolean);
    const cause = new Failure("pairNotInFile", { what, from: this.#pair.from, to: this.#pair.to });
    if (met.length === 0) return cause;
    return new Failure("otherLanguagesInFile", { cause, languages: met.slice(0, 12).join(", ") });
  }
}
