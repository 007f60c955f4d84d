import { basename } from "node:path";
import type { Translated } from "../../../shared/api.ts";
import { Failure } from "../../../shared/errors.ts";
import type { TranslateOptions } from "../../../shared/options.ts";
import type { Engines } from "../../engines/registry.ts";
import type { Output } from "../../formats/format.ts";
import { openFile } from "../../formats/registry.ts";
import { requireScoring } from "../../language/mecab-pack.ts";
import { checkOutputs, endingOf, writeOutput } from "../../support/files.ts";
import { range } from "../../support/lists.ts";
import { checkEnding, checkTextEnding, exposedNotice, filesReadBy } from "../../support/outputs.ts";
import { reportFormatOf } from "../scoring/report-file.ts";
import { type Listener, translateDocument } from "./translate-document.ts";

const pathsAmong = (...files: unknown[]): string[] => files.filter((file) => typeof file === "string");

/** From one file to its translation, and whatever else was asked for. Without an `output`, it comes back as bytes. */
export async function translateFile(
  options: TranslateOptions,
  engines: Engines,
  tell: Listener["tell"],
): Promise<Translated> {
  const { input, password, bilingual, unreadNote, reference, truth } = options;
  const file = await openFile(input, password);
  const name = options.output ?? `translation.${options.format ?? file.endings[0]}`;
  const output: Output = { ending: endingOf(name) || file.endings[0], bilingual, unreadNote, mask: options.mask };
  file.checkOutput(output);
  if (reference && bilingual) throw new Failure("bilingualReference");
  if (reference && options.to) requireScoring(options.to);
  checkEnding(name, file.endings);
  checkTextEnding(options.text);
  reportFormatOf(options.report);
  await checkOutputs(
    pathsAmong(options.output, options.report, options.mask, options.text),
    pathsAmong(input, reference, truth, ...filesReadBy(options)),
    !!options.force,
  );
  // One that does not open should not be found out after the work.
  const editions = [];
  for (const other of [reference, truth].filter((given) => given !== undefined))
    editions.push(await (await import("../scoring/edition.ts")).openEdition(other, password));
  const isPrivate = !!file.secret || editions.some((edition) => "file" in edition && edition.file.encryption);
  if (file.pageCount > 2) (await engines.of(options)).warmUp();

  const isAssessed = options.report || reference || truth;
  const isTruthKnown = truth || (options.report && options.read === "pixels");
  const texts = range(file.pageCount).map(() => "");
  const transcripts = texts.map((): string | undefined => undefined);
  const { bytes, pdf, mask, report, ...written } = await translateDocument(file, options, engines, {
    tell,
    output,
    onPage({ number }, written) {
      if (options.text || isAssessed) texts[number - 1] = written.text();
      if (isTruthKnown) transcripts[number - 1] = written.transcript?.();
    },
  });
  if (options.output !== undefined) await writeOutput(options.output, bytes, { isPrivate: written.isPrivate });
  if (options.mask && mask) await writeOutput(options.mask, mask);
  if (options.text) await writeOutput(options.text, texts.join("\f"), { isPrivate });
  if (isPrivate)
    report.notices.push(...pathsAmong(options.text, options.report).map((path) => exposedNotice(basename(path))));

  const assessing = isAssessed ? await import("../scoring/assessment.ts") : undefined;
  const tools = { look: (await engines.reader(options)).look, tell, isPrivate };
  const assessed = await assessing?.assess(pdf ?? texts, report, { ...options, output: name }, transcripts, tools);
  return { ...(assessed ?? report), ...(options.output === undefined && { bytes }) };
}
