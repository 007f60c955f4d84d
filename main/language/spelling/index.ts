import { fold } from "../../support/fold.ts";
import { once, remember } from "../../support/lists.ts";
import { germanSpeller } from "./german.ts";
import type { Speller } from "./speller.ts";

const MOST_SUGGESTIONS = 6;
/** Figures, codes, addresses and other scripts are not spelling. */
const WORD = /^(?=.*\p{Ll})[\p{sc=Latin}'-]{2,64}$/u;
const ENGLISH_PREFIX = /^(?:co|de|multi|neo|non|pre|re|un)-/i;

function hunspell(load: () => Promise<{ default: { aff: Uint8Array; dic: Uint8Array } }>): () => Promise<Speller> {
  return once(async (): Promise<Speller> => {
    const [{ createHunspellFromStrings }, { default: files }] = await Promise.all([import("hunspell-wasm"), load()]);
    const decoder = new TextDecoder();
    const checker = await createHunspellFromStrings(decoder.decode(files.aff), decoder.decode(files.dic));
    return { knows: (word) => checker.testSpelling(word), suggest: (word) => checker.getSpellingSuggestions(word) };
  });
}

/** English hyphenates freely, and the dictionaries list one form: "half-hearted" as "halfhearted", "pre-tax" not at all. */
function english(load: () => Promise<Speller>): () => Promise<Speller> {
  return async () => {
    const { knows, suggest } = await load();
    const forms = (word: string): string[] => [word, word.replaceAll("-", ""), word.replace(ENGLISH_PREFIX, "")];
    return { knows: (word) => forms(word).some(knows), suggest };
  };
}

const american = english(hunspell(() => import("dictionary-en")));
const british = english(hunspell(() => import("dictionary-en-gb")));
const german = async () => germanSpeller(false);
const swiss = async () => germanSpeller(true);

/** A word is right if any of its language's dictionaries has it. A region that is not named here takes them all. */
const DICTIONARIES = new Map<string, (() => Promise<Speller>)[]>([
  ["en", [american, british]],
  ["en-us", [american]],
  ...["gb", "ie", "au", "nz", "za", "in"].map((region): [string, (typeof british)[]] => [`en-${region}`, [british]]),
  ["de", [german]],
  ["de-ch", [swiss]],
  ["de-li", [swiss]],
  ["fr", [hunspell(() => import("dictionary-fr"))]],
  ["ro", [hunspell(() => import("dictionary-ro"))]],
]);

function dictionariesOf(language: string): (() => Promise<Speller>)[] {
  const tag = language.toLowerCase().replaceAll("_", "-");
  return DICTIONARIES.get(tag) ?? DICTIONARIES.get(tag.split("-")[0]) ?? [];
}

function spellersOf(language: string): Promise<Speller[]> {
  return Promise.all(dictionariesOf(language).map((load) => load()));
}

/** As the dictionaries spell: straight apostrophes, and commas rather than the cedillas of older Romanian fonts. */
function normalised(word: string): string {
  return fold(word)
    .replaceAll("’", "'")
    .replace(/[şţŞŢ]/g, (letter) => "șțȘȚ"["şţŞŢ".indexOf(letter)]);
}

export function canSpell(language: string): boolean {
  return dictionariesOf(language).length > 0;
}

/** The words that are wrong, as they were given. Words in capitals are taken for abbreviations. */
export async function misspelt(words: string[], language: string): Promise<string[]> {
  const spellers = await spellersOf(language);
  if (spellers.length === 0) return [];
  const verdicts = new Map<string, boolean>();
  const isWrong = (word: string): boolean => WORD.test(word) && !spellers.some((speller) => speller.knows(word));
  return words.filter((word) => remember(verdicts, word, () => isWrong(normalised(word))));
}

export async function suggestions(word: string, language: string): Promise<string[]> {
  const plain = normalised(word);
  if (!WORD.test(plain)) return [];
  const lists = (await spellersOf(language)).map((speller) => speller.suggest(plain));
  const ranked = lists.flatMap((list) => [...list.entries()]).sort(([a], [b]) => a - b);
  const found = ranked.map(([, other]) => (word.includes("’") ? other.replaceAll("'", "’") : other));
  return [...new Set(found)].filter((other) => other !== word).slice(0, MOST_SUGGESTIONS);
}
