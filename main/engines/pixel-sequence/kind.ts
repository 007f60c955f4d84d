import type { EngineKind } from "../engine.ts";
import { modelFolder } from "../models/installed.ts";
import { isIn, MERGES, notAModel } from "../neural/inference/model-files.ts";

/** Models that know no characters, and translate the image of one line into that of another. */
export const pixelSequenceKind: EngineKind = {
  accepts: (model) => isIn(modelFolder(model))(MERGES),
  async open({ model }) {
    const folder = modelFolder(model);
    return {
      expect() {},
      warmUp() {},
      engine: () => Promise.reject(notAModel(folder, "onlyForLines")),
      translatePicture: async (options) => (await import("./translate-line.ts")).translateLine(options, folder),
      async close() {},
    };
  },
};
