import { FLAG_DESCRIPTIONS } from "../../../../shared/flags.ts";
import type { Accuracy, Excerpt, Finding, PageReport, PageScores } from "../../../../shared/report.ts";
import { counted } from "../../../../shared/wording.ts";
import { pageList } from "../page-list.ts";
import { differences } from "./differences.ts";
import { type Content, figure, html, type Markup, table } from "./markup.ts";

export interface Thumbnail {
  /** A data: address. */
  address: string;
  width: number;
  height: number;
}

export interface Thumbnails {
  output?: Thumbnail;
  reference?: Thumbnail;
}

/** Whatever is known of a page. */
export interface ShownPage {
  id: string;
  number: number;
  report?: PageReport;
  scores?: PageScores;
  transcript?: Accuracy;
  thumbnails?: Thumbnails;
}

/** The browser lays out only the open ones, which keeps a long report quick. */
const MOST_OPEN = 3;

/** Failed pages come first, then those with scores, then those with an estimate alone, and last the blank ones. */
function rankOf({ report, scores }: ShownPage): number {
  if (report?.error) return -1;
  if (scores && !scores.blank) return scores.chrf;
  return 200 + (report?.quality ?? (report?.findings.length ? 0 : 200));
}

const worstFirst = (pages: ShownPage[]): ShownPage[] => pages.toSorted((a, b) => rankOf(a) - rankOf(b));

function summaryOf({ number, report, scores: all, transcript }: ShownPage, isScored: boolean): Markup {
  const scores = all?.blank ? undefined : all;
  const value = (name: string, text: string | undefined, after = ""): Content =>
    text && html`<span class="value">${name} <b>${text}</b>${after}</span>`;
  const lead = isScored ? scores?.chrf : report?.quality;
  const type = report?.type ?? all?.type;
  const flags = report?.findings.length ?? 0;
  const chips: [unknown, string, string][] = [
    [report?.error, "bad", "kept in the original"],
    [all?.blank || (!all && report?.segments === 0 && !report.error), "", "no text"],
    [isScored && !all, "flag", "not scored"],
    [flags, "flag", `${flags} flagged`],
    [report?.read === "pixels", "", "read from pixels"],
    [type && type !== "regular", "", type ?? ""],
  ];
  return html`<summary><strong>${all?.file && `${all.file}, `}${all?.file ? "page" : "Page"} ${number}</strong><span class="gauge"><i style="width:${Math.round(lead ?? 0)}%"></i></span>${[
    value("chrF", scores?.chrf.toFixed(1)),
    value("BLEU", scores?.bleu.toFixed(1)),
    value("Structure", scores?.structure?.bleu.toFixed(1), ` (${figure(scores?.structure?.paired, 0)}% paired)`),
    value("SSIM", all?.ssim?.toFixed(2)),
    value("CER", transcript && `${figure(transcript.cer, 2)}%`),
    value("Estimate", report?.quality?.toFixed(0)),
  ]}<span class="rest">${chips.map(([holds, kind, text]) => !!holds && html`<span class="chip ${kind}">${text}</span>`)}</span></summary>`;
}

function excerptsOf(rows: (Excerpt & Partial<Finding>)[]): Content {
  const why = ({ flags, notes, quality }: (typeof rows)[number]): Content =>
    flags?.map((flag, at) => html`<span class="chip flag">${notes?.[at] ?? FLAG_DESCRIPTIONS[flag]}</span>`) ??
    html`<span class="chip">estimate ${figure(quality, 0)}</span>`;
  return (
    rows.length > 0 &&
    html`<div class="excerpts">${table(rows, [
      { head: "To check", cell: why },
      { head: "Source", cell: ({ source }) => source },
      { head: "Translation", cell: ({ target }) => target },
    ])}</div>`
  );
}

function bodyOf({ id, report, scores, thumbnails = {} }: ShownPage): Markup {
  const picture = (caption: string, thumbnail?: Thumbnail): Content =>
    thumbnail &&
    html`<figure><h3>${caption}</h3><img alt="" loading="lazy" width="${thumbnail.width}" height="${thumbnail.height}" src="${thumbnail.address}"></figure>`;
  const pictures = [picture("Output", thumbnails.output), picture("Reference", thumbnails.reference)].filter(Boolean);
  const isElsewhere = scores && String(scores.against) !== String(scores.page);
  return html`<div class="page" id="${id}">${pictures.length > 0 && html`<div class="pictures">${pictures}</div>`}<div class="texts">${[
    report?.error && html`<p class="bad">${report.error}</p>`,
    isElsewhere && html`<p class="note">Scored against text from ${pageList(scores.against)} of the reference.</p>`,
    excerptsOf([...(report?.findings ?? []), ...((!scores && report?.weakest) || [])]),
    scores && !scores.blank && differences(scores.output ?? "", scores.reference ?? ""),
  ]}</div></div>`;
}

export function pageSections(pages: ShownPage[], most = pages.length): Markup {
  const isScored = pages.some(({ scores }) => scores);
  const title = most < pages.length ? `The worst ${most} of ${counted(pages.length, "page")}` : "Pages, worst first";
  return html`<h2>${title}</h2><div class="pages">${worstFirst(pages)
    .slice(0, most)
    .map(
      (page, index) =>
        html`<details${index < MOST_OPEN && html` open`}>${summaryOf(page, isScored)}${bodyOf(page)}</details>\n`,
    )}</div>`;
}
