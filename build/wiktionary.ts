// Makes termbase/wiktionary/ from the FreeDict+WikDict dictionaries, which are Wiktionary's translation tables.
// Usage: node build/wiktionary.ts [FOLDER], where Debian's dict-freedict-* packages have put those of SOURCES.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { remember, sum } from "../main/support/lists.ts";

/** Only these are under CC BY-SA. Those with English and German or French are under the GPL, hence the detours. */
const SOURCES = `deu-fra fra-deu deu-bul deu-ell deu-fin deu-ind deu-pol fra-bul fra-ell fra-fin fra-jpn fra-pol
  eng-bul eng-fin eng-ind eng-jpn ell-eng ell-fra fin-deu fin-eng fin-fra pol-deu pol-eng pol-fra`.split(/\s+/);
const DETOURS = ["bul", "ell", "fin", "ind", "jpn", "pol"];
const CODES: Record<string, string> = { deu: "de", fra: "fr", eng: "en" };
const CLASSES: Record<string, string> = { n: "n", v: "v", adj: "adj", adv: "adv" };
/** What a translation must have of the detours' weight, if several of them lead to it and if only one does. */
const SURE = { shared: 0.75, alone: 0.95 };
/** A translation must lead back to its word, with this share of the weight of its own best translation. */
const SHARE_BACK = 0.2;
const OTHERS = { most: 2, least: 0.2 };

const HEAD = /^(.+?) \/.*\/(?: <(\w+)(?:, (\w+))?.*>)?$/;
const TERM = /^[\p{sc=Latin}]+(?:[ '-][\p{sc=Latin}]+){0,3}$/u;

/** By a word and its class with a tab between them: its translations, with their weights. */
type Table = Map<string, Map<string, number>>;

const tables = new Map<string, Table>();
/** Words that a dictionary of their own language has an entry for. Other dictionaries also translate by paraphrase. */
const headwords = new Set<string>();
const genders = new Map<string, Set<string>>();
const tableOf = (from: string, to: string): Table => remember(tables, `${from}-${to}`, () => new Map());

function add(table: Table, key: string, translation: string, weight: number): void {
  const weights = remember(table, key, () => new Map<string, number>());
  weights.set(translation, (weights.get(translation) ?? 0) + weight);
}

/** An entry is a head line, and then for each sense a line of translations and a definition. Several are numbered. */
function read(folder: string, name: string): void {
  const [from, to] = name.split("-");
  const text = gunzipSync(readFileSync(join(folder, `freedict-${name}.dict.dz`))).toString();
  if (!text.slice(0, 1000).includes("Creative Commons Attribution-ShareAlike")) throw new Error(`${name}: licence`);
  let entry = { word: "", wordClass: "", senses: 0 };
  for (const line of text.replaceAll("’", "'").split("\n")) {
    const head = HEAD.exec(line);
    if (head) {
      entry = { word: head[1], wordClass: CLASSES[head[2]] ?? "", senses: 0 };
      headwords.add(`${from} ${entry.word}\t${entry.wordClass}`);
      if (head[3] && head[2] === "n") remember(genders, `${from} ${head[1]}`, () => new Set<string>()).add(head[3][0]);
      continue;
    }
    const numbered = /^(\d\d?)\. (.*)/.exec(line);
    const isSense = entry.senses === 0 || Number(numbered?.[1]) > entry.senses;
    if (!entry.wordClass || !isSense) continue;
    const translations = (numbered?.[2] ?? line).replace(/ \d+\.$|\u0301/g, "").split(", ");
    for (const [rank, translation] of translations.entries()) {
      const weight = 1 / (1 + entry.senses / 2) / (1 + 0.3 * rank);
      add(tableOf(from, to), `${entry.word}\t${entry.wordClass}`, translation, weight);
      add(tableOf(to, from), `${translation}\t${entry.wordClass}`, entry.word, weight);
    }
    entry.senses++;
  }
}

function sharesOf(weights = new Map<string, number>()): [string, number][] {
  const total = sum(weights.values());
  return [...weights].map(([translation, weight]) => [translation, weight / total]);
}

/** For each word, where each of the detours leads, and how surely. */
function through(from: string, to: string, detours: string[]): Map<string, Map<string, number[]>> {
  const found = new Map<string, Map<string, number[]>>();
  for (const detour of detours) {
    for (const [key, weights] of tableOf(from, detour)) {
      const reached: Table = new Map();
      for (const [between, first] of sharesOf(weights))
        for (const [translation, second] of sharesOf(tableOf(detour, to).get(`${between}\t${key.split("\t")[1]}`)))
          add(reached, key, translation, first * second);
      const own = remember(found, key, () => new Map<string, number[]>());
      for (const [translation, weight] of reached.get(key) ?? []) remember(own, translation, () => []).push(weight);
    }
  }
  return found;
}

function surestOf(found: Map<string, number[]>): string[] {
  const ranked = [...found].filter(([term]) => TERM.test(term)).sort(([, a], [, b]) => sum(b) - sum(a));
  const weights = ranked[0]?.[1] ?? [];
  if (sum(weights) < (weights.length > 1 ? SURE.shared : SURE.alone)) return [];
  return ranked.filter(([, own]) => sum(own) >= OTHERS.least).map(([term]) => term);
}

function write(from: string, to: string, entries: [key: string, translations: string[]][]): void {
  const rows = entries.flatMap(([key, translations]) => {
    const [word, wordClass] = key.split("\t");
    const isName = /^\p{Lu}/u.test(word) && (from !== "deu" || wordClass !== "n");
    const isListed = headwords.has(`${from} ${key}`) && word.length > 2 && TERM.test(word) && !isName;
    if (translations.length === 0 || !isListed) return [];
    const [gender, second] = wordClass === "n" ? (genders.get(`${from} ${word}`) ?? []) : [];
    const named = gender && !second ? `n${gender}` : wordClass;
    return `${word}\t${named}\t${translations.slice(0, 1 + OTHERS.most).join(", ")}\n`;
  });
  const header = `${CODES[from]}\tclass\t${CODES[to]}\n`;
  writeFileSync(`termbase/wiktionary/${CODES[from]}-${CODES[to]}.tsv`, header + rows.sort().join(""));
}

for (const name of SOURCES) read(process.argv[2] ?? "/usr/share/dictd", name);
const PAIRS = [
  ["deu", "fra"],
  ["fra", "deu"],
];
const withEnglish = (language: string): string[][] => [
  [language, "eng"],
  ["eng", language],
];
// Once German and French are tied to English, each is one more detour for the other.
for (const [from, to] of PAIRS.flatMap(([language]) => withEnglish(language)))
  for (const [key, found] of through(from, to, DETOURS))
    for (const [translation, weights] of found) add(tableOf(from, to), key, translation, sum(weights) * weights.length);
for (const [language, other] of PAIRS) {
  for (const [from, to] of withEnglish(language)) {
    const back = through(to, from, [...DETOURS, other]);
    const found = [...through(from, to, [...DETOURS, other])].map(([key, reached]): [string, string[]] => {
      const [word, wordClass] = key.split("\t");
      const translations = surestOf(reached);
      const returning = back.get(`${translations[0]}\t${wordClass}`) ?? new Map<string, number[]>();
      const leadsBack = sum(returning.get(word) ?? []) >= SHARE_BACK * Math.max(...returning.values().map(sum));
      return [key, leadsBack ? translations : []];
    });
    write(from, to, found);
  }
  const direct = [...tableOf(language, other)].map(([key, weights]): [string, string[]] => [
    key,
    [...weights].sort(([, a], [, b]) => b - a).flatMap(([term]) => (TERM.test(term) ? term : [])),
  ]);
  write(language, other, direct);
}
