import { basename } from "node:path";
import { parseLanguage, parseLocale } from "../../../shared/languages.ts";
import type { GivenFile } from "../../../shared/options.ts";
import type { ImportedEntries, LibraryFormat } from "../../../shared/project-api.ts";
import type { TagPair, Term } from "../../../shared/resources.ts";
import { counted } from "../../../shared/wording.ts";
import type { Table } from "../../resources/store/changes.ts";
import { Entries } from "../../resources/store/entries.ts";
import type { Project } from "../../resources/store/project.ts";
import { nameOfFile, reading } from "../../support/files.ts";

/** A project's terms or units for two languages, as the user names them. The regions of a language share them. */
export const entriesOf = (project: Project, table: Table, { from, to }: TagPair): Entries<Term> =>
  new Entries(project, table, { from: parseLanguage(from), to: parseLanguage(to) });

const tagsOf = ({ from, to }: TagPair): TagPair => ({ from: parseLanguage(from), to: parseLocale(to) });

/** Takes in a glossary or a memory, as one change. */
export async function importEntries(
  project: Project,
  table: Table,
  pair: TagPair,
  file: GivenFile,
): Promise<ImportedEntries> {
  const name = basename(nameOfFile(file));
  const entries = entriesOf(project, table, pair);
  const tags = tagsOf(pair);
  if (table === "units") {
    const { readTmx } = await import("../../resources/exchange/tmx.ts");
    const units = await reading(file, async (bytes) => readTmx(bytes, tags));
    const notice = `${counted(units.length, "unit")} added to the memory.`;
    return { change: entries.add(units, name), count: units.length, notice, skipped: [], reversed: false };
  }
  const { glossaryNotice, readGlossary } = await import("../../resources/exchange/glossary.ts");
  const read = await reading(file, (bytes) => readGlossary(bytes, tags));
  const { terms, ...rest } = read;
  // Of a term's translations, the file's first is the preferred one.
  return {
    ...rest,
    change: entries.add(terms.toReversed(), name),
    count: terms.length,
    notice: glossaryNotice(name, read),
  };
}

/** A project's own memory or glossary, without those that it has attached. */
export async function exportEntries(
  project: Project,
  format: LibraryFormat,
  pair: TagPair,
): Promise<{ name: string; bytes: Uint8Array }> {
  const tags = tagsOf(pair);
  const all = entriesOf(project, format === "tmx" ? "units" : "terms", pair).all();
  const content =
    format === "tmx"
      ? (await import("../../resources/exchange/tmx.ts")).writeTmx(all, tags)
      : (await import("../../resources/exchange/glossary.ts")).writeGlossary(all.reverse(), tags, format);
  return {
    name: `${format === "tmx" ? "memory" : "glossary"}.${tags.from}-${tags.to}.${format}`,
    bytes: Buffer.from(content),
  };
}
