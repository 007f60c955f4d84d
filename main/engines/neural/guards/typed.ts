import { splice } from "../../../segments/links.ts";
import { range } from "../../../support/lists.ts";
import type { Typed } from "../inference/encoded.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import type { Draft } from "./masked.ts";
import type { Protected } from "./protect.ts";
import type { Translation } from "./sentence.ts";

/** In characters. Scripts without spaces have no last word, so their last few characters stand for one. */
const LONGEST_BEGUN = 40;

/**
 * What a person has typed, with placeholders for the hidden items that it holds. `owed` is the end of an item that
 * they have only begun.
 */
export function maskTyped(typed: string, hidden: Protected[], placeholders: string): { text: string; owed: string } {
  let text = typed;
  let owed = "";
  for (const [index, { text: item }] of hidden.entries()) {
    const escaped = RegExp.escape(item);
    const whole = new RegExp(/^\d/.test(item) ? `(?<!\\d)${escaped}(?!\\d)` : escaped);
    const begun = range(item.length).findLast(
      (length) => length > 1 && ` ${text}`.endsWith(` ${item.slice(0, length)}`),
    );
    if (whole.test(text)) text = text.replace(whole, placeholders[index]);
    else if (begun && !owed) {
      text = text.slice(0, -begun) + placeholders[index];
      owed = item.slice(begun);
    }
  }
  return { text, owed };
}

/** `begun` is the text of the last word, with the space before it, which the model's first pieces will spell again. */
export function typedFor(
  text: string,
  tokenizer: Pieces,
  pieceCount: number,
  first?: number,
): { typed: Typed; begun: string } {
  const known = ` ${[...text].filter((character) => tokenizer.knows(character)).join("")}`.replace(/ +/g, " ");
  const lastSpace = known.lastIndexOf(" ");
  const cut = known.length - lastSpace > LONGEST_BEGUN ? known.length - 2 : lastSpace;
  const begun = known.slice(cut);
  const fitting = range(begun.length).map((spelled) => {
    const rest = begun.slice(spelled);
    const adds = new Uint8Array(pieceCount);
    for (let piece = 0; piece < pieceCount; piece++) {
      const own = tokenizer.textOf(piece);
      if (own[0] === rest[0] && (own.startsWith(rest) || rest.startsWith(own))) adds[piece] = own.length;
    }
    return adds;
  });
  const finished = cut > 0 ? tokenizer.encode(known.slice(1, cut)) : [];
  return { typed: { pieces: first === undefined ? finished : [first, ...finished], begun: fitting }, begun };
}

/** The model's continuation with the hidden items put back. An item that it lost stays lost: it may have been typed otherwise. */
export function restOf(
  draft: Draft,
  { text: typed, owed }: { text: string; owed: string },
  hidden: Protected[],
  marks: { placeholders: string; all: RegExp },
): Translation {
  for (const { 0: mark, index: at } of [...draft.text.matchAll(marks.all)].reverse()) {
    const item = typed.includes(mark) ? undefined : hidden[marks.placeholders.indexOf(mark)];
    splice(draft, at, at + 1, item?.text ?? "", item && { sources: [{ at: item.start, weight: 1 }], verbatim: true });
  }
  splice(draft, 0, 0, owed);
  return { ...(draft.ended ? draft : { text: "", links: [] }), flags: [] };
}
