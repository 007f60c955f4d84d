import { addText } from "./commands/text.ts";
import { addTranslate } from "./commands/translate.ts";
import { runProgram } from "./program.ts";

await runProgram([addTranslate, addText]);
