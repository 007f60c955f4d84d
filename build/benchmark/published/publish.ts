import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Choice } from "./corpora.ts";
import type { Table } from "./results.ts";

const PARTS = {
  lines: async (choice: Choice) => [
    ...(await (await import("./images.ts")).imageTables("lines", choice)),
    ...(choice.model ? [await (await import("../pixel-sequences.ts")).sequenceTable(choice.model, choice)] : []),
  ],
  pictures: async (choice: Choice) => (await import("./images.ts")).imageTables("pictures", choice),
  journal: async (choice: Choice) => (await import("./journal.ts")).journalTables(choice),
};

export const PROTOCOLS = ["lines", "pictures", "journal"] as const;
const PAGE = join(import.meta.dirname, "../../../docs/reference/published-benchmarks.md");

function markdownOf({ head, rows }: Table): string {
  const cells = [head, ...rows].map((row) => row.map(String));
  const widths = head.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  const [top, ...rest] = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
  return [top, widths.map((width) => "-".repeat(width)), ...rest].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

/** Prints the parts' tables. A whole run on the test sets also replaces those under their names in the docs. */
export async function publish(parts: readonly (keyof typeof PARTS)[], choice: Choice): Promise<void> {
  for (const part of parts) {
    for (const table of await PARTS[part](choice)) {
      console.log(`\n${table.name}\n\n${markdownOf(table)}`);
      if (choice.only || choice.training) continue;
      const place = new RegExp(`(?<=<!-- ${table.name} -->\n\n)(?:\\|.*\n)*`);
      writeFileSync(
        PAGE,
        readFileSync(PAGE, "utf8").replace(place, () => markdownOf(table)),
      );
    }
  }
}
