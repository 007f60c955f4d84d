import { statSync } from "node:fs";
import { join } from "node:path";
import type { ModelEntry } from "../../../shared/models.ts";
import { sum } from "../../support/lists.ts";
import { downloadSizeOf, isInstalled } from "../../support/packs/pack.ts";
import { CATALOGUE, type Offer, offerNamed } from "./catalogue.ts";
import {
  downloadsFolder,
  EMBEDDED,
  everyInstalled,
  installedReader,
  isRemoteModel,
  type Model,
  namesIn,
} from "./installed.ts";
import { LLM_CATALOGUE, llmOfferNamed } from "./llm-catalogue.ts";
import { PACKS } from "./packs.ts";
import { READER } from "./reader-files.ts";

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

const UNKNOWN = { kind: "model" as const, directions: [], bytes: 0, licence: "unknown", scores: [] };

function installedEntry(model: Model): ModelEntry {
  const { name, kind = "model", directions, bytes = 0, licence = UNKNOWN.licence, source, secondsPerPage } = model;
  const scores = offerNamed(name)?.scores ?? [];
  const isRemote = isRemoteModel(model) || undefined;
  return { name, kind, directions, bytes, licence, scores, source, secondsPerPage, isRemote, state: "installed" };
}

function readerEntry(isPartial: boolean): ModelEntry {
  const installed = installedReader();
  if (installed) return installedEntry(installed);
  const { name, bytes, licence, recogniser: source } = READER;
  return { ...UNKNOWN, kind: "reader", name, bytes, licence, source, state: isPartial ? "partial" : "available" };
}

/** What is installed, then what is on offer, then the packs. It never asks the network. */
export function listModels(): ModelEntry[] {
  const installed = everyInstalled().filter((model) => model !== EMBEDDED);
  const isMissing = (name: string): boolean => !installed.some((model) => model.name === name);
  const partial = namesIn(downloadsFolder()).filter((name) => !name.startsWith(".") && isMissing(name));
  const offered = (offers: Offer[], kind: ModelEntry["kind"]): ModelEntry[] =>
    offers
      .filter(({ name }) => isMissing(name))
      .map(({ name, directions, bytes, licence, scores, repository: source }) => {
        return {
          name,
          kind,
          directions,
          bytes,
          licence,
          scores,
          source,
          state: partial.includes(name) ? "partial" : "available",
        };
      });
  return [
    embedded(),
    ...installed.map(installedEntry),
    ...partial
      .filter((name) => !offerNamed(name) && !llmOfferNamed(name) && name !== READER.name)
      .map((name): ModelEntry => ({ ...UNKNOWN, name, state: "partial" })),
    ...offered(LLM_CATALOGUE, "gguf"),
    ...offered(CATALOGUE, "model"),
    readerEntry(partial.includes(READER.name)),
    ...PACKS.map((pack): ModelEntry => {
      const { name, kind, licence } = pack;
      const bytes = downloadSizeOf(pack);
      return { ...UNKNOWN, kind, name, bytes, licence, state: isInstalled(pack) ? "installed" : "available" };
    }),
  ];
}
