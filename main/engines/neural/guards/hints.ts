import type { TermUse } from "../../../../shared/glossary.ts";
import type { Masked } from "./masked.ts";

/** Writes each term's translation after it, between the marks that the model was trained to take as a hint. */
export function withHints(masked: Masked, uses: TermUse[], [open, close]: string): Masked {
  const hints = new Map(uses.map(({ end, terms }) => [end - 1, ` ${open} ${terms[0].target} ${close}`]));
  const hinted: Masked = { text: "", origins: [], inserted: new Set() };
  for (const [at, origin] of masked.origins.entries()) {
    const isInserted = masked.inserted.has(at);
    const text = masked.text[at] + ((!isInserted && hints.get(origin)) || "");
    for (let index = 0; index < text.length; index++) {
      if (isInserted || index > 0) hinted.inserted.add(hinted.origins.length);
      hinted.origins.push(origin);
    }
    hinted.text += text;
  }
  return hinted;
}
