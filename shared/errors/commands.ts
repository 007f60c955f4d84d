import type { Catalogue } from "./entry.ts";

/** Options that do not go together, and other mistakes on the command line. */
export const COMMANDS_ERRORS = {
  alignNeedsOutput: { kind: "usage", terminal: "say where the pairs go, with -o MEMORY.tmx or --project NAME" },
  badOption: { kind: "usage", terminal: "the option {option} cannot be {value}" },
  asForWord: { kind: "usage", terminal: "--as chooses what a .docx output holds" },
  bilingualNeedsPdf: { kind: "usage", terminal: "--bilingual needs a PDF as the output" },
  bilingualReference: { kind: "usage", terminal: "a bilingual output cannot be scored against --reference" },
  cannotServe: { kind: "usage", terminal: "cannot serve: {cause:error}" },
  exportFormat: {
    kind: "usage",
    terminal: "the output's name must end as the document's does, or in .xlf, .docx or .tmx",
  },
  importFormat: {
    kind: "usage",
    terminal: "cannot import {name}: give the document first, then a .xlf, .docx, .tmx, .csv, .tsv or .tbx file",
  },
  inputNotUtf8: { kind: "unreadable", terminal: "line {line} of the input is not UTF-8; save it as UTF-8" },
  maskForImages: { kind: "usage", terminal: "--mask is only for images" },
  maskFormat: { kind: "usage", terminal: "--mask writes a PNG or, for several pages, a TIFF" },
  entryHasOtherTarget: {
    kind: "usage",
    terminal: '"{source}" has no such translation, only: {targets}. To give it a new one, edit it with --target TEXT',
  },
  memoryNeedsTarget: { kind: "usage", terminal: "a memory or a glossary needs the target language; give --to" },
  maskWithWord: { kind: "usage", terminal: "--mask needs a PDF or an image as the output" },
  nodeTooOld: {
    kind: "unavailable",
    terminal: "needs Node {needed} or later, and found {found}; install it from nodejs.org",
  },
  outputMustBePdf: {
    kind: "usage",
    terminal: "a PDF is translated into a PDF or a Word file; give the output a name that ends in .pdf or .docx",
  },
  pagesNeedTiff: { kind: "usage", terminal: "an image of several pages needs a TIFF or a PDF as the output" },
  textEnding: { kind: "usage", terminal: "--text writes plain text, not {ending}; give it a name that ends in .txt" },
  emptyEntry: { kind: "usage", terminal: "neither the source nor the translation may be empty" },
  entryAmbiguous: {
    kind: "usage",
    terminal: '"{source}" has several translations ({targets}); give the one that you mean too',
  },
  eraseNeedsForce: { kind: "usage", terminal: 'this erases "{name}" for good, with {contents}; add --force to do it' },
  nothingToUndo: { kind: "usage", terminal: "nothing has been changed that could be undone" },
  nothingToChange: { kind: "usage", terminal: "say what is to change, as with --target TEXT or --source TEXT" },
  pairNeeded: { kind: "usage", terminal: "name the languages with --from and --to" },
} as const satisfies Catalogue;
