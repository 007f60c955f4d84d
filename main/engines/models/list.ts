import { statSync } from "node:fs";
import { join } from "node:path";
import type { ModelEntry } from "../../../shared/models.ts";
import { FONT_PACKS, isInstalled } from "../../formats/pdf/fonts/packs.ts";
import { sum } from "../../support/lists.ts";
import { CATALOGUE, offerNamed } from "./catalogue.ts";
import { downloadsFolder, EMBEDDED, installedModels, namesIn } from "./installed.ts";

function embedded(): ModelEntry {
  const { name, folder, directions } = EMBEDDED;
  return {
    name,
    kind: "model",
    directions,
    bytes: sum(namesIn(folder).map((file) => statSync(join(folder, file)).size)),
    licence: "Apache-2.0",
    scores: [
      { from: "de", to: "en", bleu: 29.2, testSet: "newstest2014" },
      { from: "en", to: "de", bleu: 24.5, testSet: "newstest2014" },
    ],
    state: "embedded",
  };
}

/** What is installed, then what is on offer, then the fonts. It never asks the network. */
export function listModels(): ModelEntry[] {
  const installed = installedModels().filter((model) => model !== EMBEDDED);
  const isMissing = (name: string): boolean => !installed.some((model) => model.name === name);
  const partial = namesIn(downloadsFolder()).filter((name) => !name.startsWith(".") && isMissing(name));
  const unknown = { kind: "model" as const, directions: [], bytes: 0, licence: "unknown", scores: [] };
  return [
    embedded(),
    ...installed.map(({ name, directions, bytes = 0, licence = unknown.licence, source }): ModelEntry => {
      return {
        ...unknown,
        name,
        directions,
        bytes,
        licence,
        scores: offerNamed(name)?.scores ?? [],
        source,
        state: "installed",
      };
    }),
    ...partial.filter((name) => !offerNamed(name)).map((name): ModelEntry => ({ ...unknown, name, state: "partial" })),
    ...CATALOGUE.filter(({ name }) => isMissing(name)).map(({ merit: _, repository, ...offer }): ModelEntry => {
      return {
        ...offer,
        kind: "model",
        source: repository,
        state: partial.includes(offer.name) ? "partial" : "available",
      };
    }),
    ...FONT_PACKS.map((pack): ModelEntry => {
      const { name, bytes, licence } = pack;
      return { ...unknown, kind: "fonts", name, bytes, licence, state: isInstalled(pack) ? "installed" : "available" };
    }),
  ];
}
