import { ERRORS } from "./errors/catalogue.ts";
import type { Entry, FailureKind, ParametersOf, WindowLanguage } from "./errors/entry.ts";
import { WINDOW_LANGUAGES } from "./errors/entry.ts";
import { systemCodeOf } from "./errors/foreign.ts";
import { formatBytes } from "./wording.ts";

export { EXIT_CODES, type FailureKind } from "./errors/entry.ts";

export type ErrorCode = keyof typeof ERRORS;

type ParametersFor<Code extends ErrorCode> = ParametersOf<(typeof ERRORS)[Code]>;

/** The codes that take no parameters. */
export type PlainErrorCode = { [Code in ErrorCode]: keyof ParametersFor<Code> extends never ? Code : never }[ErrorCode];

/** A code with the parameters that its wordings in shared/errors/ ask for. */
export type FailureArguments =
  | [code: PlainErrorCode]
  | { [Code in ErrorCode]: [code: Code, parameters: ParametersFor<Code>] }[Exclude<ErrorCode, PlainErrorCode>];

/** An error in a form that can cross to another process, and be worded there. */
export interface ErrorData {
  code: ErrorCode;
  parameters: Record<string, string | number | ErrorData>;
}

const PLACEHOLDER = /\{(\w+)(?::(\w+))?\}/g;

/** A failure that the user can act on. Its message is the terminal's wording. */
export class Failure extends Error {
  readonly data: ErrorData;
  readonly kind: FailureKind;

  constructor(...[code, given]: FailureArguments) {
    const parameters = Object.entries(given ?? {}).map(([name, value]) => {
      const isPlain = typeof value === "string" || typeof value === "number";
      return [name, isPlain && name !== "cause" ? value : dataOf(value)];
    });
    const data = { code, parameters: Object.fromEntries(parameters) };
    // Of an error that another thread throws, only the message and the cause arrive.
    super(worded(data, "terminal"), { cause: data });
    this.data = data;
    this.kind = ownKind(data) ?? "bug";
  }

  static from({ code, parameters }: ErrorData): Failure {
    return new Failure(...([code, parameters] as FailureArguments));
  }

  get code(): ErrorCode {
    return this.data.code;
  }
}

function isErrorData(value: unknown): value is ErrorData {
  return value instanceof Object && "parameters" in value && "code" in value && Object.hasOwn(ERRORS, `${value.code}`);
}

/** Whatever was thrown, as data. */
export function dataOf(error: unknown): ErrorData {
  if (error instanceof Failure) return error.data;
  if (isErrorData(error)) return error;
  if (error instanceof Error && isErrorData(error.cause)) return error.cause;
  const code = systemCodeOf(error);
  return code ? { code, parameters: {} } : { code: "unexpected", parameters: { detail: firstLine(error) } };
}

const firstLine = (error: unknown): string => (error instanceof Error ? error.message : String(error)).split("\n")[0];

function ownKind({ code, parameters: { cause } }: ErrorData): FailureKind | undefined {
  const { kind, takesKindOfCause }: Entry = ERRORS[code];
  return (takesKindOfCause && isErrorData(cause) && ownKind(cause)) || kind;
}

function wordingOf(code: ErrorCode, reader: "terminal" | WindowLanguage): string {
  const entry: Entry = ERRORS[code];
  if (reader === "terminal") return entry.terminal ?? entry.en ?? "";
  return entry[reader] ?? ERRORS.unexpected[reader];
}

function worded({ code, parameters }: ErrorData, reader: "terminal" | WindowLanguage): string {
  const locale = reader === "terminal" ? "en" : reader;
  return wordingOf(code, reader).replace(PLACEHOLDER, (_, name: string, type?: string) => {
    const value = parameters[name];
    if (isErrorData(value)) return worded(value, reader);
    if (type === "number") return Number(value).toLocaleString(locale);
    if (type === "bytes") return formatBytes(Number(value), locale);
    if (type === "language") return new Intl.DisplayNames(locale, { type: "language" }).of(`${value}`) ?? `${value}`;
    return `${value}`;
  });
}

/** One line for the terminal, a log or a report. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Failure || isErrorData(error))) return firstLine(error);
  // A file's name may hold a line break.
  return worded(dataOf(error), "terminal").replaceAll("\n", " ");
}

function beginsWithName({ code, parameters }: ErrorData, language: WindowLanguage): boolean {
  const [first] = wordingOf(code, language).matchAll(PLACEHOLDER);
  if (first?.index !== 0) return false;
  const value = parameters[first[1]];
  return !isErrorData(value) || beginsWithName(value, language);
}

/** For the window, from a thrown error or its data. It begins with a capital, unless with a name. */
export function windowMessageOf(error: unknown, tag: string): string {
  const language = WINDOW_LANGUAGES.find((other) => tag.startsWith(other)) ?? "en";
  const data = dataOf(error);
  const text = worded(data, language);
  return beginsWithName(data, language) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}
