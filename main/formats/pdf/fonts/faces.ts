import { readFileSync } from "node:fs";
import { packageFile } from "../../../support/folders.ts";
import { remember } from "../../../support/lists.ts";
import type { Family, Style } from "../page.ts";
import { Face } from "./face.ts";

/** Times, Arial, Calibri and Courier have these metric twins. They cover Latin, Greek and Cyrillic. */
export const DESIGNS = {
  serif: ["Tinos"],
  sans: ["Arimo", "Carlito"],
  mono: ["Cousine"],
} satisfies Record<Family, string[]>;

/** For Verdana, Bookman and their like. */
export const WIDE_DESIGNS: Record<Family, string[]> = { serif: ["DejaVuSerif"], sans: ["DejaVuSans"], mono: [] };
/** The one design of ours that has a light weight. */
export const LIGHT_DESIGN = "Sarabun";

/** A family's name in Google Fonts, without its spaces. */
export type Design = string;

export type Cut = Pick<Style, "bold" | "italic" | "light">;

const faces = new Map<string, Face>();

export const loadFace = (path: string): Face => remember(faces, path, () => new Face(readFileSync(path)));

export const packageOf = (design: Design): string =>
  `@expo-google-fonts/${design.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase()}`;

export function faceOf(design: Design, { bold, italic, light }: Cut): Face {
  const weight = bold ? "700Bold" : light && design === LIGHT_DESIGN ? "300Light" : "400Regular";
  const cut = `${weight}${italic ? "_Italic" : ""}`;
  return remember(faces, design + cut, () => {
    if (!design.startsWith("DejaVu")) return loadFace(packageFile(`${packageOf(design)}/${cut}/${design}_${cut}.ttf`));
    const suffix = (bold ? "Bold" : "") + (italic ? (design.endsWith("Sans") ? "Oblique" : "Italic") : "");
    return loadFace(packageFile(`dejavu-fonts-ttf/ttf/${design}${suffix && `-${suffix}`}.ttf`));
  });
}
