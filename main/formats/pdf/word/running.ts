import { commonest, remember } from "../../../support/lists.ts";
import { type Item, type Sheet, type Span, textsIn, wordsOf } from "./items.ts";

export type Edge = "header" | "footer";

/** The items of the first page, the odd pages and the even ones. */
export type Running = Record<"first" | "default" | "even", Item[]>;

/** The share of a page's height in which running text is looked for. */
const MARGIN = { header: 0.2, footer: 0.14 };
/** In points. */
const SAME_PLACE = 4;

/** A number that is no part of a date or a decimal. */
const FIGURE = /(?<!\d[.,-]?)(\d+)(?![.,-]?\d)/g;

const YEAR = /^(?:19|20)\d\d$/;

const distanceFrom = (edge: Edge, item: Item, { height }: Sheet): number =>
  edge === "header" ? item.bottom : height - item.top;

const wordingOf = (item: Item): string => `${item.kind} ${textsIn([item]).map(wordsOf).join("|").replace(/\d+/g, "0")}`;

/** The items at a page's edge that other pages have there too, up to the first that they do not. */
function recurringOn(sheets: Sheet[], edge: Edge): Item[][] {
  const candidates = sheets.map((sheet) =>
    sheet.items
      .filter((item) => distanceFrom(edge, item, sheet) < MARGIN[edge] * sheet.height)
      .sort((a, b) => distanceFrom(edge, a, sheet) - distanceFrom(edge, b, sheet)),
  );
  const places = new Map<string, { sheet: Sheet; distance: number }[]>();
  for (const [index, sheet] of sheets.entries())
    for (const item of candidates[index])
      remember(places, wordingOf(item), () => []).push({ sheet, distance: distanceFrom(edge, item, sheet) });
  return sheets.map((sheet, index) => {
    const recurs = (item: Item): boolean =>
      (item.kind === "text" && item.isFurniture && (sheets.length === 1 || /^\W*\d+\W*$/.test(wordsOf(item)))) ||
      !!places
        .get(wordingOf(item))
        ?.some(
          (other) => other.sheet !== sheet && Math.abs(other.distance - distanceFrom(edge, item, sheet)) < SAME_PLACE,
        );
    const running = new Set(candidates[index].filter(recurs));
    // Its far side tells how near to the edge an item reaches.
    const opposite = edge === "header" ? "footer" : "header";
    const body = sheet.items
      .filter((item) => !running.has(item))
      .map((item) => sheet.height - distanceFrom(opposite, item, sheet));
    const nearest = Math.min(...body);
    const outside = [...running].filter((item) => distanceFrom(edge, item, sheet) < nearest + SAME_PLACE);
    return outside.some(({ kind }) => kind !== "rule") ? outside : [];
  });
}

/** Turns the page's own number, and the number of pages, into fields. Other figures stay. */
function markPageNumbers(items: Item[], number: number, count: number): void {
  let hasOwn = false;
  for (const text of textsIn(items))
    text.spans = text.spans.flatMap((span) =>
      span.text.split(FIGURE).flatMap((part): Span[] => {
        const isOwn = !hasOwn && part === `${number}`;
        const field = isOwn ? "page" : hasOwn && part === `${count}` ? "pages" : undefined;
        hasOwn ||= isOwn;
        return part ? [{ ...span, text: part, field }] : [];
      }),
    );
}

const figuresIn = (items: Item[]): number[] => (textsIn(items).map(wordsOf).join(" ").match(FIGURE) ?? []).map(Number);

/** What to add to a page's place in the file to get the number that it shows, if it shows one. */
function numberingOf(sheets: Sheet[], running: Item[][]): number | undefined {
  const offsets = sheets.flatMap((sheet, index) =>
    [...new Set(figuresIn(running[index]))].map((figure) => figure - sheet.number),
  );
  if (offsets.length === 0) return undefined;
  const offset = commonest(
    offsets,
    (one) => one,
    (one) => (one === 0 ? 1.01 : 1),
  );
  const count = offsets.filter((one) => one === offset).length;
  const showing = running.filter(({ length }) => length > 0).length;
  return count > 0.7 * showing && (offset === 0 || (count > 1 && !YEAR.test(`${sheets[0].number + offset}`)))
    ? offset
    : undefined;
}

/** Takes the running heads or feet out of the pages. Those that differ from the usual ones stay in their page. */
export function takeRunning(
  sheets: Sheet[],
  edge: Edge,
): Running & { isUsual: Record<"first" | "even", boolean>; firstNumber?: number } {
  const found = recurringOn(sheets, edge);
  const offset = numberingOf(sheets, found);
  if (offset !== undefined)
    for (const [index, sheet] of sheets.entries()) markPageNumbers(found[index], sheet.number + offset, sheets.length);
  const signatureOf = (items: Item[]): string =>
    JSON.stringify([
      items.map(({ kind }) => kind).sort(),
      textsIn(items)
        .map(({ spans }) => spans.map(({ text, field }) => field ?? text).join(""))
        .sort(),
    ]);
  const usualOn = (parity: number): Item[] | undefined => {
    const own = found.filter((_, index) => index > 0 && index % 2 === parity);
    const signature = own.length > 0 && commonest(own, signatureOf);
    return own.find((items) => signatureOf(items) === signature);
  };
  const even = usualOn(1) ?? found[0];
  const running = { first: found[0], default: usualOn(0) ?? even, even };
  for (const [index, sheet] of sheets.entries()) {
    const shown = index === 0 ? running.first : index % 2 === 0 ? running.default : running.even;
    sheet[edge] = Math.max(
      0,
      ...shown.map((item) => distanceFrom(edge, item, sheets[found.indexOf(shown)]) + SAME_PLACE),
    );
    if (signatureOf(shown) === signatureOf(found[index]))
      sheet.items = sheet.items.filter((item) => !found[index].includes(item));
  }
  const isUsual = (items: Item[]): boolean => signatureOf(items) === signatureOf(running.default);
  return {
    ...running,
    isUsual: { first: isUsual(running.first), even: isUsual(even) },
    firstNumber: offset === undefined ? undefined : sheets[0].number + offset,
  };
}
