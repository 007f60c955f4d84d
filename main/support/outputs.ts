import { readdirSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { Failure } from "../../shared/errors.ts";
import type { TextOptions } from "../../shared/options.ts";

/** Formats that are not plain text, which a program would fail to open if we wrote text under their names. */
const NOT_PLAIN_TEXT =
  /^\.(?:pdf|docx?|pptx?|xlsx?|od[tps]|rtf|epub|html?|json|xml|xlf|xliff|tmx|tbx|png|jpe?g|webp|tiff?|gif|bmp|svg|zip)$/i;

export const exposedNotice = (name: string): string => `${name} holds the document's text without its password.`;

/** A name without an ending promises no format, and passes. */
export function checkEnding(output: string, known: readonly string[]): void {
  const ending = extname(output).toLowerCase();
  const endings = known.map((name) => `.${name}`);
  if (ending === "" || endings.includes(ending)) return;
  const choice = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(endings);
  throw new Failure("wrongEnding", { ending, choice, endings: endings.join(", ") });
}

export function checkTextEnding(output: string | undefined): void {
  if (output && NOT_PLAIN_TEXT.test(extname(output))) throw new Failure("textEnding", { ending: extname(output) });
}

/** The files that these options have a command read, besides its input. */
export function filesReadBy({ glossary, memory, model }: Partial<TextOptions>): string[] {
  const isFolder = model && statSync(model, { throwIfNoEntry: false })?.isDirectory();
  const inModel = isFolder
    ? readdirSync(model, { recursive: true, encoding: "utf8" }).map((name) => join(model, name))
    : [];
  return [glossary, memory, model, ...inModel].filter((path) => path !== undefined);
}
