import * as z from "zod";
import { DEVICES, QUALITIES, READING_PATHS } from "./options.ts";
import { LONGEST_TEXT } from "./review.ts";

/** The stored form of what a person does to a document. docs/reference/store.md describes it; a change needs a migration. */
export const text = z.string().max(LONGEST_TEXT);
export const name = z.string().max(200);
export const digest = z.string().regex(/^[0-9a-f]{64}$/);
export const upload = z.object({
  name: z.string().max(1000),
  bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
});
/** A name from the list of models, which cannot be taken for a path or an address. */
export const modelName = name.regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.+@-]*(?<!\.gguf)$/iu);
export const pageNumber = z.int().min(1);
const coordinate = z.number().min(-1e6).max(1e6);
export const box = z
  .object({ left: coordinate, top: coordinate, right: coordinate, bottom: coordinate })
  .refine(({ left, top, right, bottom }) => right - left >= 2 && bottom - top >= 2, "a box must be 2 points or more");

const segmentWork = z.object({
  kind: z.literal("segment"),
  page: pageNumber,
  parts: z.array(z.object({ block: name, start: z.int().min(0), end: z.int().min(0) })),
  /** As it was read, which is how the work finds its segment again. */
  source: text,
  transcript: text.optional(),
  /** Of no account where the status is `draft`, since the engine's draft then stands. */
  target: text.optional(),
  status: z.enum(["draft", "edited", "confirmed", "kept"]),
  labels: z.record(z.string(), text),
  comment: text.optional(),
  /** Set where this segment does not go with its repeats: they neither follow it, nor it them. */
  exception: z.boolean().optional(),
  /** Set where words were replaced in a draft that nobody has read, so that the engine's doubts still hold. */
  unread: z.boolean().optional(),
  /** A digest of the XLIFF row that was last taken in, so that it is not taken in again. */
  imported: name.optional(),
  /** When the wording or the status last changed, in milliseconds since 1970. */
  time: z.number(),
});

export const work = z.discriminatedUnion("kind", [
  segmentWork,
  /** `over` is where the block's source stands. */
  z.object({ kind: z.literal("box"), page: pageNumber, over: z.tuple([coordinate, coordinate]), box }),
  /** In the PDF's own space. */
  z.object({ kind: z.literal("region"), page: pageNumber, box }),
  z.object({ kind: z.literal("approval"), page: pageNumber }),
]);

/** Work by its key; null removes it. Every change is a patch, and returns the patch that undoes it. */
export const patch = z.array(z.tuple([name, work.nullable()]));

export const settings = z.object({
  /** Detected when missing. */
  from: name.optional(),
  to: name,
  read: z.enum(READING_PATHS),
  device: z.enum(DEVICES),
  /** To be used alone. */
  model: modelName.optional(),
  quality: z.enum(QUALITIES).optional(),
});

export const place = z.object({ page: pageNumber, segment: name.optional() });

export const preferences = z.object({
  theme: z.enum(["system", "light", "dark"]).optional(),
  /** The target language last chosen. */
  to: name.optional(),
  /** The project last worked in. */
  project: name.optional(),
  /** Whether the start page's offer of a language model was turned down. */
  declinedModel: z.boolean().optional(),
  /** What the user has added to the dictionary. */
  words: z.array(name).optional(),
  /** Shortcuts that differ from the usual ones, by command. */
  keys: z.record(name, name).optional(),
});

export type Work = z.infer<typeof work>;
export type SegmentWork = z.infer<typeof segmentWork>;
export type Patch = z.infer<typeof patch>;
export type Settings = z.infer<typeof settings>;
export type Place = z.infer<typeof place>;
export type Preferences = z.infer<typeof preferences>;
