import { LANGUAGES, languageOf, pairOf } from "../../../shared/languages.ts";
import type { ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { installedModels, localLlms } from "../../engines/models/installed.ts";
import { listModels } from "../../engines/models/list.ts";
import { findRoute, llmsFor, offersFor } from "../../engines/models/routes.ts";
import { missingFonts } from "../../formats/pdf/fonts/packs.ts";

const adding = () => import("../../engines/models/add.ts");

/** The part of the review API that is about models. Nothing here touches the network but adding. */
export function modelApi(
  tell: (event: ReviewEvent) => void,
): Pick<ReviewApi, "models" | "unserved" | "recommendModel" | "addModel" | "addServer" | "stopAdding" | "removeModel"> {
  let stopper = new AbortController();
  async function add(model: string): Promise<void> {
    const { signal } = stopper;
    await (await adding()).addModel(
      { model },
      { signal, onProgress: (progress) => tell({ type: "adding", progress }) },
    );
  }
  return {
    async models({ from, to }) {
      const pair = pairOf(languageOf(from), to);
      const installed = installedModels();
      const offered = [...offersFor(pair, installed), missingFonts(to)].flatMap((offer) => offer?.name ?? []);
      const using = findRoute(installed, pair)?.map(({ model }) => model.name);
      return { entries: listModels(), using, strong: llmsFor(pair)[0]?.name, offered };
    },
    async unserved({ from, to }) {
      const installed = installedModels();
      const hasLlm = localLlms().length > 0;
      const lacksModel = (source: string, target: string): boolean => {
        const pair = pairOf(languageOf(source), target);
        return pair.from !== pair.to && !findRoute(installed, pair) && !(hasLlm && llmsFor(pair).length > 0);
      };
      const languages = Object.keys(LANGUAGES);
      return {
        sources: languages.filter((language) => lacksModel(language, to)),
        targets: languages.filter((language) => lacksModel(from, language)),
      };
    },
    async recommendModel() {
      if (localLlms().length > 0) return undefined;
      const { bestFor, thisMachine } = await import("../../engines/models/best.ts");
      return bestFor(await thisMachine());
    },
    addModel: ({ model }) => add(model),
    addServer: ({ address }) => add(address),
    async stopAdding() {
      stopper.abort();
      stopper = new AbortController();
    },
    removeModel: async ({ model }) => void (await (await adding()).removeModel(model)),
  };
}
