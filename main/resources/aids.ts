import { basename } from "node:path";
import type { Glossary } from "../../shared/glossary.ts";
import type { LanguagePair } from "../../shared/languages.ts";
import { localeOf } from "../../shared/languages.ts";
import type { TextOptions } from "../../shared/options.ts";
import type { Unit } from "../../shared/resources.ts";
import { reading } from "../support/files.ts";

/** What a person has settled, and the model must follow. */
export interface Aids {
  glossary?: Glossary;
  /** How many terms were taken and skipped. */
  notice?: string;
  memory?: { exact(source: string): Unit | undefined };
}

/** Reads `--glossary` and `--memory`. A text that is in the target language already needs neither. */
export async function loadAids(
  { glossary, memory }: Pick<TextOptions, "glossary" | "memory">,
  pair: LanguagePair,
): Promise<Aids> {
  const aids: Aids = {};
  const tags: { from: string; to: string } = { from: pair.from, to: localeOf(pair) };
  if (pair.from === pair.to) return aids;
  if (glossary !== undefined) {
    const [{ glossaryNotice, readGlossary }, { Glossary }] = await Promise.all([
      import("./exchange/glossary.ts"),
      import("../../shared/glossary.ts"),
    ]);
    const read = await reading(glossary, (bytes) => readGlossary(bytes, tags));
    aids.glossary = new Glossary(read.terms, tags);
    aids.notice = glossaryNotice(basename(glossary), read);
  }
  if (memory !== undefined) {
    const [{ readTmx }, { MemoryIndex }] = await Promise.all([
      import("./exchange/tmx.ts"),
      import("./memory/memory-index.ts"),
    ]);
    aids.memory = await reading(memory, async (bytes) => new MemoryIndex(readTmx(bytes, tags)));
  }
  return aids;
}
