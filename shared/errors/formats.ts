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
  binaryOffice: {
    kind: "unreadable",
    en: "it is in the old binary format of Office 97 to 2003; save it as .docx, .pptx or .xlsx",
    de: "die Datei hat das alte Binärformat von Office 97 bis 2003; speichern Sie sie als .docx, .pptx oder .xlsx",
    fr: "le fichier est dans l’ancien format binaire d’Office 97 à 2003 ; enregistrez-le en .docx, .pptx ou .xlsx",
  },
  binaryWorkbook: {
    kind: "unreadable",
    en: "it is a binary workbook (.xlsb); save it as .xlsx",
    de: "die Datei ist eine Binärarbeitsmappe (.xlsb); speichern Sie sie als .xlsx",
    fr: "c’est un classeur binaire (.xlsb) ; enregistrez-le en .xlsx",
  },
  damagedArchive: {
    kind: "unreadable",
    en: "it is damaged: its ZIP archive is cut short or corrupt",
    de: "die Datei ist beschädigt: Ihr ZIP-Archiv ist unvollständig oder fehlerhaft",
    fr: "le fichier est endommagé : son archive ZIP est tronquée ou corrompue",
  },
  damagedPart: {
    kind: "unreadable",
    en: "it is damaged in {part}: {cause:error}",
    de: "die Datei ist in {part} beschädigt: {cause:error}",
    fr: "le fichier est endommagé dans {part} : {cause:error}",
  },
  encryptedOffice: {
    kind: "unreadable",
    en: "it is encrypted; open it in Office, remove its password and save a copy",
    de: "die Datei ist verschlüsselt; öffnen Sie sie in Office, entfernen Sie das Kennwort und speichern Sie eine Kopie",
    fr: "le fichier est chiffré ; ouvrez-le dans Office, retirez son mot de passe et enregistrez une copie",
  },
  missingPart: {
    kind: "unreadable",
    en: "it is damaged: its part {part} is missing",
    de: "die Datei ist beschädigt: Ihr Teil {part} fehlt",
    fr: "le fichier est endommagé : sa partie {part} manque",
  },
  notOffice: {
    kind: "unreadable",
    en: "it is not a Word, PowerPoint or Excel file",
    de: "die Datei ist keine Word-, PowerPoint- oder Excel-Datei",
    fr: "ce n’est pas un fichier Word, PowerPoint ou Excel",
  },
  notText: {
    kind: "unreadable",
    en: "it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8",
    de: "die Datei ist kein Text in UTF-8, UTF-16 oder Windows-1252; speichern Sie sie als UTF-8",
    fr: "ce n’est pas du texte en UTF-8, UTF-16 ou Windows-1252 ; enregistrez-le en UTF-8",
  },
  onPage: {
    kind: "unreadable",
    takesKindOfCause: true,
    en: "page {page}: {cause:error}",
    de: "Seite {page}: {cause:error}",
    fr: "page {page} : {cause:error}",
  },
  openDocument: {
    kind: "unreadable",
    en: "it is an OpenDocument file; save it as .docx, .pptx or .xlsx",
    de: "die Datei ist ein OpenDocument; speichern Sie sie als .docx, .pptx oder .xlsx",
    fr: "c’est un fichier OpenDocument ; enregistrez-le en .docx, .pptx ou .xlsx",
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
    en: "it is not a PDF, an Office file, or a PNG, JPEG, WebP or TIFF image, and its name ends in neither .txt nor .md",
    de: "die Datei ist weder ein PDF noch eine Office-Datei noch ein PNG-, JPEG-, WebP- oder TIFF-Bild, und ihr Name endet nicht auf .txt oder .md",
    fr: "ce n’est ni un PDF, ni un fichier Office, ni une image PNG, JPEG, WebP ou TIFF, et son nom ne finit pas par .txt ou .md",
  },
} as const satisfies Catalogue;
