import { IDEOGRAPHIC } from "../../../support/scripts.ts";
import type { Face } from "./face.ts";

/** For letters of scripts that a face lacks. */
const FOREIGN_LETTER = 0.55;
const TAB = 2;

/** About how wide another program will set a text, in which it finds its own fonts for what the face lacks. */
export function widthInEms(face: Face, text: string): number {
  let width = 0;
  for (const letter of text) {
    if (letter === "\t") width += TAB;
    else if (face.has(letter)) width += face.unkernedWidth(letter);
    else width += /\p{sc=Hangul}/u.test(letter) || IDEOGRAPHIC.test(letter) ? 1 : FOREIGN_LETTER;
  }
  return width;
}
