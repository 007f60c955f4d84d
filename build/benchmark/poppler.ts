import { readFileSync } from "node:fs";
import type { Raster } from "../../main/formats/pdf/pixels/raster.ts";
import type { Box } from "../../shared/geometry.ts";
import { run, work } from "./setup.ts";

export interface Word extends Box {
  text: string;
}

export interface PopplerBlock extends Box {
  lines: Word[][];
}

const boxOf = (xml: string): Box => {
  const [left, top, right, bottom] = ["xMin", "yMin", "xMax", "yMax"].map((name) =>
    Number(new RegExp(`${name}="([^"]*)"`).exec(xml)?.[1]),
  );
  return { left, top, right, bottom };
};

/** Each page's blocks as poppler finds them, in points from the top left of the page as it is shown. */
export function blocksOf(pdf: string): PopplerBlock[][] {
  run(["pdftotext", "-bbox-layout", "-cropbox", pdf, work("words.html")]);
  const parts = (xml: string, tag: string): string[] => xml.split(`<${tag} `).slice(1);
  const wordOf = (xml: string): Word => ({ ...boxOf(xml), text: (/>([^<]*)</.exec(xml)?.[1] ?? "").normalize("NFKC") });
  const blockOf = (xml: string): PopplerBlock => ({
    ...boxOf(xml),
    lines: parts(xml, "line").map((line) => parts(line, "word").map(wordOf)),
  });
  return parts(readFileSync(work("words.html"), "utf8"), "page").map((page) => parts(page, "block").map(blockOf));
}

export function greyPage(pdf: string, page: number, scale: number): Raster {
  const pgm = run([
    "pdftoppm",
    "-gray",
    "-cropbox",
    "-hide-annotations",
    "-r",
    String(72 * scale),
    "-f",
    String(page),
    "-l",
    String(page),
    pdf,
  ]);
  const [header, width, height] = /^P5\s(\d+)\s(\d+)\s255\s/.exec(pgm.toString("latin1", 0, 40)) ?? [""];
  return { width: Number(width), height: Number(height), channels: 1, data: pgm.subarray(header.length) };
}
