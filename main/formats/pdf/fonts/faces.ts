import { createRequire } from "node:module";
import { remember } from "../../../support/lists.ts";
import type { Family, Style } from "../page.ts";
import { Face } from "./face.ts";

/** Times, Arial, Calibri and Courier have these metric twins. They cover Latin, Greek and Cyrillic. */
export const DESIGNS = {
  serif: ["Tinos"],
  sans: ["Arimo", "Carlito"],
  mono: ["Cousine"],
} satisfies Record<Family, string[]>;

/** A family's name in Google Fonts, without its spaces. */
export type Design = string;

export type Cut = Pick<Style, "bold" | "italic">;

const faces = new Map<string, Face>();

/** `file` is a path, or names a file of one of our packages. */
export const loadFace = (file: string): Face =>
  remember(faces, file, () => new Face(createRequire(import.meta.url).resolve(file)));

export const packageOf = (design: Design): string =>
  `@expo-google-fonts/${design.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase()}`;

export function faceOf(design: Design, { bold, italic }: Cut): Face {
  const cut = `${bold ? "700Bold" : "400Regular"}${italic ? "_Italic" : ""}`;
  return remember(faces, design + cut, () => loadFace(`${packageOf(design)}/${cut}/${design}_${cut}.ttf`));
}
