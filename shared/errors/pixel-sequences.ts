import type { Catalogue } from "./entry.ts";

/** The engine that turns the image of a line into another. Only the command line reaches it. */
export const PIXEL_SEQUENCES_ERRORS = {
  invalidMerges: { terminal: "{file} has no valid {field}" },
  lineHasPages: {
    kind: "unreadable",
    terminal: "this model takes one image of a line, {height} pixels high, but this has {pages} pages",
  },
  lineHeight: {
    kind: "unreadable",
    terminal: "this model takes one image of a line, {height} pixels high, but this is {found} pixels high",
  },
  lineNotImage: {
    kind: "unreadable",
    terminal: "this model takes one image of a line, {height} pixels high, but this is no image",
  },
  lineOption: { kind: "usage", terminal: "--{option} does not go with {model}, which knows only a line's pixels" },
  lineOutput: { kind: "usage", terminal: "{model} writes a line's image; give the output a name that ends in .png" },
  linePair: { kind: "unavailable", terminal: "{model} translates only {from:language} to {to:language}" },
  lineTooLong: {
    kind: "limit",
    terminal: "the line has more than {most:number} tokens; is it in the font and size that the model was trained on?",
  },
  lineTooWide: { kind: "limit", terminal: "the line is more than {most:number} pixels wide" },
  otherMerges: { terminal: "its weights were not trained on this {file}" },
} as const satisfies Catalogue;
