import type { Catalogue } from "./entry.ts";

/** Converting a folder, here or through a queue. */
export const BATCH_ERRORS = {
  batchInterrupted: { kind: "interrupted", terminal: "interrupted; the same command goes on from here" },
  batchRunning: {
    kind: "usage",
    en: "a folder is being converted already",
    de: "es wird bereits ein Ordner übersetzt",
    fr: "un dossier est déjà en cours de traduction",
  },
  bilingualReferences: {
    kind: "usage",
    terminal: "a bilingual output cannot be scored against --references",
    en: "a bilingual output cannot be scored against references",
    de: "eine zweisprachige Ausgabe kann nicht mit Referenzen verglichen werden",
    fr: "un document bilingue ne peut pas être comparé à des références",
  },
  changedMeanwhile: {
    en: "it changed while it was being translated",
    de: "die Datei wurde während der Übersetzung geändert",
    fr: "le fichier a changé pendant sa traduction",
  },
  crashed: {
    kind: "bug",
    terminal: "its process crashed ({how})",
    en: "its translation crashed",
    de: "die Übersetzung ist abgestürzt",
    fr: "sa traduction a planté",
  },
  inInputFolder: {
    en: "it is in the input folder",
    de: "die Datei liegt im Quellordner",
    fr: "le fichier se trouve dans le dossier d’origine",
  },
  ledgerDamaged: {
    terminal: "it is damaged; delete it, and give --force once to replace the earlier outputs",
    en: "it is damaged; delete it and the earlier outputs, or choose another folder",
    de: "die Datei ist beschädigt; löschen Sie sie samt den früheren Ausgaben oder wählen Sie einen anderen Ordner",
    fr: "le fichier est endommagé ; supprimez-le avec les traductions précédentes, ou choisissez un autre dossier",
  },
  noProgress: {
    kind: "limit",
    en: "it made no progress for {seconds} seconds",
    de: "seit {seconds} Sekunden gab es keinen Fortschritt",
    fr: "aucune progression depuis {seconds} secondes",
  },
  notInBatch: {
    kind: "usage",
    en: "that file is not part of the batch",
    de: "diese Datei gehört nicht zum Stapel",
    fr: "ce fichier ne fait pas partie du lot",
  },
  outOfMemory: {
    kind: "limit",
    en: "its process ran out of memory (at most {megabytes} MB) or was killed",
    de: "der Arbeitsspeicher (höchstens {megabytes} MB) reichte nicht, oder der Prozess wurde beendet",
    fr: "la mémoire ({megabytes} Mo au plus) a manqué, ou le processus a été arrêté",
  },
  outputChanged: {
    terminal: "it has been changed since Interline wrote it; use --force to replace it",
    en: "it has been changed since Interline wrote it",
    de: "die Datei wurde geändert, seit Interline sie geschrieben hat",
    fr: "le fichier a été modifié depuis qu’Interline l’a écrit",
  },
  outputForeign: {
    terminal: "it exists, and was not written by a batch into this folder; use --force to replace it",
    en: "it exists, and was not written by a batch into this folder",
    de: "die Datei existiert und stammt nicht aus einer Stapelübersetzung in diesen Ordner",
    fr: "le fichier existe, et ne provient pas d’un traitement par lot vers ce dossier",
  },
  outputIsInputFolder: {
    kind: "usage",
    en: "the output folder must not be the input folder",
    de: "der Zielordner darf nicht der Quellordner sein",
    fr: "le dossier de destination doit être différent du dossier d’origine",
  },
  outputIsReferences: {
    kind: "usage",
    en: "the output folder must not be that of the references",
    de: "der Zielordner darf nicht der Ordner der Referenzen sein",
    fr: "le dossier de destination doit être différent de celui des références",
  },
  summaryFormat: {
    kind: "usage",
    terminal: "--report writes the summary to a file whose name ends in .html, .csv or .json",
  },
  workingFolderGone: {
    kind: "unwritable",
    en: "the run's working folder is gone",
    de: "der Arbeitsordner ist verschwunden",
    fr: "le dossier de travail a disparu",
  },
} as const satisfies Catalogue;
