import { range } from "../../../../main/support/lists.ts";
import { type Author, box, type Part, paragraph, part, uncapitalised } from "./author.ts";

/** The tables of reports, bills, payslips and menus. */

export const cell = (content: string, style = ""): string => `<td style="${style}">${content}</td>`;

interface Column {
  make(): string;
  align: string;
}

function columnOf(author: Author, isFigure: boolean, texts: (() => string)[]): Column {
  const kind = author.count(0, 6);
  const usual = isFigure ? "right" : "left";
  return {
    make: !isFigure ? author.pick(texts) : kind > 5 ? author.code : () => author.figure(kind),
    align: author.pick([usual, usual, usual, "left", "center", "center"]),
  };
}

function tableOf(author: Author, columns: Column[], style: string, below = ""): string {
  const headed = author.pick(["", "", "center", "left"]);
  const header = author.pick([
    author.word,
    author.word,
    author.phrase,
    author.phrase,
    () => author.pick([author.word, author.title])(),
  ]);
  const look = author.pick(["", "font-weight:bold", "font-weight:bold", "font-weight:bold;background:#ddd"]);
  const head = columns.map(({ align }) => cell(paragraph(header()), `text-align:${headed || align};${look}`));
  const empty = author.pick([0, 0, 0.15, 0.4]);
  const content = (make: () => string): string =>
    author.chance(empty)
      ? ""
      : author.some(1, author.chance(make === author.word ? 0.2 : 0.08) ? 3 : 1, () => paragraph(make()));
  const row = (): string =>
    `<tr>${columns.map(({ make, align }) => cell(content(make), `text-align:${align}`)).join("")}</tr>`;
  const rows = author.maybe(0.8, `<tr>${head.join("")}</tr>`) + author.some(2, 8, row) + below;
  return part(`<table role="table" style="${style}">${rows}</table>`);
}

const RULES = [
  "",
  "",
  "--rule:.5pt solid",
  "--rule:.5pt solid;--side:.5pt solid",
  "--rule:.5pt solid;--side:.5pt solid",
];

export const table: Part = (author) => {
  const small = (): string => author.word().toLowerCase();
  const texts = [
    author.word,
    author.word,
    small,
    author.inner,
    author.phrase,
    author.phrase,
    author.title,
    author.fragment,
    author.sentence,
  ];
  const columns = range(author.count(2, author.pick([3, 7]))).map((at) =>
    columnOf(author, author.chance(at === 0 ? 0.2 : 0.4), texts),
  );
  const style = [
    author.pick(RULES),
    `--pad:${author.pick([0, 0, 0.15, 0.4])}em ${author.between(0.3, 1)}em`,
    `--valign:${author.pick(["top", "top", "top", "middle", "middle", "bottom"])}`,
    `width:${author.pick(["100%", "100%", "100%", "auto", "60%"])}`,
    author.maybe(0.25, "table-layout:fixed"),
  ];
  return tableOf(author, columns, style.join(";"));
};

/** Rows of an account, a bill or a payslip, with totals under them. */
export const ledger: Part = (author) => {
  const texts = [author.phrase, author.phrase, author.title, () => author.fragment(7)];
  const columns = [
    ...(author.chance(0.5) ? [columnOf(author, true, [])] : []),
    { make: author.pick(texts), align: "left" },
    ...range(author.count(1, 5)).map(() =>
      columnOf(author, author.chance(0.75), [author.word, () => author.word().toLowerCase()]),
    ),
  ];
  const label = `colspan="${columns.length - 1}" style="text-align:${author.pick(["left", "right"])}"`;
  const total = (): string =>
    `<tr><td ${label}>${paragraph(author.phrase())}</td>${cell(paragraph(author.figure(0)), "text-align:right")}</tr>`;
  const style = [
    author.pick(["", "", "", "--side:.5pt solid", "border:.5pt solid", "border-block:.5pt solid"]),
    `--pad:0 ${author.between(0.15, 1.5)}em;--valign:${author.pick(["top", "bottom"])}`,
    `width:${author.pick(["100%", "auto"])};${author.maybe(0.5, "white-space:nowrap")}`,
  ];
  return tableOf(author, columns, style.join(";"), author.some(0, 3, total));
};

/** A table as a line printer makes it, whose columns only spaces part. */
export const typewritten: Part = (author) => {
  const texts = [author.word, author.phrase, author.label, () => `${author.label()} ${author.figure()}`];
  const columns = range(author.count(2, 6)).map(() => columnOf(author, author.chance(0.55), texts));
  const rows = range(author.count(2, 8)).map((row) =>
    columns.map(({ make }) => (row === 0 ? author.word() : author.maybe(0.85, make())).replace(/&\w+;/g, " ")),
  );
  const widths = columns.map((_, at) => Math.max(...rows.map((row) => row[at].length)) + author.count(1, 3));
  const styleOf = (at: number): string =>
    `padding:0;width:${widths[at]}ch;text-align:${columns[at].align === "right" ? "right" : "left"}`;
  const cells = (row: string[]): string =>
    row.map((text, at) => cell(paragraph(text, "padding-right:1ch"), styleOf(at))).join("");
  const style = `font-family:'Liberation Mono';white-space:nowrap;${author.maybe(0.2, "text-transform:uppercase")}`;
  return part(`<table role="table" style="${style}">${rows.map((row) => `<tr>${cells(row)}</tr>`).join("")}</table>`);
};

export const menu: Part = (author) => {
  const described = author.pick([0, 0, 0, 0.5, 1]);
  const ingredients = (): string => author.some(2, 6, author.inner, ", ");
  const named = author.pick([
    author.phrase,
    author.title,
    () => author.pick([author.phrase, author.title])(),
    () => `${author.word().toUpperCase()}: ${ingredients()}`,
  ]);
  const small = author.pick([0, 0, 0.4, 1]);
  const wrapped = author.chance(0.4) ? (text: string) => author.broken(text) : (text: string) => text;
  const name = (): string => wrapped(author.chance(small) ? uncapitalised(named()) : named());
  const description = author.pick([ingredients, author.title]);
  const nameLook = author.look();
  const look = `${author.pick(["font-weight:normal", "font-style:italic", "font-size:.9em"])}`;
  const details = (): string => author.maybe(described, paragraph(wrapped(description()), look));
  const price = (style = ""): string => paragraph(author.figure(1), `text-align:right;${style}`);
  const flex = `display:flex;gap:1.2em;align-items:${author.pick(["start", "end"])}`;
  const dish = author.pick([
    () => box(box(paragraph(name(), nameLook) + details(), "flex:1") + price(), flex),
    () => box(paragraph(name(), `${nameLook};flex:1`) + price(), flex) + details(),
    // The price follows a tab at the end of the name, or stands on the next line.
    () =>
      box(paragraph(name(), `${nameLook};display:inline`) + price("float:right;margin-left:1em"), "display:flow-root") +
      details(),
    () =>
      box(
        paragraph(name(), nameLook) + details() + author.maybe(0.3, paragraph(author.pick(["+", "/", "***"]))),
        "text-align:center",
      ),
  ]);
  const gap = `margin-bottom:${author.pick([0, 0, 0.5])}em`;
  return part(
    author.some(3, 7, () => box(dish(), gap)),
    `max-width:${author.between(18, 45)}em`,
  );
};
