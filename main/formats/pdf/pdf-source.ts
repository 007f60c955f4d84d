import { Failure, type PlainErrorCode } from "../../../shared/errors.ts";
import { chain, frame, heightOf, transformBox, translation, widthOf } from "../../../shared/geometry.ts";
import { localeOf } from "../../../shared/languages.ts";
import type { PageShape } from "../../../shared/review.ts";
import { cached } from "../../support/cache.ts";
import type { Output, SourceFile } from "../format.ts";
import { requireFonts } from "./fonts/packs.ts";
import { Drawings } from "./objects/drawings.ts";
import { secretOf } from "./objects/encryption.ts";
import type { PdfPage } from "./objects/file.ts";
import { IMAGE_ENDINGS, imageFormatOf } from "./open/image-formats.ts";
import { type SourceDocument, sourceOf } from "./open/source.ts";
import { PdfContent } from "./pdf-content.ts";
import { Proofs } from "./preview/proofs.ts";
import { illegible } from "./read/legibility.ts";
import { PageReader } from "./read/page-reader.ts";
import { samplePages } from "./read/survey.ts";

function shapeOf({ box, rotation }: PdfPage): PageShape {
  const shown = transformBox(box, frame(rotation));
  return {
    width: widthOf(shown),
    height: heightOf(shown),
    toView: chain(frame(rotation), translation(-shown.left, -shown.top)),
  };
}

function checkOutput({ file, image }: SourceDocument, { ending, bilingual, mask }: Output): void {
  const format = imageFormatOf(`output.${ending}`);
  const maskFormat = mask && imageFormatOf(mask);
  const problems: [unknown, PlainErrorCode][] = [
    [format && !image, "outputMustBePdf"],
    [(format || ending === "docx") && bilingual, "bilingualNeedsPdf"],
    [format && format !== "tiff" && file.pages.length > 1, "pagesNeedTiff"],
    [mask && ending === "docx", "maskWithWord"],
    [mask && !image, "maskForImages"],
    [mask && maskFormat !== "tiff" && (maskFormat !== "png" || file.pages.length > 1), "maskFormat"],
  ];
  const [, problem] = problems.find(([found]) => found) ?? [];
  if (problem) throw new Failure(problem);
}

/** A decoder's own words, such as "incorrect data check", do not say what they are about. */
function unreadPixels(error: unknown): never {
  throw error instanceof Failure ? error : new Failure("unreadablePixels", { cause: error });
}

export async function openPdfSource(bytes: Buffer, password: string | undefined): Promise<SourceFile> {
  const source = await sourceOf(bytes, password);
  const { file } = source;
  const drawings = new Drawings(file);
  const proofs = new Proofs(file, drawings);
  return {
    pageCount: file.pages.length,
    endings: source.image ? ["pdf", ...IMAGE_ENDINGS, "docx"] : ["pdf", "docx"],
    secret: file.encryption && secretOf(file.encryption),
    printed: { shapes: () => file.pages.map(shapeOf), page: (number) => proofs.source(number) },
    checkOutput: (output) => checkOutput(source, output),
    async survey(options) {
      const { path, detect, cache } = options;
      const look: typeof options.reader.look = (view, letters) =>
        options.reader.look(view, letters).catch(unreadPixels);
      const pageReader = new PageReader(file, path, look, drawings);
      const { texts, isIllegible, monoIsCode, title, specimens } = await cached(
        cache,
        ["survey", path, detect, options.reader.stamp],
        () => samplePages(file.pages, pageReader, detect),
      );
      return {
        texts,
        obstacle: isIllegible ? illegible() : undefined,
        extract(pair, adjustments) {
          requireFonts(localeOf(pair));
          const reopen = () => sourceOf(bytes, password);
          const setup = {
            ...options,
            source,
            password,
            reopen,
            pageReader,
            proofs,
            pair,
            monoIsCode,
            title,
            specimens,
            adjustments,
          };
          return new PdfContent(setup);
        },
      };
    },
  };
}
