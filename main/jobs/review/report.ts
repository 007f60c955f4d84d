import { basename } from "node:path";
import { plainText } from "../../../shared/markup.ts";
import type { Scores } from "../../../shared/report.ts";
import type { PageState } from "../../../shared/review.ts";
import type { Upload } from "../../../shared/review-api.ts";
import { chrfOf, countCharacters } from "../report/metrics.ts";
import type { Session } from "./session.ts";

/** A translation by someone else, which a document's pages are scored against for as long as it is open. */
export interface Reference {
  file: Upload;
  password?: string;
  score(page: Pick<PageState, "number" | "entries">): number | undefined;
}

/** Scores a page's segments as they change, against the text that the report has paired with that page. */
function scorerFor({ pages }: Scores): Reference["score"] {
  const references = new Map(pages.map(({ page, reference }) => [page, reference]));
  return ({ number, entries }) => {
    const reference = references.get(number);
    const own = entries.filter(({ page, detached }) => page === number && !detached);
    const text = own.map(({ target, labels }) => plainText(target, labels)).join(" ");
    return reference?.trim() ? chrfOf([countCharacters(text, reference)]) : undefined;
  };
}

/** Scores the translation as it stands, and keeps the report for export. Returns its page. */
export async function makeReport(session: Session, given?: Pick<Reference, "file" | "password">): Promise<string> {
  const reference = given ?? session.reference;
  const { path, password, file } = session.document;
  const texts: string[] = [];
  const { pdf, report } = await session.written({ ending: file.endings[0] }, ({ number }, page) => {
    texts[number - 1] = page.text();
  });
  const { look } = await session.services.engines.reader(session.options);
  const [{ completeReport }, { reportJson }] = await Promise.all([
    import("../scoring/complete-report.ts"),
    import("../scoring/report-file.ts"),
  ]);
  const made = await completeReport(pdf ?? Array.from(texts, (text = "") => text), report, {
    look,
    reference: reference?.file,
    referencePassword: reference?.password,
    password,
    title: basename(path),
  });
  if (reference && made.report.scores) session.scoreAgainst({ ...reference, score: scorerFor(made.report.scores) });
  session.report = { "report-html": made.html, "report-json": reportJson(made.report) };
  return made.html;
}
