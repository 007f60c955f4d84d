import { Failure } from "./errors.ts";

const MEBIBYTE = 2 ** 20;

export const LIMITS = {
  fileBytes: { most: 1024 * MEBIBYTE, error: "tooManyFileBytes" },
  pages: { most: 20_000, error: "tooManyPages" },
  /** An A4 page at 2400 dpi has 557 million. */
  pixels: { most: 600_000_000, error: "tooManyPixels" },
  wholePixels: { most: 40_000_000, error: "tooManyWholePixels" },
  streamBytes: { most: 128 * MEBIBYTE, error: "tooManyStreamBytes" },
  objectBytes: { most: 256 * MEBIBYTE, error: "tooManyObjectBytes" },
  characters: { most: 1_000_000, error: "tooManyPageCharacters" },
  operators: { most: 5_000_000, error: "tooManyOperators" },
  textBytes: { most: 16 * MEBIBYTE, error: "tooManyTextBytes" },
  /** Its parser needs about 300 times a file's size in memory. */
  markdownBytes: { most: 4 * MEBIBYTE, error: "tooManyMarkdownBytes" },
  unpackedBytes: { most: 1024 * MEBIBYTE, error: "tooManyUnpackedBytes" },
  partBytes: { most: 128 * MEBIBYTE, error: "tooManyPartBytes" },
  parts: { most: 50_000, error: "tooManyParts" },
  /** Each table in a table, or text box in a group, takes several levels. */
  officeNesting: { most: 256, error: "tooDeep" },
  nesting: { most: 64, error: "tooDeep" },
} as const;

export function limitPassed(limit: keyof typeof LIMITS): Failure {
  return new Failure(LIMITS[limit].error, { most: LIMITS[limit].most });
}

export function enforce(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit].most) throw limitPassed(limit);
}
