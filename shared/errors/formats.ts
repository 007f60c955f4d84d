import type { Catalogue } from "./entry.ts";

/** What holds for documents of any format. */
export const FORMATS_ERRORS = {
  badPageList: {
    kind: "usage",
    terminal: '--pages takes a list such as 1-5,9, not "{list}"',
    en: 'pages are given as a list such as 1-5,9, not "{list}"',
    de: "Seiten werden als Liste wie 1-5,9 angegeben, nicht als „{list}“",
    fr: "les pages s’indiquent par une liste telle que 1-5,9, et non « {list} »",
  },
  onPage: {
    kind: "unreadable",
    takesKindOfCause: true,
    en: "page {page}: {cause:error}",
    de: "Seite {page}: {cause:error}",
    fr: "page {page} : {cause:error}",
  },
  outputDoesNotOpen: {
    kind: "bug",
    en: "the output does not open: {cause:error}",
    de: "die Ausgabe lässt sich nicht öffnen: {cause:error}",
    fr: "le fichier produit ne s’ouvre pas : {cause:error}",
  },
  pastLastPage: {
    kind: "usage",
    terminal: "--pages names page {page}, but the last is {last}",
    en: "there is no page {page}; the last is {last}",
    de: "es gibt keine Seite {page}; die letzte ist {last}",
    fr: "il n’y a pas de page {page} ; la dernière est la page {last}",
  },
  unknownFormat: {
    kind: "unreadable",
    en: "it is not a PDF, nor a PNG, JPEG, WebP or TIFF image",
    de: "die Datei ist weder ein PDF noch ein PNG-, JPEG-, WebP- oder TIFF-Bild",
    fr: "ce n’est ni un PDF, ni une image PNG, JPEG, WebP ou TIFF",
  },
} as const satisfies Catalogue;
