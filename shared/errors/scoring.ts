import type { Catalogue } from "./entry.ts";

/** Scores against a reference, and reports. */
export const SCORING_ERRORS = {
  cannotReadOutput: {
    kind: "unreadable",
    takesKindOfCause: true,
    en: "cannot read the output: {cause:error}",
    de: "die Übersetzung kann nicht gelesen werden: {cause:error}",
    fr: "impossible de lire la traduction : {cause:error}",
  },
  cannotReadReference: {
    kind: "unreadable",
    takesKindOfCause: true,
    en: "cannot read the reference: {cause:error}",
    de: "die Referenz kann nicht gelesen werden: {cause:error}",
    fr: "impossible de lire la référence : {cause:error}",
  },
  folderAndFile: { kind: "usage", terminal: "{folder} is a folder and {other} is not; give two files or two folders" },
  mecabMissing: {
    kind: "unavailable",
    terminal: "BLEU in Japanese needs MeCab, which is not installed; add it with: interline models add {pack}",
    en: 'BLEU in Japanese needs the pack "{pack}", which can be added under Models',
    de: "BLEU für Japanisch braucht das Paket „{pack}“, das sich unter Modelle hinzufügen lässt",
    fr: "le score BLEU en japonais nécessite le paquet « {pack} », à ajouter dans Modèles",
  },
  noneScored: { kind: "usage", terminal: "no file was scored; {file}: {reason}" },
  notScorable: {
    kind: "unreadable",
    en: "it is not a PDF, an image or plain text in UTF-8",
    de: "die Datei ist weder ein PDF noch ein Bild noch reiner Text in UTF-8",
    fr: "ce n’est ni un PDF, ni une image, ni du texte brut en UTF-8",
  },
  nothingToScore: { kind: "usage", terminal: "there is no document or text in {folder}" },
  referenceUnrelated: {
    kind: "usage",
    en: "cannot score against the reference: no page has a counterpart in it",
    de: "kein Vergleich möglich: Keine Seite hat ein Gegenstück in der Referenz",
    fr: "comparaison impossible : aucune page n’a d’équivalent dans la référence",
  },
  referenceWithoutText: {
    kind: "usage",
    en: "cannot score against the reference: it has no text to read",
    de: "kein Vergleich möglich: Die Referenz enthält keinen lesbaren Text",
    fr: "comparaison impossible : la référence ne contient aucun texte lisible",
  },
  reportFormat: { kind: "usage", terminal: "--report writes a file whose name ends in .html or .json" },
} as const satisfies Catalogue;
