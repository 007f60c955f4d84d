import { LETTER_WITH_MARKS } from "../../../support/scripts.ts";
import type { Atom, Block, Phrase, Style } from "../page.ts";
import { levelsOf } from "./bidi.ts";
import { CLOSING, type Manner, OPENING } from "./manners.ts";
import type { Sort, TypeCase } from "./type-case.ts";

/** A character with its marks, and how it is to be set. */
export interface Character {
  text: string;
  /** Its place among the block's characters, and in their text. */
  index: number;
  start: number;
  style: Style;
  sort: Sort;
  level: number;
  atom?: Atom;
  form?: "raised" | "halved" | "missing";
}

export interface Context {
  block: Block;
  typeCase: TypeCase;
  rightToLeft: boolean;
  manner?: Manner;
}

/** Latin words and figures, with the punctuation between them. */
const LATIN_STRETCH = /[\p{sc=Latin}\d](?:[ !#-'*-Z^-z~’–]*[\p{sc=Latin}\d])?%?/gu;
const PUNCTUATION = /^[\p{P} ]$/u;

/** Spaces and punctuation come from the face of the script that they stand in. */
function adoptPunctuation(characters: Character[], text: string, { typeCase }: Context, manner: Manner): void {
  const foreign = new Uint8Array(text.length);
  for (const { 0: stretch, index } of text.matchAll(LATIN_STRETCH)) foreign.fill(1, index, index + stretch.length);
  for (const character of characters) {
    if (foreign[character.start] || !PUNCTUATION.test(character.text)) continue;
    const sort = typeCase.fallback(manner.sample, character.style);
    if (sort?.face.has(character.text)) character.sort = sort;
  }
}

/** Two full-width marks in a row have one blank half between them, not two. */
function trimPunctuation(characters: Character[]): void {
  for (const [index, character] of characters.slice(0, -1).entries()) {
    const next = characters[index + 1];
    if (character.form || next.form) continue;
    if (CLOSING.test(character.text) && (CLOSING.test(next.text) || OPENING.test(next.text))) character.form = "halved";
    else if (OPENING.test(character.text) && OPENING.test(next.text)) next.form = "halved";
  }
}

/** Chooses a face for each character. One that no font has may still be had from the source's own text. */
function chooseFace(character: Character, { block, typeCase }: Context): void {
  const { text, style, sort } = character;
  if (/[⁰¹²³⁴-⁹]/.test(text)) character.form = "raised";
  if (character.atom || character.form || sort.face.has(text)) return;
  const fallback = typeCase.fallback(text, style);
  if (fallback) {
    character.sort = fallback;
    return;
  }
  const own = block.lines.flatMap(({ runs }) => runs).find((run) => run.glyphs && run.text === text);
  if (own) character.atom = { page: block.page, runs: [own], baseline: own.baseline };
  else character.form = "missing";
}

export function charactersOf(phrases: Phrase[], context: Context): Character[] {
  const characters: Character[] = [];
  // Formulas and code run from left to right, as letters do.
  let directed = "";
  for (const { text: phrase, style, atom } of phrases) {
    const sort = context.typeCase.sortFor(style);
    const isLettered = atom?.runs.some(({ fixed }) => fixed === "formula" || fixed === "code");
    for (const text of phrase.replace(/[\t-\r\u0085\u2028\u2029]/g, " ").match(LETTER_WITH_MARKS) ?? []) {
      const index = characters.length;
      const start = directed.length;
      const character = { text, index, start, style, sort, level: 0, atom, form: undefined };
      chooseFace(character, context);
      characters.push(character);
      directed += isLettered ? "x".repeat(text.length) : text;
    }
  }
  const levels = levelsOf(directed, context.rightToLeft);
  if (levels) for (const character of characters) character.level = levels[character.start];
  if (context.manner) adoptPunctuation(characters, directed, context, context.manner);
  if (context.manner?.trims) trimPunctuation(characters);
  return characters;
}
