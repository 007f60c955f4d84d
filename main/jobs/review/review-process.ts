import { join } from "node:path";
import { setEnvironmentData } from "node:worker_threads";
import type { ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { Engines } from "../../engines/registry.ts";
import { dataFolder } from "../../support/folders.ts";
import { serve } from "../../support/processes/serve.ts";

setEnvironmentData("yielding", true);
const engines = new Engines();
// The model loads in its threads while this one loads the rest of its code.
engines.prepared({ to: "en", device: "auto" }).then(
  (set) => set.warmUp(),
  () => undefined,
);
const { reviewEngine } = await import("./review-engine.ts");

serve<ReviewApi, ReviewEvent>((tell) => reviewEngine(tell, engines, join(dataFolder(), "review")));
// Every document needs these, and the user has yet to choose one.
await Promise.all([
  import("../../formats/pdf/objects/pdfjs.ts").then(({ loadPdfjs }) => loadPdfjs()),
  import("../../engines/neural/neural-engine.ts"),
  import("../../formats/pdf/pdf-source.ts"),
]);
