import { join } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { parseLanguage } from "../../../shared/languages.ts";
import type { TextOptions } from "../../../shared/options.ts";
import { digestOf, digestOfFile } from "../../support/digest.ts";
import { isGguf } from "../llm/gguf/binaries.ts";
import { isServer, parseAddress, spellAddress } from "../llm/server/address.ts";
import { filesIn, modelIn } from "./inspect.ts";
import { EMBEDDED, installedAs, type Model, modelFolder } from "./installed.ts";
import { llmsFor, routeFor, routesInto, type Step } from "./routes.ts";

/**
 * The embedded model changes with Interline, and an upgrade must not redo finished files. So it keeps the digest that its
 * first files had, by which ledgers know it.
 */
const EMBEDDED_DIGEST = "b517a1b8a657a1cbf5686db6a4ca72f7ce3a11274101cf25f78ea157cbe02acd";

export async function digestOfModel(folder: string): Promise<string> {
  return digestOf(await Promise.all(filesIn(folder).map((file) => digestOfFile(join(folder, file)))));
}

/** Nothing if `model` names no language model. */
async function llmIdentity(model: string): Promise<string | undefined> {
  const installed = isGguf(model) ? undefined : installedAs(model);
  if (installed) return installed.kind && installed.digest;
  if (isServer(model)) return digestOf(spellAddress(parseAddress(model)));
  return isGguf(model)
    ? digestOfFile(model).catch((cause) => Promise.reject(new Failure("notAModel", { place: model, cause })))
    : undefined;
}

/** A digest of the contents of the models that would serve a pair; without `from`, of all that might. */
export async function modelIdentity(job: Pick<TextOptions, "model" | "quality" | "from" | "to">): Promise<string> {
  const { model, quality } = job;
  const named = model && (await llmIdentity(model));
  if (named) return named;
  const to = parseLanguage(job.to);
  const from = job.from === undefined ? undefined : parseLanguage(job.from);
  const llms = model === undefined ? llmsFor({ from, to }) : [];
  const chosen = model === undefined ? undefined : modelIn(modelFolder(model));
  let steps: Step<Model>[] = [];
  try {
    steps = from ? routeFor({ from, to }, chosen) : routesInto(to, chosen).flat();
  } catch (error) {
    if (llms.length === 0) throw error;
  }
  const used = [...steps.map((step) => step.model), ...(quality === "fast" && steps.length > 0 ? [] : llms)];
  const models = new Map(used.map((one) => [one.folder, one]));
  const digests = models
    .values()
    .map(({ folder, digest }) => (folder === EMBEDDED.folder ? EMBEDDED_DIGEST : (digest ?? digestOfModel(folder))));
  return digestOf(await Promise.all(digests));
}
