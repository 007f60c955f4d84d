import { basename } from "node:path";
import type { GivenFile } from "../../../shared/options.ts";
import { documentQuality } from "../../../shared/quality.ts";
import type { Report } from "../../../shared/report.ts";
import { scoresFrom } from "../report/comparison.ts";
import type { Thumbnails } from "../report/html/pages.ts";
import { pageKey, reportHtml } from "../report/html/report-page.ts";
import { type Comparing, compareEditions, progressOver } from "./compare.ts";
import { openEdition, printedFrom } from "./edition.ts";

export interface Completing extends Pick<Comparing, "look" | "tell"> {
  /** A PDF, an image or a text. */
  reference?: GivenFile;
  /** Opens the translation, and the reference too if that needs one. */
  password?: string;
  /** Where the reference has another. */
  referencePassword?: string;
  /** Set where each translated page follows its original. There can be no reference then. */
  alternate?: boolean;
  /** The document's name. */
  title: string;
  /** `scores` is BLEU, chrF and Structure-BLEU; `data` adds SSIM and the texts; `html`, the default, adds the page. */
  detail?: "scores" | "data" | "html";
}

/**
 * Scores a translation, which is a PDF or the texts of its pages, if there is a reference. Gives its report as data and,
 * unless `detail` says not to, as a page.
 */
export async function completeReport(
  translated: Uint8Array | string[],
  begun: Report,
  { reference, password, referencePassword = password, alternate, title, detail = "html", look, tell }: Completing,
): Promise<{ report: Report; html: string }> {
  const report: Report = { ...begun, scores: undefined, quality: documentQuality(begun.pages) };
  const pages = begun.pages.map(({ page }) => page);
  let likenesses = new Map<number, Thumbnails>();
  if (reference) {
    const wishes = { look, tell, pages, language: report.to, ssim: detail !== "scores", thumbnails: detail === "html" };
    const found = await compareEditions(
      Array.isArray(translated) ? { texts: translated } : await printedFrom(translated, password),
      await openEdition(reference, referencePassword),
      wishes,
    );
    const types = new Map(report.pages.map(({ page, type }) => [page, type]));
    for (const page of found.comparison.pages) page.type = types.get(page.page) ?? page.type;
    report.scores = scoresFrom(found.comparison, detail !== "scores");
    likenesses = found.likenesses;
  } else if (detail === "html" && !Array.isArray(translated)) {
    likenesses = await (await import("./likeness.ts")).viewPages({ pdf: translated, password }, undefined, {
      pages: pages.map((page, before) => ({ page, sheet: alternate ? page + before + 1 : page })),
      thumbnails: true,
      step: progressOver(pages.length, pages.length, tell),
    });
  }
  if (detail !== "html") return { report, html: "" };
  const thumbnails = new Map([...likenesses].map(([page, own]) => [pageKey(page), own]));
  const html = reportHtml({
    title,
    reference: typeof reference === "string" ? basename(reference) : reference?.name,
    report,
    scores: report.scores,
    thumbnails,
  });
  return { report, html };
}
