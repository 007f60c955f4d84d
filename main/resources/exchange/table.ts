import {
  Bookmark,
  Document,
  Footer,
  type ICharacterStyleOptions,
  type IRunOptions,
  Packer,
  PageNumber,
  PageOrientation,
  Paragraph,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import { languageName } from "../../../shared/languages.ts";
import { type Markup, parseMarkup, tagsOf } from "../../../shared/markup.ts";
import { sum } from "../../support/lists.ts";
import type { Bitext, Row } from "./bitext.ts";
import { bookmarkOf, STATUS_NAMES, TABLE_PROPERTIES } from "./table-marks.ts";
import { legal } from "./xml.ts";

/** In twentieths of a point. The columns fill landscape A4 between its margins. */
const COLUMNS = [850, 5300, 5300, 1400, 2288];
const MARGIN = 850;
const RULE = { style: "single", size: 4, color: "BFBFBF" } as const;

/** How Word must be told about text in a language. It proofs a tag without a region poorly or not at all. */
export function proofing(tag: string): IRunOptions {
  const locale = new Intl.Locale(tag).maximize();
  const value = locale.region ? `${locale.language}-${locale.region}` : locale.language;
  if (/^(?:Arab|Hebr)$/.test(locale.script ?? "")) return { language: { bidirectional: value }, rightToLeft: true };
  return { language: /^(?:Han[st]|Jpan|Kore)$/.test(locale.script ?? "") ? { eastAsia: value } : { value } };
}

function runs(text: string, options: IRunOptions): TextRun[] {
  return legal(text)
    .split(/\r\n?|\n/)
    .map((line, index) => new TextRun({ ...options, text: line, break: index > 0 ? 1 : undefined }));
}

function styleOf(labels: string): IRunOptions {
  return {
    ...(/bold/.test(labels) && { bold: true }),
    ...(/italic/.test(labels) && { italics: true }),
    ...(/underline|link/.test(labels) && { underline: {} }),
    ...(/superscript/.test(labels) && { superScript: true }),
    ...(/subscript/.test(labels) && { subScript: true }),
  };
}

function segment(markup: Markup, labels: Row["labels"], language: IRunOptions): Paragraph {
  const open = new Set<number>();
  const children = parseMarkup(markup).flatMap((inline) => {
    const style = { ...language, ...styleOf([...open].map((id) => labels[id]).join(" ")) };
    if (typeof inline === "string")
      return runs(inline, open.size > 0 ? { ...style, style: `Tag${[...open].at(-1)}` } : style);
    if (inline.kind === "atom")
      return runs(labels[inline.id] || `[${inline.id}]`, { ...style, style: `Fixed${inline.id}` });
    if (inline.kind === "open") open.add(inline.id);
    else open.delete(inline.id);
    return [];
  });
  return new Paragraph({ children, bidirectional: language.rightToLeft });
}

function plain(text: string, options: IRunOptions = {}): Paragraph {
  return new Paragraph({ children: runs(text, options) });
}

function bookmarked(text: string, bookmark: string | undefined): Paragraph {
  return new Paragraph({
    children: bookmark ? [new Bookmark({ id: bookmark, children: runs(text, {}) })] : runs(text, {}),
  });
}

function tagStyles(rows: Row[]): ICharacterStyleOptions[] {
  const ids = new Set([1, ...rows.flatMap(({ source, target = "" }) => tagsOf(source + target).map(({ id }) => id))]);
  return [...ids].flatMap((id) => [
    { id: `Tag${id}`, name: `Tag${id}` },
    { id: `Fixed${id}`, name: `Fixed${id}`, run: { noProof: true, shading: { type: "clear", fill: "EDEDED" } } },
  ]);
}

function tableRow(cells: Paragraph[], header = false): TableRow {
  return new TableRow({
    ...(header && { tableHeader: true }),
    cantSplit: true,
    children: cells.map(
      (cell, column) =>
        new TableCell({
          children: [cell],
          width: { size: COLUMNS[column], type: WidthType.DXA },
          ...(header && { shading: { type: "clear", fill: "E8ECF1" } }),
        }),
    ),
  });
}

/** A Word document with a row for each segment, for reviewers who have no CAT tool. */
export async function writeTable(bitext: Bitext): Promise<Uint8Array> {
  const { name, from, to, rows } = bitext;
  const [sourceLanguage, targetLanguage] = [from, to].map(proofing);
  const headings = ["Page", `Source: ${languageName(from)}`, `Translation: ${languageName(to)}`, "Status", "Comment"];
  const header = headings.map((heading) => plain(heading, { bold: true }));
  const cellsOf = ({ id, page, source, target, labels, status, comment }: Row): Paragraph[] => [
    bookmarked(String(page), bookmarkOf(id)),
    segment(source, labels, sourceLanguage),
    segment(target ?? "", labels, targetLanguage),
    plain(target === undefined && status !== "kept" ? "Not translated" : STATUS_NAMES[status]),
    plain(comment ?? "", { noProof: true }),
  ];
  const table = new Table({
    layout: TableLayoutType.FIXED,
    width: { size: sum(COLUMNS), type: WidthType.DXA },
    columnWidths: COLUMNS,
    margins: { top: 50, bottom: 50, left: 90, right: 90 },
    borders: { top: RULE, bottom: RULE, left: RULE, right: RULE, insideHorizontal: RULE, insideVertical: RULE },
    rows: [tableRow(header, true), ...rows.map((row) => tableRow(cellsOf(row)))],
  });
  const folio = new TextRun({ children: [PageNumber.CURRENT, " / ", PageNumber.TOTAL_PAGES] });
  const document = new Document({
    title: legal(name),
    customProperties: (Object.keys(TABLE_PROPERTIES) as (keyof typeof TABLE_PROPERTIES)[]).map((field) => ({
      name: TABLE_PROPERTIES[field],
      value: legal(bitext[field] ?? ""),
    })),
    creator: "Interline",
    lastModifiedBy: "Interline",
    styles: {
      default: {
        document: { run: { font: "Calibri", size: 20, language: { value: "en-GB" } } },
        title: { run: { size: 28, bold: true }, paragraph: { spacing: { after: 160 } } },
      },
      characterStyles: tagStyles(rows),
    },
    sections: [
      {
        properties: {
          page: {
            size: { orientation: PageOrientation.LANDSCAPE },
            margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN, footer: MARGIN / 2 },
          },
        },
        footers: { default: new Footer({ children: [new Paragraph({ alignment: "right", children: [folio] })] }) },
        children: [new Paragraph({ heading: "Title", children: runs(name, { noProof: true }) }), table],
      },
    ],
  });
  return Packer.toBuffer(document);
}
