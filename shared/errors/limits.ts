import type { Catalogue } from "./entry.ts";

/** Sizes past which a job is refused. */
export const LIMITS_ERRORS = {
  glossaryTooLarge: {
    kind: "limit",
    en: "more than {mebibytes} MiB in a glossary",
    de: "mehr als {mebibytes} MiB in einem Glossar",
    fr: "plus de {mebibytes} Mio dans un glossaire",
  },
  tooDeep: {
    kind: "limit",
    en: "more than {most:number} levels of nesting",
    de: "mehr als {most:number} Verschachtelungsebenen",
    fr: "plus de {most:number} niveaux d’imbrication",
  },
  tooManyCharacters: {
    kind: "limit",
    en: "more than {most:number} characters",
    de: "mehr als {most:number} Zeichen",
    fr: "plus de {most:number} caractères",
  },
  tooManyColumns: {
    kind: "limit",
    en: "more than {most:number} columns",
    de: "mehr als {most:number} Spalten",
    fr: "plus de {most:number} colonnes",
  },
  tooManyFileBytes: {
    kind: "limit",
    terminal: "more than {most:number} bytes in a file",
    en: "it is larger than {most:bytes}",
    de: "die Datei ist größer als {most:bytes}",
    fr: "le fichier dépasse {most:bytes}",
  },
  tooManyMarkdownBytes: {
    kind: "limit",
    en: "a Markdown file may take at most {most:bytes}",
    de: "eine Markdown-Datei darf höchstens {most:bytes} belegen",
    fr: "un fichier Markdown ne peut dépasser {most:bytes}",
  },
  tooManyObjectBytes: {
    kind: "limit",
    terminal: "more than {most:number} bytes in decompressed object streams",
    en: "its structure takes more than {most:bytes}",
    de: "die Struktur der Datei belegt mehr als {most:bytes}",
    fr: "sa structure occupe plus de {most:bytes}",
  },
  tooManyOperators: {
    kind: "limit",
    en: "more than {most:number} drawing operators on a page",
    de: "mehr als {most:number} Zeichenbefehle auf einer Seite",
    fr: "plus de {most:number} instructions de dessin sur une page",
  },
  tooManyPageCharacters: {
    kind: "limit",
    en: "more than {most:number} characters on a page",
    de: "mehr als {most:number} Zeichen auf einer Seite",
    fr: "plus de {most:number} caractères sur une page",
  },
  tooManyPages: {
    kind: "limit",
    en: "more than {most:number} pages",
    de: "mehr als {most:number} Seiten",
    fr: "plus de {most:number} pages",
  },
  tooManyPartBytes: {
    kind: "limit",
    en: "unpacked, one of its XML parts takes more than {most:bytes}",
    de: "entpackt belegt einer ihrer XML-Teile mehr als {most:bytes}",
    fr: "décompressée, l’une de ses parties XML occupe plus de {most:bytes}",
  },
  tooManyParts: {
    kind: "limit",
    en: "it has more than {most:number} parts",
    de: "die Datei hat mehr als {most:number} Teile",
    fr: "le fichier compte plus de {most:number} parties",
  },
  tooManyPixels: {
    kind: "limit",
    en: "more than {most:number} pixels in an image",
    de: "mehr als {most:number} Pixel in einem Bild",
    fr: "plus de {most:number} pixels dans une image",
  },
  tooManyStreamBytes: {
    kind: "limit",
    terminal: "more than {most:number} bytes in a decompressed stream, or in a page's content",
    en: "a page or a part of it takes more than {most:bytes}",
    de: "eine Seite oder ein Teil davon belegt mehr als {most:bytes}",
    fr: "une page ou l’un de ses éléments occupe plus de {most:bytes}",
  },
  tooManyTextBytes: {
    kind: "limit",
    en: "a text file may take at most {most:bytes}",
    de: "eine Textdatei darf höchstens {most:bytes} belegen",
    fr: "un fichier texte ne peut dépasser {most:bytes}",
  },
  tooManyUnpackedBytes: {
    kind: "limit",
    en: "unpacked, it takes more than {most:bytes}",
    de: "entpackt belegt die Datei mehr als {most:bytes}",
    fr: "décompressé, le fichier occupe plus de {most:bytes}",
  },
  tooManyWholePixels: {
    kind: "limit",
    en: "more than {most:number} pixels in an image of a kind that must be decoded whole",
    de: "mehr als {most:number} Pixel in einem Bild, das am Stück geladen werden muss",
    fr: "plus de {most:number} pixels dans une image qui doit être chargée d’un bloc",
  },
} as const satisfies Catalogue;
