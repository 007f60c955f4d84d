import { Failure } from "../../../shared/errors.ts";
import { importFormatOf } from "../../../shared/exchange.ts";
import { toMarkup } from "../../../shared/markup.ts";
import type { TagPair } from "../../../shared/resources.ts";
import { readTextFile } from "../../formats/text/encoding.ts";
import type { Row } from "../../resources/exchange/bitext.ts";
import { endingOf } from "../../support/files.ts";

export type PairRow = Pick<Row, "source" | "target" | "labels" | "page"> & Partial<Pick<Row, "status">>;

/** A file's segments, and its languages as far as it names them. */
export interface Pairs extends Partial<TagPair> {
  rows: PairRow[];
}

const rowOf = (source: string, target: string): PairRow => ({
  source: toMarkup([source]),
  target: toMarkup([target]),
  labels: {},
  page: 0,
});

/** Quotes are text here. An empty line is a row, so that rows keep the numbers of their lines. */
function readColumns(bytes: Buffer): PairRow[] {
  const lines = readTextFile(bytes)
    .text.replace(/[\r\n]+$/, "")
    .split(/\r\n?|\n/);
  return lines.map((line, index) => {
    const [source, target = "", ...more] = line.split("\t");
    if (more.some(Boolean) || (line.trim() && !line.includes("\t")))
      throw new Failure("notTwoColumns", { line: index + 1, count: line.split("\t").length });
    return rowOf(source, target);
  });
}

export function checkFormatOf(name: string): "xliff" | "tmx" | "tsv" {
  const format = endingOf(name) === "tsv" ? "tsv" : importFormatOf(name);
  if (format !== "xliff" && format !== "tmx" && format !== "tsv") throw new Failure("checkFormat", { name });
  return format;
}

/** `given` are the languages that the user has named. */
export async function readPairs(name: string, bytes: Buffer, given: Partial<TagPair>): Promise<Pairs> {
  const format = checkFormatOf(name);
  if (format === "tsv") return { rows: readColumns(bytes) };
  if (format === "xliff") {
    const { from, to, rows } = (await import("../../resources/exchange/xliff.ts")).readXliff(bytes);
    return { from: from || undefined, to: to || undefined, rows };
  }
  const { readTmx, tmxPair } = await import("../../resources/exchange/tmx.ts");
  const pair = tmxPair(bytes, given);
  return { ...pair, rows: readTmx(bytes, pair).map(({ source, target }) => rowOf(source, target)) };
}
