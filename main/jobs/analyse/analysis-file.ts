import { type Analysis, BANDS, MEASURES } from "../../../shared/analysis.ts";
import { messageOf } from "../../../shared/errors.ts";
import { toCsv } from "../../resources/exchange/csv.ts";

const VERSION = 1;

/** A row for each file and band, then those of all files together, which have no name. */
export function analysisCsv({ files, counts }: Pick<Analysis, "files" | "counts">): string {
  const rows = [...files, { name: "", counts }].flatMap((file) =>
    // A spreadsheet would take a bare "100%" for a number.
    [...BANDS, { band: "total", title: "Total" } as const].map(({ band, title }) => [
      file.name,
      title.replace("%", "% match"),
      ...MEASURES.map((measure) => file.counts[band][measure]),
    ]),
  );
  return toCsv([["file", "band", "segments", "words", "characters", "characters with spaces"], ...rows]);
}

export function analysisJson({ files, counts }: Pick<Analysis, "files" | "counts">): string {
  const listed = files.map(({ trouble, ...file }) => ({ ...file, error: trouble && messageOf(trouble) }));
  return `${JSON.stringify({ version: VERSION, files: listed, counts }, null, 2)}\n`;
}
