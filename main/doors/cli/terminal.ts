import { FLAG_DESCRIPTIONS, type Flag } from "../../../shared/flags.ts";
import type { Report, Scores } from "../../../shared/report.ts";
import { counted } from "../../../shared/wording.ts";
import { print } from "./standard-output.ts";

const BAR_WIDTH = 30;

/** File names and document text must not be able to steer the terminal. */
export const harmless = (text: string): string => text.replace(/\p{Cc}/gu, " ");

export function say(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${harmless(text)}\n`);
}

export function showProgress(done: number, total: number): void {
  const filled = Math.round((BAR_WIDTH * done) / total);
  if (process.stderr.isTTY)
    process.stderr.write(`\r${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total} pages`);
  else if (done % 25 === 0 && done < total) say(`${done}/${total} pages`);
}

/** Counts flags by kind, with the first few places of each. */
export function showFlags(flagged: { flag: Flag; place: number }[], noun: string): void {
  for (const flag of new Set(flagged.map((item) => item.flag))) {
    const found = flagged.filter((item) => item.flag === flag);
    const places = [...new Set(found.map(({ place }) => place))];
    const list = places.slice(0, 8).join(", ") + (places.length > 8 ? ", …" : "");
    say(`  ${found.length} × ${FLAG_DESCRIPTIONS[flag]} (${noun}${places.length > 1 ? "s" : ""} ${list})`);
  }
}

export const scoreLine = ({ bleu, chrf }: Pick<Scores, "bleu" | "chrf">): string =>
  `BLEU ${bleu.toFixed(2)}  chrF ${chrf.toFixed(2)}`;

export function showReport({ pages, notices, scores, transcript }: Report, output: string): void {
  const segments = pages.reduce((total, page) => total + page.segments, 0);
  say(`Wrote ${output}: ${counted(pages.length, "page")}, ${counted(segments, "segment")}`);
  const withTerms = pages.reduce((total, { termbase = 0 }) => total + termbase, 0);
  if (withTerms > 0) say(`The built-in termbase was used in ${counted(withTerms, "segment")}`);
  showFlags(
    pages.flatMap(({ page, findings }) =>
      findings.flatMap(({ flags }) => flags.map((flag) => ({ flag, place: page }))),
    ),
    "page",
  );
  for (const { page, error } of pages) if (error) say(`Page ${page} was kept in the original: ${error}`);
  for (const notice of [...notices, ...(scores?.notices ?? []), ...(transcript?.notices ?? [])]) say(notice);
  if (transcript) print(`Transcript  chrF ${transcript.chrf.toFixed(2)}  CER ${transcript.cer.toFixed(2)}%`);
  if (scores) print(scoreLine(scores));
}
