import type { PDFDict } from "@cantoo/pdf-lib";
import { type Box, IDENTITY, type Matrix, multiply } from "../../../../shared/geometry.ts";
import type { Ink, Paint } from "../page.ts";
import type { Operator } from "./content.ts";
import type { FontTable } from "./fonts.ts";
import { at, dictAt, dictOf, itemsAt, matrixOf, nameAt, numberAt, numberOf } from "./objects.ts";
import { BLACK, initialPaint, withColour } from "./paint.ts";
import type { Path } from "./path.ts";
import { INITIAL_TEXT, type TextSettings } from "./text-state.ts";

export interface GraphicsState extends TextSettings {
  ctm: Matrix;
  clip: Box;
  /** The clips that are smaller than their boxes. */
  clipPaths: Path[];
  fill: Paint;
  stroke: Paint;
  lineWidth: number;
  /** 0 where a line stops at its end; otherwise it reaches half its width further. */
  lineCap: number;
  opacity: number;
  /** The opacity of the transparency groups around it. */
  groupOpacity: number;
  blended: boolean;
  softMasked: boolean;
}

export function initialState(clip: Box): GraphicsState {
  return {
    ...INITIAL_TEXT,
    ctm: IDENTITY,
    clip,
    clipPaths: [],
    fill: BLACK,
    stroke: BLACK,
    lineWidth: 1,
    lineCap: 0,
    opacity: 1,
    groupOpacity: 1,
    blended: false,
    softMasked: false,
  };
}

export function inkOf(
  { ctm, fill, stroke, lineWidth, lineCap, opacity, groupOpacity }: GraphicsState,
  fills: boolean,
  strokes: boolean,
): Ink {
  const width = lineWidth * Math.sqrt(Math.abs(ctm[0] * ctm[3] - ctm[1] * ctm[2]));
  return {
    fill: fills ? fill : undefined,
    stroke: strokes ? { paint: stroke, width, cap: lineCap } : undefined,
    opacity: opacity * groupOpacity,
  };
}

function applyParameters(state: GraphicsState, parameters: PDFDict | undefined, fonts: FontTable): void {
  const blend = nameAt(parameters, "BM");
  const mask = at(parameters, "SMask");
  state.opacity = numberAt(parameters, "ca") ?? state.opacity;
  state.lineWidth = numberAt(parameters, "LW") ?? state.lineWidth;
  if (blend) state.blended = blend !== "Normal" && blend !== "Compatible";
  if (mask) state.softMasked = !!dictOf(mask);
  const [font, size] = itemsAt(parameters, "Font");
  const dict = dictOf(font);
  if (dict) Object.assign(state, { font: fonts.get(dict, dict), size: numberOf(size) ?? 0 });
}

/** Carries out an operator that only sets a part of the state, and says whether it was one. */
export function changeState(
  state: GraphicsState,
  operator: Operator,
  values: number[],
  name: string,
  resources: PDFDict | undefined,
  fonts: FontTable,
): boolean {
  const lower = operator.name.toLowerCase();
  const side = operator.name === lower ? "fill" : "stroke";
  if (operator.name === "cm") state.ctm = multiply(matrixOf(values), state.ctm);
  else if (operator.name === "w") state.lineWidth = values[0] ?? 1;
  else if (operator.name === "J") state.lineCap = values[0] ?? 0;
  else if (operator.name === "gs") applyParameters(state, dictAt(resources, "ExtGState", name), fonts);
  else if (lower === "g" || lower === "rg" || lower === "k") state[side] = { values };
  else if (lower === "cs") state[side] = initialPaint(name, resources);
  else if (lower === "sc" || lower === "scn") state[side] = withColour(state[side], operator.operands, resources);
  else return false;
  return true;
}
