import { widthOf } from "../../../../shared/geometry.ts";
import { ATOM } from "../../../../shared/segment.ts";
import { fold } from "../../../support/fold.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import { IDEOGRAPHIC, UNSPACED } from "../../../support/scripts.ts";
import type { Atom, Block, Run } from "../page.ts";
import type { Chain } from "./flow.ts";
import { isTickBox } from "./markers.ts";

/** Where one character of a passage came from. A space belongs to the run before it. */
export interface Origin {
  block: Block;
  run: Run;
  /** Its place in the run; -1 for a space between runs, and -2 for one between lines. */
  offset: number;
  atom?: Atom;
}

/** A paragraph's text in the model's normal form, with hyphenation undone. */
export interface Passage {
  text: string;
  origins: Origin[];
}

/** Says whether two halves that a hyphen parts at a line's end are one word. */
export type Joiner = (head: string, tail: string) => boolean;

const SUSPENDED = /^(?:und|oder|bzw|sowie|als|bis|noch|and|or)$/;
/** In ems. A longer formula may break at its spaces, as it would in the source. */
const LONGEST_ATOM = 9;

function piecesOf(runs: Run[]): Run[][] {
  return splitWhere(runs, (run, piece) => {
    const before = last(piece);
    if (!run.fixed || !before.fixed || [run, before].some((one) => one.object || isTickBox(one))) return true;
    if (run.fixed === "struck" || before.fixed === "struck") return run.fixed !== before.fixed;
    if (!run.spaced || run.left < Math.max(...piece.map(({ right }) => right))) return false;
    const extent = { left: piece[0].left, right: Math.max(...piece.map(({ right }) => right)) };
    const level = Math.abs(run.baseline - piece[0].baseline) < 0.1 && run.left > extent.right;
    return (
      run.fixed !== "formula" ||
      before.fixed !== "formula" ||
      (level && widthOf(extent) > LONGEST_ATOM * run.style.size)
    );
  });
}

export function passageOf(chain: Chain, joins: Joiner): Passage {
  const characters: string[] = [];
  const origins: Origin[] = [];
  const space = (offset: number): void => {
    if (characters.length > 0 && last(characters) !== " ") {
      characters.push(" ");
      origins.push({ ...last(origins), offset, atom: undefined });
    }
  };
  let softBreak = false;
  const breakLine = (next: string): void => {
    const head = /(\p{L}+)-$/u.exec(characters.slice(-40).join(""))?.[1];
    const end = characters.at(-1) ?? "";
    const start = next[0] ?? "";
    if (
      softBreak ||
      [end, start].some((side) => IDEOGRAPHIC.test(side)) ||
      (UNSPACED.test(end) && UNSPACED.test(start))
    )
      return;
    if (head && !SUSPENDED.test(next) && !/:\/\/\S*$/.test(characters.slice(-200).join(""))) {
      const sameCase = /^\p{Ll}/u.test(next)
        ? /\p{Ll}$/u.test(head)
        : /\p{Lu}\p{Lu}$/u.test(head) && /^\p{Lu}\p{Lu}/u.test(next) && head.length + next.length > 7;
      if (sameCase && joins(head, next)) for (const list of [characters, origins]) list.pop();
    } else if (
      !/\S[/–]$|\d-$|:\/\/\S*[-._]$/.test(characters.slice(-200).join("")) ||
      SUSPENDED.test(next) ||
      (/^\p{Lu}/u.test(next) && last(characters) === ".")
    )
      space(-2);
  };
  for (const block of chain) {
    for (const line of block.lines) {
      for (const [index, runs] of piecesOf(line.runs).entries()) {
        const [run] = runs;
        const text = run.fixed ? ATOM : fold(run.text);
        if (index === 0) breakLine(text);
        else if (run.spaced || isTickBox(run) || isTickBox(last(origins)?.run ?? run)) space(-1);
        softBreak = run.text.endsWith("\u00ad");
        const atom = run.fixed && { page: block.page, runs, baseline: line.baseline };
        for (let offset = 0; offset < text.length; offset++) {
          characters.push(text[offset]);
          origins.push({ block, run, offset, atom });
        }
      }
    }
  }
  const end = last(characters) === " " ? -1 : undefined;
  return { text: characters.slice(0, end).join(""), origins: origins.slice(0, end) };
}
