import { splice } from "../../../segments/links.ts";
import type { Pieces } from "../inference/vocabulary.ts";
import type { Draft } from "./masked.ts";
import { isFootnoteMark, type Protected } from "./protect.ts";

/** What a model that knows no placeholders sees in the place of one, and how to find it again in the translation. */
export interface StandIn {
  mark: string;
  text: string;
  pattern: RegExp;
}

/** A figure in any language's way of writing it. */
function figurePattern(figure: string): RegExp {
  const [first, ...groups] = figure.match(/\d+/g) ?? [];
  const rest = groups.map((digits) => `[\\s.,'’/:–٫٬，．、-]{${digits.length === 3 ? 0 : 1},3}${digits}`);
  return new RegExp(`(?<!\\d[.,]?)${first}${rest.join("")}${/,[-–]$/.test(figure) ? "(?:[.,][-–])?" : ""}(?![.,]?\\d)`);
}

export const isFigure = (source: string, { start, end }: Protected): boolean =>
  /^\d[\d .,'’/:–-]*$/.test(source.slice(start, end));

/**
 * Models copy numbers and codes. A figure stands for itself unless it is `coded`, since the words around it depend on
 * it. A footnote mark would only spoil its word, and is put back by the alignment.
 */
export function standInsFor(source: string, hidden: Protected[], placeholders: string, coded: boolean): StandIn[] {
  const unused = (form: (count: number) => string, count: number): string =>
    source.toUpperCase().includes(form(count)) ? unused(form, count + placeholders.length) : form(count);
  return hidden.map((item, index) => {
    const mark = placeholders[index];
    const written = source.slice(item.start, item.end);
    if (isFootnoteMark(source, item)) return { mark, text: "", pattern: /(?!)/ };
    if (isFigure(source, item)) {
      const text = coded ? unused((count) => String(417 + 53 * count), index) : written;
      return { mark, text, pattern: figurePattern(text) };
    }
    const text = unused((count) => `QZ${count + 1}`, index);
    return { mark, text, pattern: new RegExp(`${[...text].join("[ -]?")}(?!\\d)`, "i") };
  });
}

const PLAIN_MARKS: [RegExp, string][] = [
  [/[“”„«»「」『』《》]/, '"'],
  [/[‘’‚‹›]/, "'"],
  [/[–—―]/, "-"],
  [/[、،]/, ","],
  [/[。।۔]/, "."],
  [/\u200c|\u200d/, " "],
];

/** SentencePiece takes text in its compatibility form, and many models were trained on plain punctuation alone. */
export function spellingOf(character: string, tokenizer: Pieces): string | undefined {
  const forms = [character.normalize("NFKC"), PLAIN_MARKS.find(([marks]) => marks.test(character))?.[1]];
  return forms.find((form) => form && [...form].every((part) => tokenizer.knows(part)));
}

/** A text as such a model can take it, with the place that each character comes from. */
export function respelled(source: string, standIns: StandIn[], tokenizer: Pieces): { text: string; origins: number[] } {
  const spelled = { text: "", origins: [] as number[] };
  for (const { 0: character, index } of source.matchAll(/./gu)) {
    const standIn = standIns.find(({ mark }) => mark === character)?.text;
    const gap = (neighbour = ""): string =>
      standIn && /[\p{LC}\d]/u.test(neighbour) && !/^\d/.test(standIn) ? " " : "";
    const text =
      standIn === undefined
        ? (spellingOf(character, tokenizer) ?? character.normalize("NFD")[0])
        : gap(source[index - 1]) + standIn + gap(source[index + 1]);
    for (const unit of text.split("")) {
      if (unit === " " && (spelled.text.at(-1) ?? " ") === " ") continue;
      spelled.text += unit;
      spelled.origins.push(index);
    }
  }
  return { ...spelled, text: spelled.text.trimEnd() };
}

/** Turns the stand-ins of a translation into placeholders again, so that it is checked as any other. */
export function withMarksBack(draft: Draft, standIns: StandIn[]): Draft {
  for (const { mark, pattern } of standIns) {
    // A code that the model doubled must not stay behind as nonsense. A figure may recur by right.
    const found = pattern.ignoreCase ? [...draft.text.matchAll(new RegExp(pattern, "gi"))] : [pattern.exec(draft.text)];
    for (const match of found.toReversed()) if (match) splice(draft, match.index, match.index + match[0].length, mark);
  }
  // The compatibility form takes this Thai vowel apart.
  for (const { index } of [...draft.text.matchAll(/\u0e4d\u0e32/g)].reverse())
    splice(draft, index, index + 2, "\u0e33");
  return draft;
}
