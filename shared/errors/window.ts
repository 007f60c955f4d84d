import type { Catalogue } from "./entry.ts";

/** Between the window and the process that serves it. */
export const WINDOW_ERRORS = {
  badRequest: {
    kind: "usage",
    terminal: "{detail}",
    en: "Interline cannot use what was entered",
    de: "Interline kann die Eingabe nicht verwenden",
    fr: "Interline ne peut pas utiliser cette saisie",
  },
  editNotStored: {
    kind: "usage",
    en: "{cause:error}. Not stored: {text}",
    de: "{cause:error}. Nicht gespeichert: {text}",
    fr: "{cause:error}. Non enregistré : {text}",
  },
  fileTooLargeToSend: {
    kind: "limit",
    en: "that file is too large",
    de: "diese Datei ist zu groß",
    fr: "ce fichier est trop volumineux",
  },
  notAnswering: {
    kind: "unavailable",
    en: "Interline is not answering",
    de: "Interline antwortet nicht",
    fr: "Interline ne répond pas",
  },
  notOpenedHere: {
    kind: "usage",
    en: "that file was not opened in this window",
    de: "diese Datei wurde nicht in diesem Fenster geöffnet",
    fr: "ce fichier n’a pas été ouvert dans cette fenêtre",
  },
  stoppedBeforeLastPage: {
    kind: "interrupted",
    en: "translating stopped before the last page, so nothing was changed",
    de: "das Übersetzen endete vor der letzten Seite, daher wurde nichts geändert",
    fr: "la traduction s’est arrêtée avant la dernière page ; rien n’a été modifié",
  },
  windowRefused: {
    kind: "unavailable",
    en: "this window is no longer connected to Interline; open it again from there",
    de: "dieses Fenster ist nicht mehr mit Interline verbunden; öffnen Sie es von dort erneut",
    fr: "cette fenêtre n’est plus reliée à Interline ; rouvrez-la depuis celui-ci",
  },
} as const satisfies Catalogue;
