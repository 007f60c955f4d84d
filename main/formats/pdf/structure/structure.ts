import { heightOf, widthOf } from "../../../../shared/geometry.ts";
import { ATOM, type Role } from "../../../../shared/segment.ts";
import { commonest, last, remember, splitWhere } from "../../../support/lists.ts";
import { isFigure } from "../arrange/cues.ts";
import { passageOf } from "../arrange/passage.ts";
import { type Block, type Page, textOf } from "../page.ts";
import { type Cell, findTables, type Table } from "./tables.ts";

const CAPTION = /^(?:Abb|Bild|Fig|Tab|Chart|Diagram|Gra[fp]|Illustr|Sch[eé]ma)\p{L}*\.? ?[\dIVX]/iu;
/** In characters: the most of a header that is worth showing to an engine, and the longest label. */
const LONGEST_HEADER = 80;
/** Type this much smaller than the page's usual stands out from it. */
const DISTINCT = 1.12;

const texts = new WeakMap<Block, string>();
const plainText = (block: Block): string =>
  remember(texts, block, () =>
    passageOf([block], () => true)
      .text.replaceAll(ATOM, "")
      .trim(),
  );
const hasWords = (block: Block): boolean => /\p{L}\p{L}/u.test(plainText(block)) && !block.lines.every(isFigure);
const isLabel = (block: Block): boolean =>
  /[:：]$/.test(last(last(block.lines).runs).text) && plainText(block).length < LONGEST_HEADER;

function isBold({ lines }: Block): boolean {
  return lines.every(({ runs }) => runs.every(({ style, text }) => style.bold || !/\p{L}/u.test(text)));
}

function headerOf(cell: Cell | undefined): string | undefined {
  const text = (cell ?? [])
    .filter(hasWords)
    .map(plainText)
    .join(" ")
    .replace(/ ?[:：]$/, "");
  return text && text.length <= LONGEST_HEADER ? text : undefined;
}

/** A header row has words where the rows under it have figures, or is bold where they are not. */
function hasHeaderRow([first, ...rest]: Table): boolean {
  const own = first.flat();
  if (rest.length === 0 || own.some(isLabel)) return false;
  const namesFigures = first.some((cell, column) => {
    const under = rest.flatMap((row) => row[column]);
    return cell.some(hasWords) && under.filter(hasWords).length < under.length / 2;
  });
  const isWorded = own.filter(hasWords).length > own.length / 2;
  return isWorded && (namesFigures || (own.every(isBold) && !rest.flat(2).filter(hasWords).every(isBold)));
}

function markTable(table: Table, index: number): void {
  const isHeaded = hasHeaderRow(table);
  for (const [row, cells] of table.entries()) {
    const isHeader = isHeaded && row === 0;
    for (const [column, cell] of cells.entries()) {
      const before = cells.slice(0, column);
      const label = before.findLast((other) => other.length > 0 && other.every(isLabel));
      const rowHeader = isHeader || cell.some(isLabel) ? undefined : headerOf(label ?? before.find(headerOf));
      const columnHeader = isHeaded && !isHeader ? headerOf(table[0][column]) : undefined;
      for (const block of cell)
        block.structure = {
          role: isLabel(block) ? "label" : block.marker ? "item" : "cell",
          context: { rowHeader, columnHeader },
          cell: table.length > 1 ? { table: index, row, column, isHeader } : undefined,
        };
    }
  }
}

function roleOf(block: Block, usualSize: number, page: Page): Role {
  const [{ size, runs }] = block.lines;
  if (block.lines.length < 5 && CAPTION.test(textOf(runs.slice(0, 4)))) return "caption";
  if (block.structure) return block.structure.role === "cell" && isLabel(block) ? "label" : block.structure.role;
  const isLow = block.top > page.box.bottom - heightOf(page.box) / 3;
  if (isLow && size * DISTINCT < usualSize && hasWords(block)) return "note";
  if (block.marker) return "item";
  return isLabel(block) && plainText(block).split(" ").length < 6 ? "label" : "text";
}

function rank(blocks: Block[], measure: (block: Block) => number): void {
  const values = [...new Set(blocks.map(measure))].sort((a, b) => a - b);
  for (const block of blocks) if (block.structure) block.structure.level = values.indexOf(measure(block)) + 1;
}

/** Tells what each block of an arranged page is: a heading, an item, a cell with its headers, a label or a caption. */
export function markStructure(page: Page): void {
  for (const block of page.blocks) if (block.role === "furniture") block.structure = { role: "furniture", context: {} };
  const blocks = page.blocks.filter(({ role }) => !["furniture", "marker", "leader"].includes(role));
  if (blocks.length === 0) return;
  const usualSize = commonest(
    blocks.flatMap(({ lines }) => lines),
    ({ size }) => size,
    widthOf,
  );
  // A lone row is a label with its value, or just things that stand side by side.
  const tables = [...Map.groupBy(blocks, ({ angle }) => angle).values()]
    .flatMap(findTables)
    .filter((rows) => rows.length > 1 || rows[0].flat().some(isLabel));
  for (const [index, table] of tables.entries()) markTable(table, index);
  const inTables = new Set(tables.flat(3));
  for (const block of blocks)
    if (!inTables.has(block)) block.structure = { role: roleOf(block, usualSize, page), context: {} };
  const has = (block: Block, role: Role): boolean => block.structure?.role === role;
  rank(
    blocks.filter((block) => has(block, "heading")),
    ({ lines }) => -Math.round(lines[0].size),
  );
  for (const list of splitWhere(blocks, (block, [first]) => has(block, "item") !== has(first, "item")))
    if (has(list[0], "item"))
      rank(list, ({ left, lines }) => Math.round((left - list[0].left) / (1.2 * lines[0].size)));
}
