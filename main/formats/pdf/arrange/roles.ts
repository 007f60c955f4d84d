import { type Box, grow, heightOf, widthOf } from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { type Block, textOf } from "../page.ts";

/** Words and a number are a street only above a postcode and its town. */
const STREET = /^\p{Lu}[\p{L} .’'-]{2,40} \d{1,4}(?: ?[a-z]|[-–/]\d+)?,?$|^\d[\d/-]{0,6},? [\p{L}\d .,’'–-]{4,40}$/u;
const TOWN =
  /^(?:[A-Z]{1,2}-)?(?:\d{5}|(?!19|20)\d{4}) \p{Lu}[\p{L} .()/-]{2,30}$|^\p{Lu}[\p{L} .,-]{2,30} (?:[A-Z]{2},? \d{5}|[A-Z]{1,2}\d\w? \d[A-Z]{2})$/u;
const DECIMAL = /^[-–−+]?\d+\.\d+$/;
/** No section has a number like these. */
const SURE_QUANTITY = /^[-–−+]\d|^0\.\d|^[\d,]+,\d{3}\.\d+$/;

const textOfFirst = ({ lines }: Block): string => textOf(lines[0].runs);

export function isInMargin(box: Box, paper: Box): boolean {
  return box.bottom < paper.top + 0.12 * heightOf(paper) || box.top > paper.bottom - 0.12 * heightOf(paper);
}

function isAddress(block: Block, grid: Grid<Block>): boolean {
  const arePair = (street: Block, town: Block): boolean =>
    street.top < town.top && STREET.test(textOfFirst(street)) && TOWN.test(textOfFirst(town));
  return grid
    .near(grow(block, 0, 0.7 * block.lines[0].size))
    .some((other) => arePair(block, other) || arePair(other, block));
}

/** A section's number has words after it and no figure of its kind beside it. */
function isQuantity(block: Block, grid: Grid<Block>, page: Box): boolean {
  if (!DECIMAL.test(textOfFirst(block))) return false;
  const [{ size }] = block.lines;
  const row = grid.near(grow({ ...block, left: page.left, right: page.right }, 0, -0.3 * size));
  const column = grid.near(grow(block, 0, 12 * size));
  const leads = ({ left }: Block): boolean =>
    row.some((other) => other.left > left && /\p{L}{3}/u.test(textOfFirst(other)));
  const figures = row.filter((other) => /^[-–−+]?[\d,]+\.\d+$/.test(textOfFirst(other)) && !leads(other));
  return (
    (figures.length > 1 && figures.includes(block)) ||
    column.some((other) => SURE_QUANTITY.test(textOfFirst(other)) && Math.abs(other.right - block.right) < 0.3 * size)
  );
}

/** A running head or foot is the outermost line in the margin, unless that is a long one that ends a clause. */
export function isFurniture(block: Block, text: Box, page: Box): boolean {
  const isOutermost = Math.min(block.top - text.top, text.bottom - block.bottom) < heightOf(block);
  const isSentence = widthOf(block) > 0.6 * widthOf(page) && /[.,;:]$/.test(textOfFirst(block));
  return block.role === "text" && block.lines.length === 1 && isInMargin(block, page) && isOutermost && !isSentence;
}

/** Tells from its place what a block of one line is for. */
export function markRoles(blocks: Block[], page: Box): void {
  const grid = new Grid(48, blocks);
  for (const block of blocks.filter(({ lines, role }) => lines.length === 1 && role !== "leader")) {
    if (isQuantity(block, grid, page)) block.role = "quantity";
    else if (isAddress(block, grid)) block.role = "street";
  }
}
