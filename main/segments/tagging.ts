import { type Inline, type Markup, parseMarkup, toMarkup } from "../../shared/markup.ts";
import { ATOM, type Segment } from "../../shared/segment.ts";
import { WORD } from "../language/writing.ts";
import { splitWhere } from "../support/lists.ts";

/** Text with its styles and fixed items. Their keys are the format's own, and mean the same in all its segments. */
export interface StyledText {
  /** In the normal form of `fold`, with `ATOM` for each fixed item. */
  text: string;
  /** For each character, the key of its style or of the fixed item that it stands for. */
  keys: string[];
  /** The key of the style that needs no tag. */
  plain: string;
  /** What a fixed item reads, or the name of a style. */
  labelOf(key: string): string;
}

/** A word, a mark, a space or a fixed item. */
export interface Token {
  text: string;
  start: number;
  key: string;
}

export const TOKEN = new RegExp(`${WORD}|\\p{N}+|[\\s\\S]`, "gv");
/** A no-break space is the translator's choice; other white space and control characters are not. */
const BLANK = /(?:[^\S\u00a0\u202f]|[\p{Cc}\ufffc])+/gu;

/** Tagged text as styled text, with its tags' numbers as the keys. */
export function styledTextOf(markup: Markup, labels: Segment["labels"]): StyledText {
  const keys: string[] = [];
  let text = "";
  let style = "";
  for (const inline of parseMarkup(markup)) {
    if (typeof inline === "string") {
      text += inline;
      keys.length = text.length;
      keys.fill(style, text.length - inline.length);
    } else if (inline.kind === "atom") {
      text += ATOM;
      keys.push(String(inline.id));
    } else style = inline.kind === "open" ? String(inline.id) : "";
  }
  return { text, keys, plain: "", labelOf: (key) => labels[Number(key)] ?? "" };
}

/** Tagged text from tokens. `idOf` gives no number for the plain style, or for a fixed item that is to be left out. */
export function markupOf(tokens: Omit<Token, "start">[], idOf: (key: string) => number | undefined): Markup {
  const groups = splitWhere(
    tokens,
    (token, [first]) => token.text === ATOM || first.text === ATOM || token.key !== first.key,
  );
  const inlines = groups.flatMap((group): Inline[] => {
    const id = idOf(group[0].key);
    const text = group.map((token) => token.text).join("");
    if (text === ATOM) return id === undefined ? [] : [{ kind: "atom", id }];
    return id === undefined ? [text] : [{ kind: "open", id }, text, { kind: "close", id }];
  });
  return toMarkup(inlines);
}

/** Numbers a sentence's styles and fixed items, and goes between text with those tags and tokens. */
export class Tagging {
  readonly text: string;
  /** For each character. A space has the style of its neighbours only if they agree. */
  readonly keys: string[];
  readonly plain: string;
  readonly source: Markup;
  readonly labels: Record<number, string> = {};
  readonly #ids = new Map<string, number>();
  readonly #styles = new Map<number, string>();
  readonly #atoms = new Map<number, string>();

  /** Of text that has its tags already, and keeps their numbers. */
  static of({ source, labels }: Pick<Segment, "source" | "labels">): Tagging {
    return new Tagging(styledTextOf(source, labels), Number);
  }

  constructor({ text, keys, plain, labelOf }: StyledText, numberOf?: (key: string) => number) {
    const styleAt = (at: number): string => (text[at] === ATOM ? plain : (keys[at] ?? plain));
    this.text = text;
    this.plain = plain;
    this.keys = keys.map((key, at) => {
      if (text[at] !== " ") return key;
      return styleAt(at - 1) === styleAt(at + 1) ? styleAt(at - 1) : plain;
    });
    for (let at = 0; at < this.keys.length; at++) {
      const key = this.keys[at];
      if (key === plain || this.#ids.has(key)) continue;
      const id = numberOf?.(key) ?? this.#ids.size + 1;
      this.#ids.set(key, id);
      (text[at] === ATOM ? this.#atoms : this.#styles).set(id, key);
      this.labels[id] = labelOf(key);
    }
    this.source = this.hasTags ? this.write(this.keys.map((key, at) => ({ text: text[at], key }))) : toMarkup([text]);
  }

  get hasTags(): boolean {
    return this.#ids.size > 0;
  }

  get hasStyles(): boolean {
    return this.#styles.size > 0;
  }

  /** What each fixed item reads, in their order. */
  get atoms(): string[] {
    return [...this.text.matchAll(/\ufffc/g)].map(({ index }) => this.labels[this.#ids.get(this.keys[index]) ?? 0]);
  }

  /** The style of a character. A fixed item has none of its own. */
  styleAt(at: number): string {
    return this.text[at] === ATOM ? this.plain : (this.keys[at] ?? this.plain);
  }

  /** Styles and fixed items that this sentence does not have are left out. */
  write(tokens: Omit<Token, "start">[]): Markup {
    return markupOf(tokens, (key) => this.#ids.get(key));
  }

  /** Forgives what a typist does: an unknown tag is ignored, and one left open runs to the end. */
  read(markup: Markup): Token[] {
    const tokens: Token[] = [];
    const open: number[] = [];
    let start = 0;
    const add = (text: string, key = this.#styles.get(open.at(-1) ?? -1) ?? this.plain): void => {
      if (text === " " && (tokens.at(-1)?.text ?? " ") === " ") return;
      tokens.push({ text, start, key });
      start += text.length;
    };
    for (const inline of parseMarkup(markup)) {
      if (typeof inline === "string") for (const word of inline.replace(BLANK, " ").match(TOKEN) ?? []) add(word);
      else if (inline.kind === "atom" && this.#atoms.has(inline.id)) add(ATOM, this.#atoms.get(inline.id));
      else if (inline.kind === "open" && this.#styles.has(inline.id)) open.push(inline.id);
      else if (inline.kind === "close" && open.includes(inline.id)) open.splice(open.lastIndexOf(inline.id), 1);
    }
    return tokens.at(-1)?.text === " " ? tokens.slice(0, -1) : tokens;
  }

  /** The sentence as it would be had it been read as `transcript`, with the same tags. */
  retyped(transcript: Markup): Tagging {
    return Tagging.of({ source: this.write(this.read(transcript)), labels: this.labels });
  }
}
