import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";
import { Failure } from "../../../shared/errors.ts";
import type { GlossaryReading, SkippedRow, TagPair, Term } from "../../../shared/resources.ts";
import { counted } from "../../../shared/wording.ts";
import { readTable, toCsv } from "./csv.ts";
import { type Entry, entriesOf, type TableReading } from "./glossary-table.ts";
import { baseLanguage } from "./language-tags.ts";
import { readTbx, writeTbx } from "./tbx.ts";

const MOST_BYTES = 64 * 2 ** 20;
const MOST_NAMED = 8;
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

/** Sheets with a header are taken to be the glossary, and those without one only where none has. */
async function readWorkbook(bytes: Buffer, pair: TagPair): Promise<TableReading> {
  const tables = (await import("./sheet.ts")).readSheets(bytes);
  const outcomes = await Promise.allSettled(tables.map((table) => entriesOf(table, pair)));
  const readings = outcomes.map((outcome) => (outcome.status === "fulfilled" ? outcome.value : undefined));
  const headed = readings.filter((reading) => reading?.hasHeader);
  const taken = headed.length > 0 ? headed : readings.filter(Boolean);
  if (taken.length === 0)
    throw outcomes.find((each) => each.status === "rejected")?.reason ?? new Failure("noTermColumns");
  const entries = tables.flatMap(({ sheet }, index): Entry[] => {
    const own = taken.includes(readings[index]) ? readings[index]?.entries : undefined;
    return (own ?? [{ line: 1, terms: [], cause: "skippedSheet" }]).map((entry) => ({ ...entry, sheet }));
  });
  return { entries, reversed: taken.some((reading) => reading?.reversed) };
}

async function readEntries(bytes: Buffer, pair: TagPair): Promise<TableReading> {
  if (WORKBOOK_SIGNATURES.includes(bytes.toString("hex", 0, 4))) return readWorkbook(bytes, pair);
  const text = decodeBuffer(bytes, { defaultEncoding: (!isUtf8(bytes) && codePageOf(pair)) || "utf-8" });
  if (/^\s*<(?:[?!]|(?:\w+:)?(?:martif|tbx|tmx|xliff)\b)/.test(text))
    return { entries: readTbx(bytes, pair), reversed: false };
  if (/[\0\ufffd]/.test(text)) throw new Failure("unclearEncoding");
  return entriesOf(readTable(text.normalize()), pair);
}

/** Reads CSV, TSV, .xlsx or TBX, whatever the file is called. Every entry either gives a term or is listed as skipped. */
export async function readGlossary(bytes: Buffer, pair: TagPair): Promise<GlossaryReading> {
  if (bytes.length > MOST_BYTES) throw new Failure("glossaryTooLarge", { mebibytes: MOST_BYTES / 2 ** 20 });
  const { entries, reversed } = await readEntries(bytes, pair);
  const taken = new Map<string, Term>();
  const skipped: SkippedRow[] = [];
  for (const { terms, cause = "skippedNoTarget", ...place } of entries) {
    let isNews = false;
    for (const term of terms) {
      const key = `${term.source}\n${term.target}`;
      const known = taken.get(key);
      // A translation that is both given and forbidden must not be enforced.
      if (known && (known.forbidden || !term.forbidden)) continue;
      taken.set(key, term);
      isNews = true;
    }
    if (!isNews) skipped.push({ ...place, cause: terms.length > 0 ? "skippedRepeat" : cause });
  }
  const [first] = skipped;
  if (taken.size === 0 && first)
    throw new Failure("noUsableTerm", { line: first.line, cause: new Failure(first.cause) });
  return { terms: [...taken.values()], skipped, reversed };
}

/** For the terminal. */
export function glossaryNotice(name: string, { terms, skipped, reversed }: GlossaryReading): string {
  const forbidden = terms.filter((term) => term.forbidden).length;
  const causes = [...Map.groupBy(skipped, ({ cause }) => cause)].map(([cause, rows]) => {
    const places = rows.slice(0, MOST_NAMED).map(({ sheet, line }) => (sheet ? `${sheet}!${line}` : line));
    const more = rows.length > MOST_NAMED ? ", …" : "";
    return `line${rows.length > 1 ? "s" : ""} ${places.join(", ")}${more}: ${new Failure(cause).message}`;
  });
  return [
    `${name}: ${counted(terms.length, "term")} taken`,
    forbidden > 0 ? ` (${forbidden} forbidden)` : "",
    `, ${skipped.length} skipped`,
    causes.length > 0 ? ` (${causes.join("; ")}).` : ".",
    reversed ? " Its translations come first, so its columns were swapped." : "",
  ].join("");
}

export function writeGlossary(terms: Term[], pair: TagPair, format: "csv" | "tbx"): string {
  if (format === "tbx") return writeTbx(terms, pair);
  return toCsv([
    [pair.from, pair.to, "note", "forbidden"],
    ...terms.map(({ source, target, note, forbidden }) => [source, target, note ?? "", forbidden ? "yes" : ""]),
  ]);
}
