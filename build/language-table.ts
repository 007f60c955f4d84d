// Writes the language table of docs/reference/models.md from the catalogue: node build/language-table.ts && npm run format
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EMBEDDED } from "../main/engines/models/installed.ts";
import { offersFor } from "../main/engines/models/routes.ts";
import { LANGUAGES, type Language, type LanguagePair, languageName } from "../shared/languages.ts";

export const PAGE = join(import.meta.dirname, "..", "docs", "reference", "models.md");
export const TABLE = /^\| Language .*\n(?:\|.*\n)+/m;

function cellFor(pair: LanguagePair): string {
  const [offer] = offersFor(pair);
  const isEmbedded = EMBEDDED.directions.some(({ from, to }) => from.includes(pair.from) && to.includes(pair.to));
  if (isEmbedded && offer.merit < EMBEDDED.merit) return "embedded";
  const score = offer.scores.find(({ from, to }) => from === pair.from && to === pair.to);
  const scored = score ? ` ${score.bleu.toFixed(1)}${score.testSet === "FLORES-101" ? "" : ` (${score.testSet})`}` : "";
  return `${isEmbedded ? "embedded; " : ""}\`${offer.name}\`${scored}`;
}

export function languageTable(): string {
  const rows = (Object.keys(LANGUAGES) as Language[])
    .filter((code) => code !== "en")
    .map((code) => [languageName(code), code, cellFor({ from: code, to: "en" }), cellFor({ from: "en", to: code })])
    .sort(([a], [b]) => a.localeCompare(b, "en"));
  const head = ["Language", "Code", "Into English", "From English"];
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

if (import.meta.main) writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(TABLE, languageTable()));
