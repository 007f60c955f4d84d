import type { Api, EngineEvent } from "../../../shared/api.ts";
import { serve } from "../../support/processes/serve.ts";
import { Engine } from "./engine.ts";

serve<Api, EngineEvent>((tell) => new Engine(tell));
