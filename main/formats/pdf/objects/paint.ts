import type { PDFDict } from "@cantoo/pdf-lib";
import type { Paint } from "../page.ts";
import { Name, type Operand } from "./content.ts";
import { dictAt, itemsAt, key, nameOf, numberAt } from "./objects.ts";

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
  return channels ? { values: Array(channels).fill(0), space } : { values: [1], space, special: true };
}

export function withColour(current: Paint, operands: Operand[], resources: PDFDict | undefined): Paint {
  const pattern = operands.find((operand) => operand instanceof Name);
  const values = operands.filter((operand) => typeof operand === "number");
  return { ...current, values, pattern: pattern && dictAt(resources, "Pattern")?.get(key(pattern.value))?.toString() };
}

/** Roughly; nothing for patterns and spot colours. */
export function rgbOf({ values, special }: Paint): number[] | undefined {
  if (special) return undefined;
  if (values.length === 4) return values.slice(0, 3).map((value) => (1 - value) * (1 - values[3]));
  return values.length === 3 ? values : Array(3).fill(values[0] ?? 0);
}
