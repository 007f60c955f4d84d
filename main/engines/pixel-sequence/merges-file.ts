import { z } from "zod";
import { type Language, languageOf } from "../../../shared/languages.ts";
import { MERGES, notAModel, readJson } from "../neural/inference/model-files.ts";
import { LEVELS } from "./levels.ts";

const token = z.int().nonnegative();

const SIDE = z.object({
  language: z
    .string()
    .transform(languageOf)
    .pipe(z.custom<Language>((language) => language !== undefined)),
  /** The mean over the lines that it was trained on. */
  columns_per_token: z.number(),
  merges: z
    .array(z.tuple([token, token]))
    .refine((merges) => merges.every((pair, rank) => Math.max(...pair) < LEVELS + rank)),
});

/** `size` is that of the font, in pixels. */
const FILE = z.object({ version: z.literal(1), size: z.number(), source: SIDE, target: SIDE });

export type MergesFile = z.infer<typeof FILE>;

export function readMerges(folder: string): MergesFile {
  const { data, error } = FILE.safeParse(readJson(folder, MERGES));
  if (data) return data;
  throw notAModel(folder, "invalidMerges", { file: MERGES, field: error.issues[0].path.slice(0, 2).join(" ") });
}
