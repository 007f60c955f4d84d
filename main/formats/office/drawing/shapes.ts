import type { Role } from "../../../../shared/segment.ts";
import { sum } from "../../../support/lists.ts";
import type { Part } from "../package.ts";
import type { Reading } from "../reading.ts";
import {
  attribute,
  child,
  children,
  type Element,
  localChild,
  numberAt,
  startTagOf,
  textIn,
  withAttributes,
} from "../xml.ts";
import { Fitting } from "./fitting.ts";
import { EMU_PER_POINT, type Inherited, levelsOf, sizeOf } from "./measure.ts";
import { type DrawingParagraph, type Frame, readTextBody } from "./text-body.ts";

/** What a shape takes from around it. */
export interface Setting extends Inherited {
  role: Role;
  /** The placeholders of the layout and the master that it fills. */
  placeholders: Element[];
  /** How much its groups stretch it. */
  stretch: { x: number; y: number };
}

export const ON_ITS_OWN: Setting = { role: "text", placeholders: [], styles: [], fonts: {}, stretch: { x: 1, y: 1 } };

const SIDE_INSET = 91_440;
const TOP_INSET = 45_720;
/** The share of a shape's width and height that its text may take. */
const TEXT_AREAS: Record<string, number | undefined> = {
  diamond: 0.5,
  flowChartDecision: 0.5,
  triangle: 0.5,
  ellipse: Math.SQRT1_2,
  flowChartConnector: Math.SQRT1_2,
  wedgeEllipseCallout: Math.SQRT1_2,
};
const AUTOFITS = ["a:normAutofit", "a:spAutoFit", "a:noAutofit"];

function frameOf(inherited: Inherited, fitting: Fitting | undefined): Frame {
  return {
    levelsOf: (paragraph) => levelsOf(inherited, paragraph),
    newSize(writing, paragraph, properties) {
      const scale = fitting?.scale(writing) ?? 1;
      const size = sizeOf(levelsOf(inherited, paragraph), properties);
      return scale < 1 ? Math.max(100, Math.floor((size * scale) / 10) * 10) : undefined;
    },
  };
}

function noteFitting({ fittings }: Reading, paragraphs: DrawingParagraph[], fitting: Fitting): void {
  for (const { text } of paragraphs) for (const block of text.blocks) fittings.set(block, fitting);
}

/** PowerPoint applies the scale that is stored, and works it out anew only once the text is edited. */
function storeScale(part: Part, bodyProperties: Element, fitting: Fitting, ownScale: number): void {
  const { prefix } = bodyProperties;
  const own = child(bodyProperties, "a:normAutofit");
  const warp = child(bodyProperties, "a:prstTxWarp");
  part.splices.add(own ?? warp ?? startTagOf(bodyProperties), (writing, copy) => {
    const scale = fitting.scale(writing);
    if (scale === 1) return undefined;
    const fontScale = `${Math.floor(scale * ownScale * 200) * 500}`;
    const autofit = withAttributes(own ? copy(own) : `<${prefix}normAutofit/>`, { fontScale });
    if (own) return autofit;
    const before = copy(warp ?? startTagOf(bodyProperties));
    return !warp && before.endsWith("/>") ? `${before.slice(0, -2)}>${autofit}</${prefix}bodyPr>` : before + autofit;
  });
}

/** Reads a shape of a slide or of SmartArt, whose translation is made to fit. */
export function readShape(reading: Reading, part: Part, shape: Element, setting: Setting): void {
  const body = localChild(shape, "txBody");
  if (!body) return;
  const chain = [shape, ...setting.placeholders];
  const bodies = chain.flatMap((one) => localChild(one, "txBody") ?? []);
  const properties = bodies.flatMap((one) => child(one, "a:bodyPr") ?? []);
  const found = (name: string): string | undefined => properties.map((one) => attribute(one, name)).find(Boolean);
  const inherited = {
    ...setting,
    styles: [...bodies.flatMap((one) => child(one, "a:lstStyle") ?? []), ...setting.styles],
  };
  const textArea = child(localChild(shape, "txXfrm"), "a:ext");
  const size = textArea ?? chain.map((one) => child(localChild(one, "spPr"), "a:xfrm", "a:ext")).find(Boolean);
  const autofit = properties.flatMap((one) => one.children).find(({ name }) => AUTOFITS.includes(name));
  const ownProperties = child(body, "a:bodyPr");
  const shrinksItself = autofit?.name === "a:normAutofit" && ownProperties;
  const ownScale = (numberAt(child(ownProperties, "a:normAutofit"), "fontScale") ?? 100_000) / 100_000;
  const fitting = size && new Fitting(ownScale);
  const frame = frameOf(inherited, shrinksItself ? undefined : fitting);
  const paragraphs = readTextBody(reading, part, body, { role: setting.role, frame });
  if (!fitting) return;
  noteFitting(reading, paragraphs, fitting);
  if (shrinksItself) storeScale(part, ownProperties, fitting, ownScale);
  const geometry = attribute(child(localChild(shape, "spPr"), "a:prstGeom"), "prst") ?? "";
  const share = textArea ? 1 : (TEXT_AREAS[geometry] ?? 1);
  const inner = (length: string, stretch: number, insets: string[], usual: number): number =>
    ((numberAt(size, length) ?? 0) * stretch * share - sum(insets.map((name) => Number(found(name) ?? usual)))) /
    EMU_PER_POINT;
  const across = inner("cx", setting.stretch.x, ["lIns", "rIns"], SIDE_INSET);
  const down = inner("cy", setting.stretch.y, ["tIns", "bIns"], TOP_INSET);
  const isUpright = (found("vert") ?? "horz") === "horz";
  const box = {
    paragraphs,
    inherited,
    padding: 0,
    rowSpan: 1,
    wraps: found("wrap") !== "none",
    columns: Number(found("numCol") ?? 1),
  };
  fitting.rows.push({ height: isUpright ? down : across, boxes: [{ ...box, width: isUpright ? across : down }] });
}

/** A table's rows grow with their text, so all of it shrinks alike until the table is no taller than it was. */
export function readTable(reading: Reading, part: Part, table: Element, inherited: Inherited): void {
  const fitting = new Fitting();
  const frame = frameOf(inherited, fitting);
  const widths = children(child(table, "a:tblGrid"), "a:gridCol").map((column) => numberAt(column, "w") ?? 0);
  const rows = children(table, "a:tr");
  const headers = children(rows[0], "a:tc").map((cell) => textIn(cell, "a:t") || undefined);
  for (const row of rows) {
    const cells = children(row, "a:tc");
    const boxes = cells.flatMap((cell, column) => {
      const body = child(cell, "a:txBody");
      if (!body) return [];
      const context = {
        columnHeader: row === rows[0] ? undefined : headers[column],
        rowHeader: (column > 0 && textIn(cells[0], "a:t")) || undefined,
      };
      const margins = (names: string[], usual: number): number =>
        sum(names.map((name) => numberAt(child(cell, "a:tcPr"), name) ?? usual));
      const width =
        sum(widths.slice(column, column + (numberAt(cell, "gridSpan") ?? 1))) - margins(["marL", "marR"], SIDE_INSET);
      return {
        paragraphs: readTextBody(reading, part, body, { role: "cell", context, frame }),
        inherited,
        width: width / EMU_PER_POINT,
        padding: margins(["marT", "marB"], TOP_INSET) / EMU_PER_POINT,
        wraps: true,
        columns: 1,
        rowSpan: numberAt(cell, "rowSpan") ?? 1,
      };
    });
    for (const { paragraphs } of boxes) noteFitting(reading, paragraphs, fitting);
    fitting.rows.push({ height: (numberAt(row, "h") ?? 0) / EMU_PER_POINT, boxes });
  }
}
