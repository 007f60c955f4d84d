import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";
import { Failure } from "../../../shared/errors.ts";
import type { TagPair, Term } from "../../../shared/resources.ts";
import { readTable, toCsv } from "./csv.ts";
import { termsOfTable } from "./glossary-table.ts";
import { baseLanguage } from "./language-tags.ts";
import { readTbx, writeTbx } from "./tbx.ts";

const MOST_BYTES = 64 * 2 ** 20;
const WORKBOOK_SIGNATURES = ["504b0304", "d0cf11e0"];

/** The languages that Windows does not write in code page 1252. */
const CODE_PAGES = {
  "windows-1250": "bs cs hr hu pl ro sk sl sq",
  "windows-1251": "be bg mk ru sr uk",
  "windows-1253": "el",
  "windows-1254": "az tr",
  "windows-1255": "he",
  "windows-1256": "ar fa ur",
  "windows-1257": "et lt lv",
  "windows-1258": "vi",
  "windows-874": "th",
  shift_jis: "ja",
  gbk: "zh",
  "euc-kr": "ko",
};

/** The code page that can hold both languages. Where there is none, a guess would garble one of them. */
function codePageOf({ from, to }: TagPair): string | undefined {
  const languages = [from, to].map(baseLanguage).filter((language) => language !== "en");
  const pages = new Set(
    languages.map((code) => Object.entries(CODE_PAGES).find(([, list]) => list.includes(code))?.[0] ?? "windows-1252"),
  );
  // The central European page has the German letters too.
  if (languages.includes("de") && pages.has("windows-1250")) return "windows-1250";
  return pages.size > 1 ? undefined : [...pages][0];
}

/** Reads CSV, TSV or TBX, whatever the file is called. */
export function readGlossary(bytes: Buffer, pair: TagPair): Term[] {
  if (bytes.length > MOST_BYTES) throw new Failure("glossaryTooLarge", { mebibytes: MOST_BYTES / 2 ** 20 });
  if (WORKBOOK_SIGNATURES.includes(bytes.toString("hex", 0, 4))) {
    throw new Failure("isWorkbook");
  }
  const text = decodeBuffer(bytes, { defaultEncoding: (!isUtf8(bytes) && codePageOf(pair)) || "utf-8" });
  let terms: Term[];
  if (/^\s*<(?:[?!]|(?:\w+:)?(?:martif|tbx|tmx|xliff)\b)/.test(text)) terms = readTbx(bytes, pair);
  else if (/[\0\ufffd]/.test(text)) {
    throw new Failure("unclearEncoding");
  } else terms = termsOfTable(readTable(text), pair);
  const seen = new Set<string>();
  return terms.filter(({ source, target }) => seen.size < seen.add(`${source}\n${target}`).size);
}

export function writeGlossary(terms: Term[], pair: TagPair, format: "csv" | "tbx"): string {
  if (format === "tbx") return writeTbx(terms, pair);
  return toCsv([
    [pair.from, pair.to, "note"],
    ...terms.map(({ source, target, note }) => [source, target, note ?? ""]),
  ]);
}
