import { basename, dirname, relative, sep } from "node:path";
import {
  type BatchFile,
  type FileState,
  flagCount,
  remarksOf,
  STATE_NAMES,
  type Summary,
  spokenTime,
} from "../../../shared/batch.ts";
import { FLAG_DESCRIPTIONS, type Flag } from "../../../shared/flags.ts";
import { languageName } from "../../../shared/languages.ts";
import { counted } from "../../../shared/wording.ts";
import { sum } from "../../support/lists.ts";
import { type Column, type Content, html, htmlDocument, notices, table, tiles } from "../report/html/markup.ts";

/** What needs a person comes first. */
const ORDER: FileState[] = ["failed", "partial", "waiting", "translated", "skipped"];

const titleOf = (state: FileState): string => STATE_NAMES[state].replace(/^./, (first) => first.toUpperCase());

function remarks(file: BatchFile): Content {
  const flags = Object.entries(file.flags ?? {}).map(
    ([flag, count]) => html`<span class="chip">${count} × ${FLAG_DESCRIPTIONS[flag as Flag]}</span>`,
  );
  const lines = remarksOf(file).map((remark) => html`<div>${remark}</div>`);
  return lines.length + flags.length === 0 ? undefined : [lines, flags];
}

function columns(folder: string): Column<BatchFile>[] {
  const link = (path: string, text: string): Content =>
    html`<a href="${relative(folder, path).split(sep).map(encodeURIComponent).join("/")}"><bdi>${text}</bdi></a>`;
  const figure = (head: string, value: (file: BatchFile) => number | undefined, digits = 0): Column<BatchFile> => ({
    head,
    numeric: true,
    cell: (file) => value(file)?.toFixed(digits),
  });
  return [
    { head: "File", cell: ({ name, output, flags }) => (flags ? link(output, name) : html`<bdi>${name}</bdi>`) },
    { head: "From", cell: ({ from }) => from && languageName(from) },
    figure("Pages", ({ pages }) => pages),
    figure("Quality", ({ quality }) => quality),
    figure("BLEU", ({ score }) => score?.bleu, 1),
    figure("chrF", ({ score }) => score?.chrf, 1),
    figure("Misread, %", ({ misread }) => misread, 1),
    figure("Flags", (file) => file.flags && flagCount(file)),
    { head: "Remarks", cell: remarks },
    { head: "Report", cell: ({ report }) => report && link(report, "Open") },
  ];
}

/** It links to the outputs from where it is saved. */
export function summaryHtml(summary: Summary, path: string): string {
  const { input, output, to, started, seconds, interrupted, counts, score, ignored, files } = summary;
  const states = ORDER.filter((state) => counts[state] > 0);
  const inState = (state: FileState): BatchFile[] => files.filter((file) => file.state === state);
  const when = new Date(started).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  const title = `Translation of “${basename(input)}” into ${languageName(to)}`;
  const stateTiles = states.map((state) => {
    const pages = sum(inState(state).map((file) => (file.flags && file.pages) ?? 0));
    return { label: titleOf(state), value: `${counts[state]}`, note: pages > 0 ? counted(pages, "page") : undefined };
  });
  const scoreTiles = (["BLEU", "chrF"] as const).map(
    (label) =>
      score && {
        label,
        value: score[label === "BLEU" ? "bleu" : "chrf"].toFixed(1),
        note: `over ${counted(score.files, "file")}`,
      },
  );
  return htmlDocument(title, [
    html`<h1>${title}</h1><p class="note">From ${input} to ${output}</p>`,
    html`<p class="note">Started on ${when}; ${interrupted ? "interrupted after" : "took"} ${spokenTime(seconds)}</p>`,
    tiles([...stateTiles, ...scoreTiles]),
    notices([
      ...(interrupted ? ["The run was interrupted. Start it again, and it goes on where it stopped."] : []),
      ...(files.length === 0 ? ["No PDFs or images were found."] : []),
    ]),
    states.map((state) => html`<h2>${titleOf(state)}</h2>${table(inState(state), columns(dirname(path)))}`),
    ignored.length > 0 &&
      html`<h2>Left out</h2><details class="table"><summary>${ignored.length} that are not PDFs or images, or are another batch's output</summary>
<ul>${ignored.map((name) => html`<li><bdi>${name}</bdi></li>`)}</ul></details>`,
    html`<p class="note">Quality is an estimate from 0 to 100, made without a reference.${
      score && html` The overall scores are the files', weighted by pages: <code>${score.signature}</code>`
    }</p>`,
  ]);
}
