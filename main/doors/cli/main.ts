import { addAlign } from "./commands/align.ts";
import { addAnalyse } from "./commands/analyse.ts";
import { openApp } from "./commands/app.ts";
import { addBatch } from "./commands/batch.ts";
import { addCheck } from "./commands/check.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addEntries } from "./commands/entries.ts";
import { addExport } from "./commands/export.ts";
import { addImport } from "./commands/import.ts";
import { addModels } from "./commands/models.ts";
import { addProject } from "./commands/project.ts";
import { addReview } from "./commands/review.ts";
import { addScore } from "./commands/score.ts";
import { addText } from "./commands/text.ts";
import { addTranslate } from "./commands/translate.ts";
import { addWorker } from "./commands/worker.ts";
import { runProgram } from "./program.ts";

const commands = [
  addTranslate,
  addBatch,
  addWorker,
  addText,
  addCheck,
  addScore,
  addReview,
  addExport,
  addImport,
  addAlign,
  addAnalyse,
  addProject,
  addEntries,
  addModels,
  addDoctor,
];

await runProgram(commands, openApp);
