import { Failure, messageOf } from "../../../shared/errors.ts";
import { type LanguagePair, languageName } from "../../../shared/languages.ts";
import type { PageReport, Report } from "../../../shared/report.ts";
import type { Workshop } from "../../engines/neural/workers/workshop.ts";

/** Gathers what became of a document's pages, in any order. */
export class PageReports {
  readonly #pages: PageReport[] = [];
  readonly #errors: unknown[] = [];

  get count(): number {
    return this.#pages.length;
  }

  add(report: PageReport): void {
    this.#pages.push(report);
  }

  fail(page: number, error: unknown): void {
    this.#errors.push(error);
    this.add({ page, read: "nothing", segments: 0, findings: [], error: messageOf(error) });
  }

  /** A document of which every page failed has failed itself. */
  requireSome(): void {
    if (this.#errors.length < this.count) return;
    const [error] = this.#errors;
    const [{ page }] = this.#pages;
    throw new Failure("onPage", { page, cause: error });
  }

  report(pair: LanguagePair, workshop: Workshop, ofFile: string[]): Report {
    const pages = this.#pages.toSorted((a, b) => a.page - b.page);
    const account = workshop.account(
      pair,
      pages.some(({ read }) => read === "pixels" || read === "both"),
    );
    const notices = [...account.notices, ...ofFile];
    if (pages.every(({ segments }) => segments === 0)) notices.push("No text was found.");
    else if (pair.from === pair.to)
      notices.push(`The text is in ${languageName(pair.to)} already; if it is not, give --from.`);
    return { ...pair, ...account, notices, pages };
  }
}
