import type { Catalogue } from "./entry.ts";

/** Reading and writing files. */
export const FILES_ERRORS = {
  amongOurFiles: {
    en: "it is among Interline's own files",
    de: "der Ort gehört zu den eigenen Dateien von Interline",
    fr: "cet emplacement fait partie des fichiers d’Interline",
  },
  cannotRead: {
    kind: "unreadable",
    takesKindOfCause: true,
    en: "cannot read {path}: {cause:error}",
    de: "{path} kann nicht gelesen werden: {cause:error}",
    fr: "impossible de lire {path} : {cause:error}",
  },
  cannotWrite: {
    kind: "unwritable",
    en: "cannot write {path}: {cause:error}",
    de: "{path} kann nicht geschrieben werden: {cause:error}",
    fr: "impossible d’écrire {path} : {cause:error}",
  },
  empty: {
    kind: "unreadable",
    en: "it is empty",
    de: "die Datei ist leer",
    fr: "le fichier est vide",
  },
  exists: {
    terminal: "it exists; use --force to replace it",
    en: "it exists already",
    de: "die Datei existiert bereits",
    fr: "le fichier existe déjà",
  },
  isInput: {
    en: "it is an input",
    de: "die Datei ist eines der Originale",
    fr: "c’est l’un des originaux",
  },
  notFolder: {
    kind: "usage",
    en: "{path} is not a folder",
    de: "{path} ist kein Ordner",
    fr: "{path} n’est pas un dossier",
  },
  notPlainFile: {
    en: "it is not a plain file",
    de: "es ist keine gewöhnliche Datei",
    fr: "ce n’est pas un fichier ordinaire",
  },
  sameOutputs: {
    kind: "usage",
    en: "two outputs have the same name",
    de: "zwei Ausgaben haben denselben Namen",
    fr: "deux fichiers produits portent le même nom",
  },
  writtenByNewer: {
    en: "it was written by a newer Interline",
    de: "die Datei stammt von einer neueren Version von Interline",
    fr: "le fichier provient d’une version plus récente d’Interline",
  },
  wrongEnding: {
    kind: "usage",
    terminal: "cannot write a {ending} file here; give the output a name that ends in {choice}",
    en: "cannot write a {ending} file here; choose another ending ({endings})",
    de: "hier kann keine {ending}-Datei geschrieben werden; wählen Sie eine andere Endung ({endings})",
    fr: "impossible d’écrire ici un fichier {ending} ; choisissez une autre extension ({endings})",
  },
} as const satisfies Catalogue;
