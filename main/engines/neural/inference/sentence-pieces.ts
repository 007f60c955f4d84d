import { createRequire } from "node:module";
import { packageFile } from "../../../support/folders.ts";
import { once } from "../../../support/lists.ts";
import type { PieceModel } from "./tokenizer.ts";

/** What we need of SentencePiece's sentencepiece_model.proto. */
const SCHEMA = `
  message Piece { optional string text = 1; optional float score = 2; optional int32 kind = 3 [default = 1]; }
  message Trainer { optional int32 algorithm = 3; }
  message Model { repeated Piece pieces = 1; optional Trainer trainer = 2; }`;

interface Model {
  pieces: { text: string; score: number; kind: number }[];
  trainer: { algorithm: number } | null;
}

const NORMAL = 1;
const USER_DEFINED = 4;
const BPE = 2;

/** Loaded late, since the embedded model does without it. */
const modelType = once(() => {
  const { parse }: typeof import("protobufjs") = createRequire(import.meta.url)(
    packageFile("protobufjs/dist/protobuf.min.js"),
  );
  return parse(SCHEMA).root.lookupType("Model");
});

export function readPieceModel(bytes: Buffer): PieceModel {
  const { pieces, trainer } = modelType().decode(bytes) as unknown as Model;
  return {
    pieces: pieces.map(({ text, score, kind }) => ({
      text: kind === NORMAL || kind === USER_DEFINED ? text : "",
      score,
    })),
    merges: trainer?.algorithm === BPE,
  };
}
