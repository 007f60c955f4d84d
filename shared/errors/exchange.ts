import type { Catalogue } from "./entry.ts";

/** Glossaries, memories and XLIFF files as users bring them. */
export const EXCHANGE_ERRORS = {
  catWorkingFile: {
    kind: "unreadable",
    en: "it is a CAT tool's own working file; export the translated XLIFF from that tool",
    de: "es ist die Arbeitsdatei eines CAT-Tools; exportieren Sie dort die übersetzte XLIFF-Datei",
    fr: "c’est le fichier de travail d’un outil de TAO ; exportez le XLIFF traduit depuis cet outil",
  },
  columnInOtherLanguage: {
    kind: "unreadable",
    en: 'column {column} reads as {found:language}, not as {to:language}; head the right columns "{from}" and "{to}"',
    de: "Spalte {column} ist {found:language}, nicht {to:language}; überschreiben Sie die richtigen Spalten mit „{from}“ und „{to}“",
    fr: "la colonne {column} est en {found:language}, pas en {to:language} ; intitulez les bonnes colonnes « {from} » et « {to} »",
  },
  glossaryIsProse: {
    kind: "unreadable",
    en: 'line {line} and most others read as running text, not as terms; if they are terms, head the columns "{from}" and "{to}"',
    de: "Zeile {line} und die meisten anderen sind Fließtext, keine Termini; falls doch, überschreiben Sie die Spalten mit „{from}“ und „{to}“",
    fr: "la ligne {line} et la plupart des autres sont du texte courant, pas des termes ; sinon, intitulez les colonnes « {from} » et « {to} »",
  },
  incompleteUnit: {
    kind: "unreadable",
    terminal: "it has a trans-unit without an id or a source",
    en: "one of its segments has no id or no source",
    de: "einem Segment fehlt die ID oder der Ausgangstext",
    fr: "l’un de ses segments n’a pas d’identifiant ou de texte source",
  },
  isWorkbook: {
    kind: "unreadable",
    en: 'it is an archive, or a workbook that is old, protected or damaged; save the sheet as .xlsx or "CSV UTF-8"',
    de: "es ist ein Archiv oder eine alte, geschützte oder beschädigte Mappe; speichern Sie das Blatt als .xlsx oder „CSV UTF-8“",
    fr: "c’est une archive, ou un classeur ancien, protégé ou endommagé ; enregistrez la feuille en .xlsx ou « CSV UTF-8 »",
  },
  malformedXml: {
    kind: "unreadable",
    terminal: "it is not well-formed XML (line {line}: {detail})",
    en: "it is damaged in line {line}",
    de: "die Datei ist in Zeile {line} beschädigt",
    fr: "le fichier est endommagé à la ligne {line}",
  },
  noTermColumns: {
    kind: "unreadable",
    en: "it has no two columns of terms, separated by commas, semicolons or tabs",
    de: "die Datei hat keine zwei Spalten mit Termen, getrennt durch Kommas, Semikolons oder Tabulatoren",
    fr: "le fichier n’a pas deux colonnes de termes séparées par des virgules, des points-virgules ou des tabulations",
  },
  noUsableTerm: {
    kind: "unreadable",
    en: "it has no usable term (line {line}: {cause:error})",
    de: "die Datei enthält keinen brauchbaren Terminus (Zeile {line}: {cause:error})",
    fr: "le fichier ne contient aucun terme utilisable (ligne {line} : {cause:error})",
  },
  notBilingualTable: {
    kind: "unreadable",
    en: "it is not a bilingual table from Interline 0.3 or later",
    de: "die Datei ist keine zweisprachige Tabelle aus Interline 0.3 oder neuer",
    fr: "ce n’est pas un tableau bilingue d’Interline 0.3 ou plus récent",
  },
  otherLanguagesInFile: {
    kind: "unreadable",
    en: "{cause:error} (its languages: {languages})",
    de: "{cause:error} (ihre Sprachen: {languages})",
    fr: "{cause:error} (ses langues : {languages})",
  },
  otherRoot: {
    kind: "unreadable",
    terminal: "it is not {format}: its root element is <{root}>",
    en: "it is not {format}",
    de: "die Datei hat nicht das Format {format}",
    fr: "le fichier n’est pas au format {format}",
  },
  pairNotInFile: {
    kind: "unreadable",
    terminal: "it has no {what} both {from} and {to}",
    en: "it holds nothing in both {from} and {to}",
    de: "die Datei enthält nichts in {from} und {to} zugleich",
    fr: "le fichier ne contient rien à la fois en {from} et en {to}",
  },
  severalDocuments: {
    kind: "unreadable",
    en: "it holds several documents; export each to its own file",
    de: "die Datei enthält mehrere Dokumente; exportieren Sie jedes in eine eigene Datei",
    fr: "le fichier contient plusieurs documents ; exportez chacun séparément",
  },
  skippedDecimalComma: {
    en: "a decimal comma splits a cell",
    de: "ein Dezimalkomma zerteilt eine Zelle",
    fr: "une virgule décimale coupe une cellule",
  },
  skippedNoSource: {
    en: "no source term",
    de: "kein Ausgangsterminus",
    fr: "pas de terme source",
  },
  skippedNoTarget: {
    en: "no translation",
    de: "keine Übersetzung",
    fr: "pas de traduction",
  },
  skippedRepeat: {
    en: "a repeat",
    de: "eine Wiederholung",
    fr: "un doublon",
  },
  skippedSentence: {
    en: "running text, not a term",
    de: "Fließtext, kein Terminus",
    fr: "du texte courant, pas un terme",
  },
  skippedSheet: {
    en: "the sheet holds no glossary for these languages",
    de: "das Blatt enthält kein Glossar für diese Sprachen",
    fr: "la feuille ne contient pas de glossaire pour ces langues",
  },
  strayQuote: {
    kind: "unreadable",
    en: "a quotation mark in line {line} opens a cell that swallows the next lines; remove it, or close the cell",
    de: "ein Anführungszeichen in Zeile {line} öffnet eine Zelle, die die nächsten Zeilen verschluckt; entfernen Sie es oder schließen Sie die Zelle",
    fr: "un guillemet à la ligne {line} ouvre une cellule qui avale les lignes suivantes ; supprimez-le ou fermez la cellule",
  },
  unclearEncoding: {
    kind: "unreadable",
    en: 'it is not text, or its encoding is unclear; save it as "CSV UTF-8"',
    de: "die Datei ist kein Text, oder ihre Kodierung ist unklar; speichern Sie sie als „CSV UTF-8“",
    fr: "ce n’est pas du texte, ou son encodage est incertain ; enregistrez-le au format « CSV UTF-8 »",
  },
  unclearSeparator: {
    kind: "unreadable",
    en: 'both ";" and "," could separate its columns; add "sep=;" or "sep=," as line 1',
    de: "sowohl „;“ als auch „,“ könnte die Spalten trennen; ergänzen Sie „sep=;“ oder „sep=,“ als erste Zeile",
    fr: "« ; » et « , » pourraient tous deux séparer les colonnes ; ajoutez « sep=; » ou « sep=, » en première ligne",
  },
  unnamedColumns: {
    kind: "unreadable",
    en: 'it has {count} columns and no header that names them; head two of them "{from}" and "{to}"',
    de: "die Datei hat {count} Spalten ohne Kopfzeile; überschreiben Sie zwei davon mit „{from}“ und „{to}“",
    fr: "le fichier a {count} colonnes sans en-tête ; intitulez-en deux « {from} » et « {to} »",
  },
  wrongEncoding: {
    kind: "unreadable",
    en: "its text is not valid {encoding}; save it as UTF-8",
    de: "der Text ist kein gültiges {encoding}; speichern Sie die Datei als UTF-8",
    fr: "son texte n’est pas du {encoding} valide ; enregistrez-le en UTF-8",
  },
  xliffVersion: {
    kind: "unreadable",
    en: "it is XLIFF 2, and only XLIFF 1.2 is read; export it again as 1.2",
    de: "die Datei ist XLIFF 2, gelesen wird nur XLIFF 1.2; exportieren Sie sie erneut als 1.2",
    fr: "c’est du XLIFF 2, et seul XLIFF 1.2 est lu ; exportez-le de nouveau en 1.2",
  },
  xliffWithoutDocument: {
    kind: "unreadable",
    en: "it is XLIFF, but holds no document",
    de: "die XLIFF-Datei enthält kein Dokument",
    fr: "ce fichier XLIFF ne contient aucun document",
  },
} as const satisfies Catalogue;
