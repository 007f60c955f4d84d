import type { Catalogue } from "./entry.ts";

/** The store of documents, terms and memory units. */
export const STORE_ERRORS = {
  cannotOpenStore: {
    kind: "unwritable",
    en: "cannot open the review store {path}: {cause:error}",
    de: "die gespeicherte Arbeit in {path} kann nicht geöffnet werden: {cause:error}",
    fr: "impossible d’ouvrir le travail enregistré dans {path} : {cause:error}",
  },
  cannotWriteStore: {
    kind: "unwritable",
    en: "cannot write to the review store: {cause:error}",
    de: "die Arbeit kann nicht gespeichert werden: {cause:error}",
    fr: "impossible d’enregistrer le travail : {cause:error}",
  },
  newerStore: {
    en: "a newer Interline has written to it",
    de: "eine neuere Version von Interline hat darin geschrieben",
    fr: "une version plus récente d’Interline y a écrit",
  },
} as const satisfies Catalogue;
