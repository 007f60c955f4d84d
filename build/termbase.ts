// Compiles termbase/ into dist/termbase/.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { compile } from "../main/resources/termbase/compiled.ts";
import { compileDictionary, dictionaryName } from "../main/resources/termbase/dictionary.ts";
import { type Entry, readTable, type TermLanguage } from "../main/resources/termbase/entries.ts";

/** These folders hold the general dictionary, and all others a field each. The first has the last word. */
const DICTIONARIES = ["words", "wiktionary"];

const tablesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".tsv"))
    .sort();

/** Where senses are equally fit the first wins, so the tables that were written to read every way come first. */
export function readTermbase(folder: string): Entry[] {
  const entries = tablesIn(folder)
    .filter((file) => !DICTIONARIES.includes(dirname(file)))
    .flatMap((file) => readTable(readFileSync(join(folder, file), "utf8"), dirname(file), join(folder, file)));
  return [...entries.filter(({ original }) => !original), ...entries.filter(({ original }) => original)];
}

export function compileTermbase(from: string, to: string): void {
  const files = compile(readTermbase(from));
  mkdirSync(to, { recursive: true });
  for (const [name, bytes] of files) writeFileSync(join(to, name), bytes);
  const tables = DICTIONARIES.flatMap((name) => tablesIn(join(from, name)).map((file) => join(from, name, file)));
  for (const [pair, names] of Map.groupBy(tables, (name) => basename(name, ".tsv"))) {
    const [source, target] = pair.split("-") as TermLanguage[];
    const texts = names.map((name) => ({
      name,
      text: readFileSync(name, "utf8"),
      isRough: name.includes("wiktionary"),
    }));
    writeFileSync(join(to, dictionaryName(source, target)), gzipSync(compileDictionary(texts, source)));
  }
}
