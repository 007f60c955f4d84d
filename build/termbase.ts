// Compiles termbase/ into dist/termbase/.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compile } from "../main/resources/termbase/compiled.ts";
import { type Entry, readTable } from "../main/resources/termbase/entries.ts";

/** Where senses are equally fit the first wins, so the tables that were written to read every way come first. */
export function readTermbase(folder: string): Entry[] {
  const entries = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".tsv"))
    .sort()
    .flatMap((file) => readTable(readFileSync(join(folder, file), "utf8"), dirname(file), join(folder, file)));
  return [...entries.filter(({ original }) => !original), ...entries.filter(({ original }) => original)];
}

export function compileTermbase(from: string, to: string): void {
  const files = compile(readTermbase(from));
  mkdirSync(to, { recursive: true });
  for (const [name, bytes] of files) writeFileSync(join(to, name), bytes);
}
