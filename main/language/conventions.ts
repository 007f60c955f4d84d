import { createRequire } from "node:module";
import { type Language, parseLanguage, scriptOf } from "../../shared/languages.ts";
import { packageFile } from "../support/folders.ts";
import { remember } from "../support/lists.ts";
import { IDEOGRAPHIC } from "../support/scripts.ts";
import { spelledIn } from "./english.ts";
import { findQuotes, quotesOf } from "./quotes.ts";

/** Puts `text` in the place of a range. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

type Rule = (text: string) => Edit[];

const NO_BREAK = "\u00a0";
const NARROW = "\u202f";

function replacing(pattern: RegExp, by: (found: string) => string): Rule {
  return (text) =>
    [...text.matchAll(pattern)].map(({ 0: found, index: start }) => ({
      start,
      end: start + found.length,
      text: by(found),
    }));
}

/** Puts each of `to` for the character at the same place in `from`. */
const swapping = (pattern: RegExp, from: string, to: string): Rule =>
  replacing(pattern, (found) => to[from.indexOf(found.trim())]);

function quoting(marks: string, gap: string): Rule {
  return (text) =>
    findQuotes(text).map(({ at, opens, depth = text[at] === marks[3] ? 1 : 0 }) => {
      const mark = marks[(depth % 2) * 2 + (opens ? 0 : 1)];
      const inside = /[«»]/.test(mark) ? gap : "";
      const spaced = /\s/.test(text[opens ? at + 1 : at - 1] ?? "") ? 1 : 0;
      return opens
        ? { start: at, end: at + 1 + spaced, text: mark + inside }
        : { start: at - spaced, end: at + 1, text: inside + mark };
    });
}

const APOSTROPHES = replacing(/(?<=\p{LC})'(?=\p{LC}|\s|$)|(?<=\d)'(?=\p{LC})/gu, () => "’");

/** The full stop, comma and so on after Chinese or Japanese are full-width, and no space follows them. */
function fullWidth(comma: string): Rule[] {
  const wide = IDEOGRAPHIC.source;
  const marks = new RegExp(`(?<=${wide}[”’"')\\ufffc]?) ?(?:[,;:!?]|\\.(?![.\\w])) ?|(?<=\\S)[,;:] ?(?=${wide})`, "gu");
  const brackets = new RegExp(` ?\\((?=[^()]*${wide}[^()]*\\))|(?<=\\([^()]*${wide}[^()]*)\\) ?`, "gu");
  return [swapping(marks, ",.;:!?", `${comma}。；：！？`), swapping(brackets, "()", "（）")];
}

const ARABIC_MARKS = swapping(
  /(?<=\p{sc=Arabic}\p{M}*[)»"\ufffc]?) ?[,;?]|(?<=\S)[,;](?= \p{sc=Arabic})/gu,
  ",;?",
  "،؛؟",
);
const PERSIAN_LETTERS = swapping(/[يك]/g, "يك", "یک");

const RULES: Partial<Record<Language, Rule[]>> = {
  ar: [ARABIC_MARKS],
  fa: [ARABIC_MARKS, PERSIAN_LETTERS],
  ur: [ARABIC_MARKS, PERSIAN_LETTERS, replacing(/(?<=\p{sc=Arabic}{2})\.$/gu, () => "۔")],
  el: [replacing(/(?<=\p{sc=Greek}[»")]?)\?/gu, () => ";")],
  hi: [replacing(/(?<=है|हैं|था|थी|थे|ग[ाीे]|या|एं|ें) ?\.(?= |$)/gu, () => "।")],
  ja: fullWidth("、"),
  zh: [...fullWidth("，"), replacing(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, () => "")],
  ro: [swapping(/[şţŞŢ]/g, "şţŞŢ", "șțȘȚ")],
};

/** Canada has a space only before the colon. */
function frenchSpacing(region: string | undefined): Rule {
  const marks = /(?<=[\p{L}\p{N}\ufffc)\]»"”%])\s?(?:[;!?]+|:)(?=[\s»"”)]|$)/gu;
  return replacing(marks, (found) => (found.endsWith(":") ? NO_BREAK : region === "CA" ? "" : NARROW) + found.trim());
}

/** A capital inside a sentence marks a name, such as the Labour Party, and so does one on the next word. */
function englishSpelling(region: string): Rule {
  const pattern = /(?<![\p{L}\d_@/.])(?:\p{Ll}{3,}|(?<=^\P{L}*)\p{Lu}\p{Ll}{2,}(?! \p{Lu}))(?![\p{L}\d_@]|\.\p{L})/gu;
  return replacing(pattern, (word) => word[0] + spelledIn(region, word.toLowerCase()).slice(1));
}

type Convert = (text: string) => string;

/** The models write Simplified Chinese. */
function traditional(region: string | undefined): Rule {
  const { Converter } = createRequire(import.meta.url)(packageFile("opencc-js/dist/umd/cn2t.js")) as {
    Converter(options: object): Convert;
  };
  const convert = Converter({ from: "cn", to: region === "HK" || region === "MO" ? "hk" : "tw" });
  return replacing(/\p{sc=Han}+/gu, (found) => convert(found));
}

function rulesFor(locale: string): Rule[] {
  const language = parseLanguage(locale);
  const script = scriptOf(locale);
  const { region } = new Intl.Locale(locale);
  // English has no one usage, and the model's own is as good as any.
  if (language === "en" && !region) return [];
  const marks = quotesOf(language, script === "Hant" ? script : region);
  const gap = language !== "fr" ? "" : region === "CH" ? NARROW : NO_BREAK;
  return [
    ...(marks ? [quoting(marks, gap), APOSTROPHES] : []),
    ...(RULES[language] ?? []),
    ...(language === "fr" ? [frenchSpacing(region)] : []),
    ...(language === "en" && region ? [englishSpelling(region)] : []),
    ...(language === "de" && (region === "CH" || region === "LI") ? [replacing(/ß/g, () => "ss")] : []),
    ...(script === "Hant" ? [traditional(region)] : []),
  ];
}

const rules = new Map<string, Rule[]>();

/** What brings a machine-translated sentence in line with the target's quotes, spacing and spelling: in order, and apart. */
export function conventionEdits(text: string, locale: string): Edit[] {
  const edits = remember(rules, locale, () => rulesFor(locale))
    .flatMap((rule) => rule(text))
    .sort((a, b) => a.start - b.start);
  const kept: Edit[] = [];
  for (const edit of edits) {
    const reached = kept.at(-1)?.end ?? 0;
    // Two edits may both want the space between them.
    if (edit.end > reached) kept.push({ ...edit, start: Math.max(edit.start, reached) });
  }
  return kept.filter(({ start, end, text: put }) => put !== text.slice(start, end));
}
