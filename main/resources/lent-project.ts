import { writeFile } from "node:fs/promises";
import { Glossary } from "../../shared/glossary.ts";
import { type LanguagePair, localeOf, parseLanguage } from "../../shared/languages.ts";
import type { Term, Unit } from "../../shared/resources.ts";
import { reading } from "../support/files.ts";
import type { Aids } from "./aids.ts";

/** What a project can read, by source language. Workers on other machines get it in the place of the store. */
type Lent = Record<string, { terms: readonly Term[]; units: Unit[] } | undefined>;

/** Writes down no more of a project than a job with these languages can use. */
export async function lendProject(
  name: string,
  { from, to }: { from?: string; to: string },
  path: string,
): Promise<void> {
  const projects = (await import("./store/projects.ts")).storedProjects();
  const project = projects.get(name);
  const query = "SELECT source_language AS code FROM terms UNION SELECT source_language FROM units";
  const stored = projects.readBy(project).flatMap(({ database }) => database.prepare(query).all());
  const lent: Lent = {};
  for (const source of new Set(from ? [parseLanguage(from)] : stored.map(({ code }) => String(code)))) {
    const library = projects.library(project, { from: source, to: parseLanguage(to) });
    library.refresh();
    lent[source] = { terms: library.glossary.terms, units: library.units() };
  }
  await writeFile(path, JSON.stringify(lent));
}

export async function readLentProject(path: string, pair: LanguagePair): Promise<Aids> {
  const { MemoryIndex } = await import("./memory/memory-index.ts");
  const lent = await reading(path, async (bytes): Promise<Lent> => JSON.parse(String(bytes)));
  const { terms = [], units = [] } = lent[pair.from] ?? {};
  return { glossary: new Glossary(terms, { from: pair.from, to: localeOf(pair) }), memory: new MemoryIndex(units) };
}
