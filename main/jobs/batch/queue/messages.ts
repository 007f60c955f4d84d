import { basename, isAbsolute } from "node:path";
import { z } from "zod";
import { REPORT_FORMATS } from "../../../../shared/batch.ts";
import { ERRORS } from "../../../../shared/errors/catalogue.ts";
import { type ErrorCode, type ErrorData, Failure } from "../../../../shared/errors.ts";
import { FLAG_DESCRIPTIONS, type Flag } from "../../../../shared/flags.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import {
  BILINGUAL_WAYS,
  DEVICES,
  FORMALITIES,
  QUALITIES,
  READING_PATHS,
  WIDEST_BEAM,
} from "../../../../shared/options.ts";
import type { Job, Results } from "../job.ts";

// Whoever can reach the queue can write to it, so both ends check all that they take from it.

const text = z.string().max(4096);
const path = text.refine((given) => isAbsolute(given) && !given.includes("\0"), "not an absolute path");
const name = text.refine((given) => given === basename(given) && !/^\.{0,2}$|\0/.test(given), "not a file's name");
const count = z.int().nonnegative();
const pages = count.max(LIMITS.pages.most);
const language = z.string().regex(/^[a-z]{2,3}$/);

/** It has no place for a password. */
const options = z.strictObject({
  from: text.optional(),
  to: text,
  model: text.optional(),
  quality: z.enum(QUALITIES).optional(),
  formality: z.enum(FORMALITIES).optional(),
  instructions: text.optional(),
  device: z.enum(DEVICES),
  beam: z.int().min(1).max(WIDEST_BEAM),
  termbase: z.boolean().optional(),
  pages: text.optional(),
  read: z.enum(READING_PATHS),
  bilingual: z.enum(BILINGUAL_WAYS).optional(),
  unreadNote: text.optional(),
  glossary: path.optional(),
  memory: path.optional(),
});
const common = { input: path, bytes: count.max(2 * LIMITS.fileBytes.most), folder: path, options };

export const JOB: z.ZodType<Job> = z.discriminatedUnion("kind", [
  z.strictObject({
    ...common,
    kind: z.literal("translate"),
    name,
    extras: z.strictObject({
      reports: z.enum(REPORT_FORMATS).optional(),
      text: z.boolean().optional(),
      mask: z.boolean().optional(),
    }),
    reference: path.optional(),
    truth: path.optional(),
    journal: path,
    lentProject: path.optional(),
    model: text,
  }),
  z.strictObject({ ...common, kind: z.literal("score"), reference: path, pages }),
]);

const RESULTS: { [Kind in keyof Results]: z.ZodType<Results[Kind]> } = {
  translate: z.object({
    staged: name,
    facts: z.object({
      from: language,
      to: language,
      pages,
      segments: count,
      flags: z.partialRecord(z.enum(Object.keys(FLAG_DESCRIPTIONS) as Flag[]), count),
      failedPages: z.array(z.object({ page: pages, error: z.string() })),
      notices: z.array(z.string()),
      seconds: z.number(),
      quality: z.number().optional(),
      misread: z.number().optional(),
    }),
  }),
  score: z.object({ bleu: z.number(), chrf: z.number(), signature: text, notices: z.array(z.string()) }),
};

const failure: z.ZodType<ErrorData> = z.object({
  code: z.enum(Object.keys(ERRORS) as ErrorCode[]),
  parameters: z.record(text, z.union([z.string(), z.number(), z.lazy(() => failure)])),
});

export const outcomeFor = (kind: Job["kind"]) => z.union([z.object({ result: RESULTS[kind] }), z.object({ failure })]);
export const PROGRESS = z.object({ done: pages, total: pages });

export function checked<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path: place, message }] = error.issues;
  throw new Failure("malformedMessage", { what, detail: [...place, message].join(": ") });
}
