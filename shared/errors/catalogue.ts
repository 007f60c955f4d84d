import { BATCH_ERRORS } from "./batch.ts";
import { COMMANDS_ERRORS } from "./commands.ts";
import { ENGINES_ERRORS } from "./engines.ts";
import { EXCHANGE_ERRORS } from "./exchange.ts";
import { FILES_ERRORS } from "./files.ts";
import { FORMATS_ERRORS } from "./formats.ts";
import { LIMITS_ERRORS } from "./limits.ts";
import { LLM_ERRORS } from "./llm.ts";
import { MODELS_ERRORS } from "./models.ts";
import { PDF_ERRORS } from "./pdf.ts";
import { PIXEL_SEQUENCES_ERRORS } from "./pixel-sequences.ts";
import { QUEUE_ERRORS } from "./queue.ts";
import { REVIEW_ERRORS } from "./review.ts";
import { SCORING_ERRORS } from "./scoring.ts";
import { STORE_ERRORS } from "./store.ts";
import { SYSTEM_ERRORS } from "./system.ts";
import { WINDOW_ERRORS } from "./window.ts";

export const ERRORS = {
  ...BATCH_ERRORS,
  ...COMMANDS_ERRORS,
  ...ENGINES_ERRORS,
  ...EXCHANGE_ERRORS,
  ...FILES_ERRORS,
  ...FORMATS_ERRORS,
  ...LIMITS_ERRORS,
  ...LLM_ERRORS,
  ...MODELS_ERRORS,
  ...PDF_ERRORS,
  ...PIXEL_SEQUENCES_ERRORS,
  ...QUEUE_ERRORS,
  ...REVIEW_ERRORS,
  ...SCORING_ERRORS,
  ...STORE_ERRORS,
  ...SYSTEM_ERRORS,
  ...WINDOW_ERRORS,
};
