import type { PDFDict, PDFObject } from "@cantoo/pdf-lib";
import { itemsAt, nameAt } from "./objects.ts";

/** Whether optional content is hidden when the file is opened. */
export function isLayerHidden(catalog: PDFDict, layer: PDFObject | undefined): boolean {
  const listed = (state: string, group: PDFObject): boolean =>
    itemsAt(catalog, "OCProperties", "D", state).includes(group);
  const isOn = (group: PDFObject): boolean =>
    nameAt(catalog, "OCProperties", "D", "BaseState") === "OFF" ? listed("ON", group) : !listed("OFF", group);
  if (!layer) return false;
  if (nameAt(layer, "Type") !== "OCMD") return !isOn(layer);
  const states = itemsAt(layer, "OCGs").map(isOn);
  const policy = nameAt(layer, "P") ?? "AnyOn";
  const wanted = (on: boolean): boolean => on === policy.endsWith("On");
  return states.length > 0 && !(policy.startsWith("All") ? states.every(wanted) : states.some(wanted));
}
