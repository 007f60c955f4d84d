import { SaxesParser } from "saxes";
import { Failure, messageOf } from "../../../shared/errors.ts";
import { enforce } from "../../../shared/limits.ts";
import { escaped } from "../../resources/exchange/xml.ts";
import type { Span } from "../flow/splices.ts";

/** An element with its place in the source, so that it can be replaced while all else is copied. */
export interface Element extends Span {
  /** With the usual prefix of its namespace, whatever the file calls that. Microsoft's extensions have "ext". */
  name: string;
  /** As the file spells it, with the colon. */
  prefix: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  /** Its own text, without that of its children. */
  text: string;
  /** Where its content starts and ends. For `<empty/>` both are its end. */
  contentStart: number;
  contentEnd: number;
}

/** Each pattern matches the transitional and the strict name. */
const NAMESPACES: [RegExp, string][] = [
  [/\/wordprocessingml\/(?:2006\/)?main$/, "w"],
  [/\/presentationml\/(?:2006\/)?main$/, "p"],
  [/\/spreadsheetml\/(?:2006\/)?main$/, "x"],
  [/\/drawingml\/(?:2006\/)?main$/, "a"],
  [/\/drawingml\/(?:2006\/)?chart$/, "c"],
  [/\/chartex$/, "cx"],
  [/\/markup-compatibility\/2006$/, "mc"],
  [/^urn:schemas-microsoft-com:vml$/, "v"],
];

type Scope = ReadonlyMap<string, string>;

function scopeWith(outer: Scope, attributes: Record<string, string>): Scope {
  let scope = outer;
  for (const name in attributes) {
    if (!name.startsWith("xmlns")) continue;
    const usual = NAMESPACES.find(([pattern]) => pattern.test(attributes[name]))?.[1] ?? "ext";
    scope = new Map(scope).set(name === "xmlns" ? "" : `${name.slice(6)}:`, usual);
  }
  return scope;
}

/** `consume` sees each finished element, and returns true for those that the tree need not keep. No DTD is read. */
export function parseXml(source: string, consume?: (element: Element) => boolean): Element {
  const parser = new SaxesParser();
  const top = { children: [] as Element[], text: "" };
  const open: Element[] = [];
  const scopes: Scope[] = [new Map()];
  parser.on("error", (error) => {
    const detail = messageOf(error).replace(/^\d+:\d+: |\.$/g, "");
    throw new Failure("malformedXml", { line: parser.line, detail: detail.slice(0, 80) });
  });
  parser.on("opentag", ({ name, attributes }) => {
    const scope = scopeWith(scopes[scopes.length - 1], attributes);
    const prefix = name.slice(0, name.indexOf(":") + 1);
    const at = parser.position;
    const element = {
      name: `${scope.get(prefix) ?? "ext"}:${name.slice(prefix.length)}`,
      prefix,
      attributes,
      children: [],
      text: "",
      start: source.lastIndexOf("<", at - 1),
      end: at,
      contentStart: at,
      contentEnd: at,
    };
    scopes.push(scope);
    enforce("officeNesting", open.push(element));
  });
  parser.on("closetag", ({ isSelfClosing }) => {
    scopes.pop();
    const element = open.pop() as Element;
    element.end = parser.position;
    if (!isSelfClosing) element.contentEnd = source.lastIndexOf("<", element.end - 1);
    if (!consume?.(element)) (open.at(-1) ?? top).children.push(element);
  });
  for (const event of ["text", "cdata"] as const)
    parser.on(event, (text) => {
      (open.at(-1) ?? top).text += text;
    });
  parser.write(source).close();
  return top.children[0];
}

export const localName = ({ name }: Element): string => name.slice(name.indexOf(":") + 1);

/** Word's attributes have the prefix of their element, and the others' have none. */
export const attribute = (element: Element | undefined, name: string): string | undefined =>
  element?.attributes[name] ?? element?.attributes[element.prefix + name];

export function numberAt(element: Element | undefined, name: string): number | undefined {
  const value = Number.parseFloat(attribute(element, name) ?? "");
  return Number.isFinite(value) ? value : undefined;
}

export const isTrue = (value: string | undefined): boolean => value === "1" || value === "true" || value === "on";

/** Follows a path of names, taking the first child of each. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => element?.children.find((one) => one.name === name), parent);
}

export const children = (parent: Element | undefined, name: string): Element[] =>
  parent?.children.filter((one) => one.name === name) ?? [];

/** For what several namespaces share, such as a shape's properties. */
export const localChild = (parent: Element | undefined, name: string): Element | undefined =>
  parent?.children.find((one) => localName(one) === name);

export function descendants(parent: Element | undefined, ...names: string[]): Element[] {
  const found: Element[] = [];
  const visit = (element: Element): void => {
    if (names.length === 0 || names.includes(element.name)) found.push(element);
    element.children.forEach(visit);
  };
  parent?.children.forEach(visit);
  return found;
}

export const textIn = (parent: Element | undefined, name: string): string =>
  descendants(parent, name)
    .map(({ text }) => text)
    .join("");

export const startTagOf = ({ start, contentStart }: Element): Span => ({ start, end: contentStart });
export const contentOf = ({ contentStart, contentEnd }: Element): Span => ({ start: contentStart, end: contentEnd });

const ATTRIBUTE = /\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g;

/** The place of an attribute's value with its quotes. */
export function attributeSpan(source: string, element: Element, name: string): Span | undefined {
  for (const { 0: all, 1: found, 2: value, index } of source
    .slice(element.start, element.contentStart)
    .matchAll(ATTRIBUTE)) {
    const end = element.start + index + all.length;
    if (found === name || found === element.prefix + name) return { start: end - value.length, end };
  }
  return undefined;
}

export const quoted = (value: string): string => `"${escaped(value)}"`;

/** Sets attributes in the first tag of some XML. Those that are undefined are removed. */
export function withAttributes(xml: string, values: Record<string, string | undefined>): string {
  return xml.replace(/^<[^\s/>]+(?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*/, (tag) => {
    const added = Object.entries(values).map(([name, value]) =>
      value === undefined ? "" : ` ${name}=${quoted(value)}`,
    );
    return tag.replace(ATTRIBUTE, (all, name) => (Object.hasOwn(values, name) ? "" : all)) + added.join("");
  });
}
