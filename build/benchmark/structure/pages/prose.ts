import { type Author, box, type Part, paragraph, part, uncapitalised } from "./author.ts";

/** The parts of running text. */

const RUNNING = "text-align:var(--align);text-indent:var(--indent);margin-bottom:var(--gap)";

export const prose: Part = (author) => {
  const spacing = author.pick([" ", " ", " ", "&nbsp; "]);
  const text = (): string => {
    const lead = author.maybe(0.1, `<b>${author.pick([author.label(), `${author.phrase()}.`])}</b>${spacing}`);
    const sentences = author.some(1, 4, author.sentence, spacing);
    const ended = author.chance(0.15) ? sentences.replace(/\.$/, author.pick([":", ":", ""])) : sentences;
    return lead + (author.chance(0.03) ? author.broken(ended) : ended);
  };
  const look = author.pick([
    ...Array(14).fill(""),
    "--align:center;--indent:0",
    "font-weight:bold",
    "font-style:italic;margin:0 3em",
    "font-size:.8em",
    `line-height:${author.between(1.6, 2.2)}`,
    "border:.5pt solid;padding:.4em",
    "background:#e8e8e8;padding:.5em",
  ]);
  const picture = `float:${author.pick(["left", "right"])};width:35%;height:5em;margin:.2em .6em;background:#9ab`;
  const paragraphs = author.some(1, 3, () => paragraph(text(), RUNNING));
  const numbers = box(
    author.some(40, 40, (at) => paragraph(`${at + 1}`)),
    "position:absolute;left:0;width:1.5em;text-align:right",
  );
  if (author.chance(0.02))
    return box(numbers + paragraphs, "position:relative;overflow:hidden;padding-left:3em;--gap:0");
  return box(author.maybe(0.05, box("", picture)) + paragraphs, `display:flow-root;${look}`);
};

export const heading: Part = (author) => {
  const look = author.pick([
    "font-weight:bold",
    "font-weight:bold",
    `font-weight:bold;font-size:${author.between(1.1, 2.4)}em;line-height:1.15`,
    `font-weight:bold;font-size:${author.between(1.1, 1.5)}em`,
    `font-size:${author.between(1.2, 2.6)}em;line-height:1.2`,
    "font-style:italic",
    "font-style:italic;font-weight:bold",
    "font-weight:bold;font-size:.95em;font-family:Liberation Sans",
    "text-transform:uppercase",
    "text-transform:uppercase;font-weight:bold",
    "color:#247;font-size:1.15em",
    "text-decoration:underline",
    "font-weight:bold;background:#ccd;padding:.2em",
    "font-weight:bold;border-bottom:.5pt solid",
  ]);
  const words = author.pick([author.phrase, author.phrase, author.title, () => author.fragment(16)])();
  const text = author.chance(0.2) ? author.broken(words) : words;
  const align = `text-align:${author.pick(["left", "left", "left", "left", "left", "left", "center", "center", "center", "right"])}`;
  const count = author.count(1, 9);
  const number = author.pick(["", "", "", `${count}. `, `${count}.2 `, `§ ${count} `]);
  const smallPrint = paragraph(`(${author.fragment()})`, `font-size:${author.between(0.75, 1)}em;${align}`);
  const margin = `margin:${author.between(0.5, 1.5)}em 0 ${author.pick([0, 0, 0.4, 0.8])}em`;
  return `<h2 style="${look};${margin};${align}">${number}${text}</h2>${author.maybe(0.12, smallPrint)}`;
};

export const section: Part = (author) => heading(author) + author.pick([prose, prose, list])(author);

const DRAWN_BULLET = '<span style="display:inline-block;width:.4em;height:.4em;background:#000"></span>';

export function list(author: Author, mayNest = true): string {
  const bullet = author.pick(["•", "•", "-", "-", "–", "&gt;", "☐", DRAWN_BULLET]);
  const marker = author.pick<(index: number) => string>([
    () => bullet,
    () => bullet,
    () => bullet,
    (at) => `${at + 1}.`,
    (at) => `(${at + 1})`,
    (at) => `${"abcdefg"[at]})`,
    (at) => `2.${at + 1}`,
  ]);
  const closing = author.pick([",", ";", "", "."]);
  const item = author.pick([
    author.phrase,
    author.title,
    () => author.fragment(25),
    author.sentence,
    () => author.some(1, 3, author.sentence, " "),
    () => uncapitalised(author.fragment(25)) + closing,
  ]);
  const hang = author.chance(0.75) ? author.between(marker(0) === bullet ? 0.9 : 1.7, 3) : 0;
  const style = `margin-bottom:${author.pick([0, 0, 0.3, 0.7])}em;text-align:var(--align);padding-left:${hang}em`;
  const row = (index: number): string => {
    const label = hang
      ? `<span style="display:inline-block;width:${hang}em;margin-left:-${hang}em">${marker(index)}</span>`
      : `${marker(index)} `;
    const nested = mayNest && author.chance(0.15) ? box(list(author, false), "--apart:0;margin-left:2em") : "";
    return `<li>${paragraph(label + item(), style)}${nested}</li>`;
  };
  const lead = mayNest && author.chance(0.4) ? paragraph(author.fragment(20) + author.pick([":", ":", ""])) : "";
  return part(
    `${lead}<ul role="list" style="margin-left:${author.pick([0, 0, 1.5])}em">${author.some(2, 6, row)}</ul>`,
  );
}

/** Entries without markers, which may wrap. */
export const entries: Part = (author) => {
  const numbering = author.pick([":", " -", ""]);
  const make = author.pick([
    author.word,
    author.phrase,
    author.phrase,
    author.label,
    author.title,
    author.sentence,
    author.inner,
    () => `${author.phrase()}${author.pick([",", " –", ":"])} ${author.phrase()}`,
    () => `${author.phrase()} (${author.figure()})`,
    () => `${author.code()}: ${author.fragment(16)}`,
    () => `<b>${author.label()}</b> ${author.fragment(20)}`,
    () => uncapitalised(author.fragment(10)),
    () => uncapitalised(author.phrase()),
    () => `${author.count(1, 30)}${numbering} ${author.pick([author.webAddress, author.title, author.sentence])()}`,
    () => `${author.word().toUpperCase()}: ${author.some(2, 5, author.inner, ", ")}`,
    () => `${author.pick([author.code, author.word, author.inner])()} – ${author.phrase()}`,
  ]);
  const style = `margin-bottom:${author.pick([0, 0, 0, 0.4])}em;${author.look()}`;
  return part(author.some(2, 9, () => paragraph(make(), style)));
};

/** One long sentence, set off clause by clause, as in the preamble of a law. */
export const clauses: Part = (author) => {
  const closing = author.pick([",", ",", ";"]);
  const style = `text-align:var(--align);margin-bottom:${author.between(0.4, 1.6)}em`;
  return part(
    author.some(3, 8, () => paragraph(uncapitalised(author.fragment(author.pick([8, 40]))) + closing, style)),
  );
};

export const address: Part = (author) => {
  const street = (): string =>
    author.pick([`${author.word()} ${author.count(1, 99)}`, `${author.count(1, 999)} ${author.word()} St,`]);
  const town = (): string => `${author.count(10000, 99999)} ${author.word()}`;
  const other = (): string =>
    author.pick([
      author.phrase,
      () => `${author.word()} ${author.word()}${author.pick(["", " GmbH", " Ltd.", ","])}`,
      () => `${author.label()} ${author.figure()}`,
      () => `${author.label()} ${author.fragment(8)}`,
      () => `Tel. +${author.some(3, 4, () => author.figure(2), " ")}`,
      () => `${author.pick(["c/o", "z. Hd.", "à l’attention de", "Attn."])} ${author.word()} ${author.word()}`,
      author.webAddress,
      author.word,
      author.title,
    ])();
  const lines = [other, ...(author.chance(0.6) ? [street, town] : []), other, other].slice(0, author.count(2, 5));
  const align = author.pick(["left", "left", "left", "right", "right", "center"]);
  return part(lines.map((make) => paragraph(make())).join(""), `text-align:${align};${author.look()}`);
};

/** A letter's date, subject, greeting and closing. */
export const letter: Part = (author) => {
  const spaced = `margin-top:${author.pick([0, 0.6, 1.2])}em`;
  const date = paragraph(`${author.word()}, ${author.figure(3)}`, `text-align:${author.pick(["left", "right"])}`);
  const subject = `<h2 style="font-weight:bold;margin:1em 0">${author.title()}</h2>`;
  const opening =
    paragraph(`${author.fragment(4)},`) + paragraph(uncapitalised(author.sentence()), `${spaced};${RUNNING}`);
  return (
    address(author) + date + subject + opening + prose(author) + paragraph(author.phrase(), spaced) + address(author)
  );
};

/** A page ends in the middle of a sentence, with its number under it. */
export const brokenOff: Part = (author) => {
  const text = paragraph(`${author.some(1, 3, author.sentence, " ")} ${author.fragment(20)}`, RUNNING);
  const number = author
    .pick(["#", "#", "#", "– # –", "#/12", `${author.word()} #`])
    .replace("#", `${author.count(1, 120)}`);
  const place = `text-align:${author.pick(["center", "center", "right"])};margin-top:${author.between(0.6, 1.8)}em`;
  return part(
    box(text, `--gap:0;${author.maybe(0.7, "--align:justify;text-align-last:justify")}`) + paragraph(number, place),
  );
};

export const formula: Part = (author) => {
  const term = (): string => author.pick(["<i>x</i>", "<i>f</i> (<i>y</i>)", "2<i>a</i>", "(<i>n</i> − 1)", "1"]);
  const place = author.pick(["text-align:center", "text-align:center", "margin-left:4em"]);
  const terms = paragraph(
    `${term()} = ${author.some(1, 7, term, " + ")}`,
    `${place};margin-block:${author.between(0, 0.9)}em`,
  );
  return paragraph(author.fragment(30), RUNNING) + terms + paragraph(uncapitalised(author.sentence()), RUNNING);
};

/** Centred words in a shape, as on a slide, in a chart or in a speech bubble. */
export const shapes: Part = (author) => {
  const look = author.pick(["border:.7pt solid", "background:#cde", "border-radius:2em;background:#dde", ""]);
  const make = author.pick([author.phrase, author.title, author.sentence]);
  const capitals = author.maybe(0.25, "text-transform:uppercase");
  const shape = (): string =>
    box(
      paragraph(author.chance(0.4) ? author.broken(make()) : make()),
      `${look};padding:${author.between(0.4, 1.5)}em;width:${author.between(7, 16)}em;text-align:center;${capitals}`,
    );
  return part(author.some(1, 4, shape), "display:flex;flex-wrap:wrap;gap:1.5em;align-items:center");
};

export const contents: Part = (author) => {
  const dots = author.pick([".", ". ", ""]).repeat(160);
  const leader = paragraph(dots, "flex:1 0 0;width:0;overflow:hidden;white-space:nowrap");
  const row = (index: number): string => {
    const title = paragraph(
      `${index + 1}.1 ${author.pick([author.phrase, author.title, () => author.fragment(16)])()}`,
    );
    const number = paragraph(`${author.count(1, 120)}`, "text-align:right");
    return box(title + leader + number, "display:flex;gap:.3em;align-items:end");
  };
  return part(author.some(4, 9, row));
};
