import { STYLES } from "./styles.ts";

/** HTML that is safe as it stands. Anything else that goes into a template is text. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === undefined || content === false) return "";
  return String(content)
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\n\t]/gu, " ");
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + sourceOf(contents[index])).join(""));
}

/** A whole file, which may neither run nor fetch anything. */
export function htmlDocument(title: string, body: Content): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="generator" content="Interline">
<title>${title}</title><style>${new Markup(STYLES)}</style></head>
<body><main>${body}</main></body></html>
`.source;
}

export const figure = (value: number | undefined, digits = 1): string => value?.toFixed(digits) ?? "–";

export interface Tile {
  label: string;
  value: string;
  note?: string;
}

/** The headline figures. */
export function tiles(all: (Tile | false | undefined)[]): Markup {
  return html`<dl class="tiles">${all.map(
    (tile) =>
      tile &&
      html`<div><dt>${tile.label}</dt><dd>${tile.value}</dd>${tile.note && html`<dd class="note">${tile.note}</dd>`}</div>`,
  )}</dl>`;
}

export function notices(texts: string[]): Content {
  return texts.length > 0 && html`<ul class="notices">${texts.map((text) => html`<li>${text}</li>`)}</ul>`;
}

/** A column that no row has a value for is left out. */
export interface Column<Row> {
  head: string;
  numeric?: boolean;
  cell(row: Row): Content;
}

export function table<Row>(rows: Row[], all: Column<Row>[]): Markup {
  const columns = all.filter(({ cell }) => rows.some((row) => cell(row) !== undefined));
  const kind = ({ numeric }: Column<Row>): Content => numeric && html` class="number"`;
  const line = (row: Row): Markup =>
    html`<tr>${columns.map((column) => html`<td${kind(column)}>${column.cell(row) ?? (column.numeric && "–")}</td>`)}</tr>\n`;
  return html`<div class="table"><table><thead><tr>${columns.map(
    (column) => html`<th scope="col"${kind(column)}>${column.head}</th>`,
  )}</tr></thead><tbody>${rows.map(line)}</tbody></table></div>`;
}
