import type { Catalogue } from "./entry.ts";

/** Reviewing a document. */
export const REVIEW_ERRORS = {
  blockGone: {
    kind: "usage",
    en: "that block is no longer on its page",
    de: "dieser Block steht nicht mehr auf seiner Seite",
    fr: "ce bloc n’est plus sur sa page",
  },
  cannotMerge: {
    kind: "usage",
    en: "only a segment and the one that follows it can be merged",
    de: "nur ein Segment und das folgende lassen sich verbinden",
    fr: "seuls un segment et celui qui le suit peuvent être fusionnés",
  },
  cannotSplitHere: {
    kind: "usage",
    en: "put the cursor between two words of the source to split it there",
    de: "setzen Sie den Cursor zwischen zwei Wörter des Ausgangstexts, um ihn dort zu teilen",
    fr: "placez le curseur entre deux mots du texte source pour le scinder à cet endroit",
  },
  documentChanged: {
    en: "it has changed since. Open {name} anew: what you confirmed will come from the memory",
    de: "die Datei wurde inzwischen geändert. Öffnen Sie {name} erneut: Bestätigtes kommt aus dem Translation Memory",
    fr: "le fichier a changé depuis. Rouvrez {name} : ce que vous avez confirmé viendra de la mémoire",
  },
  documentClosed: {
    kind: "interrupted",
    en: "the document was closed, or its settings were changed",
    de: "das Dokument wurde geschlossen, oder seine Einstellungen wurden geändert",
    fr: "le document a été fermé, ou ses réglages ont été modifiés",
  },
  documentForgotten: {
    kind: "unreadable",
    en: "that document has been forgotten",
    de: "dieses Dokument wurde aus Interline entfernt",
    fr: "ce document a été retiré d’Interline",
  },
  documentNotOpen: {
    kind: "unavailable",
    en: "the document is not open",
    de: "das Dokument ist nicht geöffnet",
    fr: "le document n’est pas ouvert",
  },
  libreOfficeFailed: {
    kind: "unavailable",
    en: "LibreOffice could not lay the file out in time",
    de: "LibreOffice konnte die Datei nicht rechtzeitig darstellen",
    fr: "LibreOffice n’a pas pu mettre le fichier en page à temps",
  },
  editedElsewhere: {
    kind: "usage",
    en: "not confirmed, because the segment has been edited in another window meanwhile",
    de: "nicht bestätigt, weil das Segment inzwischen in einem anderen Fenster bearbeitet wurde",
    fr: "non confirmé, car le segment a été modifié entre-temps dans une autre fenêtre",
  },
  noSuchPage: {
    kind: "usage",
    en: "there is no page {page}",
    de: "es gibt keine Seite {page}",
    fr: "il n’y a pas de page {page}",
  },
  notPrinted: {
    kind: "usage",
    en: "this document has no printed pages to show",
    de: "dieses Dokument hat keine Druckseiten, die sich anzeigen ließen",
    fr: "ce document n’a pas de pages imprimées à afficher",
  },
  nothingConfirmed: {
    kind: "usage",
    en: "no segment is confirmed yet, so the TMX file would be empty",
    de: "noch ist kein Segment bestätigt, die TMX-Datei wäre also leer",
    fr: "aucun segment n’est encore confirmé ; le fichier TMX serait donc vide",
  },
  segmentGone: {
    kind: "usage",
    en: "that segment is no longer on its page",
    de: "dieses Segment steht nicht mehr auf seiner Seite",
    fr: "ce segment n’est plus sur sa page",
  },
  sourceChanged: {
    kind: "usage",
    en: "not confirmed, because the segment’s source has changed meanwhile",
    de: "nicht bestätigt, weil sich der Ausgangstext des Segments inzwischen geändert hat",
    fr: "non confirmé, car la source du segment a changé entre-temps",
  },
  translatingStopped: {
    kind: "interrupted",
    en: "translating was stopped before all pages were done",
    de: "die Übersetzung wurde angehalten, bevor alle Seiten fertig waren",
    fr: "la traduction a été arrêtée avant la fin",
  },
  xliffOfOtherDocument: {
    kind: "usage",
    en: "it was exported from another document, {name}",
    de: "die Datei wurde aus einem anderen Dokument exportiert: {name}",
    fr: "le fichier a été exporté d’un autre document, {name}",
  },
  xliffOfOtherLanguage: {
    kind: "usage",
    en: "it holds a translation into {found}, not into {wanted:language}",
    de: "die Datei enthält eine Übersetzung nach {found}, nicht nach {wanted:language}",
    fr: "le fichier contient une traduction en {found}, et non en {wanted:language}",
  },
  xliffUnrelated: {
    kind: "usage",
    en: "none of its segments is in this document",
    de: "keines der Segmente kommt in diesem Dokument vor",
    fr: "aucun de ses segments ne figure dans ce document",
  },
} as const satisfies Catalogue;
