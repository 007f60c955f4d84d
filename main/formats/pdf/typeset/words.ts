import { union, widthOf } from "../../../../shared/geometry.ts";
import type { Language } from "../../../../shared/languages.ts";
import { last, splitWhere, sum } from "../../../support/lists.ts";
import { isTickBox } from "../arrange/markers.ts";
import type { Shaped } from "../fonts/face.ts";
import { ASCENT, type Atom, boxOfRun, DESCENT, type Phrase, type Style } from "../page.ts";
import { breakPoints } from "./break-points.ts";
import { type Character, type Context, charactersOf } from "./characters.ts";
import { CLOSING, type Manner } from "./manners.ts";
import type { Sort } from "./type-case.ts";

/** Text in one face and direction, or an atom, measured at full size. */
export interface Piece extends Sort {
  text: string;
  style: Style;
  shaped: Shaped;
  /** Its embedding level, which is odd from right to left. */
  level: number;
  atom?: Atom;
  /** Set when no font has it. */
  missing?: boolean;
  width: number;
  ascent: number;
  descent: number;
  /** How far above the baseline it is set. */
  rise?: number;
}

/** What stands between two places where a line may break. */
export interface Word {
  pieces: Piece[];
  width: number;
  /** The empty part of a full-width mark at its end, which needs no room at the end of a line. */
  blank: number;
  /** The space after it. */
  space?: Piece;
}

/** A block's text, ready to be set. */
export interface Copy {
  words: Word[];
  manner?: Manner;
  /** Unset for text that only moves. */
  changed: boolean;
}

type Voice = Sort & { level?: number };

function measured(text: string, style: Style, voice: Voice, shaped: Shaped): Piece {
  const { face, stretch, slanted, shaping, level = 0 } = voice;
  const width = shaped.width * style.size * stretch;
  const ascent = ASCENT * style.size;
  const descent = DESCENT * style.size;
  return { text, style, face, stretch, slanted, shaping, level, shaped, width, ascent, descent };
}

export function pieceOf(text: string, style: Style, voice: Voice): Piece {
  return measured(text, style, voice, voice.face.shape(text, voice.shaping));
}

export function wordOf(pieces: Piece[], space?: Piece): Word {
  return { pieces, space, width: sum(pieces.map(({ width }) => width)), blank: 0 };
}

/** The same text in narrower letters. Atoms keep their shape. */
export function narrowed(copy: Copy, share: number): Copy {
  const narrow = (piece: Piece): Piece =>
    piece.atom ? piece : { ...piece, stretch: share * piece.stretch, width: share * piece.width };
  const words = copy.words.map(({ pieces, space, blank }) => ({
    ...wordOf(pieces.map(narrow), space && narrow(space)),
    blank: share * blank,
  }));
  return { ...copy, words };
}

const JOINS = /^\p{sc=Arabic}/u;

/** `characters` are alike, and part of `all`. */
function pieceFrom(characters: Character[], all: Character[]): Piece {
  const [{ style, sort, level, atom, form, index }] = characters;
  const text = characters.map((character) => character.text).join("");
  const [before, after] = [index - 1, index + characters.length].map((at) =>
    level % 2 === 1 && JOINS.test(all[at]?.text ?? "") ? all[at].text : "",
  );
  const shaping =
    level % 2 === 1 || form === "halved"
      ? { ...sort.shaping, rightToLeft: level % 2 === 1, halved: form === "halved", before, after }
      : sort.shaping;
  const voice = level === 0 && shaping === sort.shaping ? sort : { ...sort, shaping, level };
  if (atom) {
    const box = union(atom.runs.map(boxOfRun));
    const extent = { width: widthOf(box), ascent: atom.baseline - box.top, descent: box.bottom - atom.baseline };
    return { ...measured(text, style, voice, { glyphs: [], width: 0 }), ...extent, atom };
  }
  if (form === "missing") {
    const glyph = sort.face.glyph([], text, 0.6);
    return { ...measured(text, style, voice, { glyphs: [{ glyph, x: 0 }], width: glyph.width }), missing: true };
  }
  if (form !== "raised") return pieceOf(text, style, voice);
  // Faces draw their ten superscript digits unevenly, and a search for "12" should find a note's mark.
  return { ...pieceOf(text.normalize("NFKC"), { ...style, size: 0.62 * style.size }, voice), rise: 0.3 * style.size };
}

const differ = (one: Character, [other]: Character[]): boolean =>
  one.style !== other.style ||
  one.sort !== other.sort ||
  one.level !== other.level ||
  one.form !== other.form ||
  one.form === "missing" ||
  !!one.atom ||
  !!other.atom;

/** In ems. */
const SPACE_BEFORE_BOX = 0.5;
const SPACE_AFTER_BOX = 0.3;
const isBox = (character: Character | undefined): boolean => !!character?.atom && isTickBox(character.atom.runs[0]);

/** Cuts a block's phrases where lines may break. */
export function wordsOf(phrases: Phrase[], language: Language, context: Context): Word[] {
  const all = charactersOf(phrases, context);
  const breaks = breakPoints(all.map(({ text }) => text).join(""), language);
  return splitWhere(all, ({ start }) => breaks.has(start)).flatMap((characters) => {
    const end = characters.findLastIndex(({ text }) => text !== " ") + 1;
    if (end === 0) return [];
    const pieces = splitWhere(characters.slice(0, end), differ).map((alike) => pieceFrom(alike, all));
    const word = wordOf(pieces, characters[end] && pieceFrom([characters[end]], all));
    const { style, shaped } = last(pieces);
    // A tick box stands nearer to its own label than to the one before.
    if (word.space && isBox(all[last(characters).index + 1])) word.space.width = SPACE_BEFORE_BOX * style.size;
    else if (word.space && isBox(characters[end - 1])) word.space.width = SPACE_AFTER_BOX * style.size;
    if (context.manner?.trims && CLOSING.test(characters[end - 1].text) && shaped.glyphs.at(-1)?.glyph.width === 1)
      word.blank = style.size / 2;
    return word;
  });
}
