import { range } from "../../../../main/support/lists.ts";
import { seeded } from "../../random.ts";
import { type Stock, stocks } from "./stock.ts";

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
export const uncapitalised = (text: string): string => text[0].toLowerCase() + text.slice(1);

/** By their place in the stock: mostly German, English and French. */
const LANGUAGE_MIX = [0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4, 5];

/** Throws the dice and writes the words of one made-up page, as HTML. */
export class Author {
  readonly #random: () => number;
  readonly #stock: Stock;
  readonly #divides: boolean;

  constructor(seed: string) {
    this.#random = seeded(seed);
    this.#stock = stocks()[this.pick(LANGUAGE_MIX)];
    this.#divides = this.chance(0.2);
  }

  between(low: number, high: number): number {
    return low + this.#random() * (high - low);
  }

  count(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(share: number): boolean {
    return this.#random() < share;
  }

  maybe(share: number, text: string): string {
    return this.chance(share) ? text : "";
  }

  pick<T>(items: T[]): T {
    return items[Math.floor(this.#random() * items.length)];
  }

  some(low: number, high: number, make: (index: number) => string, separator = ""): string {
    return range(this.count(low, high)).map(make).join(separator);
  }

  readonly phrase = (): string => capitalised(escaped(this.pick(this.#stock.phrases)));

  readonly word = (): string =>
    capitalised(
      this.phrase()
        .split(" ")
        .at(this.pick([0, -1])) || "A",
    );

  readonly label = (): string => `${this.phrase()}${this.#stock.language === "fr" ? "&nbsp;:" : ":"}`;

  /** The start of a sentence, which reads like a long heading or an item, and like them ends in a noun. */
  readonly fragment = (most = 12): string => {
    const words = this.pick(this.#stock.sentences).slice(0, -1).split(" ").slice(0, this.count(3, most));
    const noun = this.#stock.language === "de" && this.chance(0.9) ? /^\p{Lu}[\p{L}-]{3,}$/u : /^[\p{L}-]{6,}$/u;
    while (words.length > 1 && !noun.test(words.at(-1) ?? "")) words.pop();
    return escaped(words.join(" "));
  };

  /** Nouns with small words between them, as in a title, a dish or a table's header. */
  readonly title = (): string => {
    const links = {
      de: "und mit für der von zur oder bei",
      en: "and with for of or to",
      fr: "et de pour avec du à ou",
    };
    const link = (): string => this.pick((links[this.#stock.language as "de"] ?? "/ &amp;").split(" "));
    const aside = this.maybe(0.2, ` (${this.some(1, 3, this.inner, ", ")})`);
    return this.roughened(
      `${this.phrase()}${this.some(1, 2, () => `${this.chance(0.2) ? "," : ` ${link()}`} ${this.inner()}`)}${aside}`,
    );
  };

  /** A phrase as it is spelled inside a sentence. */
  readonly inner = (): string => (this.#stock.language === "de" ? this.phrase() : uncapitalised(this.phrase()));

  readonly sentence = (): string => this.roughened(this.#variedSentence());

  #variedSentence(): string {
    const text = escaped(this.pick(this.#stock.sentences));
    if (this.chance(0.04)) return text.replace(/\.$/, ` ${this.some(3, 60, () => this.figure(2), ", ")}.`);
    const path = (): string =>
      this.some(2, 6, () => this.word().toLowerCase().replace(/\W/g, ""), this.pick(["/<wbr>", "-", "_<wbr>"]));
    if (this.chance(0.02)) return text.replace(/\.$/, ` https://example.<wbr>org/<wbr>${path()}.`);
    const insertion = (): string =>
      this.pick([this.figure(), this.figure(), "–", `${this.count(1, 20)}.`, "(b)", this.code(), `(${this.inner()})`]);
    if (this.chance(0.25))
      return text.replace(/(?<=\p{L} )(?=\p{L}{5})/gu, () => (this.chance(0.2) ? `${insertion()} ` : ""));
    const look = this.pick([
      "font-weight:bold",
      "font-weight:bold",
      "font-style:italic",
      "color:#06c",
      "background:#fe8",
      "text-decoration:underline",
    ]);
    const stretch = this.chance(0.04) ? /.+/ : this.chance(0.12) && /(?<= )\p{L}+( \p{L}+){0,5}(?= )/u;
    return stretch ? text.replace(stretch, `<span style="${look}">$&</span>`) : text;
  }

  readonly code = (): string =>
    `${this.word().slice(0, this.count(1, 3)).toUpperCase()}${this.pick(["", "-", " "])}${this.figure(2)}`;

  readonly figure = (kind = this.count(0, 5)): string => {
    const whole = this.count(1, 10 ** this.count(1, 4));
    const amount = `${whole}${this.#stock.language === "en" ? "." : ","}${this.count(10, 99)}`;
    const date = `${this.count(10, 28)}.0${this.count(1, 9)}.20${this.count(10, 29)}`;
    const unit = this.pick(["kg", "mg", "Stk.", "h", "EUR", "mm"]);
    return [amount, `${amount} €`, `${whole}`, date, `${whole} ${unit}`, `${this.count(1, 99)} %`][kind];
  };

  /** For a stack of short lines. */
  readonly look = (): string =>
    this.pick([
      "",
      "",
      "",
      "",
      "",
      "font-weight:bold",
      "font-weight:bold",
      "font-style:italic",
      "font-size:.75em",
      "text-transform:uppercase",
    ]);

  readonly webAddress = (): string =>
    `${this.pick(["info@", "www.", "https://"])}${this.phrase().toLowerCase().replace(/\W/g, "")}.org`;

  /** Broken into lines by hand before they are full, beside a small word or a comma, where a reader sees it go on. */
  broken(text: string): string {
    const length = this.count(14, 60);
    let end = 0;
    return text.replace(/(?:(?<=,| \p{Ll}{1,4}) | (?=\p{Ll}{1,4} ))(?![^<]*>)/gu, (space, at) => {
      if (at - end < length * this.between(0.7, 1.3)) return space;
      end = at;
      return " <br>";
    });
  }

  /** With what real typing leaves in a text: double spaces, small pictures, and words that may be divided. */
  roughened(text: string): string {
    const picture = '<span style="display:inline-block;width:3em;height:2.6em;background:#9ab"></span>';
    const spaced = text.replace(/ (?![^<]*>)/g, () =>
      this.chance(0.012)
        ? this.pick(["&nbsp; ", '<span style="word-spacing:.45em"> </span>'])
        : this.chance(0.001)
          ? ` ${picture} `
          : " ",
    );
    return this.#divides
      ? spaced.replace(/(?<=\p{L}{2}[aeiou])(?=[b-df-hj-np-tv-z][aeiou]\p{L})(?![^<]*>|\w*;)/gu, "&shy;")
      : spaced;
  }
}

/** Writes one part of a page. */
export type Part = (author: Author) => string;

export const paragraph = (text: string, style = ""): string => `<p style="${style}">${text}</p>`;
export const box = (content: string, style = ""): string => `<div style="${style}">${content}</div>`;
export const part = (content: string, style = ""): string => box(content, `margin:var(--apart) 0;${style}`);
