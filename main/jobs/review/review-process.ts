import { join } from "node:path";
import { setEnvironmentData } from "node:worker_threads";
import type { ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { Workshops } from "../../engines/neural/workers/workshops.ts";
import { dataFolder } from "../../support/folders.ts";
import { serve } from "../../support/processes/serve.ts";

setEnvironmentData("yielding", true);
const workshops = new Workshops();
// The model loads in its threads while this one loads the rest of its code.
workshops.prepared({ to: "en", device: "auto", beam: 1 }).then(
  (workshop) => workshop.warmUp(),
  () => undefined,
);
const { reviewEngine } = await import("./review-engine.ts");

serve<ReviewApi, ReviewEvent>((tell) => reviewEngine(tell, workshops, join(dataFolder(), "review")));
// Every document needs these, and the user has yet to choose one.
await Promise.all([
  import("../../formats/pdf/objects/pdfjs.ts").then(({ loadPdfjs }) => loadPdfjs()),
  import("../../engines/neural/guards/text-translator.ts"),
]);
