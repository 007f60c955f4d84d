import type { Catalogue } from "./entry.ts";

/** PDFs, images and their fonts. */
export const PDF_ERRORS = {
  damagedContent: {
    kind: "unreadable",
    en: "its content is damaged",
    de: "der Inhalt ist beschädigt",
    fr: "son contenu est endommagé",
  },
  damagedImage: {
    kind: "unreadable",
    terminal: "the image is damaged ({cause:error})",
    en: "the image is damaged",
    de: "das Bild ist beschädigt",
    fr: "l’image est endommagée",
  },
  damagedNear: {
    kind: "unreadable",
    terminal: "it is damaged near byte {offset}",
    en: "it is damaged",
    de: "die Datei ist beschädigt",
    fr: "le fichier est endommagé",
  },
  damagedStream: {
    kind: "unreadable",
    terminal: "a compressed stream is damaged",
    en: "a part of it is damaged",
    de: "ein Teil der Datei ist beschädigt",
    fr: "une partie du fichier est endommagée",
  },
  damagedStructure: {
    kind: "unreadable",
    en: "its structure is damaged",
    de: "die Struktur der Datei ist beschädigt",
    fr: "sa structure est endommagée",
  },
  encryptedForCertificate: {
    kind: "unreadable",
    en: "it is encrypted for a certificate, not with a password",
    de: "die Datei ist mit einem Zertifikat verschlüsselt, nicht mit einem Passwort",
    fr: "le fichier est chiffré par un certificat, et non par un mot de passe",
  },
  endlessObjects: {
    kind: "unreadable",
    terminal: "it is damaged: its objects have no ends",
    en: "it is damaged",
    de: "die Datei ist beschädigt",
    fr: "le fichier est endommagé",
  },
  fontsMissing: {
    kind: "unavailable",
    terminal: "the fonts for {language:language} are not installed; add them with: interline models add {pack}",
    en: "the fonts for {language:language} are not installed",
    de: "die Schriften für {language:language} sind nicht installiert",
    fr: "les polices de cette langue ({language:language}) ne sont pas installées",
  },
  illegibleScan: {
    kind: "unavailable",
    terminal:
      "the scan cannot be read: it is too poor, or not printed in Latin, Greek or Cyrillic letters; if the file has a text layer, give --read text",
    en: "the scan cannot be read: it is too poor, or not printed in Latin, Greek or Cyrillic letters",
    de: "der Scan ist nicht lesbar: Er ist zu schlecht oder nicht in lateinischer, griechischer oder kyrillischer Schrift gedruckt",
    fr: "le document numérisé est illisible : sa qualité est insuffisante, ou il n’est pas imprimé en caractères latins, grecs ou cyrilliques",
  },
  imageWithoutSize: {
    kind: "unreadable",
    en: "an image lacks its width or height",
    de: "einem Bild fehlt die Breite oder die Höhe",
    fr: "il manque à une image sa largeur ou sa hauteur",
  },
  needsPassword: {
    kind: "password",
    terminal: "it is encrypted; give its password with --password",
    en: "it needs a password",
    de: "die Datei ist mit einem Passwort geschützt",
    fr: "le fichier est protégé par un mot de passe",
  },
  noCatalogue: {
    kind: "unreadable",
    terminal: "it is damaged: it has no catalogue",
    en: "it is damaged",
    de: "die Datei ist beschädigt",
    fr: "le fichier est endommagé",
  },
  noPages: {
    kind: "unreadable",
    en: "it has no pages",
    de: "die Datei hat keine Seiten",
    fr: "le fichier ne contient aucune page",
  },
  notPdf: {
    kind: "unreadable",
    en: "it is not a PDF",
    de: "die Datei ist kein PDF",
    fr: "ce n’est pas un PDF",
  },
  pageMissing: {
    kind: "unreadable",
    en: "it is damaged: page {page} is missing",
    de: "die Datei ist beschädigt: Seite {page} fehlt",
    fr: "le fichier est endommagé : la page {page} manque",
  },
  pageTwice: {
    kind: "unreadable",
    terminal: "it is damaged: its page tree holds an entry twice",
    en: "its list of pages is damaged",
    de: "das Seitenverzeichnis ist beschädigt",
    fr: "sa liste de pages est endommagée",
  },
  truncatedPdf: {
    kind: "unreadable",
    en: "it is truncated: the end of the PDF is missing",
    de: "die Datei ist unvollständig: Das Ende des PDFs fehlt",
    fr: "le fichier est tronqué : la fin du PDF manque",
  },
  undecryptable: {
    kind: "unreadable",
    en: "it is encrypted, and too damaged to decrypt",
    de: "die Datei ist verschlüsselt und zu stark beschädigt, um sie zu entschlüsseln",
    fr: "le fichier est chiffré, et trop endommagé pour être déchiffré",
  },
  unreadablePixels: {
    kind: "unreadable",
    terminal: "its pixels cannot be read ({cause:error})",
    en: "its image cannot be read",
    de: "das Bild kann nicht gelesen werden",
    fr: "son image est illisible",
  },
  unreadableScript: {
    kind: "unavailable",
    terminal:
      "scanned {language:language} cannot be read, since the reader lacks its letters; if the file has a text layer, give --read text",
    en: "scanned {language:language} cannot be read, since the reader lacks its letters",
    de: "{language:language} kann nicht aus Scans gelesen werden, da die Texterkennung diese Schrift nicht kennt",
    fr: "la reconnaissance de texte ne connaît pas l’écriture de cette langue ({language:language})",
  },
  wrongPassword: {
    kind: "password",
    en: "the password is wrong",
    de: "das Passwort ist falsch",
    fr: "le mot de passe est incorrect",
  },
} as const satisfies Catalogue;
