import type { Catalogue } from "./entry.ts";

/** The store of documents, terms and memory units. */
export const STORE_ERRORS = {
  alreadyInProject: {
    kind: "usage",
    en: 'the project "{name}" has this document already, with work of its own',
    de: "das Projekt „{name}“ hat dieses Dokument schon, mit eigener Arbeit",
    fr: "le projet « {name} » a déjà ce document, avec son propre travail",
  },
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
  inSeveralProjects: {
    kind: "usage",
    terminal: "the document is in several projects ({names}); choose one with --project",
    en: "the document is in several projects ({names}); open it from one of them",
    de: "das Dokument ist in mehreren Projekten ({names}); öffnen Sie es aus einem davon",
    fr: "le document est dans plusieurs projets ({names}) ; ouvrez-le depuis l’un d’eux",
  },
  newerStore: {
    en: "a newer Interline has written to it",
    de: "eine neuere Version von Interline hat darin geschrieben",
    fr: "une version plus récente d’Interline y a écrit",
  },
  noSuchChange: {
    kind: "usage",
    en: "change {id} is not in the history, or has been undone already",
    de: "die Änderung {id} steht nicht im Verlauf oder wurde schon zurückgenommen",
    fr: "la modification {id} n’est pas dans l’historique, ou a déjà été annulée",
  },
  noSuchEntry: {
    kind: "usage",
    en: 'there is no such entry for "{source}"',
    de: "es gibt keinen solchen Eintrag für „{source}“",
    fr: "il n’y a pas une telle entrée pour « {source} »",
  },
  noSuchProject: {
    kind: "usage",
    terminal: 'there is no project "{name}" (there are: {known}); make it with: interline project create',
    en: 'there is no project "{name}"',
    de: "es gibt kein Projekt „{name}“",
    fr: "il n’y a pas de projet « {name} »",
  },
  notAProject: {
    kind: "unreadable",
    en: "it is not a project that Interline has exported, or it is damaged",
    de: "es ist kein von Interline exportiertes Projekt, oder es ist beschädigt",
    fr: "ce n’est pas un projet exporté par Interline, ou il est endommagé",
  },
  projectExists: {
    kind: "usage",
    en: 'there is a project "{name}" already',
    de: "es gibt schon ein Projekt „{name}“",
    fr: "il existe déjà un projet « {name} »",
  },
  projectSettingsInvalid: {
    kind: "usage",
    en: "a project needs a name of up to 200 characters, and its instructions may have 20,000",
    de: "ein Projekt braucht einen Namen von bis zu 200 Zeichen, und seine Anweisungen dürfen 20.000 haben",
    fr: "un projet doit avoir un nom de 200 caractères au plus, et ses consignes 20 000 au plus",
  },
} as const satisfies Catalogue;
