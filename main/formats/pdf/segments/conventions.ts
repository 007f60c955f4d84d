import type { LanguagePair } from "../../../../shared/languages.ts";
import { localiseQuantity } from "../../../language/figures.ts";
import { type Block, type Line, SURE, textOf } from "../page.ts";

/** On a scan a monospaced face may be a typewriter's, so code must show by its signs too. */
function isScannedCode({ runs }: Line): boolean {
  const signs = runs[0].style.family === "mono" ? /^[$#] |\w=\w|\w--\s|[{}]$|\);$/ : /^\$ ?[A-Za-z_]+[ =]/;
  return !!runs[0].seen && signs.test(textOf(runs));
}

/** What needs no engine, because of where it stands. */
export function byConvention({ role, lines }: Block, text: string, pair: LanguagePair): string | undefined {
  const { from, to } = pair;
  if (role === "quantity") return localiseQuantity(text, pair);
  // Documents that exist in several languages name theirs in the running head.
  if (role === "furniture" && text === from.toUpperCase()) return to.toUpperCase();
  if (role === "street" || lines.every(isScannedCode)) return text;
  if (role !== "marker") return undefined;
  // English brackets an item's letter on both sides, and the model refers to items that way.
  const isSure = lines[0].runs.every(({ seen }) => !seen || seen.confidence >= SURE);
  return to === "en" && from !== to && isSure && /^(?:[a-z]|[ivx]+)\)$/.test(text) ? `(${text}` : text;
}
