import type { LanguagePair } from "../../../../shared/languages.ts";
import { remember } from "../../../support/lists.ts";
import { COLUMNS, LABELS } from "./label-table.ts";

const tables = new Map<string, Map<string, string>>();

/** The translation of a text that is just a well-known label, perhaps with a number or a colon after it. */
export function translateLabel(
  text: string,
  { from, to }: LanguagePair,
): { source: string; target: string } | undefined {
  const table = remember(tables, `${from}-${to}`, () => {
    const source = COLUMNS.indexOf(from);
    const target = COLUMNS.indexOf(to);
    if (source < 0 || target < 0) return new Map();
    return new Map(LABELS.toReversed().map((row) => [row[source].toLowerCase(), row[target]]));
  });
  const source = /^(\p{L}[\p{L} ,.-]*?)(?: [\d.]+|\s?\*|) ?[:.,!]?$/u.exec(text)?.[1];
  const found = [`${source}.`, source].find((form) => form && text.startsWith(form) && table.has(form.toLowerCase()));
  return found ? { source: found, target: table.get(found.toLowerCase()) as string } : undefined;
}
