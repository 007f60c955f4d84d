// Compiles the word lists into dist/word-lists/.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileWords } from "../main/language/spelling/compile-words.ts";

export function compileWordLists(to: string): void {
  const german: string[] = JSON.parse(readFileSync("node_modules/all-the-german-words/woerter.json", "utf8"));
  mkdirSync(to, { recursive: true });
  writeFileSync(join(to, "de"), compileWords(german));
}
