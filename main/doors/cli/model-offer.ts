import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { dataFolder } from "../../support/folders.ts";
import { say } from "./terminal.ts";

/** After the first translation, says where better ones are to be had. */
export async function offerModelOnce(): Promise<void> {
  const mark = join(dataFolder(), "model-offered");
  if (existsSync(mark) || (await import("../../engines/models/installed.ts")).localLlms().length > 0) return;
  const isMarked = await writeFile(mark, "").then(
    () => true,
    () => false,
  );
  if (isMarked) say("The built-in model makes rough drafts. For better translations, run: interline models add best");
}
