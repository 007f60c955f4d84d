import { FLAG_DESCRIPTIONS } from "../../../../shared/flags.ts";
import { languageName } from "../../../../shared/languages.ts";
import { type Measures, PAGE_TYPES, type PageReport, type Report, type Scores } from "../../../../shared/report.ts";
import { counted } from "../../../../shared/wording.ts";
import { sum } from "../../../support/lists.ts";
import { chart } from "./chart.ts";
import { type Column, type Content, figure, html, htmlDocument, notices, type Tile, table, tiles } from "./markup.ts";
import { pageSections, type ShownPage, type Thumbnails } from "./pages.ts";

export interface ReportView {
  title: string;
  /** The reference's name. */
  reference?: string;
  /** Missing for another tool's output. */
  report?: Report;
  scores?: Scores;
  /** By `pageKey`. */
  thumbnails: Map<string, Thumbnails>;
}

export const pageKey = (page: number, file = ""): string => `${page} ${file}`;

const MOST_PAGES_OF_FOLDERS = 100;
const MOST_LINKS = 30;
const READINGS = { text: "text layer", pixels: "pixels", both: "text layer and pixels", nothing: "nothing to read" };

function shownPages({ report, scores, thumbnails }: ReportView): ShownPage[] {
  const [scored, read] = [scores?.pages, report?.transcript?.pages].map(
    (pages) => new Map(pages?.map(({ page }, index) => [page, index])),
  );
  const pages = report?.pages.map((page) => ({
    number: page.page,
    report: page,
    scores: scores?.pages[scored.get(page.page) ?? -1],
    transcript: report.transcript?.pages[read.get(page.page) ?? -1],
  }));
  return (pages ?? scores?.pages.map((page) => ({ number: page.page, scores: page })) ?? []).map((page, index) => ({
    ...page,
    id: `page-${scores?.files ? index + 1 : page.number}`,
    thumbnails: thumbnails.get(pageKey(page.number, page.scores?.file)),
  }));
}

function headline({ report, scores }: ReportView): (Tile | undefined)[] {
  const structure = scores?.structure;
  const transcript = report?.transcript;
  const tile = (label: string, value: string | undefined, note: string): Tile | undefined =>
    value === undefined ? undefined : { label, value, note };
  const flagged = report && sum(report.pages.map(({ findings }) => findings.length));
  const segments = sum(report?.pages.map((page) => page.segments) ?? []);
  return [
    tile("chrF", scores?.chrf.toFixed(1), "letters shared with the reference"),
    tile("BLEU", scores?.bleu.toFixed(1), "phrases shared with the reference"),
    tile("Structure-BLEU", structure?.bleu.toFixed(1), `${figure(structure?.paired, 0)}% of the reference paired`),
    tile("SSIM", scores?.ssim?.toFixed(2), "likeness of the pages"),
    tile("Misread", transcript && `${figure(transcript.cer, 2)}%`, `of characters; chrF ${figure(transcript?.chrf)}`),
    tile("Estimated quality", report?.quality?.toFixed(0), "of 100, without a reference"),
    tile("Flagged", flagged?.toString(), `among ${counted(segments, "segment")}`),
  ];
}

function measureColumns<Row>(of: (row: Row) => Measures | undefined): Column<Row>[] {
  const cells: Record<string, (measures: Measures) => string | undefined> = {
    chrF: ({ chrf }) => figure(chrf),
    BLEU: ({ bleu }) => figure(bleu),
    "Structure-BLEU": ({ structure }) => structure && figure(structure.bleu),
    Paired: ({ structure }) => structure && `${figure(structure.paired, 0)}%`,
    SSIM: ({ ssim }) => ssim?.toFixed(2),
  };
  return Object.entries(cells).map(([head, cell]) => ({
    head,
    numeric: true,
    cell: (row) => of(row) && cell(of(row) as Measures),
  }));
}

function typeTable({ report, scores }: ReportView): Content {
  const rows = PAGE_TYPES.map((type) => ({ type, scored: scores?.types[type], read: report?.transcript?.types[type] }));
  const used = rows.filter(({ scored, read }) => scored || read);
  return (
    used.length > 0 &&
    html`<h2>By page type</h2>${table(used, [
      { head: "Type", cell: ({ type }) => type[0].toUpperCase() + type.slice(1) },
      { head: "Pages", numeric: true, cell: ({ scored, read }) => (scored ?? read)?.pages },
      ...measureColumns(({ scored }: (typeof used)[number]) => scored),
      { head: "Transcript chrF", numeric: true, cell: ({ read }) => read && figure(read.chrf) },
      { head: "CER", numeric: true, cell: ({ read }) => read && `${figure(read.cer, 2)}%` },
    ])}`
  );
}

function fileTable({ files }: Scores): Content {
  const chrf = (file: NonNullable<typeof files>[number]): number => ("error" in file ? -1 : file.chrf);
  return (
    files &&
    html`<h2>Files, worst first</h2>${table(
      files.toSorted((a, b) => chrf(a) - chrf(b)),
      [
        { head: "Output", cell: ({ file }) => file },
        {
          head: "Reference",
          cell: (row) => ("error" in row ? html`<span class="bad">${row.error}</span>` : row.reference),
        },
        { head: "Pages", numeric: true, cell: (row) => ("error" in row ? undefined : row.pages) },
        ...measureColumns((row: (typeof files)[number]) => ("error" in row ? undefined : row)),
      ],
    )}`
  );
}

function flagTable(pages: PageReport[]): Content {
  const raised = pages.flatMap(({ page, findings }) =>
    findings.flatMap(({ flags }) => flags.map((flag) => ({ flag, page }))),
  );
  const rows = [...Map.groupBy(raised, ({ flag }) => flag)].sort(([, a], [, b]) => b.length - a.length);
  const links = (found: typeof raised): Content => {
    const numbers = [...new Set(found.map(({ page }) => page))];
    const shown = numbers
      .slice(0, MOST_LINKS)
      .map((page, at) => html`${at > 0 && ", "}<a href="#page-${page}">${page}</a>`);
    return [shown, numbers.length > MOST_LINKS && ` and ${numbers.length - MOST_LINKS} more`];
  };
  return (
    rows.length > 0 &&
    html`<h2>Flags</h2>${table(rows, [
      { head: "Flag", cell: ([flag]) => FLAG_DESCRIPTIONS[flag] },
      { head: "Count", numeric: true, cell: ([, found]) => found.length },
      { head: "Pages", cell: ([, found]) => links(found) },
    ])}`
  );
}

function readingPathOf({ pages, scans }: Report): string {
  const paths = [
    ...Map.groupBy(
      pages.filter(({ error }) => !error),
      ({ read }) => read,
    ),
  ];
  const list = paths.map(([read, own]) => `${READINGS[read]} (${counted(own.length, "page")})`).join(", ");
  if (!paths.some(([read]) => read === "pixels" || read === "both")) return list;
  return `${list}; pixels translated ${scans === "transcript" ? "from their transcript" : "end to end"}`;
}

function method({ report, scores }: ReportView): Content {
  const signatures = (text?: string): Content => text?.split(" ").map((one) => html`<code>${one}</code><br>`);
  const withTerms = report?.pages.reduce((total, { termbase = 0 }) => total + termbase, 0);
  const facts: [string, Content][] = [
    ["Model", report && `${report.model}${report.via ? `, through ${languageName(report.via)}` : ""}`],
    ["Built-in termbase", withTerms ? `used in ${counted(withTerms, "segment")}` : undefined],
    ["Device", report?.device.toUpperCase()],
    ["Reading path", report && readingPathOf(report)],
    ["Pages paired", scores && `by ${scores.alignment}`],
    ["Metrics", signatures(scores?.signature)],
    ["Transcript", signatures(report?.transcript?.signature)],
    [
      "Estimate",
      report &&
        "The chance that a segment is right in meaning, from the model's confidence and the checks. It ranks; it proves nothing.",
    ],
  ];
  return html`<h2>Method</h2><div class="card"><dl class="facts">${facts.map(
    ([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`,
  )}</dl></div>`;
}

function pageChart(pages: ShownPage[], { scores }: ReportView): Content {
  const bars = pages.map(({ id, number, report, scores: own }, index) => ({
    label: own?.file ? `${own.file}, page ${number}` : `Page ${number}`,
    tick: scores?.files ? index + 1 : number,
    target: scores?.files && pages.length > MOST_PAGES_OF_FOLDERS ? undefined : id,
    values: scores ? (own && !own.blank ? [own.chrf, own.bleu] : []) : [report?.quality],
    flagged: !!(report?.findings.length || report?.error),
  }));
  return scores
    ? chart("Scores by page", ["chrF", "BLEU"], bars)
    : chart("Estimate by page", ["Estimated quality"], bars);
}

/** One file that needs neither scripts nor a network. */
export function reportHtml(view: ReportView): string {
  const { title, reference, report, scores } = view;
  const pages = shownPages(view);
  const about = [
    report && `${languageName(report.from)} to ${languageName(report.to)}`,
    scores?.files && counted(scores.files.length, "file"),
    counted(pages.length, "page"),
    scores ? `against ${reference}` : "no reference",
    report && `model ${report.model}`,
  ];
  return htmlDocument(`${title}: quality report`, [
    html`<h1>${title}</h1><p class="note">${about.filter(Boolean).join(" · ")}</p>`,
    tiles(headline(view)),
    notices([report, scores, report?.transcript].flatMap((part) => part?.notices ?? [])),
    pageChart(pages, view),
    typeTable(view),
    scores && fileTable(scores),
    report && flagTable(report.pages),
    pageSections(pages, scores?.files && MOST_PAGES_OF_FOLDERS),
    method(view),
  ]);
}
