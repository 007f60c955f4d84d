import type { Language } from "../../shared/languages.ts";
import { pageOfBlock, type Segment } from "../../shared/segment.ts";
import { hintsOf } from "../checks/facts/compare.ts";
import type { Content } from "../formats/format.ts";
import { peopleIn } from "../language/facts/people.ts";
import { hasLexicon } from "../language/lexicon.ts";
import { untagged } from "../segments/rewrite.ts";
import { once, remember } from "../support/lists.ts";
import { cutParagraph, segmentOf } from "./cut.ts";

/** Most documents fit whole into this, and a long one names its parties and defines its terms at the start. */
const OPENING = { words: 5000, pages: 12 };

function surnamesIn(text: string, language: Language, labels?: string[]): string[] {
  const people = peopleIn(text, language, { labels }).filter(({ of }) => of === "person");
  return people.flatMap((name) => /^\p{L}+(?=,)|\p{Lu}\p{Ll}+$/u.exec(name.text) ?? []);
}

/**
 * What the rest of a document tells about a segment. Pages are translated in any order and let go, so it comes from
 * the opening pages and the segment's own, and is the same at every door.
 */
export class DocumentNotes {
  readonly #content: Content;
  readonly #language: Language;
  readonly #namesByPage = new Map<number, string[]>();
  #names = new Set<string>();
  /** The segments of the opening pages, once they are read. */
  readonly opening: () => Promise<Segment[]>;

  constructor(content: Content, pages: number[], language: Language) {
    this.#content = content;
    this.#language = language;
    this.opening = once(() => (hasLexicon(language) ? this.#read(pages.slice(0, OPENING.pages)) : Promise.resolve([])));
  }

  /** The surnames in a segment that the document has elsewhere with a given name, a title or a label. */
  namesIn({ id, source }: Segment): string[] {
    if (!hasLexicon(this.#language)) return [];
    const page = pageOfBlock(id);
    const near = remember(this.#namesByPage, page, () =>
      this.#content
        .blocks(page)
        .flatMap((block) => surnamesIn(this.#content.passage([block])?.text ?? "", this.#language)),
    );
    const words = source.match(/\p{Lu}\p{Ll}+/gu) ?? [];
    return words.filter((word) => this.#names.has(word) || near.includes(word));
  }

  async #read(pages: number[]): Promise<Segment[]> {
    const content = this.#content;
    const segments = new Map<string, Segment>();
    let words = 0;
    for (const page of pages) {
      // A page that fails here fails again when its turn comes, and is reported then.
      const loaded = await content.load(page, true).catch(() => undefined);
      const paragraphs = await content.paragraphs(page, true).catch(() => []);
      for (const cut of paragraphs.flatMap((paragraph) =>
        cutParagraph(content, paragraph, this.#language, undefined),
      )) {
        const segment = segmentOf(content, cut, this.#language);
        segments.set(segment.id, segment);
      }
      words += loaded?.words ?? 0;
      // Reading pixels takes too long to do ahead.
      if (loaded?.scanned || words >= OPENING.words) break;
    }
    const all = [...segments.values()];
    this.#names = new Set(
      all.flatMap((segment) => surnamesIn(untagged(segment.source), this.#language, hintsOf(segment).labels)),
    );
    return all;
  }
}
