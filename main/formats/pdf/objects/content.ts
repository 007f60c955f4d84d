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

/** A stretch of a stream. */
export interface Span {
  start: number;
  end: number;
}

/** Its span includes its operands. An inline image is one operator, `BI`, whose operands are its dictionary and its data. */
export interface Operator extends Span {
  name: string;
  operands: Operand[];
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
const [PLUS, MINUS, POINT, ZERO, PERCENT] = Buffer.from("+-.0%");
/** Further decimals make no difference, and would overflow. */
const SMALLEST_SHARE = 1e20;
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
      const code = source.charCodeAt(this.at);
      if (code === PERCENT) while (this.at < source.length && !"\r\n".includes(source[this.at])) this.at++;
      else if (KINDS[code] === SPACE) this.at++;
      else return true;
    }
    return false;
  }

  /** Returns nothing, and stays put, at a keyword or a stray delimiter. */
  operand(depth = 0): Operand | undefined {
    if (this.#source.charCodeAt(this.at) <= ZERO + 9) {
      const value = this.#number();
      if (value !== undefined) return value;
    }
    const first = this.#source[this.at];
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

  #number(): number | undefined {
    const source = this.#source;
    let { at } = this;
    let code = source.charCodeAt(at);
    const sign = code === MINUS ? -1 : 1;
    while (code === MINUS || code === PLUS) code = source.charCodeAt(++at);
    const start = at;
    let digits = 0;
    let divisor = 0;
    for (; at < source.length; at++) {
      code = source.charCodeAt(at);
      if (code === POINT && divisor === 0) divisor = 1;
      else if (code < ZERO || code > ZERO + 9) break;
      else if (divisor < SMALLEST_SHARE) {
        digits = 10 * digits + code - ZERO;
        divisor *= 10;
      }
    }
    if (at === start) return undefined;
    this.at = at;
    return (sign * digits) / (divisor || 1);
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
export function* operatorsIn(source: string): Generator<Operator> {
  const lexer = new Lexer(source);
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
    else if (name.length > 3 && LITERALS.has(name)) operands.push(LITERALS.get(name) ?? null);
    else {
      if (name === "BI") operands = lexer.inlineImage();
      yield { name, operands, start, end: lexer.at };
      operands = [];
    }
  }
}

export function parseContent(source: string): Operator[] {
  const operators: Operator[] = [];
  for (const operator of operatorsIn(source)) enforce("operators", operators.push(operator));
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
