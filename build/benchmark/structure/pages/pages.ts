import { range } from "../../../../main/support/lists.ts";
import { Author, box, type Part, paragraph, part } from "./author.ts";
import { boxes, career, fields, gapped, questionnaire, tabbed, writingLines } from "./forms.ts";
import {
  address,
  brokenOff,
  clauses,
  contents,
  entries,
  formula,
  heading,
  letter,
  list,
  prose,
  section,
  shapes,
} from "./prose.ts";
import { ledger, menu, table, typewritten } from "./tables.ts";

/** Made-up pages of office documents. Each paragraph, item, cell and line of an address is an element of its own. */

const FONTS = [
  ...["Liberation Sans", "Liberation Serif"].flatMap((font) => [font, font, font]),
  "DejaVu Sans",
  "DejaVu Sans Condensed",
  "Liberation Sans Narrow",
  "P052",
  "C059",
  "URW Gothic",
  "Liberation Mono",
];

const sideBySide: Part = (author) => {
  const column = (): string => box(author.pick([address, address, prose, list, entries])(author), "flex:1;min-width:0");
  return part(author.some(2, 4, column), `display:flex;gap:${author.between(1, 4)}em`);
};

/** The parts that each kind of document is made of. */
const KINDS = {
  report: [prose, prose, section, section, section, list, table, formula, contents, shapes, brokenOff],
  contract: [clauses, clauses, prose, section, section, list, list, gapped, writingLines, sideBySide, brokenOff],
  letter: [letter, letter, sideBySide, fields, prose, entries],
  form: [heading, boxes, boxes, questionnaire, fields, tabbed, writingLines, gapped, list, table, prose],
  bill: [heading, sideBySide, address, fields, ledger, ledger, table, typewritten, tabbed, prose],
  payslip: [fields, ledger, ledger, typewritten, typewritten, tabbed, address],
  dataSheet: [heading, section, fields, fields, table, table, entries, list],
  menu: [heading, menu, menu, menu, entries, shapes],
  curriculum: [heading, heading, career, career, entries, fields, list, address],
};
/** What fits into one of several columns. */
const NARROW = [prose, prose, prose, section, section, list, entries, address, menu, fields];

function runningLine(author: Author, inner: "top" | "bottom"): string {
  const item = (): string =>
    author.pick([
      author.phrase,
      author.title,
      author.code,
      author.webAddress,
      () => author.figure(3),
      () => author.figure(2),
      () => `${author.word()} ${author.count(1, 9)}/12`,
      () => author.word().slice(0, 2).toUpperCase(),
    ])();
  const places = author.pick([
    "left",
    "center",
    "right",
    "left right",
    "left right",
    "left center right",
    "left left center right",
  ]);
  const items = places.split(" ").map((align) => paragraph(item(), `flex:1;white-space:nowrap;text-align:${align}`));
  const look = `font-size:${author.between(0.75, 1.05)}em;${author.maybe(0.25, "font-weight:bold")};${author.maybe(0.4, `border-${inner}:.5pt solid;padding-${inner}:${author.between(0, 1)}em`)}`;
  return box(items.join(""), `display:flex;gap:2em;margin:${author.between(0.5, 3.5)}em 0;${look}`);
}

function bodyOf(author: Author, size: number): string {
  const columns = Math.min(author.pick([1, 1, 1, 1, 1, 1, 1, 2, 2, 3]), Math.floor(28 / size));
  const parts = columns === 1 ? author.pick(Object.values(KINDS)) : NARROW;
  const isSparse = author.chance(0.15);
  const column = (): string =>
    box(
      author.some(isSparse ? 1 : 6, isSparse ? 2 : 10, () => author.pick(parts)(author)),
      `flex:${author.pick([1, 1, 1, 2])};min-width:0;overflow:hidden`,
    );
  const title = columns > 1 ? author.maybe(0.4, heading(author)) : "";
  return title + box(range(columns).map(column).join(""), `display:flex;gap:${author.between(0.9, 3)}em`);
}

export function typeOf(author: Author, size = author.between(7.5, 12)): string {
  const leading = author.chance(0.08) ? author.between(1.6, 2.3) : author.between(1, 1.5);
  return `font: ${size}pt/${leading} '${author.pick(FONTS)}'`;
}

function madeUpPage(author: Author): string {
  const isDense = author.chance(0.35);
  const size = author.chance(0.08) ? author.between(13, 19) : author.between(7.5, 11.5);
  const style = [
    typeOf(author, size),
    `padding: ${author.between(10, 60)}pt ${author.between(25, 90)}pt`,
    `--gap: ${isDense ? 0 : author.between(0.2, 1.2)}em`,
    `--apart: ${isDense ? author.pick([0, 0.5]) : author.between(0.5, 2)}em`,
    `--indent: ${author.chance(isDense ? 0.4 : 0.05) ? author.between(1, 3) : 0}em`,
    `--align: ${author.chance(0.35) ? "justify" : "left"}`,
  ];
  const head = author.maybe(0.45, runningLine(author, "bottom"));
  const foot = author.maybe(0.5, runningLine(author, "top"));
  return `<section style="${style.join(";")}">${head}${box(bodyOf(author, size), "flex:1;overflow:hidden")}${foot}</section>`;
}

const STYLE = `@page { size: A4; margin: 0 } body, p, ul { margin: 0; padding: 0; list-style: none } h2 { font: inherit }
  section { height: 840pt; box-sizing: border-box; display: flex; flex-direction: column; break-after: page; contain: strict }
  table { border-collapse: collapse; font: inherit }
  td { padding: var(--pad); vertical-align: var(--valign); border-block: var(--rule); border-inline: var(--side) }`;

export function madeUpDocument(name: string, pages: number): string {
  const sections = range(pages).map((page) => madeUpPage(new Author(`${name} ${page}`)));
  return `<!doctype html><meta charset="utf-8"><style>${STYLE}</style>${sections.join("")}`;
}
