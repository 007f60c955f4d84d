import { widthOf } from "../../../../shared/geometry.ts";
import { commonest, last } from "../../../support/lists.ts";
import type { Block, Line, Page } from "../page.ts";
import { ABSENT, isProse, sizesMatch, traitsOf } from "./cues.ts";
import { fittedJudge } from "./judge.ts";
import { mirroredPage, readsFromRight, runsOfPage } from "./mirror.ts";

/** Blocks that are one paragraph, broken by the end of a column or a page. */
export type Chain = Block[];

/** Keeps a document that is one endless paragraph from being held in memory whole. */
const LONGEST_CHAIN = 12;

export const isWide = (block: Block): boolean => isProse(block) || widthOf(block) > 20 * block.lines[0].size;

export function endFeatures({ lines, measure, align }: Block): number[] {
  const line = last(lines);
  const spare = (measure - line.right) / line.size;
  return [spare, Math.min(lines.length, 3), Number(align === "justify"), ...traitsOf(line)];
}

export function sequelFeatures(before: Block, block: Block): number[] {
  const [line, second] = block.lines;
  const shape = second ? [(line.left - second.left) / line.size, widthOf(block) / widthOf(before)] : [ABSENT, ABSENT];
  return [...endFeatures(before), ...shape, Number(block.align === "centre"), ...traitsOf(line)];
}

function resumes(block: Block, before: Block): boolean {
  const end = last(before.lines);
  const elsewhere = block.page !== before.page || (block.left >= before.right && block.top < before.bottom);
  const couldResume =
    elsewhere && !/heading|caption|item/.test(block.structure?.role ?? "") && sizesMatch(end, block.lines[0]);
  return couldResume && fittedJudge("sequel", sequelFeatures(before, block), end);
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
    const bodies = prose.length > 0 ? [bodyLine(prose)] : [];
    if (this.#open) bodies.push(last(last(this.#open).lines));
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
      if (!isWide(block) || !fittedJudge("unfinished", endFeatures(block), line)) done.push(...this.close());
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
  const weight = (line: Line): number => widthOf(line) * line.size ** 3;
  const size = commonest(lines, (line) => line.size, weight);
  return lines.find((line) => line.size === size) ?? lines[0];
}
