import type { LanguagePair } from "../../../../shared/languages.ts";
import { type Part, pageOfBlock, type Scanned } from "../../../../shared/segment.ts";
import { countWords } from "../../../language/writing.ts";
import { pagesOf, readParts } from "../../../segments/parts.ts";
import { once, remember, rememberRecent, splitWhere } from "../../../support/lists.ts";
import type { Paragraph, Passage } from "../../format.ts";
import type { Chain } from "../arrange/flow.ts";
import { isTickBox } from "../arrange/markers.ts";
import { type Joiner, type Passage as PrintedText, passageOf } from "../arrange/passage.ts";
import { type Block, type Page, type Style, SURE, textOf } from "../page.ts";
import { featuresOf } from "../read/page-reader.ts";
import { byConvention } from "./conventions.ts";
import type { ReadPages } from "./read-pages.ts";
import { isFromRegion } from "./regions.ts";
import { keyOf, nameOfStyle, plainKeyOf, stylesOf } from "./styles.ts";

/** More pages than are ever between reading and writing. */
const RECENT_PAGES = 48;
/** Fewer words do not show their language. */
const FEWEST_TELLING_WORDS = 4;

/** A label such as "Example 3" that runs into its paragraph is a sentence of its own. */
function afterRunInLabel({ text, origins }: PrintedText): number[] {
  if (!origins[0].run.style.bold) return [];
  const next = origins.findIndex(({ run, atom }, at) => !run.style.bold && !atom && /\p{L}/u.test(text[at]));
  return next > 0 && /[\d):.] $/.test(text.slice(0, next)) && /\p{Lu}/u.test(text[next]) ? [next] : [];
}

/** No engine may reorder the choices of a form, so each box and each label between two boxes is a segment of its own. */
function aroundTickBoxes({ text, origins }: PrintedText): number[] {
  const places = origins.flatMap(({ run, atom }, at) => (atom && isTickBox(run) ? [at, at + 2] : []));
  return places.filter((at) => text[at - 1] === " ");
}

/** The text of the loaded pages' blocks, for the pipeline and for typesetting. */
export class Passages {
  readonly #pages: ReadPages;
  readonly #pair: LanguagePair;
  readonly #joins: Joiner;
  readonly #title: string | undefined;
  readonly #blocks = new WeakMap<Page, Map<string, Block>>();
  readonly #texts = new Map<number, WeakMap<Block, PrintedText>>();

  constructor(pages: ReadPages, pair: LanguagePair, joins: Joiner, title: string | undefined) {
    this.#title = title;
    this.#pages = pages;
    this.#pair = pair;
    this.#joins = joins;
  }

  block(id: string): Block | undefined {
    const page = this.#pages.get(pageOfBlock(id))?.page;
    return page && remember(this.#blocks, page, () => new Map(page.blocks.map((block) => [block.id, block]))).get(id);
  }

  textOf(block: Block): PrintedText {
    const texts = rememberRecent(this.#texts, RECENT_PAGES, block.page, () => new WeakMap());
    return remember(texts, block, () => passageOf([block], this.#joins));
  }

  forget(page: number): void {
    this.#texts.delete(page);
  }

  /** Nothing for blocks that have no text. */
  paragraph(chain: Chain): Paragraph | undefined {
    const whole = chain.length === 1 ? this.textOf(chain[0]) : passageOf(chain, this.#joins);
    if (!whole.text) return undefined;
    const shares = splitWhere(whole.origins, (origin, share) => origin.block !== share[0].block);
    const parts = shares.map((share) => ({ block: share[0].block.id, start: 0, end: share.length }));
    return {
      parts,
      breaks: [...new Set([...afterRunInLabel(whole), ...aroundTickBoxes(whole)])].sort((a, b) => a - b),
    };
  }

  /** The characters of some parts, each with the run that it came from. */
  printed(parts: Part[]): PrintedText | undefined {
    const textIn = (id: string): PrintedText | undefined => {
      const block = this.block(id);
      return block && this.textOf(block);
    };
    const origins = readParts(
      parts,
      (id) => textIn(id)?.origins,
      (end) => ({ ...end, offset: -2, atom: undefined }),
    );
    const text = parts.map(({ block, start, end }) => `${textIn(block)?.text} `.slice(start, end)).join("");
    return origins && { text, origins };
  }

  passage(parts: Part[]): Passage | undefined {
    const printed = this.printed(parts);
    if (!printed) return undefined;
    const { text, origins } = printed;
    const [{ block }] = origins;
    // Most callers want only the text.
    const keys = once(() => origins.map(keyOf));
    const plain = once(() => plainKeyOf(printed));
    const styles = once(() => stylesOf(printed));
    return {
      text,
      get keys() {
        return keys();
      },
      get plain() {
        return plain();
      },
      labelOf(key) {
        const { atom } = origins[keys().indexOf(key)];
        return atom ? textOf(atom.runs) : nameOfStyle(styles().get(key) as Style, styles().get(plain()));
      },
      role: block.structure?.role ?? (block.role === "text" ? "text" : "label"),
      context: {
        ...block.structure?.context,
        title: this.#title,
        marker: parts[0].start === 0 ? block.marker : undefined,
      },
      scanned: this.#scanned(printed, pagesOf(parts)),
      conventional: this.#conventional(printed),
      kind: `${block.role} ${Math.round(block.lines[0].size)}`,
      minor: isFromRegion(block) ? false : block.role === "marker" || undefined,
    };
  }

  #conventional({ text, origins }: PrintedText): string | undefined {
    const [{ block }] = origins;
    if (block.isBlank) return "";
    // A reviewer can merge a marker with its item.
    const isOneRole = origins.every((origin) => origin.block.role === block.role);
    const conventional = isOneRole ? byConvention(block, text, this.#pair) : undefined;
    const isAmidTarget = this.#pages.get(block.page)?.inTarget && !isFromRegion(block);
    return conventional ?? (isAmidTarget && countWords(text) < FEWEST_TELLING_WORDS ? text : undefined);
  }

  #scanned({ origins }: PrintedText, pages: number[]): Scanned | undefined {
    if (!origins.some(({ run }) => run.seen)) return undefined;
    return {
      doubtful: origins.some(({ run }) => run.seen && run.seen.confidence < SURE),
      features: async () => {
        await Promise.all(pages.map((page) => this.#pages.restoreFeatures(page)));
        return origins.map(({ block, run, offset }) => {
          const read = this.#pages.get(block.page);
          return read && offset >= -1 ? featuresOf(read.reading, run, offset) : undefined;
        });
      },
    };
  }
}
