import { overlapX, widthOf } from "../../../../shared/geometry.ts";
import { commonest, last } from "../../../support/lists.ts";
import type { Block, Line, Page } from "../page.ts";
import { HYPHENATED, isProse, proseOf, SENTENCE_CLOSED, sizesMatch } from "./cues.ts";
import { mirroredPage, readsFromRight, runsOfPage } from "./mirror.ts";

/** Blocks that are one paragraph, broken by the end of a column or a page. */
export type Chain = Block[];

/** Keeps a document that is one endless paragraph from being held in memory whole. */
const LONGEST_CHAIN = 12;

const isWide = (block: Block): boolean => isProse(block) || widthOf(block) > 20 * block.lines[0].size;

function breaksOff(block: Block, page: Page): boolean {
  const line = last(block.lines);
  const text = proseOf(last(block.lines));
  if (HYPHENATED.test(text) && block.lines.length > 1) return true;
  if (!isWide(block)) return false;
  const column = page.blocks.filter(
    (other) => isProse(other) && overlapX(other, block) > 0.8 * widthOf(block) && widthOf(other) < 1.3 * widthOf(block),
  );
  const edge = Math.max(block.measure, ...column.map((other) => other.measure));
  // A full stop at the end of a full line may be an abbreviation's, and joining two sentences does no harm.
  const open = !SENTENCE_CLOSED.test(text) || /(?:^|[ (.])\p{L}{1,3}\.$|\d\.$/u.test(text);
  return (
    (isProse(block) || column.length > 0) &&
    open &&
    edge - line.right < (block.align === "justify" ? 1.5 : 8) * line.size
  );
}

function resumes(block: Block, before: Block): boolean {
  const [line, second] = block.lines;
  const end = last(before.lines);
  const elsewhere = block.page !== before.page || (block.left >= before.right && block.top < before.bottom);
  const indented = second && line.left > second.left + 0.6 * line.size && block.align !== "centre";
  const looksAlike = line.runs[0].style.bold === last(end.runs).style.bold || /^\p{Ll}/u.test(line.runs[0].text);
  const sameWidth = !second || Math.abs(widthOf(block) - widthOf(before)) < 0.25 * widthOf(before);
  return (
    elsewhere &&
    !block.marker &&
    !indented &&
    looksAlike &&
    sameWidth &&
    block.align !== "centre" &&
    sizesMatch(end, line)
  );
}

/** Joins paragraphs across columns and pages, past running heads, footnotes and captions. */
export class Flow {
  readonly #originals = new WeakMap<Block, Block>();
  #open: Chain | undefined;

  /** Returns the chains that this page completes. One may stay open for the next page. */
  add(source: Page): Chain[] {
    const page = readsFromRight(runsOfPage(source)) ? mirroredPage(source) : source;
    for (const [index, block] of page.blocks.entries()) this.#originals.set(block, source.blocks[index]);
    const done = this.#open && last(this.#open).page !== page.number - 1 ? this.close() : [];
    const texts = page.blocks.filter(({ role }) => role !== "leader");
    const prose = texts.filter(isWide);
    const bodies = [
      ...(prose.length > 0 ? [bodyLine(prose)] : []),
      ...(this.#open ? [last(last(this.#open).lines)] : []),
    ];
    for (const block of texts) {
      const [line] = block.lines;
      const hasWords = line.runs.some(({ text }) => /\p{L}/u.test(text));
      const inBody =
        block.role === "text" && hasWords && bodies.some((body) => sizesMatch(body, line) || line.size > body.size);
      if (!inBody) {
        done.push(this.#restored([block]));
        continue;
      }
      const joins = this.#open && this.#open.length < LONGEST_CHAIN && resumes(block, last(this.#open));
      if (!joins) done.push(...this.close());
      this.#open = [...(this.#open ?? []), block];
      if (!breaksOff(block, page)) done.push(...this.close());
    }
    return this.#open && last(this.#open).page !== page.number ? [...done, ...this.close()] : done;
  }

  holdsOpen(page: number): boolean {
    return !!this.#open?.some((block) => block.page === page);
  }

  close(): Chain[] {
    const open = this.#open;
    this.#open = undefined;
    return open ? [this.#restored(open)] : [];
  }

  #restored(chain: Chain): Chain {
    return chain.map((block) => this.#originals.get(block) as Block);
  }
}

/** A line in the size that most of the prose has. Footnotes can outweigh the body, so larger type counts for more. */
function bodyLine(prose: Block[]): Line {
  const lines = prose.flatMap((block) => block.lines);
  const size = commonest(
    lines,
    (line) => line.size,
    (line) => widthOf(line) * line.size ** 3,
  );
  return lines.find((line) => line.size === size) ?? lines[0];
}
