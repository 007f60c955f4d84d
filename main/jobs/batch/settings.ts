import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { BatchOptions, Extras } from "../../../shared/batch.ts";
import { localeOf, pairOf, parseLanguage } from "../../../shared/languages.ts";
import { isGguf } from "../../engines/llm/gguf/binaries.ts";
import { modelIdentity } from "../../engines/models/identity.ts";
import { requireFonts } from "../../formats/pdf/fonts/packs.ts";
import { requireScoring } from "../../language/mecab-pack.ts";
import { loadAids, withProject } from "../../resources/aids.ts";
import { digestOf, digestOfFile } from "../../support/digest.ts";
import { unreadable } from "../../support/files.ts";
import { remember } from "../../support/lists.ts";
import { parsePages } from "../../support/page-range.ts";
import type { Job } from "./job.ts";

/** What, besides its input, makes a translation what it is. */
export interface Settings {
  options: Job["options"];
  extras: Extras;
  /** Of all but the model. The device and the password change no word, and are left out. */
  digest: string;
  /** The identity of the model for a source language, or of all that might serve. */
  model(from?: string): Promise<string>;
}

/** Also finds the mistakes that would fail every file. */
export async function settingsOf(given: BatchOptions): Promise<Settings> {
  const batch = await withProject(given);
  const { from, to, device, beam, termbase, pages, read, bilingual, password, reports, text, mask } = batch;
  const { quality, formality, instructions, unreadNote } = batch;
  const wishes = { quality, formality, instructions };
  const isPath = (name: string): boolean => existsSync(isGguf(name) ? name : join(name, "config.json"));
  const model = batch.model && isPath(batch.model) ? resolve(batch.model) : batch.model;
  const [glossary, memory] = [batch.glossary, batch.memory].map((path) => path && resolve(path));
  const extras = { reports, text: text || undefined, mask: mask || undefined };
  const source = from === undefined ? undefined : parseLanguage(from);
  const pair = pairOf(source, to);
  requireFonts(localeOf(pair));
  if (batch.references) requireScoring(localeOf(pair));
  await loadAids({ glossary }, pair);
  const digest = digestOf({
    from: source,
    to: localeOf(pair),
    pages: pages === undefined ? undefined : parsePages(pages),
    aids: await Promise.all(
      [glossary, memory].map(
        (path) => path && digestOfFile(path).catch((error) => Promise.reject(unreadable(path, error))),
      ),
    ),
    ...{ beam, read, bilingual, extras, ...wishes },
    ...(termbase === false && { termbase }),
    ...(unreadNote && { unreadNote }),
  });
  const models = new Map<string | undefined, Promise<string>>();
  const settings: Settings = {
    options: {
      from,
      to,
      model,
      device,
      beam,
      termbase,
      pages,
      read,
      bilingual,
      unreadNote,
      password,
      glossary,
      memory,
      project: batch.project,
      ...wishes,
    },
    extras,
    digest,
    model: (language = source) =>
      remember(models, language, () => modelIdentity({ model, quality, from: language, to })),
  };
  await settings.model();
  return settings;
}
