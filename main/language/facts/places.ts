import type { Language } from "../../../shared/languages.ts";
import { isCommonWord } from "../lexicon.ts";
import { type Name, spansOf } from "./fact.ts";

const WORD = "\\p{Lu}[\\p{L}.’'-]*";
const HOUSE = "\\d{1,4}(?: ?[a-z]\\b|[-–/]\\d+)?";
const LEGAL_FORM =
  "(?:g?GmbH(?: & Co\\. KG)?|GMBH|AG|KGaA|KG|OHG|GbR|UG|e\\. ?V\\.|SARL|SAS|EURL|SRL|S\\.R\\.L\\.|S\\.A\\.|Ltd|LTD|Inc|LLC|LLP|plc|PLC)(?!\\p{L})";
const FRENCH_WAYS = "rue|avenue|boulevard|bd|chemin|place|quai|allée|impasse|route|cours";
const FRENCH_LINK = "(?:(?:de|du|des|la|le|DE|DU|DES|LA|LE) |[dlDL][’'])*";
const inAnyCase = (words: string): string =>
  `${words.replace(/(?<=^|\|)\p{L}/gu, (letter) => `[${letter}${letter.toUpperCase()}]`)}|${words.toUpperCase()}`;
const FIELD_END = "(?=$|,| [|·•–-])";

/** The post cannot deliver to a translation. */
const STREETS = [
  "^(?:\\p{Lu}\\p{Ll}{3,}er (?:Straße|Strasse|Str\\.|Allee)|(?!Einbahn|Land|Milch)\\p{Lu}\\p{Ll}+(?:straße|strasse))$",
  `(?<![\\p{L}-])(?:\\p{Lu}\\p{L}+er |(?:Alte|Neue|Lange|Breite|Hohe|Große|Kleine) )?(?=\\p{Lu})[\\p{L}-]*(?:[Ss]tra(?:ß|ss)e|[Ss]tr\\.|[Ww]eg|[Aa]llee|\\Bplatz|-Platz|[Gg]asse|damm|ufer|-Ring|STRASSE|STR\\.|WEG|ALLEE) ?${HOUSE}(?![\\d.,]\\d| \\p{Lu}\\p{Ll})`,
  `\\b${HOUSE}(?: bis| ter)?,? (?:${inAnyCase(FRENCH_WAYS)}) ${FRENCH_LINK}\\p{L}[\\p{L}’'-]*(?: ${FRENCH_LINK}\\p{Lu}[\\p{L}’'-]*)*`,
  `\\b${HOUSE} (?:${WORD} ){1,3}(?:Street|Road|Avenue|Lane|Boulevard|Drive|Square|Close|Way|STREET|ROAD|AVENUE|LANE|DRIVE)\\b`,
  `\\b(?:[Ss]trada|[Ss]tr\\.|[Bb]ulevardul|[Bb]d\\.|Calea|Aleea|Șoseaua|Piața) (?:${WORD} ?){1,3},? ?(?:nr\\. ?)?${HOUSE}`,
  `(?<=^|[,|·•–] )\\p{Lu}[\\p{L} .-]{2,30} ${HOUSE}(?=(?:,| [|·•–]) \\d{4,5} \\p{Lu})`,
  `(?<=^|[:,] )(?:Am|An der|Auf de[mr]|Hinter de[mr]|Unter den) (?!\\p{L}*(?:[Tt]ag|woch|ung|[Ss]eite|latz|unkt)\\b)(?:\\p{Lu}\\p{Ll}+en )?\\p{Lu}\\p{Ll}+ \\d{1,3}[a-z]?$`,
];
const TOWNS = [
  `(?<=^|[,|–-] )(?:[A-Z]{1,2}-\\d{4,5}|\\d{5}) ${WORD}(?: (?:am |an der |im |ob der )?${WORD})?${FIELD_END}`,
  // A letter's date line.
  "^\\p{Lu}[\\p{L}-]+(?: \\p{Lu}[\\p{L}-]+)?(?=, (?:den|le|am) ?(?:$|[\\d._…]))",
  "^\\p{Lu}[\\p{L}-]+(?<!tag|woch|abend|day|di|manche)(?=, \\d\\d?(?:\\. ?| )[\\p{L}\\d]+\\.? ?\\d{4}$)",
  "(?<=\\bFait à )\\p{Lu}[\\p{L}-]+",
];
const FIRMS = [
  `(?<=^|\\b(?:[Dd]ie|[Dd]er|Firma) )(?!(?:Die|Der|The|La|Le|Firma|Société|Bei|Laut|Mit|Von|Für|Auch|Unsere|Ihre|Eine|At|With|For|From) )(?:\\p{Lu}[\\p{L}-]+ ){2,3}${LEGAL_FORM}`,
  `^(?!(?:Die|Der|The|La|Le|Firma|Société) )(?:\\p{Lu}[\\p{L}-]* |& |und ){1,4}${LEGAL_FORM}(?=$| [|–-])`,
  `(?<![\\p{L}-])(?!Die |Der |Eine |The |La |Une )\\p{Lu}[\\p{L}-]+(?: & \\p{Lu}[\\p{L}-]+)? ${LEGAL_FORM}`,
];

const PATTERNS = Object.entries({ street: STREETS, town: TOWNS, firm: FIRMS }).map(
  ([of, forms]) => [of as Name["of"], new RegExp(forms.join("|"), "gu")] as const,
);

/** Five digits before a common word are an account's number or an amount. */
function isPlausible({ of, text }: Name, language: Language): boolean {
  const [, word] = /^\d{5} (\p{L}+)$/u.exec(text) ?? [];
  return (
    of !== "town" ||
    !word ||
    !isCommonWord(word, language) ||
    // The French post wants its towns in capitals, and many are named after everyday things.
    (language === "fr" && word === word.toUpperCase() && !/^(?:EUROS?|FRANCS|DOLLARS)$/.test(word)) ||
    /(?:burg|berg|stadt|dorf|heim|hausen|hafen|furt|bach|feld|ingen)$|^Essen$|^Halle$/.test(word)
  );
}

/** Streets with their number, towns with their postcode or date, and firms with their legal form. */
export function placesIn(text: string, language: Language): Name[] {
  const found = PATTERNS.flatMap(([of, pattern]) =>
    spansOf(text, pattern).map((span): Name => ({ ...span, kind: "name", of })),
  );
  return found.filter((name) => isPlausible(name, language));
}

const PLACE_ENDING =
  "(?:hausen|dorf|heim|ingen|bach|burg|berg|stadt|stedt|felde?|walde|th?al|kirchen|brück|brücken|hafen|furt|rode|hall|brunn|weiler|hofen)";
/** Without an article, these are no common nouns. */
const GERMAN_TOWN = new RegExp(
  `(?<=\\b(?:[Ii]n|[Aa]us|[Nn]ach|[Bb]ei) )(?:Bad )?\\p{Lu}\\p{Ll}{2,}${PLACE_ENDING}(?![\\p{L}-])`,
  "gu",
);
const GERMAN_STREET =
  /(?<=\b[Ii]n der )(?!Einbahn|Seiten|Neben|Einkaufs|Spiel|Milch|Sack)\p{Lu}\p{Ll}+(?:stra(?:ß|ss)e|gasse|allee)(?![\p{L}-])/gu;

/** Places that a sentence only mentions. A translation may have its own name for them, so they are not hidden from it. */
export function mentionedPlacesIn(text: string, language: Language): Name[] {
  if (language !== "de") return [];
  return [
    ...spansOf(text, GERMAN_TOWN).map((span): Name => ({ ...span, kind: "name", of: "town" })),
    ...spansOf(text, GERMAN_STREET).map((span): Name => ({ ...span, kind: "name", of: "street" })),
  ];
}
