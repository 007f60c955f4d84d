import type { Api, EngineEvent } from "../../../shared/api.ts";
import { serve } from "../../support/processes/serve.ts";
import { Jobs } from "./jobs.ts";

serve<Api, EngineEvent>((tell) => new Jobs(tell));
