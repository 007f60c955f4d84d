import { LineBreaker } from "linebreak";
import { ASCENT, ATOM, type Atom, boxOfRun, DESCENT, type Phrase, type Style } from "../../shared/document.ts";
import { union, widthOf } from "../../shared/geometry.ts";
import { fallbackFace } from "../fonts/faces.ts";
import { splitWhere, sum } from "../support/lists.ts";
import type { Sort, TypeCase } from "./type-case.ts";

/** Text in one face, or an atom, measured at full size. */
export interface Piece extends Sort {
  text: string;
  style: Style;
  atom?: Atom;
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
  /** The space after it. */
  space?: Piece;
}

export function pieceOf(text: string, style: Style, sort: Sort): Piece {
  const width = sort.face.shape(text).width * style.size * sort.stretch;
  return {
    text,
    style,
    face: sort.face,
    stretch: sort.stretch,
    width,
    ascent: ASCENT * style.size,
    descent: DESCENT * style.size,
  };
}

export function wordOf(pieces: Piece[], space?: Piece): Word {
  return { pieces, space, width: sum(pieces.map(({ width }) => width)) };
}

function piecesOf({ style, atom }: Phrase, text: string, typeCase: TypeCase): Piece[] {
  const sort = typeCase.sortFor(style);
  if (atom) {
    const box = union(atom.runs.map(boxOfRun));
    return [
      {
        ...sort,
        text,
        style,
        atom,
        width: widthOf(box),
        ascent: atom.baseline - box.top,
        descent: box.bottom - atom.baseline,
      },
    ];
  }
  const kindOf = (character: string) =>
    /[⁰¹²³⁴-⁹]/.test(character) ? "raised" : sort.face.has(character) ? "own" : "missing";
  return splitWhere([...text], (character, [first]) => kindOf(character) !== kindOf(first)).map((characters) => {
    const [kind, part] = [kindOf(characters[0]), characters.join("")];
    if (kind !== "raised") return pieceOf(part, style, kind === "own" ? sort : { ...sort, face: fallbackFace() });
    // Faces draw their ten superscript digits unevenly, and a search for "12" should find a note's mark.
    return { ...pieceOf(part.normalize("NFKC"), { ...style, size: 0.62 * style.size }, sort), rise: 0.3 * style.size };
  });
}

/** Cuts a block's phrases where lines may break. */
export function wordsOf(phrases: Phrase[], typeCase: TypeCase): Word[] {
  const text = phrases.map((phrase) => phrase.text).join("");
  const owners = phrases.flatMap((phrase) => Array<Phrase>(phrase.text.length).fill(phrase));
  const pieces = (from: number, to: number): Piece[] => {
    const found: Piece[] = [];
    for (let [start, at] = [from, from + 1]; at <= to; at++) {
      if (at < to && owners[at] === owners[start]) continue;
      found.push(...piecesOf(owners[start], text.slice(start, at), typeCase));
      start = at;
    }
    return found;
  };
  const words: Word[] = [];
  let start = 0;
  // An atom breaks like a letter. Text extractors take a hyphen at a line's end for a soft one and drop it, so a real one is kept inside.
  const breakable = text.replaceAll(ATOM, "x").replace(/(?<=[^ ])-(?=[^ ])|(?<=\d)\/(?=\d)/g, "x");
  for (const { position } of new LineBreaker(breakable)) {
    const end = text[position - 1] === " " ? position - 1 : position;
    if (end > start) words.push(wordOf(pieces(start, end), pieces(end, position)[0]));
    start = position;
  }
  return words;
}
