import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_TIMEOUT } from "../../../shared/batch.ts";
import {
  BILINGUAL_WAYS,
  DEVICES,
  FORMALITIES,
  QUALITIES,
  READING_PATHS,
  WIDEST_BEAM,
} from "../../../shared/options.ts";

function wholeNumber(most = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It takes a whole number from 1 ${most < Infinity ? `to ${most}` : "up"}.`);
  };
}

export const passwordOption = (): Option => new Option("--password <password>", "the password of an encrypted PDF");
export const forceOption = (): Option => new Option("--force", "replace existing outputs");
export const bilingualOption = (): Option =>
  new Option("--bilingual <way>", "keep the original beside or before each page").choices(BILINGUAL_WAYS);
export const unreadNoteOption = (): Option =>
  new Option("--unread-note <words>", "set these words in brackets beside stamps, signatures and handwriting");
export const deviceOption = (): Option => new Option("--device <device>", "where the model runs").choices(DEVICES);
export const readOption = (): Option =>
  new Option("--read <path>", "read the text layer, the pixels, or whichever is sound").choices(READING_PATHS);

export const pagesOption = (): Option => new Option("--pages <list>", "translate only these pages, such as 1-5,9");

/** What decides the words, in every command that translates. */
export function withEngineOptions(command: Command): Command {
  return command
    .option("--model <name|path|url>", "use only this model or server (default: the best installed for the pair)")
    .addOption(
      new Option("--quality <level>", "how much goes to a language model (default: by its speed)").choices(QUALITIES),
    )
    .addOption(new Option("--formality <form>", "how a language model addresses the reader").choices(FORMALITIES))
    .option("--instructions <text>", "what else a language model should heed")
    .option(
      "--beam <width>",
      "translations to weigh at once; wider is slower and a little better",
      wholeNumber(WIDEST_BEAM),
      1,
    )
    .option("--no-termbase", "do not lend the embedded model the built-in terms")
    .option("--glossary <file>", "terms to use, as CSV, TSV, .xlsx or TBX")
    .option("--memory <file.tmx>", "approved translations, used where a sentence matches exactly")
    .option("--project <name>", "use this project's glossary, memory, engine and instructions");
}

export function withTextOptions(command: Command): Command {
  command
    .requiredOption(
      "--to <language>",
      "the target language, with a region if wanted: de, en-GB, zh-TW (see: interline models list)",
    )
    .option("--from <language>", "the source language (default: detected)")
    .addOption(deviceOption().default("auto"));
  return withEngineOptions(command);
}

export function withDocumentOptions(command: Command): Command {
  return withTextOptions(command)
    .addOption(pagesOption())
    .addOption(readOption().default("auto"))
    .addOption(bilingualOption())
    .addOption(unreadNoteOption())
    .addOption(passwordOption())
    .addOption(forceOption());
}

export function withPatienceOptions(command: Command): Command {
  return command
    .option(
      "--timeout <seconds>",
      "give up on a file that makes no progress for so long",
      wholeNumber(),
      DEFAULT_TIMEOUT,
    )
    .option("--max-memory <megabytes>", "give up on a file that needs more (default: by the machine)", wholeNumber());
}
