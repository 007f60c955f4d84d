import { Failure } from "../../../../shared/errors.ts";
import type { Part } from "../package.ts";
import { isFirstVisit, type Reading, readString } from "../reading.ts";
import { CellStrings } from "../sheets/cell-strings.ts";
import { child, type Element, localName } from "../xml.ts";
import { ON_ITS_OWN, readShape } from "./shapes.ts";
import { readTextBody } from "./text-body.ts";

const GRAPHIC_PARTS = ["drawing", "chart", "chartEx", "chartUserShapes", "diagramData", "diagramDrawing"];
/** Attributes that hold text, by the element's name without its prefix. */
const STRINGS: Record<string, string[] | undefined> = {
  docPr: ["title", "descr"],
  cNvPr: ["title", "descr"],
  hlinkClick: ["tooltip"],
  shape: ["alt"],
  textpath: ["string"],
};
const CHART_STRINGS = ["c:v", "c:name", "cx:v", "cx:pt"];
const CHART_NUMBERS = ["c:numCache", "c:numLit", "cx:numDim", "c:pivotSource"];

/** Reads whatever text one element of a drawing holds. Returns true if nothing inside it is left to read. */
export function readGraphic(reading: Reading, part: Part, element: Element): boolean {
  const name = localName(element);
  for (const attribute of STRINGS[name] ?? []) readString(reading, { part, element, attribute }, "caption");
  if (name === "chart" || name === "relIds") {
    const ids = Object.values(element.attributes);
    readGraphicParts(reading, { relationships: part.relationships.filter(({ id }) => ids.includes(id)) });
  } else if (CHART_STRINGS.includes(element.name)) reading.strings?.readCopy({ part, element }, "label");
  else if (child(element, "a:p")) readTextBody(reading, part, element, { role: "label" });
  return CHART_NUMBERS.includes(element.name);
}

/** A chart shows a copy of its workbook's cells, and would show the original again once its data is edited. */
function stringsOf(reading: Reading, chart: Part): CellStrings {
  const { archive, list, strings, readEmbedded } = reading;
  const workbook = chart.relationships.find(({ type, target }) => type === "package" && /\.xls[xm]$/i.test(target));
  try {
    if (workbook && readEmbedded && archive.has(workbook.target))
      return readEmbedded(archive.embedded(workbook.target));
  } catch (error) {
    // Office too shows the chart of a damaged workbook.
    if (!(error instanceof Failure) || error.kind === "limit") throw error;
  }
  return strings ?? new CellStrings(list);
}

export function readGraphics(reading: Reading, part: Part, element: Element): void {
  if (readGraphic(reading, part, element)) return;
  const inner = element.name === "mc:Fallback" ? { ...reading, isCopy: true } : reading;
  for (const one of element.children) readGraphics(inner, part, one);
}

/** SmartArt is stored twice: as data, and as the shapes that were last drawn from it. */
function readDrawnDiagram(reading: Reading, part: Part, element: Element): void {
  if (localName(element) === "sp") readShape(reading, part, element, { ...ON_ITS_OWN, role: "label" });
  else for (const one of element.children) readDrawnDiagram(reading, part, one);
}

/** Reads the drawings, charts and SmartArt that a part refers to, unless they have been read. */
export function readGraphicParts(reading: Reading, owner: Pick<Part, "relationships">): void {
  for (const type of GRAPHIC_PARTS)
    for (const part of reading.archive.related(owner, type)) {
      if (!isFirstVisit(reading, part)) continue;
      if (type === "diagramDrawing") readDrawnDiagram({ ...reading, isCopy: true }, part, part.parse());
      else
        readGraphics(
          type.startsWith("chart") ? { ...reading, strings: stringsOf(reading, part) } : reading,
          part,
          part.parse(),
        );
      readGraphicParts(reading, part);
    }
}
