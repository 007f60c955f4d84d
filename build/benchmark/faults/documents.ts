import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import type { Sharp } from "sharp";
import { range } from "../../../main/support/lists.ts";

/** What is used here of the tests' fixtures, which have no types. */
interface Fixtures {
  lines(texts: string[], x: number, y: number, options?: object): string;
  pdfOf(contents: string | string[], edit?: (parts: FixtureParts) => unknown, size?: number[]): Promise<Buffer>;
  imageOf(content: string, dpi: number, size: number[]): Promise<Sharp>;
  spoiled(image: Sharp, change: (level: number) => number): Promise<Sharp>;
  scanOf(image: Sharp, options: { dpi: number; quality?: number }): Promise<Buffer>;
}

export interface FixtureParts {
  document: PDFDocument;
  context: PDFDocument["context"];
  catalog: unknown;
  pages: { ref: never }[];
  set(dict: unknown, name: string, value: unknown): void;
  resource(category: string, name: string, object: unknown): never;
  form(name: string, content: string): never;
}

const support = (name: string) => import(new URL(`../../../test/support/${name}.ts`, import.meta.url).href);
export const fixtures: Fixtures = { ...(await support("fixtures")), ...(await support("scans")) };

/** Numbers from 0 up to a bound, the same for the same seed. */
export function randomFrom(seed: number): (bound: number) => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * bound);
  };
}

const WORDS = [
  "Die Behörde|Der Ausschuss|Die Kommission|Der Rat|Die Bank|Der Käufer|Die Schule|Der Minister|Die Stadt|Der Verein",
  "prüft|liest|schreibt|sendet|ändert|erhält|zeigt|sucht|druckt|findet",
  "heute|morgen|oft|selten|jedes Jahr|im Winter|im Sommer|am Montag|am Abend|bald",
  "den Bericht|den Vertrag|die Rechnung|den Antrag|die Liste|das Gesetz|den Plan|die Antwort|das Buch|den Brief",
].map((slot) => slot.split("|"));

/** Ten thousand German sentences of one length or so. No two are alike, so none comes from a cache. */
export function sentence(index: number): string {
  const digits = `${(index * 3571) % 10_000}`.padStart(4, "0");
  return `${WORDS.map((words, slot) => words[Number(digits[slot])]).join(" ")}.`;
}

const SLIP = [320, 90];

function contentOf(page: number, sentences: number, top: number): string {
  const texts = range(sentences).map((index) => sentence(page * sentences + index));
  return fixtures.lines(texts, 30, top, { leading: 16 });
}

export function textDocument(pages: number, { first = 0, sentences = 3, password = "" } = {}): Promise<Buffer> {
  return fixtures.pdfOf(
    range(pages).map((page) => contentOf(first + page, sentences, 550)),
    ({ document }) => password && document.encrypt({ userPassword: password, ownerPassword: `owner of ${password}` }),
  );
}

/** A slip of paper with two lines, at 150 dpi. */
export const slip = (page: number): Promise<Sharp> => fixtures.imageOf(contentOf(page, 2, 55), 150, SLIP);

/** With the paper's `grain`, a slip takes as many bytes as a whole page usually does. */
export async function scanDocument(pages: number, { grain = false } = {}): Promise<Buffer> {
  const document = await PDFDocument.create();
  for (const page of range(pages)) {
    const image = await slip(page);
    const random = randomFrom(page);
    const paper = grain ? await fixtures.spoiled(image, (level) => level - random(16)) : image;
    const jpeg = await paper.jpeg({ quality: grain ? 100 : 70, chromaSubsampling: "4:4:4" }).toBuffer();
    const [width, height] = SLIP;
    document.addPage([width, height]).drawImage(await document.embedJpg(new Uint8Array(jpeg)), { width, height });
  }
  return Buffer.from(await document.save());
}

export function writeTree(folder: string, files: Record<string, Uint8Array | string>): string {
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}
