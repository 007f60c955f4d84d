import { requireScoring } from "../../language/mecab-pack.ts";

/** One of sacreBLEU's ways to cut a text into words, under the name that it has in a signature. */
export interface Tokenisation {
  name: string;
  cut(text: string): string[];
}

/** What Python splits on, which is not quite JavaScript's \s. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the separators from 1C to 1F count as space
const SPACE = /[\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;
export const wordsOf = (text: string): string[] => text.split(SPACE).filter(Boolean);

const partedAtPunctuation = (text: string): string[] =>
  wordsOf(
    text
      .replace(/[{-~[-` -&(-+:-@/]/g, " $& ")
      .replace(/([^0-9])([.,])/gu, "$1 $2 ")
      .replace(/([.,])([^0-9])/gu, " $1 $2")
      .replace(/([0-9])-/g, "$1 - "),
  );

export const MTEVAL: Tokenisation = {
  name: "13a",
  cut: (text) =>
    partedAtPunctuation(
      ` ${text} `
        .replaceAll("<skipped>", "")
        .replaceAll("&quot;", '"')
        .replaceAll("&amp;", "&")
        .replaceAll("&lt;", "<")
        .replaceAll("&gt;", ">"),
    ),
};

/** sacreBLEU means its first range for the ideographs from U+20000 on, but takes it for these signs. */
const CHINESE_SIGN =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/g;

const CHINESE: Tokenisation = { name: "zh", cut: (text) => partedAtPunctuation(text.replace(CHINESE_SIGN, " $& ")) };

async function japanese(): Promise<Tokenisation> {
  requireScoring("ja");
  const spaced = await (await import("./mecab.ts")).loadMecab();
  return { name: "ja-mecab-0.996-IPA", cut: (text) => wordsOf(spaced(text)) };
}

/** A character of these scripts says as much as several letters, so a fifth of them makes a text Chinese or Japanese. */
function ideographicLanguageOf(texts: string[]): "zh" | "ja" | undefined {
  const [letters, han, kana] = [/\p{L}/gu, /\p{sc=Han}/gu, /[\p{sc=Hira}\p{sc=Kana}]/gu].map((pattern) =>
    texts.reduce((total, text) => total + (text.slice(0, 2000).match(pattern)?.length ?? 0), 0),
  );
  if (han + kana <= 0.2 * letters) return undefined;
  return kana > 0.1 * han ? "ja" : "zh";
}

/** Where the language is not known, the references' script decides. */
export async function tokenisationFor(references: string[], language?: string): Promise<Tokenisation> {
  const found = language ?? ideographicLanguageOf(references);
  return found === "ja" ? japanese() : found === "zh" ? CHINESE : MTEVAL;
}
