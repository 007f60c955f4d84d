export const FLAG_DESCRIPTIONS = {
  figures: "figures differ from the source",
  placeholder: "a formula, mark or address may be misplaced",
  repetition: "the translation repeats itself",
  length: "the translation is unusually short or long",
  omission: "an item of a list may be missing or doubled",
  term: "a glossary term is not used",
  invented: "the translation may hold invented words",
  copied: "words were left untranslated",
  untranslated: "left untranslated",
  unread: "could not be read, and was left as it is",
  doubtful: "read with low confidence",
  disagreement: "line image and transcript translate differently",
  glyph: "has a character that no installed font has",
  formatting: "a style or a link of the source is missing",
  inconsistent: "the same source is translated otherwise elsewhere",
  confidence: "the model is unsure of it",
  floor: "shrunk to the smallest size",
  overflow: "does not fit its place",
} as const;

export type Flag = keyof typeof FLAG_DESCRIPTIONS;
