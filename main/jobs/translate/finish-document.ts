import { localeOf } from "../../../shared/languages.ts";
import type { Bilingual } from "../../../shared/options.ts";
import type { TextTranslator } from "../../engines/neural/guards/text-translator.ts";
import type { PdfFile, PdfPage } from "../../formats/pdf/objects/file.ts";
import { makeBilingual } from "../../formats/pdf/write/bilingual.ts";
import { translateCatalogue } from "../../formats/pdf/write/catalogue.ts";
import { withdrawClaims } from "../../formats/pdf/write/claims.ts";
import type { PageWriter } from "../../formats/pdf/write/page-writer.ts";
import { serialise } from "../../formats/pdf/write/serialise.ts";

/** Turns a file whose pages have been written into bytes, and says what the user should know of it. */
export async function finishDocument(
  file: PdfFile,
  writer: PageWriter,
  translator: TextTranslator,
  { pages, bilingual }: { pages: PdfPage[]; bilingual?: Bilingual },
): Promise<{ pdf: Uint8Array; notices: string[] }> {
  await translateCatalogue(file, localeOf(translator.pair), async (text) => (await translator.text(text)).text);
  const notices = withdrawClaims(file);
  writer.fonts.embedAll();
  if (bilingual) makeBilingual(file, pages, bilingual);
  return { pdf: await serialise(file), notices };
}
