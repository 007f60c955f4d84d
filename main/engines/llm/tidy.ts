import { type LanguagePair, languageName } from "../../../shared/languages.ts";
import { CONTROL } from "./tags.ts";

// The source has no control marks, which go as fixed items, so any in a reply are the model's own.
const REASONING = /^.*(?:<\/(?:think|thinking|reasoning)>|\[\/THINK\]|<channel\|>|<\|channel\|>final<\|message\|>)/is;
const UNFINISHED_REASONING = /<(?:think|thinking|reasoning)>|\[THINK\]|<\|channel\|?>/i;

/** The stem of "translation" in the languages that models chat in. */
export const TRANSLATION =
  /translat|übersetz|tradu[cizç]|tradott|vertal|översätt|overs[æe]tt?|tłumacz|překlad|перев[ео]д|переклад|翻[译譯訳]|译文|번역/i;
const NOTE =
  /^[\s([*_>-]*(?:(?:translator['’]s |please )?note|n\.?b\.?|explanation|hinweis|anmerkung|remarque|nota|注)\b[\s*_]*[:：]/i;

const WRAPPERS = [
  /^```\w*\n?(.*?)\n?```$/s,
  /^<(?:translation|target|text)>(.*)<\/\w+>$/s,
  /^\*\*([^*]*)\*\*$/,
  /^["“„«]([^"“”„«»]*)["”“»]$/,
];

const colonsIn = (text: string): number => text.match(/[:：]/g)?.length ?? 0;

export const showsReasoning = (reply: string): boolean => REASONING.test(reply) || UNFINISHED_REASONING.test(reply);

/** Such as "Here is the translation:" or "German:". A source with as many colons may say that itself. */
function withoutPreamble(text: string, source: string, { to }: LanguagePair): string {
  const [, lead = "", space = "", rest = ""] = /^([^:：]{1,160})[:：][*_]*(\s*)(\S.*)$/s.exec(text) ?? [];
  if (!rest || colonsIn(text) <= colonsIn(source)) return text;
  const names = [languageName(to), new Intl.DisplayNames(to, { type: "language" }).of(to) ?? ""];
  const namesLanguage = names.some((name) => lead.toLowerCase().replace(/[*_]/g, "").endsWith(name.toLowerCase()));
  const standsApart = space.includes("\n") && !source.includes("\n");
  const speaksOfTask = TRANSLATION.test(lead) && (standsApart || !TRANSLATION.test(source));
  const isPreamble =
    (speaksOfTask || (namesLanguage && (standsApart || lead.length < 25))) && rest.length > source.length / 2;
  return isPreamble ? rest : text;
}

/** A remark on a line of its own, or in brackets at the end, that the source has no counterpart for. */
function withoutNotes(text: string, source: string): string {
  const isRemark = (part: string): boolean => NOTE.test(part) || (TRANSLATION.test(part) && !TRANSLATION.test(source));
  const lines = text.split("\n");
  const sourceLines = source.split("\n").length;
  const first = lines.findIndex((line, at) => at >= sourceLines && isRemark(line));
  const kept = (first < 0 ? lines : lines.slice(0, first)).join("\n").replace(/(?:\n[-*_\s]*)+$/, "");
  const [, body, aside] = /^(.*\S)\s*([([][^()[\]]{8,}[)\]])$/s.exec(kept) ?? [];
  return aside && !/[()[\]（）]/.test(source) && isRemark(aside) ? body : kept;
}

function unwrapped(text: string, source: string): string {
  const isSourceWrapped = /^[^\p{L}\p{N}<¿¡]/u.test(source) || /["“”„«»'‘’]\W?$/.test(source);
  const inner = isSourceWrapped
    ? text
    : WRAPPERS.reduce((inside, wrapper) => inside.replace(wrapper, "$1").trim(), text);
  return source.includes("*") ? inner : inner.replace(/\*\*([^*\n]+)\*\*/g, "$1");
}

/** A reply without what models put around a translation. Whatever is not certain stays, for `faultOf` to judge. */
export function tidy(reply: string, source: string, pair: LanguagePair): string {
  const answer = reply.replace(REASONING, "");
  if (UNFINISHED_REASONING.test(answer)) return "";
  const text = answer
    .replace(CONTROL, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^\s*\[(?:Source Text|Translation|Translated Text|Target Text)\]\s*\n/i, "")
    .trim();
  return unwrapped(withoutNotes(withoutPreamble(text, source, pair), source), source);
}
