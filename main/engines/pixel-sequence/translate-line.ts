import { Failure } from "../../../shared/errors.ts";
import { parseLanguage } from "../../../shared/languages.ts";
import type { TranslateOptions } from "../../../shared/options.ts";
import type { Report } from "../../../shared/report.ts";
import { imageFormatOf } from "../../formats/pdf/open/image-formats.ts";
import { fromRaster } from "../../formats/pdf/pixels/sharp.ts";
import { checkOutputs, nameOfFile, reading, writeOutput } from "../../support/files.ts";
import { filesReadBy } from "../../support/outputs.ts";
import { nameOf } from "../models/inspect.ts";
import { chooseProvider } from "../neural/workers/device.ts";
import { readLine } from "./line-file.ts";
import { readMerges } from "./merges-file.ts";
import { SequenceTranslator } from "./sequence-translator.ts";

const NEED_TEXT = ["glossary", "memory", "pages", "bilingual", "reference", "truth", "report", "mask", "text"] as const;
/** Every grey is kept, where the format can. */
const FAITHFUL = { quality: 100, lossless: true, compression: "deflate" } as const;

/** `interline translate` with a pixel sequence model: from the image of one line to that of its translation. */
export async function translateLine(options: TranslateOptions, folder: string): Promise<Report> {
  const { input, output = "" } = options;
  const model = nameOf(folder);
  const format = imageFormatOf(output);
  const refused = NEED_TEXT.find((name) => options[name] !== undefined);
  if (refused) throw new Failure("lineOption", { option: refused, model });
  if (!format) throw new Failure("lineOutput", { model });
  const { size, source, target } = readMerges(folder);
  const from = source.language;
  const to = target.language;
  if (parseLanguage(options.from ?? from) !== from || parseLanguage(options.to) !== to)
    throw new Failure("linePair", { model, from, to });
  const original = await reading(input, readLine);
  await checkOutputs([output], [nameOfFile(input), ...filesReadBy(options)], !!options.force);

  // One line is translated sooner than a GPU is opened.
  const provider = await chooseProvider(options.device === "auto" ? "cpu" : options.device);
  const translator = await SequenceTranslator.open(folder, provider === "cpu" ? undefined : provider);
  const { line, tokens, isFamiliar, ended } = await translator.translate(original, options.beam);
  await writeOutput(
    output,
    await fromRaster(line)
      .toFormat(format, format === "png" ? {} : FAITHFUL)
      .toBuffer(),
  );
  const notices = [
    !isFamiliar &&
      `The output is probably nonsense: ${model} knows only the font that it was trained on, at ${size} px.`,
    !ended && "The model did not come to an end, so the output is cut off.",
  ];
  return {
    from,
    to,
    model,
    device: provider === "cpu" ? "cpu" : "gpu",
    notices: notices.filter((notice) => notice !== false),
    pages: [{ page: 1, read: "pixels", segments: tokens > 0 ? 1 : 0, findings: [] }],
  };
}
