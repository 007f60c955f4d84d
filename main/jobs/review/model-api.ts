import { languageOf, pairOf } from "../../../shared/languages.ts";
import type { ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { installedModels } from "../../engines/models/installed.ts";
import { listModels } from "../../engines/models/list.ts";
import { findRoute, offersFor } from "../../engines/models/routes.ts";
import { missingFonts } from "../../formats/pdf/fonts/packs.ts";

const adding = () => import("../../engines/models/add.ts");

/** The part of the review API that is about models. Nothing here touches the network but `addModel`. */
export function modelApi(
  tell: (event: ReviewEvent) => void,
): Pick<ReviewApi, "models" | "addModel" | "stopAdding" | "removeModel"> {
  let stopper = new AbortController();
  return {
    async models({ from, to }) {
      const pair = pairOf(languageOf(from), to);
      const installed = installedModels();
      const offered = [...offersFor(pair, installed), missingFonts(to)].flatMap((offer) => offer?.name ?? []);
      return { entries: listModels(), using: findRoute(installed, pair)?.map(({ model }) => model.name), offered };
    },
    async addModel({ model }) {
      const { signal } = stopper;
      await (await adding()).addModel(
        { model },
        { signal, onProgress: (progress) => tell({ type: "adding", progress }) },
      );
    },
    async stopAdding() {
      stopper.abort();
      stopper = new AbortController();
    },
    removeModel: async ({ model }) => void (await (await adding()).removeModel(model)),
  };
}
