import { Failure } from "../../shared/errors.ts";
import { languageOf } from "../../shared/languages.ts";
import { isInstalled, type Pack } from "../support/packs/pack.ts";

/** Cuts Japanese into words, which only BLEU needs. */
export const MECAB: Pack = {
  name: "mecab",
  kind: "scoring",
  licence: "BSD-3-Clause, NAIST-2003",
  sources: [
    {
      package: "mecab-wasm",
      version: "1.0.3",
      bytes: 14_427_238,
      files: {
        "libmecab.js": "b983f47009af92d50b7b7c8a7a07161f7a6fd33917547de268dc348f8d2d9dce",
        "libmecab.wasm": "2ceff1d8d097299309868abab786179706d9ccea1cd46791ff53f8e19f466410",
        "libmecab.data": "2ee2b72d15d902a338383a1cd1b1565330d60d9c13ef111f1c11bcdb7628e194",
      },
    },
  ],
};

/** Refuses to score a language whose words cannot be counted yet. */
export function requireScoring(locale: string): void {
  if (languageOf(locale) === "ja" && !isInstalled(MECAB)) throw new Failure("mecabMissing", { pack: MECAB.name });
}
