import type { Language } from "../../../shared/languages.ts";
import { remember } from "../../support/lists.ts";
import { capitalise, lower } from "../casing.ts";
import { isCommonWord, isEveryday, isProperNoun } from "../lexicon.ts";
import { germanWords } from "../spelling/german.ts";
import { apart, type Name, type Span, spanOf, spansOf } from "./fact.ts";
import { vocabularyOf } from "./vocabulary.ts";

/** What is known besides a text that helps to tell its names. */
export interface NameHints {
  /** What a cell or a form's value stands under or beside. */
  labels?: string[];
  /** Surnames that the document has elsewhere. */
  names?: readonly string[];
  /** A word that a translator has copied is more likely a name. */
  translation?: string;
}

const WORD = "\\p{Lu}(?:[’']\\p{Lu})?\\p{Ll}+(?:-?\\p{Lu}\\p{Ll}+)?";
const PARTICLE = "(?:\\p{Lu}\\. ?|v[ao]n (?:de[rn] )?|de |d[aiu] |[ae]l-)";
const RUN = new RegExp(`(?<![\\p{L}\\d-])${WORD}(?: ${PARTICLE}?(?:${WORD}|\\p{Lu}{3,}))*(?![\\p{L}\\d-])`, "gu");
const WORD_OF_RUN = new RegExp(`${WORD}|\\p{Lu}{3,}`, "gu");
const TITLE =
  /(?<!\p{L})(?:Herrn?|Frau|Familie|Dr\.?|Prof\.?|Mrs?\.?|Ms\.?|Miss|M\.|Monsieur|Madame|Mme|Mlle|Maître|[Dd]omnul(?:e|ui)?|[Dd]oamn(?:a|ă|ei)|[Dd]l\.|[Dd]na\.?) $/u;
const OFFICE =
  /^(?:Herrn?|Frau|Dr|Prof|Mrs?|Ms|Miss|Mme|Mlle|Madame|Monsieur|Lord|Lady|Sir)$|präsident|minister|kanzler|meister$|vorsitz|kolleg|do[ck]tor|profess|dire[ck]t|kommiss|abgeordn|anw[aä]lt|rätin|sekretär|president|président|chair|speaker|mayor|secretar|ambassad|commiss|justice|președinte/i;
const DETERMINER =
  /(?<!\p{L})(?:d(?:e[rsmn]|ie|as)|[msdk]?ein(?:e[rsmn]?)?|ihr(?:e[rsmn]?)?|unser(?:e[rsmn]?)?|dies(?:e[rsmn]?)|[ia]m|zu[mr]|vom|beim|als|in|nach|aus|the|an?|your|our|this|l[ea]s?|une?|du|des|au|votre)(?: \p{Ll}+e[rsn]?)? $/iu;
/** German nouns that go without an article, and so can follow a name as its object. */
const BARE_NOUN =
  /^(?:Geld|Zeit|Angst|Hunger|Durst|Wasser|Brot|Milch|Bier|Wein|Obst|Fleisch|Glück|Pech|Recht|Urlaub|Fieber|Besuch|Musik|Sport|Spaß|Lust|Erfolg|Arbeit|Platz|Zugang|Zugriff|Bescheid|Kontakt|Einfluss|Anspruch|Wert|Druck|Schutz|Asyl|Anfang|Jahr|Mitglied|Opfer|Teil|\p{L}+isch|Deutsch)$/u;
const FIELD_START = /(?:^|[:,;(/|–] ?| (?:und|and|et|și|&) )$/;
const FIELD_END = /^(?:$|[,;)]| [(/|–]| (?:und|and|et|și|&) )/;

const PERSON_LABEL =
  /^(?:(?:vor|nach|familien|geburts|zu)name|(?:first|last|given|family|full) name|surname|prénom|nom de (?:famille|naissance)|prenume|ansprechpartner(?:in)?|(?:sach)?bearbeiter(?:in)?|name,? (?:und )?vorname|nom,? (?:et )?prénom|nume și prenume)s?$/i;
const TOWN_LABEL =
  /^(?:(?:wohn|geburts)ort|stadt|plz,? ?\/? ?ort|city|town|place of birth|ville|commune|lieu de naissance|oraș|localitatea?)$/i;
const FIRM_LABEL = /^(?:firma|firmenname|kreditinstitut|company(?: name)?|raison sociale)$/i;
const STREET_LABEL = /^(?:stra(?:ß|ss)e|street|rue|strada)\b/i;
/** These head things as well as people. */
const LOOSE_LABEL =
  /^(?:name|nom|nume|ort|kunde|customer|client|mitarbeiter(?:in)?|employee|teilnehmer(?:in)?|patient(?:in)?|autor|author|auteur|kontakt|contact)$/i;

const inTitleCase = (word: string): string => (/\p{Ll}/u.test(word) ? word : capitalise(lower(word)));
const isListed = (word: string): boolean => inTitleCase(word).split("-").every(isProperNoun);
const isUnknown = (word: string, language: Language): boolean =>
  !isProperNoun(word) && !isEveryday(word, language) && !isEveryday(word, "en");

const countries = new Map<Language, Set<string>>();

function isCountry(word: string, language: Language): boolean {
  const names = remember(countries, language, () => {
    const regions = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
    const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
    const codes = ["002", "142", "150", ...letters.flatMap((first) => letters.map((second) => first + second))];
    return new Set(codes.flatMap((code) => regions.of(code)?.replace(/ d[eu] .*/, "") ?? []));
  });
  return names.has(word);
}

/** English lists its words for nations, days and months with a capital too. */
function isNoPerson(word: string, language: Language): boolean {
  if (language !== "en") return false;
  return (
    /...(?:pean|[^lt]ian|ican|[lnrdt]ish|ese|(?<!li)day)$/.test(word) ||
    (word.length > 5 && vocabularyOf(language).months.has(lower(word)))
  );
}

function hasWord(text: string, word: string): boolean {
  const isEdge = (character = ""): boolean => !/\p{L}/u.test(character);
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (isEdge(text[at - 1]) && isEdge(text[at + word.length])) return true;
  return false;
}

function mayBeGivenName(word: string, language: Language, { translation }: NameHints): boolean {
  const isCopied = !!translation && hasWord(translation, word);
  if (!/\p{Ll}/u.test(word) || word.length < 3 || OFFICE.test(word) || isNoPerson(word, language)) return false;
  if (!isCopied && isCountry(word, language)) return false;
  if (isListed(word)) return isCopied || !isCommonWord(word, language);
  if (isCopied) return !isCommonWord(word, language) && !isEveryday(word, "en");
  const isGenitive = language === "de" && word.endsWith("s") && !!translation?.includes(word.slice(0, -1));
  return word.length < 10 && !isGenitive && isUnknown(word, language);
}

/** German capitalises every noun, so a word after a given name may be its object. Surnames are trades, traits and short words. */
function mayBeSurname(word: string, language: Language, isAlone: boolean): boolean {
  if (isNoPerson(word, language)) return false;
  if (isListed(word) || isUnknown(word, language) || language === "fr" || language === "ro") return true;
  if (language !== "de") return false;
  const has = (form: string): boolean => germanWords().has(form);
  if (BARE_NOUN.test(word) || /(?:ung|heit|ion|ment|[^h]en|[aeiou])$/.test(word)) return false;
  const isTrade = word.length <= 12 && (word.endsWith("mann") || (word.endsWith("er") && has(`${word}in`)));
  const isTrait = has(lower(word)) && has(`${lower(word)}er`);
  const isSingular = has(`${word}s`) || has(`${word}es`);
  return isTrade || isTrait || (word.length <= 8 && (isSingular || isAlone));
}

function personIn(run: Span, text: string, language: Language, hints: NameHints): Span | undefined {
  const isOneWord = !run.text.includes(" ");
  if (isOneWord && !hints.names?.includes(run.text) && !TITLE.test(text.slice(Math.max(0, run.start - 12), run.start)))
    return undefined;
  const words = spansOf(run.text, WORD_OF_RUN);
  const from = (word: Span, to: Span): Span => spanOf(text, run.start + word.start, run.start + to.end);
  const endsField = FIELD_END.test(text.slice(run.end));
  for (const [index, word] of words.entries()) {
    const before = text.slice(Math.max(0, run.start + word.start - 30), run.start + word.start);
    const isTitled =
      TITLE.test(before) && !OFFICE.test(word.text) && !/(?:^|\s)(?:\p{L}*eine|die|der) Frau $/iu.test(before);
    const startsSentence = run.start + word.start === 0;
    const isAlone = isTitled || startsSentence || (endsField && FIELD_START.test(before));
    const next = words[index + 1];
    const mayBegin = isTitled || !DETERMINER.test(before);
    if (next && mayBegin && mayBeGivenName(word.text, language, hints)) {
      const rest = words.slice(index + 1);
      const others = rest.findIndex((other) => !mayBeSurname(other.text, language, isAlone && other === next));
      // In English, a name that runs on in common words is that of a thing, such as the Kyoto Climate Treaty.
      if (others < 0 || (others > 0 && language === "de"))
        return from(word, rest.at(others < 0 ? -1 : others - 1) as Span);
    }
    const isKnown =
      mayBegin && hints.names?.includes(word.text) && !(language !== "de" && startsSentence && words.length > 1);
    if (isTitled || isKnown) return from(word, word);
  }
}

/** A whole cell or field is a name when its label says so. */
function labelled(text: string, language: Language, cellLabel: string): Name[] {
  const [, inline, value = text] = /^([^:]{2,24}?) ?: (.+)$/.exec(text) ?? [];
  const label = (inline ?? cellLabel).replace(/[ :*]+$/, "");
  const words = value.match(/[\p{L}’'-]{2,}/gu) ?? [];
  const isShort = words.length <= 4 && /^\p{Lu}/u.test(words[0] ?? "") && /^\p{Lu}/u.test(words.at(-1) ?? "");
  if (
    !label ||
    !isShort ||
    [LOOSE_LABEL, PERSON_LABEL, TOWN_LABEL].some((other) => other.test(value)) ||
    /:$/.test(value)
  )
    return [];
  const isPerson =
    PERSON_LABEL.test(label) ||
    (LOOSE_LABEL.test(label) &&
      words.every(
        (word) =>
          /^\p{Lu}/u.test(word) &&
          (isListed(word) || isUnknown(word, language) || (language === "de" && mayBeSurname(word, language, false))),
      ));
  const kinds = {
    person: isPerson,
    town: TOWN_LABEL.test(label),
    firm: FIRM_LABEL.test(label),
    street: STREET_LABEL.test(label),
  };
  const of = (Object.keys(kinds) as Name["of"][]).find((kind) => kinds[kind]);
  const isTotal =
    /^(?:summe|gesamt|total|insgesamt|sonstige|other|autres?)\b/i.test(value) || TITLE.test(`${words[0]} `);
  return of && !isTotal ? [{ ...spanOf(text, text.length - value.length, text.length), kind: "name", of }] : [];
}

/** Authors, as in "(Brown and Field, 2019; Young, 2021)", and a surname before its given name or initial. */
const CITED = new RegExp(
  `(?<=[(;] ?)${WORD}(?=(?: (?:and|und|et|&) ${WORD}| et al\\.)?,? (?:19|20)\\d\\d[a-z]?[;:,)])|(?<=[(;] ?${WORD} (?:and|und|et|&) )${WORD}(?=,? (?:19|20)\\d\\d[a-z]?[;:,)])`,
  "gu",
);
const INVERTED = new RegExp(`^(${WORD}), (${WORD})$`, "u");
const INITIALLED = new RegExp(`(?<=^|[:,] )(?:\\p{Lu}\\. ?){1,2}${WORD}(?=$|, \\p{Lu})`, "gu");

/** People's names, by their titles, their labels, and words that the dictionaries have as names or not at all. */
export function peopleIn(text: string, language: Language, hints: NameHints): Name[] {
  const [, surname, given] = INVERTED.exec(text) ?? [];
  const isInverted = surname && mayBeGivenName(given, language, hints) && mayBeSurname(surname, language, true);
  const spans = [
    ...(isInverted ? [spanOf(text, 0, text.length)] : []),
    ...spansOf(text, RUN).flatMap((run) => personIn(run, text, language, hints) ?? []),
    ...spansOf(text, CITED).filter(
      (author) => isListed(author.text) && !vocabularyOf(language).months.has(lower(author.text)),
    ),
    ...spansOf(text, INITIALLED).filter(
      (name) => !/^[IVX]\./.test(name.text) && isListed(name.text.replace(/.*\. ?/, "")),
    ),
  ];
  return apart([
    ...["", ...(hints.labels ?? [])].flatMap((label) => labelled(text, language, label)),
    ...spans.map((span): Name => ({ ...span, kind: "name", of: "person" })),
  ]);
}
