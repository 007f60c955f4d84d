import { Failure } from "../../shared/errors.ts";
import type { Flag } from "../../shared/flags.ts";
import { localeOf } from "../../shared/languages.ts";
import { type Markup, parseMarkup, plainText, toMarkup } from "../../shared/markup.ts";
import { ATOM, type Part, pageOfBlock } from "../../shared/segment.ts";
import { countWords, needsSpace } from "../language/writing.ts";
import { blockFinder, readParts } from "../segments/parts.ts";
import { markupOf, styledTextOf, type Token } from "../segments/tagging.ts";
import { fold } from "../support/fold.ts";
import { last, remember, sum } from "../support/lists.ts";
import type { BlockDocument, BlockTargets, TaggedBlock, WrittenBlocks } from "./block-format.ts";
import type { Content, Paragraph, Passage, Preview, SourceFile, Target, Writer } from "./format.ts";

type Character = Omit<Token, "start">;

const SPACE: Character = { text: " ", key: "" };
const SAMPLED = { blocks: 200, characters: 600 };
export const FITS = { misfits: new Map<string, Flag[]>(), unread: 0 };

const lineOf = ({ text, labels }: TaggedBlock, target = text): string => `${plainText(target, labels)}\n`;

/** A key names its block, since each block numbers its tags for itself. */
function charactersOf(id: string, { text: markup, labels }: TaggedBlock): Character[] {
  // The bars keep the spaces at a stretch's ends.
  const folded = parseMarkup(markup).map((inline) =>
    typeof inline === "string" ? fold(`|${inline.replaceAll(ATOM, "")}|`).slice(1, -1) : inline,
  );
  const { text, keys } = styledTextOf(toMarkup(folded), labels);
  const end = text.trimEnd().length;
  const isSurplus = (at: number): boolean => text[at] === " " && (at === 0 || at >= end || text[at - 1] === " ");
  return keys.flatMap((key, at) => (isSurplus(at) ? [] : { text: text[at], key: key && `${id} ${key}` }));
}

/** The content of a document whose text flows. */
export class BlockContent implements Content {
  readonly #pages: TaggedBlock[][];
  readonly #document: Pick<BlockDocument, "pages"> & Partial<BlockDocument>;
  readonly #locale: string;
  readonly #characters = new Map<number, Character[][]>();
  /** By page. */
  readonly #previewed = new Map<number, Map<TaggedBlock, Markup>>();

  /** Without the document's `write`, there is no file for its translation to go into. */
  constructor(document: Pick<BlockDocument, "pages"> & Partial<BlockDocument>, locale: string) {
    this.#document = document;
    this.#pages = document.pages;
    this.#locale = locale;
  }

  async load(page: number): ReturnType<Content["load"]> {
    const words = sum(this.#pages[page - 1].map(({ text }) => countWords(text)));
    return { words, scanned: false, cached: false };
  }

  async paragraphs(page: number): Promise<Paragraph[]> {
    return this.blocks(page).map((part) => ({ parts: [part] }));
  }

  blocks(page: number): Part[] {
    return this.#charactersOn(page).flatMap(({ length }, index) =>
      length > 0 ? { block: `${page}.${index}`, start: 0, end: length } : [],
    );
  }

  passage(parts: Part[]): Passage | undefined {
    const characters = readParts(
      parts,
      (id) => this.#charactersOn(pageOfBlock(id))[indexOf(id)],
      () => SPACE,
    );
    if (!characters) return undefined;
    const { role, context, isLocked } = this.#block(parts[0].block);
    return {
      text: characters.map(({ text }) => text).join(""),
      keys: characters.map(({ key }) => key),
      plain: "",
      labelOf: (key) => this.#block(key).labels[Number(key.split(" ")[1])] ?? "",
      role,
      kind: role,
      locked: isLocked,
      context: { title: this.#document.title, ...context, marker: parts[0].start === 0 ? context?.marker : undefined },
    };
  }

  release(isUnwritten: (page: number) => boolean): void {
    for (const page of this.#characters.keys()) if (!isUnwritten(page)) this.#characters.delete(page);
  }

  preview(page: number, targets: Target[]): Preview {
    const { misfits, print } = this.#document;
    const merged = [...this.merge(page, targets)];
    const translated = new Map(merged.map(([id, markup]) => [this.#block(id), markup]));
    this.#previewed.set(page, translated);
    const flags = misfits?.(translated, this.#locale);
    const all = () => new Map([...this.#previewed.values()].flatMap((blocks) => [...blocks]));
    return {
      ...FITS,
      misfits: new Map(merged.map(([id]) => [id, flags?.get(this.#block(id)) ?? []])),
      layOut: print && (async () => print((await this.#write(all())).bytes)),
    };
  }

  async #write(targets: BlockTargets): Promise<WrittenBlocks> {
    return this.#document.write?.(targets, this.#locale) ?? { bytes: Uint8Array.of(), notices: [] };
  }

  async writer(): Promise<Writer> {
    const written = new Map<TaggedBlock, Markup>();
    const ids = new Map<TaggedBlock, string>();
    return {
      write: async (page, targets) => {
        for (const [id, markup] of this.merge(page, targets)) {
          written.set(this.#block(id), markup);
          ids.set(this.#block(id), id);
        }
        const blocks = this.#pages[page - 1];
        return {
          ...FITS,
          read: blocks.length > 0 ? "text" : "nothing",
          text: () => blocks.map((block) => lineOf(block, written.get(block))).join(""),
        };
      },
      finish: async () => {
        const { bytes, notices, misfits = [] } = await this.#write(written);
        return {
          bytes,
          notices,
          misfits: [...misfits].map(([block, flags]) => ({
            block: ids.get(block) ?? "",
            flags,
            source: lineOf(block).trim(),
            target: lineOf(block, written.get(block)).trim(),
          })),
        };
      },
    };
  }

  /** The blocks of a page that change, by id, each as its sentences' translations in the block's own tags. */
  merge(page: number, targets: Target[]): Map<string, Markup> {
    const tokensIn = new Map<string, Character[]>();
    for (const { parts, tokens } of targets) {
      const blockAt = blockFinder(parts, tokens.map(({ text }) => text).join(""));
      // A fixed item stays in its own block, also in a segment that was merged from two.
      const shares = Map.groupBy(tokens, ({ text, key, start }) =>
        text === ATOM ? key.split(" ")[0] : blockAt(start),
      );
      for (const [block, share] of shares) {
        const own = remember(tokensIn, block, () => []);
        if (own.length > 0 && needsSpace(last(own).text, share[0].text))
          own.push({ text: " ", key: last(own).key === share[0].key ? share[0].key : "" });
        for (const token of share) own.push(token);
      }
    }
    const changed = targets.flatMap(({ changed, parts }) => (changed ? parts.map(({ block }) => block) : []));
    const merged = [...new Set(changed)]
      .filter((id) => pageOfBlock(id) === page)
      .map((id): [string, Markup] => {
        const idOf = (key: string) => (key.startsWith(`${id} `) ? Number(key.slice(id.length)) : undefined);
        const { text } = styledTextOf(this.#block(id).text, {});
        const lead = text.slice(0, text.length - text.trimStart().length);
        return [id, lead + markupOf(tokensIn.get(id) ?? [], idOf).trim() + text.slice(text.trimEnd().length)];
      });
    return new Map(merged);
  }

  #block(id: string): TaggedBlock {
    return this.#pages[pageOfBlock(id) - 1][indexOf(id)];
  }

  #charactersOn(page: number): Character[][] {
    return remember(this.#characters, page, () =>
      (this.#pages[page - 1] ?? []).map((block, index) => charactersOf(`${page}.${index}`, block)),
    );
  }
}

const indexOf = (id: string): number => Number.parseInt(id.split(".")[1], 10);

/** Makes a document whose text flows a source for the pipeline. `endings` are those that it can be written with. */
export function blockFile(document: BlockDocument, endings: string[]): SourceFile {
  return {
    pageCount: document.pages.length,
    endings,
    texts: () => document.pages.map((blocks) => blocks.map((block) => lineOf(block)).join("")),
    layOut: document.print,
    checkOutput({ bilingual, mask }) {
      if (bilingual) throw new Failure("bilingualNeedsPdf");
      if (mask) throw new Failure("maskForImages");
    },
    async survey() {
      const blocks = document.pages.flat();
      const step = Math.ceil(blocks.length / SAMPLED.blocks);
      const sample = blocks.filter((_, index) => index % step === 0);
      return {
        texts: sample.map(({ text }) => plainText(text).slice(0, SAMPLED.characters)),
        extract: (pair) => new BlockContent(document, localeOf(pair)),
      };
    },
  };
}
