import { remember } from "../../../support/lists.ts";
import type { Look } from "../../flow/piece.ts";
import { attribute, child, children, descendants, type Element, isTrue, localName } from "../xml.ts";

/** Run properties by name. One that is off is missing. */
type Properties = ReadonlyMap<string, string>;

/** What no reader sees, and what converters from PDF vary from letter to letter. */
const UNSEEN = new Set(
  "lang noProof webHidden kern bCs iCs szCs cs rtl snapToGrid spacing w ins del ligatures".split(" "),
);
const OFF = new Set(["0", "false", "off", "none", "auto", "000000", "baseline"]);
const TRAITS: Record<string, string> = {
  b: "bold",
  i: "italic",
  u: "underlined",
  strike: "struck",
  color: "coloured",
  highlight: "highlighted",
  vertAlign: "raised",
};

function settingOf(property: Element): string | undefined {
  const name = localName(property);
  if (name === "rFonts") return attribute(property, "asciiTheme") ?? attribute(property, "ascii");
  if (name === "rPrChange") return attribute(property, "author") ?? "";
  if (name === "shd") return attribute(property, "fill");
  const isSimple = property.children.length === 0 && name !== "bdr";
  return isSimple
    ? (attribute(property, "val") ?? "1")
    : JSON.stringify([property, ...descendants(property)].map((one) => one.attributes));
}

function overlaid(base: Properties, runProperties: Element | undefined): Properties {
  const properties = new Map(base);
  for (const property of runProperties?.children ?? []) {
    const name = localName(property);
    const value = settingOf(property);
    if (UNSEEN.has(name) || value === undefined) continue;
    if (OFF.has(value)) properties.delete(name);
    else properties.set(name, isTrue(value) ? "1" : value);
  }
  return properties;
}

/** Tells how text really looks, so that runs which only spell their formatting differently are joined. */
export class Styles {
  readonly #styles = new Map<string | undefined, Element>();
  readonly #defaults: Properties;
  readonly #inherited = new Map<string, Properties>();

  constructor(root: Element | undefined) {
    for (const style of children(root, "w:style")) {
      this.#styles.set(attribute(style, "styleId"), style);
      if (attribute(style, "type") === "paragraph" && isTrue(attribute(style, "default")))
        this.#styles.set(undefined, style);
    }
    this.#defaults = overlaid(new Map(), child(root, "w:docDefaults", "w:rPrDefault", "w:rPr"));
  }

  /** A style and those that it is based on, itself first. */
  #chain(id: string | undefined): Element[] {
    const chain = new Set<Element>();
    for (let style = this.#styles.get(id); style && !chain.has(style); ) {
      chain.add(style);
      style = this.#styles.get(attribute(child(style, "w:basedOn"), "val") ?? "");
    }
    return [...chain];
  }

  /** Built-in styles have English names in every language of Word. */
  nameOf(paragraph: Element): string {
    return attribute(child(this.#styles.get(styleIdOf(paragraph)), "w:name"), "val")?.toLowerCase() ?? "";
  }

  paragraphProperty(paragraph: Element, name: string): Element | undefined {
    return [paragraph, ...this.#chain(styleIdOf(paragraph))].map((one) => child(one, "w:pPr", name)).find(Boolean);
  }

  lookOf(paragraph: Element, runProperties: Element | undefined): Omit<Look, "depth"> & { isHidden: boolean } {
    const paragraphStyle = styleIdOf(paragraph);
    const runStyle = attribute(child(runProperties, "w:rStyle"), "val") ?? "";
    const inherited = remember(this.#inherited, `${paragraphStyle}\0${runStyle}`, () =>
      [...this.#chain(runStyle), ...this.#chain(paragraphStyle)].reduceRight(
        (properties, style) => overlaid(properties, child(style, "w:rPr")),
        this.#defaults,
      ),
    );
    const properties = overlaid(inherited, runProperties);
    return {
      key: [...properties].sort().join(),
      traits: Object.keys(TRAITS).flatMap((name) => (properties.has(name) ? [TRAITS[name]] : [])),
      isHidden: properties.has("vanish"),
    };
  }
}

/** Every run asks, and a paragraph without properties would be searched to its end each time. */
const styleIds = new WeakMap<Element, { id: string | undefined }>();

const styleIdOf = (paragraph: Element): string | undefined =>
  remember(styleIds, paragraph, () => ({ id: attribute(child(paragraph, "w:pPr", "w:pStyle"), "val") })).id;
