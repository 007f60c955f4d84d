import { PDFWriter } from "@cantoo/pdf-lib";
import { getEncoding } from "encoding-sniffer/sniffer";
import { Failure, messageOf } from "../../../shared/errors.ts";
import { chain, frame, heightOf, scaling, transformBox, translation, widthOf } from "../../../shared/geometry.ts";
import { enforce } from "../../../shared/limits.ts";
import type { GivenFile, ReadingPath } from "../../../shared/options.ts";
import type { PageType } from "../../../shared/report.ts";
import { arrangePage } from "../../formats/pdf/arrange/page.ts";
import { isPdf, openPdf, type PdfFile, type PdfPage } from "../../formats/pdf/objects/file.ts";
import { imageDocuments } from "../../formats/pdf/open/source.ts";
import type { Block } from "../../formats/pdf/page.ts";
import { type Looker, PageReader } from "../../formats/pdf/read/page-reader.ts";
import { typeOf } from "../../formats/pdf/read/page-type.ts";
import { blockText, joinBlocks } from "../../formats/pdf/segments/page-text.ts";
import { formatOf } from "../../formats/registry.ts";
import { nameOfFile, reading } from "../../support/files.ts";
import { range } from "../../support/lists.ts";
import type { PlacedText } from "../report/structure.ts";

/** A PDF or an image, with the PDF that it is drawn from. */
export interface Printed {
  file: PdfFile;
  pdf: Uint8Array;
  password?: string;
}

/** A document to compare with another: a printed one, or the pages of a plain text. */
export type Edition = Printed | { texts: string[] };

export interface EditionPage {
  text: string;
  blocks?: PlacedText[];
  type?: PageType;
  /** Why it could not be read. */
  error?: unknown;
}

export interface Eyes {
  look: Looker;
  letters?: string;
  path?: ReadingPath;
  /** Called after each page. */
  step(): void;
}

/** Scans keep the workers busy if this many pages are read at once. */
const AT_ONCE = 4;
/** Some 2,500 dense pages. Without form feeds they are one, and its n-grams are all counted at once. */
const LONGEST_TEXT = 10_000_000;
/** Text in these files is markup, or a failed download. */
const NOT_PLAIN = /\.(?:pdf|html?|rtf|xml|xlf|xliff|tmx|json)$/i;

export const pageCountOf = (edition: Edition): number =>
  ("texts" in edition ? edition.texts : edition.file.pages).length;

export async function printedFrom(pdf: Uint8Array, password?: string): Promise<Printed> {
  return { file: await openPdf(Buffer.from(pdf.buffer, pdf.byteOffset, pdf.length), password), pdf, password };
}

function textIn(bytes: Buffer): string | undefined {
  try {
    const text = new TextDecoder(getEncoding(bytes, { defaultEncoding: "utf-8" }), { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A document of any format, or text with form feeds between its pages, going by what the file holds. */
async function editionOf(bytes: Buffer, name: string, password?: string): Promise<Edition> {
  if (bytes.length === 0 || isPdf(bytes)) return printedFrom(bytes, password);
  const format = formatOf(bytes, name);
  const isFlowing = !format.endings.includes("pdf") && !format.endings.includes("txt");
  const flowing = isFlowing && (await format.open(bytes, { name })).texts?.();
  if (flowing) return { texts: flowing };
  const text = textIn(bytes);
  if (text !== undefined && !NOT_PLAIN.test(name)) {
    if (text.length > LONGEST_TEXT) throw new Failure("tooManyCharacters", { most: LONGEST_TEXT });
    const texts = text
      .normalize("NFC")
      .replace(/\r\n?/g, "\n")
      .replace(/\f\n*$/, "")
      .split("\f");
    enforce("pages", texts.length);
    return { texts };
  }
  const { metadataOf, openImageDocument } = await imageDocuments();
  if (!(await metadataOf(bytes))) throw new Failure("notScorable");
  const { file } = await openImageDocument(bytes);
  return { file, pdf: await PDFWriter.forContext(file.context, Infinity).serializeToBuffer() };
}

export function openEdition(file: GivenFile, password?: string): Promise<Edition> {
  return reading(file, (bytes) => editionOf(bytes, nameOfFile(file), password));
}

function placed(block: Block, { box, rotation }: PdfPage): PlacedText {
  const shown = transformBox(box, frame(rotation));
  const toShares = chain(translation(-shown.left, -shown.top), scaling(1 / widthOf(shown), 1 / heightOf(shown)));
  return { ...transformBox(block, chain(frame(block.angle), frame(rotation), toShares)), text: blockText(block) };
}

/** What a person would read on each page, in reading order. Pages that are not `wanted` are missing. */
export async function readEdition(
  edition: Edition,
  wanted: (page: number) => boolean,
  { look, letters, path = "auto", step }: Eyes,
): Promise<(EditionPage | undefined)[]> {
  if ("texts" in edition) return edition.texts.map((text, index) => (wanted(index + 1) ? { text } : undefined));
  const reader = new PageReader(edition.file, path, look);
  const pages = edition.file.pages.filter(({ number }) => wanted(number));
  const read: (EditionPage | undefined)[] = edition.file.pages.map(() => undefined);
  const readPage = async (page: PdfPage, upcoming: PdfPage[]): Promise<EditionPage> => {
    const found = await reader.read(page, letters, upcoming);
    const { blocks: all } = arrangePage(page.number, transformBox(page.box, frame(0)), found, false);
    const blocks = all.map((block) => placed(block, page));
    return { text: joinBlocks(all), blocks, type: typeOf(found) };
  };
  let next = 0;
  await Promise.all(
    range(AT_ONCE).map(async () => {
      while (next < pages.length) {
        const page = pages[next++];
        read[page.number - 1] = await readPage(page, pages.slice(next, next + 32)).catch((error) => ({
          text: "",
          error,
        }));
        step();
      }
    }),
  );
  return read;
}

/** Says which pages could not be read, and fails if that is all of them. */
export function unreadIn(pages: (EditionPage | undefined)[], name: "output" | "reference"): string[] {
  const failed = pages.flatMap((page, index) => (page?.error ? [{ number: index + 1, error: page.error }] : []));
  if (failed.length === 0) return [];
  const [{ number, error }] = failed;
  const more = failed.length > 1 ? ` and ${failed.length - 1} more` : "";
  if (failed.length < pages.filter(Boolean).length)
    return [`Page ${number} of the ${name}${more} could not be read, which counts as empty: ${messageOf(error)}.`];
  throw new Failure(name === "output" ? "cannotReadOutput" : "cannotReadReference", { cause: error });
}
