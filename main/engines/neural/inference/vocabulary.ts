import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Language, type LanguagePair, languageName, languageOf } from "../../../../shared/languages.ts";
import type { Direction } from "../../../../shared/models.ts";
import { type ModelConfig, readConfig } from "./model-config.ts";
import { type Family, isIn, MERGES, notAModel, readJson } from "./model-files.ts";
import { readPieceModel } from "./sentence-pieces.ts";
import { type PieceModel, Tokenizer } from "./tokenizer.ts";

export type Pieces = Pick<Tokenizer, "encode" | "textOf" | "knows" | "familiarity">;

/** How to speak to a model. */
export interface Vocabulary {
  tokenizer: Pieces;
  /** The pieces that go before a sentence to name its languages, and the one that its translation must start with. */
  prompt(pair: LanguagePair): { before: number[]; first?: number };
  /** What it translates, as far as its files say. */
  directions?: Direction[];
}

/** In the order of their ids, which follow those of vocab.json. */
const M2M100_LANGUAGES =
  "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu ha he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms my ne nl no ns oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk ur uz vi wo xh yi yo zh zu".split(
    " ",
  );
/** Where OPUS-MT has several tags for one of our languages, as it has Moldavian beside Romanian. */
const USUAL_TAGS = "ara cmn_Hans est lav nob pes ro ron sqi srp_Cyrl srp swh zsm"
  .split(" ")
  .map((code) => `>>${code}<<`);
const T5_UNKNOWN = 2;

const ours = (codes: string[]): Language[] => [...new Set(codes.flatMap((code) => languageOf(code) ?? []))];

function pieceModel(folder: string, file: string): PieceModel {
  try {
    const model = readPieceModel(readFileSync(join(folder, file)));
    if (model.pieces.length > 0) return model;
  } catch {}
  throw notAModel(folder, "modelFileDamaged", { file });
}

function listedPieces(folder: string): PieceModel {
  const { vocab } = readJson<{ model: { vocab: [string, number][] } }>(folder, "tokenizer.json").model;
  return { pieces: vocab.map(([text, score]) => ({ text, score })), merges: false };
}

function numbered(folder: string, file: string): { tokenizer: Pieces; texts: string[] } {
  const texts: string[] = [];
  for (const [text, id] of Object.entries(readJson<Record<string, number>>(folder, "vocab.json"))) texts[id] = text;
  return { tokenizer: new Tokenizer(pieceModel(folder, file), texts.indexOf("<unk>"), texts), texts };
}

function embedded(folder: string, { target_tags }: ModelConfig): Vocabulary {
  const others = ours(Object.keys(target_tags)).filter((language) => language !== "en");
  return {
    tokenizer: new Tokenizer(listedPieces(folder), T5_UNKNOWN),
    prompt: ({ to }) => ({ before: [target_tags[to]] }),
    directions: [
      { from: others, to: ["en"] },
      { from: ["en"], to: others },
    ],
  };
}

function t5(folder: string, config: { task_specific_params?: Record<string, { prefix?: string }> }): Vocabulary {
  const model = isIn(folder)("spiece.model") ? pieceModel(folder, "spiece.model") : listedPieces(folder);
  const tokenizer = new Tokenizer(model, T5_UNKNOWN);
  const tasks = config.task_specific_params ?? {};
  return {
    tokenizer,
    prompt({ from, to }) {
      const prefix =
        tasks[`translation_${from}_to_${to}`]?.prefix ?? `translate ${languageName(from)} to ${languageName(to)}:`;
      return { before: tokenizer.encode(prefix.trim()) };
    },
    directions: Object.keys(tasks)
      .map((task) => /^translation_(\w+)_to_(\w+)$/.exec(task)?.slice(1) ?? [])
      .map(([from = "", to = ""]) => ({ from: ours([from]), to: ours([to]) })),
  };
}

function marian(folder: string): Vocabulary {
  const { tokenizer, texts } = numbered(folder, "source.spm");
  const tags = [
    ...USUAL_TAGS.filter((tag) => texts.includes(tag)),
    ...texts.filter((text) => /^>>[a-z]+<<$/.test(text)),
  ];
  const codes = tags.map((tag) => tag.slice(2, -2));
  const named = isIn(folder)("tokenizer_config.json")
    ? readJson<Record<string, unknown>>(folder, "tokenizer_config.json")
    : {};
  const [from, to] = [named.source_lang, named.target_lang].map((list) => String(list).split("+"));
  return {
    tokenizer,
    prompt(pair) {
      const isBrazilian = pair.locale === "pt-BR" && codes.includes("pob");
      const tag = tags[codes.findIndex((code) => (isBrazilian ? code === "pob" : languageOf(code) === pair.to))];
      return { before: tag ? [texts.indexOf(tag)] : [] };
    },
    directions: [{ from: ours(from), to: ours([...to, ...codes]) }],
  };
}

function m2m100(folder: string): Vocabulary {
  const { tokenizer, texts } = numbered(folder, "sentencepiece.bpe.model");
  const tagOf = (language: Language): number => texts.length + M2M100_LANGUAGES.indexOf(language);
  return {
    tokenizer,
    prompt: ({ from, to }) => ({ before: [tagOf(from)], first: tagOf(to) }),
  };
}

const READERS: Record<Family, (folder: string, config: never) => Vocabulary> = {
  embedded,
  t5,
  marian,
  m2m_100: m2m100,
};

export function openVocabulary(folder: string): Vocabulary {
  if (isIn(folder)(MERGES)) throw notAModel(folder, "onlyForLines");
  const config = readConfig(folder);
  return READERS[config.family](folder, config as never);
}
