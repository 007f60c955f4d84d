import type { Role } from "../../../../shared/segment.ts";
import { remember } from "../../../support/lists.ts";
import { readGraphic, readGraphicParts, readGraphics } from "../drawing/graphics.ts";
import { ON_ITS_OWN, readShape, readTable, type Setting } from "../drawing/shapes.ts";
import type { Part } from "../package.ts";
import { isFirstVisit, type Reading, readString } from "../reading.ts";
import { attribute, child, children, descendants, type Element, numberAt } from "../xml.ts";

const ROLES: Record<string, Role | undefined> = {
  title: "heading",
  ftr: "furniture",
  hdr: "furniture",
  dt: "furniture",
};

const placeholderOf = (shape: Element): Element | undefined => child(shape, "p:nvSpPr", "p:nvPr", "p:ph");

/** A master has one placeholder of each of these kinds. */
function kindOf(placeholder: Element): string {
  const type = attribute(placeholder, "type") ?? "body";
  if (type === "ctrTitle") return "title";
  return ["title", "ftr", "hdr", "dt", "sldNum"].includes(type) ? type : "body";
}

class SlideReader {
  readonly #reading: Reading;
  readonly #defaultStyle: Element[];
  readonly #roots = new Map<Part, Element>();

  constructor(reading: Reading, presentation: Element) {
    this.#reading = reading;
    this.#defaultStyle = children(presentation, "p:defaultTextStyle");
  }

  #rootOf(part: Part | undefined): Element | undefined {
    return part && remember(this.#roots, part, () => part.parse());
  }

  /** Reads a slide, a layout or a master. */
  read(reading: Reading, part: Part): void {
    if (!isFirstVisit(reading, part)) return;
    const { archive } = this.#reading;
    const root = this.#roots.get(part) ?? part.parse();
    const [layoutPart] = root.name === "p:sld" ? archive.related(part, "slideLayout") : [];
    const [masterPart = part] = archive.related(layoutPart ?? part, "slideMaster");
    const layoutShapes = descendants(this.#rootOf(layoutPart), "p:sp");
    const master = this.#rootOf(masterPart);
    const masterShapes = descendants(master, "p:sp");
    const [fontScheme] = descendants(this.#rootOf(archive.related(masterPart, "theme")[0]), "a:fontScheme");
    const typefaceOf = (name: string): string | undefined => attribute(child(fontScheme, name, "a:latin"), "typeface");
    const fonts = { "+mj-lt": typefaceOf("a:majorFont"), "+mn-lt": typefaceOf("a:minorFont") };

    const settingOf = (shape: Element, stretch: Setting["stretch"]): Setting => {
      const own = placeholderOf(shape);
      if (!own) return { ...ON_ITS_OWN, styles: this.#defaultStyle, fonts, stretch };
      const kind = kindOf(own);
      const find = (shapes: Element[], matches: (other: Element) => boolean): Element | undefined =>
        shapes.find((other) => {
          const placeholder = placeholderOf(other);
          return placeholder && matches(placeholder);
        });
      const isAlike = (other: Element): boolean => kindOf(other) === kind;
      const inLayout = find(
        layoutShapes,
        (other) => isAlike(other) && attribute(other, "idx") === attribute(own, "idx"),
      );
      const placeholders = [inLayout ?? find(layoutShapes, isAlike), find(masterShapes, isAlike)].flatMap(
        (one) => one ?? [],
      );
      const style = child(
        master,
        "p:txStyles",
        kind === "title" || kind === "body" ? `p:${kind}Style` : "p:otherStyle",
      );
      return {
        role: ROLES[kind] ?? "text",
        placeholders,
        styles: [...(style ? [style] : []), ...this.#defaultStyle],
        fonts,
        stretch,
      };
    };

    const visit = (element: Element, within: Reading, stretch: Setting["stretch"], isRead = false): void => {
      const isShape = element.name === "p:sp" || element.name === "a:tbl";
      if (element.name === "p:sp") readShape(within, part, element, settingOf(element, stretch));
      else if (isShape) readTable(within, part, element, { styles: this.#defaultStyle, fonts });
      else if (!(isRead && child(element, "a:p"))) readGraphic(within, part, element);
      const inner = element.name === "mc:Fallback" ? { ...within, isCopy: true } : within;
      for (const one of element.children) visit(one, inner, stretchIn(element, stretch), isRead || isShape);
    };
    visit(root, reading, ON_ITS_OWN.stretch);
    readGraphicParts(reading, part);
  }
}

function stretchIn(element: Element, outer: Setting["stretch"]): Setting["stretch"] {
  if (element.name !== "p:grpSp") return outer;
  const transform = child(element, "p:grpSpPr", "a:xfrm");
  const ratio = (length: string): number => {
    const inner = numberAt(child(transform, "a:chExt"), length);
    return inner ? (numberAt(child(transform, "a:ext"), length) ?? inner) / inner : 1;
  };
  return { x: outer.x * ratio("cx"), y: outer.y * ratio("cy") };
}

/** Notes and comments flow, and need no fitting. */
function readFlowing(reading: Reading, part: Part): void {
  if (!isFirstVisit(reading, part)) return;
  const root = part.parse();
  readGraphics(reading, part, root);
  for (const element of descendants(root, "p:text")) readString(reading, { part, element }, "note");
}

/** Each slide is a page. One more holds the layouts and masters. */
export function readPresentation(reading: Reading, main: Part): void {
  const { archive, list } = reading;
  const presentation = main.parse();
  const reader = new SlideReader(reading, presentation);
  for (const entry of children(child(presentation, "p:sldIdLst"), "p:sldId")) {
    const slide = archive.referredBy(main, entry);
    if (!slide) continue;
    reader.read(reading, slide);
    for (const part of archive.related(slide, "notesSlide", "comments")) readFlowing(reading, part);
    list.startPage();
  }
  const copying = { ...reading, isCopy: true };
  for (const master of archive.related(main, "slideMaster"))
    for (const part of [master, ...archive.related(master, "slideLayout")]) reader.read(copying, part);
  for (const part of archive.related(main, "notesMaster", "handoutMaster")) readFlowing(copying, part);
  for (const element of descendants(presentation, "ext:section"))
    readString(reading, { part: main, element, attribute: "name" }, "metadata");
}
