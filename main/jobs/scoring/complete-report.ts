import { basename } from "node:path";
import { documentQuality } from "../../../shared/quality.ts";
import type { Report } from "../../../shared/report.ts";
import { scoresFrom } from "../report/comparison.ts";
import type { Thumbnails } from "../report/html/pages.ts";
import { pageKey, reportHtml } from "../report/html/report-page.ts";
import { type Comparing, compareEditions, progressOver } from "./compare.ts";
import { type GivenFile, openEdition, printedFrom } from "./edition.ts";

export interface Completing extends Pick<Comparing, "look" | "tell"> {
  /** A PDF, an image or a text. */
  reference?: GivenFile;
  /** Opens the translation, and the reference too if that needs one. */
  password?: string;
  /** Set where each translated page follows its original. There can be no reference then. */
  alternate?: boolean;
  /** The document's name. */
  title: string;
  /** `scores` is BLEU, chrF and Structure-BLEU; `data` adds SSIM and the texts; `html`, the default, adds the page. */
  detail?: "scores" | "data" | "html";
}

/** Scores a translation if there is a reference, and gives its report as data and, unless `detail` says not to, as a page. */
export async function completeReport(
  pdf: Uint8Array,
  begun: Report,
  { reference, password, alternate, title, detail = "html", look, tell }: Completing,
): Promise<{ report: Report; html: string }> {
  const report: Report = { ...begun, scores: undefined, quality: documentQuality(begun.pages) };
  const pages = begun.pages.map(({ page }) => page);
  let likenesses = new Map<number, Thumbnails>();
  if (reference) {
    const wishes = { look, tell, pages, language: report.to, ssim: detail !== "scores", thumbnails: detail === "html" };
    const found = await compareEditions(
      await printedFrom(pdf, password),
      await openEdition(reference, password),
      wishes,
    );
    const types = new Map(report.pages.map(({ page, type }) => [page, type]));
    for (const page of found.comparison.pages) page.type = types.get(page.page) ?? page.type;
    report.scores = scoresFrom(found.comparison, detail !== "scores");
    likenesses = found.likenesses;
  } else if (detail === "html") {
    likenesses = await (await import("./likeness.ts")).viewPages({ pdf, password }, undefined, {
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
