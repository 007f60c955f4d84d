import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The reader on offer, from its makers' two repositories. */
export const READER = {
  name: "pp-ocrv6",
  detector: "PaddlePaddle/PP-OCRv6_small_det_onnx",
  recogniser: "PaddlePaddle/PP-OCRv6_small_rec_onnx",
  licence: "Apache-2.0",
  bytes: 31_190_469,
};

/** What an added reader's folder holds. */
export const READER_FILES = { detector: "detector.onnx", recogniser: "recogniser.onnx", alphabet: "alphabet.json" };

/** What each of the recogniser's outputs stands for. The first is the blank. */
export const alphabetIn = (folder: string): string[] =>
  JSON.parse(readFileSync(join(folder, READER_FILES.alphabet), "utf8"));
