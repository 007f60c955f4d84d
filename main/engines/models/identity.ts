import { join } from "node:path";
import { pairOf, parseLanguage } from "../../../shared/languages.ts";
import { digestOf, digestOfFile } from "../../support/digest.ts";
import { filesIn, modelIn } from "./inspect.ts";
import { modelFolder } from "./installed.ts";
import { routeFor, routesInto } from "./routes.ts";

export async function digestOfModel(folder: string): Promise<string> {
  return digestOf(await Promise.all(filesIn(folder).map((file) => digestOfFile(join(folder, file)))));
}

/** A digest of the contents of the models that would serve a pair; without `from`, of all that might. */
export async function modelIdentity({
  model,
  from,
  to,
}: {
  model?: string;
  from?: string;
  to: string;
}): Promise<string> {
  const chosen = model === undefined ? undefined : modelIn(modelFolder(model));
  const steps =
    from === undefined
      ? routesInto(parseLanguage(to), chosen).flat()
      : routeFor(pairOf(parseLanguage(from), to), chosen);
  const models = new Map(steps.map(({ model }) => [model.folder, model]));
  return digestOf(await Promise.all(models.values().map(({ folder, digest }) => digest ?? digestOfModel(folder))));
}
