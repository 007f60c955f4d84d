import type { TermLanguage } from "./entries.ts";
import type { Word } from "./words.ts";

const PARTICLES =
  "ab|an|auf|aus|bei|durch|ein|fest|frei|heraus|hinzu|los|mit|nach|um|vor|weg|weiter|zu|zurück|zusammen";
const PARTICLE = new RegExp(`^(?:${PARTICLES})$`);
/** The "ge" of "eingereicht" and the "zu" of "einzureichen". */
const INFIX = new RegExp(`^(${PARTICLES}|)(?:ge|zu)(?=....)`);
const LONGEST_CLAUSE = 20;
const CLAUSE_END = /^(?:$|\s*[,.;:!?()–]| (?:und|oder) )/;

function germanInfinitives(word: string): string[] {
  return [word, word.replace(INFIX, "$1")].flatMap((form) => {
    const root = form.replace(/(?:e?t(?:e[mnrs]?)?|e?n|e)$/, "");
    return [`${root}en`, `${root}n`, `${root}ten`];
  });
}

/** A German verb's prefix may stand apart, as the last word of its clause: "Reichen Sie den Antrag ein." */
function particleAfter(text: string, words: Word[], index: number): string | undefined {
  const clause = words.slice(index, index + LONGEST_CLAUSE);
  const last = clause.find(({ end }) => CLAUSE_END.test(text.slice(end, end + 8)));
  return last && last !== words[index] && PARTICLE.test(last.text) ? last.text : undefined;
}

const FRENCH_DETERMINER = /^(?:des|du|une?|aux?|ces|cette|[ms]on|[nv]otre|[nv]os)$/;
const FRENCH_ENDINGS: [RegExp, string][] = [
  [/(?:e[rsz]|ent|ons|ée?s?|era|eront|ant)$/, "er"],
  [/(?:ir|ie?s?|it|issez|issent|ira|iront|issant)$/, "ir"],
  [/(?:re|ez|ent|ue?s?|ra)$/, "re"],
];

/** The infinitives that a word of a text could be a regular form of. */
export function infinitivesOf(text: string, words: Word[], index: number, language: TermLanguage): string[] {
  const word = words[index].text.toLowerCase();
  if (word.length < 4 || (index > 0 && word !== words[index].text)) return [];
  if (language === "en") {
    const root = word.replace(/(?:ed|ing|e?s)$/, "");
    return [...new Set([word, root, `${root}e`, root.replace(/(.)\1$/, "$1")])];
  }
  if (language === "fr" && FRENCH_DETERMINER.test(words[index - 1]?.plain ?? "")) return [];
  if (language === "fr") return FRENCH_ENDINGS.flatMap(([end, to]) => (end.test(word) ? word.replace(end, to) : []));
  if (language !== "de" || !/[entrsm]$/.test(word)) return [];
  const particle = particleAfter(text, words, index) ?? "";
  return [...new Set(germanInfinitives(word))].map((infinitive) => particle + infinitive);
}
