import { range } from "../../../../main/support/lists.ts";
import { type Author, box, type Part, paragraph, part, uncapitalised } from "./author.ts";
import { cell } from "./tables.ts";

/** The parts of forms, letterheads and curricula vitae. */

const inline = (text: string, style = ""): string => paragraph(text, `display:inline-block;${style}`);

function blankOf(author: Author): (longest: number) => string {
  const [sign, width] = author.pick<[string, number]>([
    ["_", 0.55],
    [".", 0.28],
    ["…", 1],
  ]);
  return (longest) => sign.repeat(Math.ceil(author.between(2.2, longest) / width));
}

/** Labels with their values, in one or two pairs of columns. */
export const fields: Part = (author) => {
  const label = author.pick([author.label, author.label, author.phrase, author.word, author.title]);
  const width = author.maybe(0.5, `width:${author.between(9, 20)}em`);
  const look = `${width};font-weight:${author.pick(["bold", "normal"])};text-align:${author.pick(["left", "left", "left", "right"])}`;
  const values = [author.figure, author.code, author.phrase, author.title, author.fragment, author.sentence];
  const value = (): string => author.some(1, author.pick([1, 1, 1, 3]), () => paragraph(author.pick(values)()));
  const pairs = author.pick([1, 1, 2]);
  const colon = author.maybe(0.1, cell(paragraph(":")));
  const row = (): string =>
    `<tr>${author.some(pairs, pairs, () => cell(paragraph(label()), look) + colon + cell(value()))}</tr>`;
  const padding = `--pad:${author.pick([0, 0, 0.3])}em ${author.between(0.2, author.pick([0.5, 1, 5]))}em 0 0;--valign:top;${author.maybe(0.3, "white-space:nowrap")}`;
  return part(`<table role="table" style="${padding}">${author.some(1, 7, row)}</table>`);
};

/** Things that tabs or several spaces set apart on one line. */
export const tabbed: Part = (author) => {
  const make = author.pick([
    author.word,
    author.phrase,
    author.label,
    () => `${author.label()} ${author.figure()}`,
    () => `<b>${author.phrase()}</b>&nbsp; ${author.figure()}`,
    () => `☐ ${author.pick([author.word, author.inner])()}`,
  ]);
  const row = (): string => box(author.some(2, 5, () => inline(make(), `margin-right:${author.between(1.2, 7)}em`)));
  return part(author.some(1, 3, row));
};

/** Labels with lines to write on, which are no part of them. */
export const writingLines: Part = (author) => {
  const blank = blankOf(author);
  const label = author.pick([
    author.label,
    author.word,
    author.phrase,
    () => author.pick([author.word, author.title, author.inner, () => uncapitalised(author.fragment(6))])(),
    () => `${author.fragment(8)}?`,
  ]);
  const isDrawn = author.chance(0.4);
  const drawn = (longest: number): string =>
    box("", `display:inline-block;width:${author.between(3, longest)}em;border-bottom:.5pt solid`);
  const field = (longest: number): string => `${inline(label())} ${isDrawn ? drawn(longest) : inline(blank(longest))}`;
  const row = (): string =>
    box(author.pick([field(30), author.some(2, 3, () => field(12), " "), inline(blank(30))]), "white-space:nowrap");
  return part(author.some(2, 5, row), `line-height:${author.between(1.2, 2.2)};overflow:hidden`);
};

/** Sentences in which blanks stand for words. */
export const gapped: Part = (author) => {
  const blank = blankOf(author);
  const filled = (): string => blank(12) + author.pick(["", "", "", " EUR", " %", ` (${author.inner()})`]);
  const text = (): string =>
    author.sentence().replace(/(?<=\p{L} )[\p{L}\d]{5,}(?![^<]*>)/gu, (word) => (author.chance(0.2) ? filled() : word));
  const paragraphs = author.some(1, 3, () => paragraph(author.some(1, 2, text, " ")));
  return part(paragraphs, `line-height:${author.between(1.15, 2)}`);
};

/** Ruled boxes, each with its label at the top and room to write in. */
export const boxes: Part = (author) => {
  const label = (): string => {
    const text = author.pick([
      author.phrase,
      author.label,
      author.title,
      author.sentence,
      () => `${author.title()}:`,
    ])();
    const aside = ` <span style="font-size:.8em">(${author.some(1, 4, author.inner, ", ")})</span>`;
    const choices = box(author.some(2, 3, () => inline(`☐ ${author.word()}`, "margin-right:1em")));
    const note = paragraph(author.sentence(), "font-size:.8em");
    if (author.chance(0.1)) return author.some(2, 3, () => paragraph(author.word()));
    return paragraph(text + author.maybe(0.15, aside)) + author.maybe(0.1, note) + author.maybe(0.2, choices);
  };
  const row = (): string => {
    const cells = range(author.count(1, 5)).map(() => cell(label(), `height:${author.between(1, 4)}em`));
    const width = author.pick(["100%", "100%", `${7 * cells.length}em`]);
    const style = `width:${width};table-layout:fixed;--rule:.5pt solid;--side:.5pt solid;--pad:.15em .4em;--valign:top`;
    return `<table role="table" style="${style}"><tr>${cells.join("")}</tr></table>`;
  };
  return part(author.some(1, 4, row));
};

/** Questions in a ruled table, whose other cells are empty or hold a box to tick. */
export const questionnaire: Part = (author) => {
  const question = author.pick([() => author.sentence().replace(/\.$/, "?"), author.title, author.label]);
  const columns = author.count(0, 3);
  const answers = (make: () => string): string =>
    author.some(columns, columns, () => cell(make(), "width:4em;text-align:center"));
  const tick = author.maybe(0.4, paragraph("☐"));
  const head = `<tr style="font-weight:bold">${cell(paragraph(author.phrase()))}${answers(() => paragraph(author.word()))}</tr>`;
  const row = (): string =>
    `<tr>${cell(paragraph(question()), `height:${author.between(1, 3)}em`)}${answers(() => tick)}</tr>`;
  const style = "width:100%;--rule:.5pt solid;--side:.5pt solid;--pad:.1em .4em;--valign:top";
  return part(`<table role="table" style="${style}">${head}${author.some(2, 7, row)}</table>`);
};

/** The posts of a curriculum vitae, with their dates at one side. */
export const career: Part = (author) => {
  const isDatedLeft = author.chance(0.6);
  const post = (): string => {
    const dates = paragraph(
      `${author.count(1990, 2020)} – ${author.count(2000, 2026)}`,
      `flex:0 0 ${isDatedLeft ? "8em" : "auto"};text-align:${isDatedLeft ? "left" : "right"}`,
    );
    const details = author.some(0, 3, () => paragraph(author.pick([author.title, author.sentence, author.fragment])()));
    const text = box(`<h2 style="font-weight:bold">${author.phrase()}</h2>${details}`, "flex:1");
    return box(isDatedLeft ? dates + text : text + dates, "display:flex;gap:1em;margin-bottom:var(--gap)");
  };
  return part(author.some(2, 4, post));
};
