import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { once, range } from "../../../main/support/lists.ts";
import { seeded } from "../random.ts";
import { data } from "../setup.ts";

/** Made-up pages of office documents. Each paragraph, item, cell and line of an address is an element of its own. */

interface Stock {
  language: string;
  sentences: string[];
  phrases: string[];
}

const stocks = once((): Stock[] => {
  const taught = readdirSync(data("taught")).flatMap((name) => {
    const [languages, ...rows] = readFileSync(data("taught", name), "utf8")
      .split("\n")
      .map((row) => row.split("\t"));
    return rows.flatMap((row) => row.map((text, column) => ({ text, language: languages[column] })));
  });
  return ["de", "de", "en", "fr"].map((language) => {
    const own = taught.flatMap((entry) => (entry.language === language && entry.text ? entry.text : []));
    const corpora = language === "fr" ? [] : ["news", "acquis"];
    const prose = corpora.flatMap((name) =>
      gunzipSync(readFileSync(data("text", "train", `${name}.${language}.gz`)))
        .toString()
        .split("\n")
        .slice(0, 3000),
    );
    const isSentence = (text: string): boolean => /^\p{Lu}.{15,300}[.!?]$/u.test(text);
    return {
      language,
      sentences: [...own, ...prose].filter(isSentence),
      phrases: own.filter((text) => !/[.!?:]$/.test(text)),
    };
  });
});

const FONTS = [
  "Liberation Sans",
  "Liberation Sans",
  "Liberation Serif",
  "Liberation Serif",
  "DejaVu Sans",
  "Liberation Sans Narrow",
  "P052",
  "C059",
  "URW Gothic",
  "Liberation Mono",
];
const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

class PageMaker {
  readonly #random: () => number;
  readonly #stock: Stock;

  constructor(seed: string) {
    this.#random = seeded(seed);
    this.#stock = this.#pick(stocks());
  }

  page(): string {
    const isDense = this.#chance(0.3);
    const leading = this.#chance(0.06) ? this.#between(1.7, 2.3) : this.#between(1.08, 1.5);
    const style = [
      `font: ${this.#between(7.5, 12)}pt/${leading} '${this.#pick(FONTS)}'`,
      `padding: 40pt ${this.#between(30, 90)}pt`,
      `--gap: ${isDense ? 0 : this.#between(0.2, 1.2)}em`,
      `--indent: ${this.#chance(isDense ? 0.5 : 0.05) ? this.#between(1, 3) : 0}em`,
      `--align: ${this.#chance(0.4) ? "justify" : "left"}`,
    ];
    const columns = this.#pick([1, 1, 1, 1, 1, 2, 2, 3]);
    const isSparse = this.#chance(0.3);
    const parts = (): string => this.#some(isSparse ? 1 : 7, isSparse ? 2 : 12, () => this.#part(columns));
    const body = range(columns).map(() => `<div style="flex:1;min-width:0">${parts()}</div>`);
    return `<section style="${style.join(";")}"><div style="display:flex;gap:${this.#between(0.9, 3)}em">${body.join("")}</div></section>`;
  }

  #part(columns: number): string {
    const anywhere = [
      this.#prose,
      this.#prose,
      this.#prose,
      this.#heading,
      this.#heading,
      this.#list,
      this.#list,
      this.#address,
      this.#menu,
      this.#fields,
      this.#fields,
      this.#roster,
    ];
    const wide = [this.#table, this.#table, this.#ledger, this.#ledger, this.#sideBySide];
    return this.#pick(columns === 1 ? [...anywhere, ...wide] : anywhere).call(this);
  }

  #between(low: number, high: number): number {
    return low + this.#random() * (high - low);
  }

  #chance(share: number): boolean {
    return this.#random() < share;
  }

  #pick<T>(items: T[]): T {
    return items[Math.floor(this.#random() * items.length)];
  }

  #count(low: number, high: number): number {
    return Math.floor(this.#between(low, high + 1));
  }

  #some(low: number, high: number, make: (index: number) => string, separator = ""): string {
    return range(this.#count(low, high)).map(make).join(separator);
  }

  #phrase(): string {
    const text = escaped(this.#pick(this.#stock.phrases));
    return text[0].toUpperCase() + text.slice(1);
  }

  #word(): string {
    return this.#phrase().split(" ")[0];
  }

  /** The start of a sentence, which reads like a long heading or an item. */
  #fragment(most = 12): string {
    const words = this.#pick(this.#stock.sentences).slice(0, -1).split(" ").slice(0, this.#count(3, most));
    // It should end in a noun, as a heading does.
    const noun = this.#stock.language === "de" && this.#chance(0.9) ? /^\p{Lu}[\p{L}-]{3,}$/u : /^[\p{L}-]{6,}$/u;
    while (words.length > 1 && !noun.test(words.at(-1) ?? "")) words.pop();
    return escaped(words.join(" "));
  }

  #sentence(): string {
    const text = escaped(this.#pick(this.#stock.sentences));
    if (this.#chance(0.06)) return text.replace(/\.$/, ` ${this.#some(3, 90, () => this.#figure(2), ", ")}.`);
    if (this.#chance(0.25))
      return text.replace(/(?<=\p{L} )(?=\p{L}{5})/gu, () =>
        this.#chance(0.2)
          ? `${this.#pick([this.#figure(), this.#figure(), "–", `${this.#count(1, 20)}.${this.#pick(["", "1", "43"])}`, "(b)"])} `
          : "",
      );
    const tag = this.#pick(["b", "i"]);
    const marked = this.#chance(0.08) ? text.replace(/(?<= )\p{L}+( \p{L}+){0,5}(?= )/u, `<${tag}>$&</${tag}>`) : text;
    return this.#chance(0.03) ? `<b>${text}</b>` : marked;
  }

  #figure(kind = this.#count(0, 5)): string {
    const whole = this.#count(1, 10 ** this.#count(1, 4));
    const date = `${this.#count(10, 28)}.0${this.#count(1, 9)}.20${this.#count(10, 29)}`;
    return [
      `${whole},${this.#count(10, 99)}`,
      `${whole},${this.#count(10, 99)} €`,
      `${whole}`,
      date,
      `${whole} kg`,
      `${this.#count(1, 99)} %`,
    ][kind];
  }

  #prose(): string {
    const paragraph = (): string => {
      const lead = this.#chance(0.1) ? `<b>${this.#phrase()}${this.#pick([":", "."])}</b> ` : "";
      const text = this.#some(1, 3, () => this.#sentence(), this.#pick([" ", " ", "&nbsp; "]));
      return `<p class="prose">${lead}${this.#chance(0.1) ? text.replace(/\.$/, ":") : text}</p>`;
    };
    const centred = this.#chance(0.06) ? "--align:center;--indent:0" : "";
    return `<div style="${centred}">${this.#some(1, 3, paragraph)}</div>`;
  }

  #heading(): string {
    const look = this.#pick([
      "font-weight:bold",
      "font-weight:bold",
      "font-weight:bold;font-size:1.3em",
      "font-size:1.6em",
      "font-style:italic",
      "text-transform:uppercase",
      "color:#247",
      "text-decoration:underline",
      "",
    ]);
    const text = this.#chance(0.5) ? this.#phrase() : this.#fragment(18);
    const style = `${look};margin:.7em 0 ${this.#pick([0, 0, 0.4])}em;text-align:${this.#pick(["left", "left", "left", "center"])}`;
    const smallPrint = this.#chance(0.15)
      ? `<p style="font-size:${this.#between(0.8, 0.96)}em">(${this.#fragment()})</p>`
      : "";
    return `<h2 style="${style}">${this.#pick(["", "", `${this.#count(1, 9)}. `])}${text}</h2>${smallPrint}`;
  }

  #list(mayNest = true): string {
    const marker = this.#pick<(index: number) => string>([
      () => "•",
      () => "-",
      () => "–",
      (at) => `${at + 1}.`,
      (at) => `(${"abcdefg"[at]})`,
      (at) => `${"abcdefg"[at]})`,
      (at) => `2.${at + 1}`,
      () => "",
      () => "",
    ]);
    const lower = (text: string): string => text[0].toLowerCase() + text.slice(1);
    const item = this.#pick([
      () => this.#phrase(),
      () => this.#fragment(25),
      () => this.#sentence(),
      () => this.#some(1, 2, () => this.#sentence(), " "),
      () => `${lower(this.#fragment(25))}${this.#pick([",", ";", ""])}`,
    ]);
    const hang = this.#chance(0.75) ? this.#between(1.6, 3) : 0;
    const gap = this.#pick([0, 0, 0.3]);
    const row = (index: number): string => {
      const style = `margin-bottom:${gap}em;text-align:var(--align);padding-left:${hang}em`;
      if (!marker(index)) return `<p style="${style}">${item()}</p>`;
      const label = hang
        ? `<span style="display:inline-block;width:${hang}em;margin-left:-${hang}em">${marker(index)}</span>`
        : `${marker(index)} `;
      const nested =
        mayNest && this.#chance(0.2)
          ? `<div style="margin:-.6em 0 -.6em ${this.#between(1, 3)}em">${this.#list(false)}</div>`
          : "";
      return `<p style="${style}">${label}${item()}</p>${nested}`;
    };
    return `<div class="part">${this.#some(2, 6, row)}</div>`;
  }

  #address(): string {
    const kinds = [
      () => this.#phrase(),
      () => `${this.#phrase()} ${this.#count(1, 99)}`,
      () => `${this.#count(10000, 99999)} ${this.#phrase()}`,
      () => `${this.#phrase()}: ${this.#figure()}`,
      () => `${this.#phrase()}: ${this.#fragment(8)}`,
      () =>
        `info@${this.#phrase()
          .toLowerCase()
          .replace(/[^a-z]/g, "")}.org`,
    ];
    const lines = this.#some(2, 6, () => `<p>${this.#pick(kinds)()}</p>`);
    return `<div class="part" style="text-align:${this.#pick(["left", "left", "left", "right", "center"])}">${lines}</div>`;
  }

  #menu(): string {
    const isPriced = this.#chance(0.8);
    const described = this.#pick([0, 0.5, 1]);
    const weight = this.#pick(["bold", "normal"]);
    const look = this.#pick(["", "font-style:italic", "font-size:.9em"]);
    const dish = (): string => {
      const name = `<p style="font-weight:${weight}">${this.#chance(0.5) ? this.#phrase() : this.#fragment()}</p>`;
      const description = this.#chance(described)
        ? `<p style="${look}">${this.#some(2, 7, () => this.#phrase(), ", ")}</p>`
        : "";
      return `<div style="display:flex;gap:1.2em"><div style="flex:1">${name}${description}</div>${isPriced ? `<p>${this.#figure(1)}</p>` : ""}</div>`;
    };
    return `<div class="part" style="text-align:${isPriced ? "left" : "center"}">${this.#some(3, 6, dish)}</div>`;
  }

  #fields(): string {
    const colon = this.#pick([":", ":", ""]);
    const weight = this.#pick(["bold", "normal"]);
    const value = (): string =>
      this.#pick([() => this.#figure(), () => this.#phrase(), () => this.#fragment(), () => this.#sentence()])();
    const pairs = this.#pick([1, 1, 2]);
    const row = (): string =>
      `<tr>${this.#some(pairs, pairs, () => `<td style="font-weight:${weight}">${this.#phrase()}${colon}</td><td>${value()}</td>`)}</tr>`;
    return `<table class="part" style="${this.#pick(["", "white-space:nowrap", "white-space:nowrap;border:.5pt solid"])};--pad:0 ${this.#between(0.7, 4)}em 0 0;--valign:top">${this.#some(1, 6, row)}</table>`;
  }

  #table(): string {
    const columns = range(this.#count(2, this.#pick([3, 7]))).map((column) => {
      const kind = this.#count(0, 5);
      const words = this.#pick([
        () => this.#phrase(),
        () => this.#phrase(),
        () => this.#fragment(),
        () => this.#sentence(),
      ]);
      const isFigure = this.#chance(column === 0 ? 0.2 : 0.6);
      return {
        make: isFigure ? () => this.#figure(kind) : words,
        align: this.#pick([isFigure ? "right" : "left", isFigure ? "right" : "left", "left", "center"]),
      };
    });
    const cells = (tag: string): string =>
      columns
        .map(
          ({ make, align }) =>
            `<${tag} style="text-align:${align}">${tag === "th" ? this.#phrase() : this.#chance(0.1) ? "" : make()}</${tag}>`,
        )
        .join("");
    const rules = this.#pick(["", "", "--rule:.5pt solid", "--rule:.5pt solid;--side:.5pt solid"]);
    const style = `${rules};--pad:${this.#pick([0, 0, 0.15, 0.4])}em ${this.#between(0.4, 1)}em;--valign:${this.#pick(["top", "top", "middle", "bottom"])};width:${this.#pick(["100%", "auto", "50%"])}`;
    return `<table class="part" style="${style}"><tr>${cells("th")}</tr>${this.#some(2, 7, () => `<tr>${cells("td")}</tr>`)}</table>`;
  }

  /** A table whose rows are single lines, as in accounts and statistics. */
  #ledger(): string {
    const label = this.#pick([() => this.#word(), () => this.#phrase(), () => this.#fragment(7)]);
    const kinds = range(this.#count(1, 6)).map(() => this.#count(0, 7));
    const isNumbered = this.#chance(0.3);
    const cell = (text: string, align: string): string => `<td style="text-align:${align}">${text}</td>`;
    const row = (): string => {
      const figures = kinds.map((kind) =>
        kind > 5
          ? cell(this.#word().toLowerCase(), "left")
          : cell(this.#chance(0.15) ? "" : this.#figure(kind), "right"),
      );
      return `<tr>${isNumbered ? cell(this.#figure(2), "right") : ""}${cell(label(), "left")}${figures.join("")}</tr>`;
    };
    const style = `white-space:nowrap;--pad:0 ${this.#between(0.35, 1.5)}em;width:${this.#pick(["100%", "auto"])}`;
    return `<table class="part" style="${style};${this.#pick(["", "", "--side:.5pt solid", "border:.5pt solid", "border-block:.5pt solid;--side:.5pt solid"])}">${this.#some(2, 10, row)}</table>`;
  }

  /** Lines without markers, none of which wraps: names, labels of a form, a legend or maxims. */
  #roster(): string {
    const named = (): string => `${this.#phrase()}${this.#pick([",", " –", ":"])} ${this.#phrase()}`;
    const kinds = [
      () => this.#word(),
      () => this.#phrase(),
      () => `${this.#phrase()}:`,
      named,
      named,
      () => `${this.#fragment(7)}.`,
    ];
    const make = this.#pick(kinds);
    return `<div class="part" style="white-space:nowrap;overflow:hidden">${this.#some(2, 9, () => `<p>${make()}</p>`)}</div>`;
  }

  #sideBySide(): string {
    const column = (): string =>
      `<div style="flex:1;min-width:0">${this.#pick([this.#address, this.#prose, this.#list]).call(this)}</div>`;
    return `<div style="display:flex;gap:${this.#between(1, 4)}em;${this.#pick(["", "--align:justify"])}">${this.#some(2, 4, column)}</div>`;
  }
}

const STYLE = `@page { size: A4; margin: 0 } body, p { margin: 0 } h2 { font: inherit }
  section { height: 750pt; overflow: hidden; break-after: page; contain: strict }
  .prose { text-align: var(--align); text-indent: var(--indent); margin-bottom: var(--gap) }
  .part { margin: .6em 0 } table { border-collapse: collapse; font: inherit }
  td, th { padding: var(--pad); vertical-align: var(--valign); border-block: var(--rule); border-inline: var(--side) }`;

export function madeUpDocument(name: string, pages: number): string {
  const sections = range(pages).map((page) => new PageMaker(`${name} ${page}`).page());
  // Chromium gives no tags to the cells of a table that it takes for mere layout.
  const body = sections.join("").replace(/(<t[dh]\b[^>]*>)(.*?)(?=<\/t[dh]>)/g, "$1<p>$2</p>");
  return `<!doctype html><meta charset="utf-8"><style>${STYLE}</style>${body}`;
}
