export const EXPORT_FORMATS = ["pdf", "docx", "xliff", "tmx", "report-html", "report-json"] as const;
export const IMPORT_FORMATS = ["xliff", "table", "tmx", "glossary"] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];
export type ImportFormat = (typeof IMPORT_FORMATS)[number];

export const IMPORT_ENDINGS: Record<ImportFormat, string[]> = {
  xliff: [".xlf", ".xliff", ".sdlxliff", ".mqxliff"],
  table: [".docx"],
  tmx: [".tmx"],
  glossary: [".csv", ".tsv", ".tab", ".txt", ".tbx", ".xlsx"],
};

export function importFormatOf(name: string): ImportFormat | undefined {
  return IMPORT_FORMATS.find((format) => IMPORT_ENDINGS[format].some((ending) => name.toLowerCase().endsWith(ending)));
}
