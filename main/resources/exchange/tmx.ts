import manifest from "../../../package.json" with { type: "json" };
import { Failure } from "../../../shared/errors.ts";
import type { TagPair, Unit } from "../../../shared/resources.ts";
import { baseLanguage, Sides } from "./language-tags.ts";
import {
  childrenOf,
  type Element,
  escaped,
  expectRoot,
  languageOf,
  oneLine,
  readXml,
  textOf,
  xmlDocument,
} from "./xml.ts";

/** Elements that hold another format's codes rather than text. */
const CODES = ["bpt", "ept", "it", "ph", "ut"];
const SPACING_CODE = /^(?:x-)?(?:lb|br|tab|break)$|<(?:\w+:)?(?:br|tab|line-break)\b/i;
/** OmegaT's own memories spell their tags out as text. */
const OMEGAT_TAG = /<\/?[a-z]{1,2}\d{1,3}\/?>/g;

/** A code for a line break or a tab leaves a space, or the words around it would join. */
function withoutCode(element: Element): string | undefined {
  if (!CODES.includes(element.name)) return undefined;
  return [element.attributes.type ?? "", textOf(element)].some((text) => SPACING_CODE.test(text)) ? " " : "";
}

function sentenceOf(variant: Element, byOmegaT: boolean): string {
  const [segment] = childrenOf(variant, "seg");
  const text = segment ? textOf(segment, withoutCode) : "";
  return oneLine(byOmegaT ? text.replace(OMEGAT_TAG, (tag) => (tag.startsWith("<br") ? " " : "")) : text);
}

/** Reads TMX 1.1 to 1.4, whichever of its languages the file calls the source. */
export function readTmx(bytes: Buffer, pair: TagPair): Unit[] {
  const sides = new Sides(pair);
  const units: Unit[] = [];
  let byOmegaT = false;
  readXml(bytes, {
    open(element, depth) {
      if (depth === 0) expectRoot(element, "a TMX memory", "tmx");
      if (element.name === "header") byOmegaT = /omegat/i.test(element.attributes.creationtool ?? "");
    },
    records: ["tu"],
    record(unit) {
      const variants = childrenOf(unit, "tuv");
      const [source, target] = (["from", "to"] as const).map((side) =>
        sides
          .pick(side, variants, languageOf)
          .map((variant) => sentenceOf(variant, byOmegaT))
          .find(Boolean),
      );
      if (source && target) units.push({ source, target });
    },
  });
  if (units.length === 0) throw sides.nothingFound("unit in");
  return units;
}

/** The languages of a memory, where they are not given. That needs it to have just two, and to name its source. */
export function tmxPair(bytes: Buffer, { from, to }: Partial<TagPair>): TagPair {
  if (from && to) return { from, to };
  const met = new Map<string, string>();
  let named = "";
  readXml(bytes, {
    open(element, depth) {
      if (depth === 0) expectRoot(element, "a TMX memory", "tmx");
      if (element.name === "header") named = element.attributes.srclang ?? "";
    },
    records: ["tuv"],
    record: (variant) => void met.set(baseLanguage(languageOf(variant)), languageOf(variant)),
  });
  const otherThan = (tag: string): string | undefined => {
    const others = [...met].filter(([language]) => language !== baseLanguage(tag));
    return others.length === 1 ? others[0][1] : undefined;
  };
  const source = from ?? (to && met.size === 2 ? otherThan(to) : met.get(baseLanguage(named)));
  const target = to ?? (source && otherThan(source));
  if (!source || !target) throw new Failure("checkLanguages");
  return { from: source, to: target };
}

export function writeTmx(units: Iterable<Unit>, { from, to }: TagPair): string {
  const variant = (tag: string, text: string): string =>
    `<tuv xml:lang="${escaped(tag)}"><seg>${escaped(text)}</seg></tuv>`;
  const tool = `creationtool="Interline" creationtoolversion="${manifest.version}" o-tmf="Interline"`;
  return xmlDocument([
    '<tmx version="1.4">',
    `  <header ${tool} segtype="sentence" adminlang="en" srclang="${escaped(from)}" datatype="plaintext"/>`,
    "  <body>",
    ...Array.from(units, ({ source, target }) => `    <tu>${variant(from, source)}${variant(to, target)}</tu>`),
    "  </body>",
    "</tmx>",
  ]);
}
