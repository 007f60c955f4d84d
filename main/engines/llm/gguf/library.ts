import { pathToFileURL } from "node:url";
import type * as Library from "node-llama-cpp";
import { builtFile } from "../../../support/folders.ts";
import { once } from "../../../support/lists.ts";

type Bundled = Pick<typeof Library, "getLlama" | "getLlamaGpuTypes" | "LlamaGrammarEvaluationState">;

/** node-llama-cpp, as `build/bundle-llama.js` leaves it. */
export const llamaCpp = once(
  (): Promise<Bundled> => import(pathToFileURL(builtFile("llama-cpp", "lib", "dist", "index.js")).href),
);
