import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { splitSentences } from "../../../../main/language/sentences.ts";
import { once } from "../../../../main/support/lists.ts";
import type { Language } from "../../../../shared/languages.ts";
import { data } from "../../setup.ts";

/** The words that made-up pages are filled with. */
export interface Stock {
  language: Language;
  sentences: string[];
  phrases: string[];
}

const LANGUAGES: Language[] = ["de", "en", "fr", "it", "nl", "es"];
const CORPUS_LINES = 4000;

/** Where the packages debian-faq and debian-reference, with their translations, are installed or unpacked. */
const DEBIAN = join(process.env.INTERLINE_BENCHMARK_DEBIAN ?? "/", "usr/share");

export function debianChapters(language: Language): string[] {
  return ["doc/debian/FAQ", "debian-reference"].flatMap((folder) =>
    readdirSync(join(DEBIAN, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(`.${language}.html`))
      .sort()
      .map((name) => readFileSync(join(DEBIAN, folder, name), "utf8")),
  );
}

function textsIn(html: string, element: RegExp): string[] {
  const plain = (text: string): string => text.replace(/<[^>]*>|&\w+;/g, "").replace(/\s+/g, " ");
  return [...html.matchAll(element)].map(([, text]) => plain(text).trim());
}

function taughtTexts(language: Language): string[] {
  return readdirSync(data("taught")).flatMap((name) => {
    const [languages, ...rows] = readFileSync(data("taught", name), "utf8")
      .split("\n")
      .map((row) => row.split("\t"));
    return rows.flatMap((row) => row[languages.indexOf(language)] || []);
  });
}

function corpusSentences(language: Language): string[] {
  return (["de", "en"].includes(language) ? ["news", "acquis"] : []).flatMap((name) =>
    gunzipSync(readFileSync(data("text", "train", `${name}.${language}.gz`)))
      .toString()
      .split("\n")
      .slice(0, CORPUS_LINES),
  );
}

export const stocks = once((): Stock[] =>
  LANGUAGES.map((language) => {
    const taught = taughtTexts(language);
    const html = debianChapters(language).join("");
    const documented = textsIn(html, /<p>(.*?)<\/p>/gs).flatMap((text) =>
      splitSentences(text, language).map(({ start, end }) => text.slice(start, end)),
    );
    const titles = textsIn(html, /<(?:h\d|td)[^>]*>(.*?)<\/(?:h\d|td)>/gs).map((text) =>
      text.replace(/^[\d. ]+|\?$/g, ""),
    );
    const isSentence = (text: string): boolean => /^\p{Lu}[^/_]{15,300}[.!?]$/u.test(text);
    const isPhrase = (text: string): boolean => /^\p{L}.{2,70}(?<![.!?:])$/u.test(text);
    return {
      language,
      sentences: [...taught, ...corpusSentences(language), ...documented].filter(isSentence),
      phrases: (taught.length > 0 ? taught : titles).filter(isPhrase),
    };
  }),
);
