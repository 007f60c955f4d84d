import { eld } from "eld/extrasmall";
import { Failure } from "../../shared/errors.ts";
import { isLanguage, type Language, type LanguagePair } from "../../shared/languages.ts";
import { best, range, sum } from "../support/lists.ts";
import { countWords, hasScriptOf } from "./writing.ts";

/** The detector looks at no more than this of one text. */
const SAMPLE_LENGTH = 300;

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.replaceAll(" ", "|")})$`);

/** Frequent words of a language that its neighbours lack. */
const COMMONEST: Partial<Record<Language, RegExp>> = {
  de: anyOf("der das und ist nicht mit für von auf eine? sind wird oder im zu siehe"),
  en: anyOf("the and with that this is of"),
  fr: anyOf("les et est pour dans une avec sur"),
  ro: anyOf("și este pentru în cu din"),
};

/** The detector does not know these, so they are told by their commonest words. */
const UNDETECTED: Partial<Record<Language, RegExp>> = {
  af: anyOf("nie vir sal hulle deur gesê baie word wees sy ons"),
  ga: anyOf("agus bhfuil atá tá chun ag leis níl sé sí bhí maidir nó faoi gach bheith"),
  id: anyOf("karena bisa yaitu uang pemerintah kantor bahwa adalah saat dari"),
  mk: anyOf("во дека ќе што како од кои меѓу сè"),
  mt: anyOf(".*ħ.* .*ġ.* ta['’] tal tat tas fil fl bil lill dawn jew minn kien kienet huwa hija"),
  sw: anyOf("kwa katika kuwa kwamba wa ya cha vya hiyo kama watu lakini"),
};
/** The share of a text's words, and how many different ones, that must be such. */
const TELLING = { share: 0.07, words: 2 };
/** Languages that the detector takes an undetected one for, where that is always the same. */
const TAKEN_FOR: Partial<Record<Language, string>> = { af: "nl", id: "ms", mk: "bg" };

function byWords(sample: string, detected: string): Language | undefined {
  const words = sample.toLowerCase().split(" ");
  return (Object.keys(UNDETECTED) as Language[]).find((language) => {
    const telling = words.filter((word) => UNDETECTED[language]?.test(word));
    const isPlausible = TAKEN_FOR[language]
      ? TAKEN_FOR[language] === detected || (language === "mk" && detected === "sr")
      : telling.length > TELLING.share * words.length &&
        !words.some((word) => COMMONEST[detected as Language]?.test(word));
    return isPlausible && new Set(telling).size >= TELLING.words;
  });
}

/**
 * The language that most of the texts are in. In a mixed document the target language does not
 * count, since what needs translating is the rest. `served` are the languages that there is a model from.
 */
export function detectLanguage(
  texts: string[],
  to: Language | undefined,
  served: ReadonlySet<string>,
): Language | undefined {
  const prose =
    texts
      .join(" ")
      .match(/\p{L}[\p{L}\p{M}’']+/gu)
      ?.join(" ") ?? "";
  const votes = new Map<string, number>();
  for (let at = 0; at < prose.length; at += SAMPLE_LENGTH) {
    const sample = prose.slice(at, at + SAMPLE_LENGTH);
    const scores = Object.entries(eld.detect(sample).getScores());
    // On a few words the detector is easily swayed, so a near tie goes to a language that there is a model for.
    const [detected] =
      best(scores, ([code, score]) => score + (served.has(code) ? 0.03 + 2 / (sample.length + 5) : 0)) ?? [];
    const language = detected && (byWords(sample, detected) ?? detected);
    if (language) votes.set(language, (votes.get(language) ?? 0) + sample.length);
  }
  const total = sum(votes.values());
  for (const [language, kin] of Object.entries(TAKEN_FOR)) {
    // Not every sample has the words that tell the two apart.
    const own = votes.get(language) ?? 0;
    const mistaken = votes.get(kin) ?? 0;
    if (own > 0.5 * mistaken) votes.set(language, own + mistaken).delete(kin);
  }
  const weigh = ([code, count]: [string, number]): number =>
    code !== to && served.has(code) && count > 0.15 * total ? total + count : count;
  const [language] = best(votes, weigh) ?? [];
  if (language === undefined || isLanguage(language)) return language;
  throw new Failure("detectedUnknownLanguage", { language });
}

/** Whether a sentence is plainly in the target language already. */
export function isInTarget(text: string, { from, to }: LanguagePair): boolean {
  if (countWords(text) < 3) return false;
  const found = eld.detect(text);
  // The detector takes a language that it does not know for any other, so there only the script or small words tell.
  if (UNDETECTED[from] && hasScriptOf(text, from)) {
    const has = (words?: RegExp): boolean =>
      (text.toLowerCase().match(/\p{L}+/gu) ?? []).some((word) => words?.test(word));
    return found.language === to && has(COMMONEST[to]) && !has(UNDETECTED[from]);
  }
  const lead = (sample: string): number => {
    const scores = (sample === text ? found : eld.detect(sample)).getScores();
    return (scores[to] ?? 0) - (scores[from] ?? 0);
  };
  if (found.language !== to || lead(text) < 0.1) return false;
  // A long quoted title must not hide the sentence around it.
  const ordinary = text.match(/(?<!\p{L})\p{Ll}{2,}/gu) ?? [];
  return (
    ordinary.length === 0 || (lead(ordinary.join(" ")) > 0 && !ordinary.some((word) => COMMONEST[from]?.test(word)))
  );
}

/** Whether a page's text is in the target language throughout. */
export function isMostlyInTarget(text: string, pair: LanguagePair): boolean {
  const samples = range(Math.ceil(text.length / SAMPLE_LENGTH)).map((index) =>
    text.slice(index * SAMPLE_LENGTH, (index + 1) * SAMPLE_LENGTH),
  );
  const wordy = samples.filter((sample) => countWords(sample) >= 8);
  return wordy.length > 0 && wordy.every((sample) => isInTarget(sample, pair));
}

/** Fewer words do not show which language of a script they are in. */
const FEWEST_FOREIGN = { ownScript: 6, otherScript: 3 };
/** By how much of the detector's score another language must beat both of the pair. */
const FOREIGN_LEAD = 0.15;

/** Whether a sentence is plainly in neither language of the pair, so that an engine would make nonsense of it. */
export function isInThirdLanguage(text: string, { from, to }: LanguagePair): boolean {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const foreign = words.filter((word) => !hasScriptOf(word, from) && !hasScriptOf(word, to) && !/^[a-z]+$/i.test(word));
  // Formulas are full of single Greek letters, and Latin names turn up in any script.
  if (foreign.join("").length > 0.7 * words.join("").length)
    return countWords(foreign.join(" ")) >= FEWEST_FOREIGN.otherScript;
  const ordinary = words.filter((word) => !/^\p{Lu}/u.test(word) && word.length > 1);
  const isTelling =
    words.length >= FEWEST_FOREIGN.ownScript && ordinary.length > words.length / 2 && !/[@/_=]/.test(text);
  if (!isTelling || UNDETECTED[from] || ordinary.some((word) => COMMONEST[from]?.test(word))) return false;
  return [text, ordinary.join(" ")].every((sample) => {
    const scores = eld.detect(sample).getScores();
    return Math.max(...Object.values(scores)) - Math.max(scores[from] ?? 0, scores[to] ?? 0) > FOREIGN_LEAD;
  });
}
