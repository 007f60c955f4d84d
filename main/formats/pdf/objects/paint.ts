import type { PDFDict } from "@cantoo/pdf-lib";
import type { Paint } from "../page.ts";
import { Name, numbers, type Operand } from "./content.ts";
import { dictAt, itemsAt, key, nameOf, numberAt, numbersAt } from "./objects.ts";

export const BLACK: Paint = { values: [0] };
const DEVICE_SPACES: Record<string, Paint> = {
  DeviceGray: BLACK,
  DeviceRGB: { values: [0, 0, 0] },
  DeviceCMYK: { values: [0, 0, 0, 1] },
};

/** The colour that selecting a colour space starts with. */
export function initialPaint(name: string, resources: PDFDict | undefined): Paint {
  const [family, parameter] = itemsAt(resources, "ColorSpace", name);
  const kind = nameOf(family) ?? name;
  if (Object.hasOwn(DEVICE_SPACES, kind)) return DEVICE_SPACES[kind];
  const space = dictAt(resources, "ColorSpace")?.get(key(name))?.toString() ?? "/Pattern";
  const channels = { ICCBased: numberAt(parameter, "N") ?? 3, CalRGB: 3, CalGray: 1 }[kind];
  if (channels) return { values: Array(channels).fill(0), space };
  if (kind === "Lab") return { values: [0, 0, 0], space, special: true, isLab: true };
  const solid = kind === "Separation" ? numbersAt(itemsAt(resources, "ColorSpace", name)[3], "C1") : [];
  const isPlain = solid.length in DEVICE_OPERATORS && solid.every((value) => value >= 0 && value <= 1);
  return { values: [1], space, special: true, solid: isPlain ? solid : undefined };
}

export function withColour(current: Paint, operands: Operand[], resources: PDFDict | undefined): Paint {
  const pattern = operands.find((operand) => operand instanceof Name);
  const values = operands.filter((operand) => typeof operand === "number");
  return { ...current, values, pattern: pattern && dictAt(resources, "Pattern")?.get(key(pattern.value))?.toString() };
}

const DEVICE_OPERATORS: Record<number, string> = { 1: "g", 3: "rg", 4: "k" };

/** The operator that sets a grey, RGB or CMYK colour. Any other is black. */
export function deviceColour(values: number[], stroking: boolean): string {
  const operator = values.length in DEVICE_OPERATORS ? `${numbers(values)} ${DEVICE_OPERATORS[values.length]}` : "0 g";
  return stroking ? operator.toUpperCase() : operator;
}

/** Roughly; nothing for patterns, and for spot colours that do not say what they look like. */
export function rgbOf({ values, special, solid, isLab }: Paint): number[] | undefined {
  if (isLab) return Array(3).fill(values[0] / 100);
  if (solid) return rgbOf({ values: solid })?.map((value) => 1 - values[0] * (1 - value));
  if (special) return undefined;
  if (values.length === 4) return values.slice(0, 3).map((value) => (1 - value) * (1 - values[3]));
  return values.length === 3 ? values : Array(3).fill(values[0] ?? 0);
}
