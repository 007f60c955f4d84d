import type { Box } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";

export class Name {
  readonly value: string;

  constructor(value: string) {
    this.value = value;
  }
}

/** A string holds one byte in each character. */
export type Operand = number | string | boolean | null | Name | Operand[] | Map<string, Operand>;

/** An inline image is one operator, `BI`, whose operands are its dictionary and its data. */
export interface Operator {
  name: string;
  operands: Operand[];
  /** Where it stands in the stream, its operands included. */
  start: number;
  end: number;
}

const SPACE = 1;
const DELIMITER = 2;
const KINDS = new Uint8Array(256);
for (const character of "\0\t\n\f\r ") KINDS[character.charCodeAt(0)] = SPACE;
for (const character of "()<>[]{}/%") KINDS[character.charCodeAt(0)] = DELIMITER;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "", "\r": "", "\r\n": "" };
const LITERALS = new Map<string, Operand>([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const NUMBER = /[+-]*(\d+\.?\d*|\.\d*)/y;
/** "EI" can occur in image data, so it counts only when something like operators follows. */
const IMAGE_END = /(?<=[\0\s>])EI(?=\s[\s!-~]{8}|\s[\s!-~]{0,8}$|$)/g;

class Lexer {
  readonly #source: string;
  at = 0;

  constructor(source: string) {
    this.#source = source;
  }

  /** Whether anything is left. */
  skipSpace(): boolean {
    const source = this.#source;
    while (this.at < source.length) {
      if (source[this.at] === "%") while (this.at < source.length && !"\r\n".includes(source[this.at])) this.at++;
      else if (KINDS[source.charCodeAt(this.at)] === SPACE) this.at++;
      else return true;
    }
    return false;
  }

  /** Returns nothing, and stays put, at a keyword or a stray delimiter. */
  operand(depth = 0): Operand | undefined {
    const first = this.#source[this.at];
    if ((first >= "0" && first <= "9") || first === "-" || first === "." || first === "+") {
      NUMBER.lastIndex = this.at;
      const match = NUMBER.exec(this.#source);
      if (!match) return undefined;
      this.at = NUMBER.lastIndex;
      return (first === "-" ? -1 : 1) * (Number(match[1]) || 0);
    }
    if (first === "(") return this.#string();
    if (first === "/") {
      this.at++;
      const raw = this.word();
      return new Name(
        raw.includes("#")
          ? raw.replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
          : raw,
      );
    }
    if (first === "[") return this.#until("]", 1, depth);
    if (first !== "<") return undefined;
    if (this.#source[this.at + 1] === "<") return pairs(this.#until(">>", 2, depth));
    const end = this.#source.indexOf(">", this.at) >>> 0;
    const digits = this.#source.slice(this.at + 1, end).replace(/[^\da-f]/gi, "");
    this.at = Math.min(end + 1, this.#source.length);
    return Buffer.from(digits.length % 2 ? `${digits}0` : digits, "hex").toString("latin1");
  }

  word(): string {
    const start = this.at;
    while (this.at < this.#source.length && KINDS[this.#source.charCodeAt(this.at)] === 0) this.at++;
    return this.#source.slice(start, this.at);
  }

  inlineImage(): Operand[] {
    const entries = pairs(this.#until("ID", 0, 0));
    IMAGE_END.lastIndex = this.at;
    const start = this.at + 1;
    const end = IMAGE_END.exec(this.#source)?.index ?? this.#source.length;
    this.at = Math.min(end + 2, this.#source.length);
    return [entries, this.#source.slice(start, end)];
  }

  #until(closer: string, opener: number, depth: number): Operand[] {
    enforce("nesting", depth);
    const items: Operand[] = [];
    for (this.at += opener; this.skipSpace() && !this.#source.startsWith(closer, this.at); ) {
      const item = this.operand(depth + 1);
      if (item !== undefined) {
        items.push(item);
        continue;
      }
      const word = this.word();
      if (LITERALS.has(word)) items.push(LITERALS.get(word) ?? null);
      else if (!word) this.at++;
    }
    this.at = Math.min(this.at + closer.length, this.#source.length);
    return items;
  }

  #string(): string {
    const source = this.#source;
    const start = ++this.at;
    let escaped = false;
    for (let open = 1; this.at < source.length; this.at++) {
      const character = source[this.at];
      if (character === "\\") {
        escaped = true;
        this.at++;
      } else if (character === "(") open++;
      else if (character === ")" && --open === 0) break;
    }
    const raw = source.slice(start, this.at);
    this.at = Math.min(this.at + 1, source.length);
    if (!escaped) return raw;
    return raw.replace(/\\([0-7]{1,3}|\r\n|[\s\S])/g, (_, code: string) =>
      /[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8) & 255) : (ESCAPES[code] ?? code),
    );
  }
}

function pairs(items: Operand[]): Map<string, Operand> {
  const entries = new Map<string, Operand>();
  for (let at = 0; at + 1 < items.length; at += 2) {
    const name = items[at];
    if (name instanceof Name) entries.set(name.value, items[at + 1]);
  }
  return entries;
}

/** Splits a content stream into operators that know their place, which no library here offers. It skips what it cannot read. */
export function parseContent(source: string): Operator[] {
  const lexer = new Lexer(source);
  const operators: Operator[] = [];
  let operands: Operand[] = [];
  let start = 0;
  while (lexer.skipSpace()) {
    if (operands.length === 0) start = lexer.at;
    const operand = lexer.operand();
    if (operand !== undefined) {
      operands.push(operand);
      continue;
    }
    const name = lexer.word();
    if (!name) lexer.at++;
    else if (LITERALS.has(name)) operands.push(LITERALS.get(name) ?? null);
    else {
      if (name === "BI") operands = lexer.inlineImage();
      enforce("operators", operators.push({ name, operands, start, end: lexer.at }));
      operands = [];
    }
  }
  return operators;
}

/** PDF has no exponents. */
export function number(value: number): string {
  return Number.isFinite(value) && Math.abs(value) < 1e15 ? String(Number(value.toFixed(5))) : "0";
}

export function numbers(values: readonly number[]): string {
  return values.map(number).join(" ");
}

export function rectangleOf({ left, top, right, bottom }: Box): string {
  return `${numbers([left, top, right - left, bottom - top])} re`;
}

export function syntaxOf(operand: Operand): string {
  if (typeof operand === "number") return number(operand);
  if (typeof operand === "string") return `<${Buffer.from(operand, "latin1").toString("hex")}>`;
  if (Array.isArray(operand)) return `[${operand.map(syntaxOf).join(" ")}]`;
  if (operand instanceof Map)
    return `<<${[...operand].map(([name, value]) => `${syntaxOf(new Name(name))} ${syntaxOf(value)}`).join(" ")}>>`;
  if (!(operand instanceof Name)) return String(operand);
  return `/${operand.value.replace(/[^\w.+*-]/g, (byte) => `#${byte.charCodeAt(0).toString(16).padStart(2, "0")}`)}`;
}
