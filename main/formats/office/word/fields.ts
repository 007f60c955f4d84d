import { textOfPieces } from "../../flow/piece.ts";
import { attribute } from "../xml.ts";
import { isWordedField, type WordPiece } from "./pieces.ts";

const markOf = ({ element }: WordPiece): string | undefined =>
  element?.name === "w:fldChar" ? attribute(element, "fldCharType") : undefined;

const isCode = ({ element }: WordPiece): boolean =>
  element?.name === "w:instrText" || element?.name === "w:delInstrText";

const codeOf = (pieces: WordPiece[]): string =>
  pieces.map((piece) => (isCode(piece) ? piece.element?.text : "")).join("");

/** `pieces` run from a field's beginning to its end. */
function gathered(pieces: WordPiece[]): WordPiece[] {
  const [{ look, aside, element }] = pieces;
  const whole = { look, text: "", aside: aside === "deleted" ? aside : undefined };
  const separator = pieces.findIndex((piece) => !piece.parts && markOf(piece) === "separate");
  const result = separator < 0 ? [] : pieces.slice(separator + 1, -1);
  const text = textOfPieces(result.filter((piece) => piece.aside === whole.aside));
  const code = codeOf(pieces);
  if (!isWordedField(code, text)) {
    const isSeen = text !== "" || /FORM|SYMBOL/.test(code);
    return [{ ...whole, kind: isSeen ? "fixed" : "floating", text, parts: pieces }];
  }
  const range = { id: `field ${element?.start}`, name: /HYPERLINK/i.test(code) ? "link" : "field" };
  return [
    { ...whole, kind: "start", range, parts: pieces.slice(0, separator + 1) },
    ...result,
    { ...whole, kind: "end", range, parts: pieces.slice(-1) },
  ];
}

/**
 * A field is a row of marks that must keep their order. It becomes one fixed piece or, if its result is words,
 * a range around those. The marks of one that goes on in another paragraph become barriers.
 */
export function withFieldsGathered(pieces: WordPiece[]): WordPiece[] {
  const result: WordPiece[] = [];
  const beginnings: number[] = [];
  for (const piece of pieces) {
    const mark = markOf(piece);
    if (mark === "begin") beginnings.push(result.length);
    result.push(piece);
    const beginning = mark === "end" ? beginnings.pop() : undefined;
    if (beginning !== undefined) for (const one of gathered(result.splice(beginning))) result.push(one);
  }
  return result.map((piece) =>
    markOf(piece) || isCode(piece) ? { ...piece, kind: "barrier", aside: undefined } : piece,
  );
}
