import { LANGUAGES, type Language } from "../../../shared/languages.ts";
import type { Direction, PublishedScore } from "../../../shared/models.ts";
import type { Family } from "../neural/inference/model-files.ts";

/** What the choice among models goes by. */
export interface Candidate {
  name: string;
  directions: Direction[];
  /** Of two models for a pair, the one with more merit is used. */
  merit: number;
}

export interface Offer extends Candidate {
  repository: string;
  /** Roughly; the download goes by the repository's own list. */
  bytes: number;
  licence: string;
  scores: PublishedScore[];
}

/**
 * On newstest2014, German to English, OPUS-MT scores 34.0, the embedded model 29.2 and M2M100 27.9.
 * A T5 that is not in the catalogue may have been trained for anything.
 */
export const MERIT: Record<Family, number> = { marian: 4, embedded: 2, m2m_100: 1, t5: 0 };

/** Each row: the name, what it is good for with the published BLEU, and the test set and licence where they are not the usual. */
const OPUS_MT = `
de-en|de-en 34.0|newstest2014|Apache-2.0
en-de|en-de 37.0|newstest2016
en-ga|en-ga 37.5|Tatoeba|Apache-2.0
en-mt|en-mt 25.0|Tatoeba|Apache-2.0
mt-en|mt-en 53.3|Tatoeba|Apache-2.0
en-nl|en-nl||Apache-2.0
nl-en|nl-en
roa-en|pt-en||Apache-2.0
en-zh|en-zh 31.4|Tatoeba|Apache-2.0
zh-en|zh-en 36.1|Tatoeba
tc-base-en-sh|en-hr 28.7,en-sr
tc-big-ar-en|ar-en 42.6
tc-big-en-ar|en-ar 29.4
tc-big-en-bg|en-bg 44.9
tc-big-cat_oci_spa-en|ca-en 45.4,es-en 29.9
tc-big-en-cat_oci_spa|en-ca 41.5
tc-big-cel-en|ga-en 37.4
tc-big-en-ces_slk|en-cs 34.1,en-sk 35.9
tc-big-el-en|el-en 33.9
tc-big-en-el|en-el 27.4
tc-big-en-es|en-es 28.5
tc-big-et-en|et-en 38.6
tc-big-en-et|en-et 28.3
tc-big-fi-en|fi-en 35.4
tc-big-en-fi|en-fi 27.6
tc-big-fr-en|fr-en 46.0
tc-big-en-fr|en-fr 52.2
tc-big-gmq-en|da-en 49.3,is-en 34.2,no-en 44.2,sv-en 49.8
tc-big-en-gmq|en-da 47.7,en-is 24.1,en-no 34.5,en-sv 46.9
tc-big-he-en|he-en 44.1
tc-big-hu-en|hu-en 34.6
tc-big-en-hu|en-hu 29.6
tc-big-it-en|it-en 32.8
tc-big-en-it|en-it 29.6
tc-big-lt-en|lt-en 34.3
tc-big-en-lt|en-lt 28.0
tc-big-lv-en|lv-en 37.2
tc-big-en-lv|en-lv 30.1
tc-big-en-pt|en-pt 50.4
tc-big-en-ro|en-ro 40.4
tc-big-tr-en|tr-en 37.6
tc-big-en-tr|en-tr 31.4
tc-big-zle-en|be-en 18.1,ru-en 35.2,uk-en 39.2
tc-big-en-zle|en-be 11.2,en-ru 32.7,en-uk 32.1
tc-big-zls-en|bg-en 42.0,hr-en 37.1,mk-en 43.2,sl-en 35.2,sr-en
tc-big-zlw-en|cs-en 41.2,pl-en 29.6,sk-en 40.0`;

const FLORES = "FLORES-101";

function opusMt(row: string): Offer {
  const [suffix, list, testSet = FLORES, licence = "CC-BY-4.0"] = row.split("|");
  const pairs = list.split(",").map((item) => item.split(/[- ]/) as [Language, Language, string?]);
  const [from, to] = [0, 1].map((side) => [...new Set(pairs.map((pair) => pair[side] as Language))]);
  return {
    name: `opus-mt-${suffix}`,
    repository: `Helsinki-NLP/opus-mt-${suffix}`,
    directions: [{ from, to }],
    merit: MERIT.marian,
    // 75 million parameters in single precision, or 235 million in half.
    bytes: suffix.includes("big") ? 470e6 : 300e6,
    licence,
    scores: pairs.flatMap(([from, to, bleu]) => (bleu ? { from, to, bleu: Number(bleu), testSet } : [])),
  };
}

/** M2M100 has no Maltese, and scores 0.1 BLEU into Irish. */
export const M2M100_SERVES = (Object.keys(LANGUAGES) as Language[]).filter((code) => code !== "mt" && code !== "ga");

export const CATALOGUE: Offer[] = [
  ...OPUS_MT.trim().split("\n").map(opusMt),
  {
    name: "m2m100_418M",
    repository: "facebook/m2m100_418M",
    directions: [{ from: M2M100_SERVES, to: M2M100_SERVES }],
    merit: MERIT.m2m_100,
    bytes: 1940e6,
    licence: "MIT",
    scores: [
      { from: "de", to: "en", bleu: 27.9, testSet: "newstest2014" },
      { from: "en", to: "pl", bleu: 16.1, testSet: FLORES },
    ],
  },
  {
    name: "t5-base",
    repository: "google-t5/t5-base",
    directions: [{ from: ["en"], to: ["de", "fr", "ro"] }],
    merit: (MERIT.embedded + MERIT.marian) / 2,
    bytes: 892e6,
    licence: "Apache-2.0",
    scores: [],
  },
  {
    name: "t5-small",
    repository: "google-t5/t5-small",
    directions: [{ from: ["en"], to: ["de", "fr", "ro"] }],
    // It measures the same, and a tie goes to the model that was added.
    merit: MERIT.embedded,
    bytes: 243e6,
    licence: "Apache-2.0",
    scores: [],
  },
];

/** By its name or its repository's, in any case. A copy under another owner, such as an ONNX export, counts too. */
export function offerNamed(name: string): Offer | undefined {
  return CATALOGUE.find((offer) => offer.name.toLowerCase() === name.toLowerCase().split("/").at(-1));
}
