import { Failure, messageOf } from "../../shared/errors.ts";
import type { Flag } from "../../shared/flags.ts";
import { type LanguagePair, languageName } from "../../shared/languages.ts";
import { plainText, plainUnit } from "../../shared/markup.ts";
import { pageQuality } from "../../shared/quality.ts";
import type { Excerpt, Finding, PageReport, Report } from "../../shared/report.ts";
import { type Entry, openProblems } from "../../shared/review.ts";
import { pageOfBlock } from "../../shared/segment.ts";
import { accountOf, type LineUp } from "../engines/line-up.ts";
import type { WrittenFile, WrittenPage } from "../formats/format.ts";
import { range } from "../support/lists.ts";

const MOST_WEAKEST = 3;

const excerptOf = (entry: Entry): Excerpt & { quality: number } => ({
  segment: entry.id,
  ...plainUnit(entry),
  quality: entry.quality,
});

/** A report shows the flags that the window does. A segment from the page before is listed only for how it fits here. */
export function reportPage(page: number, entries: Entry[], { read, type, unread, misfits }: WrittenPage): PageReport {
  const isMisfit = (flag: Flag): boolean => misfits.values().some((flags) => flags.includes(flag));
  const flagsOf = (entry: Entry): Flag[] =>
    openProblems(entry)
      .map(({ check }) => check as Flag)
      .filter((flag) => entry.page === page || isMisfit(flag));
  const worded = entries.filter((entry) => entry.page === page && /\p{L}\p{L}|\p{Lo}/u.test(plainText(entry.source)));
  const findings = entries.flatMap((entry): Finding[] => {
    const flags = flagsOf(entry);
    return flags.length > 0
      ? [
          {
            flags,
            notes: openProblems(entry)
              .filter(({ check }) => flags.includes(check as Flag))
              .map(({ text }) => text),
            ...excerptOf(entry),
          },
        ]
      : [];
  });
  const byEngine = Map.groupBy(worded, ({ engine }) => engine);
  return {
    page,
    read,
    type,
    segments: worded.length,
    termbase: worded.filter(({ builtInTerms }) => builtInTerms).length || undefined,
    quality: pageQuality(worded),
    engines: Object.fromEntries(
      byEngine.entries().flatMap(([name, own]) => (name ? [[name, own.map(({ id }) => id)]] : [])),
    ),
    findings: [...findings, ...range(unread).map((): Finding => ({ flags: ["unread"], source: "", target: "" }))],
    weakest: worded
      .filter((entry) => entry.quality < 100 && flagsOf(entry).length === 0)
      .sort((a, b) => a.quality - b.quality)
      .slice(0, MOST_WEAKEST)
      .map(excerptOf),
  };
}

/** Gathers what became of a document's pages, in any order. */
export class PageReports {
  readonly #pages = new Map<number, PageReport>();
  readonly #errors: unknown[] = [];

  get count(): number {
    return this.#pages.size;
  }

  add(report: PageReport): void {
    this.#pages.set(report.page, report);
  }

  fail(page: number, error: unknown): void {
    this.#errors.push(error);
    this.add({ page, read: "nothing", segments: 0, findings: [], error: messageOf(error) });
  }

  /** For what a format finds only when it writes the whole file. */
  addMisfits(misfits: NonNullable<WrittenFile["misfits"]>): void {
    for (const { block, ...finding } of misfits)
      this.#pages.get(pageOfBlock(block))?.findings.push({ segment: `${block}.0`, ...finding });
  }

  /** A document of which every page failed has failed itself. */
  requireSome(): void {
    if (this.#errors.length < this.count) return;
    const [page] = this.#pages.keys();
    throw new Failure("onPage", { page, cause: this.#errors[0] });
  }

  report(pair: LanguagePair, lineUp: LineUp, ofFile: string[]): Report {
    const pages = [...this.#pages.values()].sort((a, b) => a.page - b.page);
    const report: Report = { ...pair, ...accountOf(lineUp), pages };
    const notices = [...report.notices];
    if (report.remote) notices.push(`The text was sent to the remote server ${report.remote}.`);
    if (pages.some(({ read }) => read === "pixels" || read === "both"))
      report.scans = lineUp.engine.readsPixels && !lineUp.stronger ? "end-to-end" : "transcript";
    if (report.scans === "transcript")
      notices.push(
        `Scanned text reached ${report.model} through the reader's transcript, so check it for misread words.`,
      );
    notices.push(...ofFile);
    if (pages.every(({ segments }) => segments === 0)) notices.push("No text was found.");
    else if (pair.from === pair.to)
      notices.push(`The text is in ${languageName(pair.to)} already; if it is not, give --from.`);
    return { ...report, notices };
  }
}
