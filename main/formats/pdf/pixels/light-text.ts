import {
  areaOf,
  type Box,
  centreOf,
  chain,
  contains,
  frame,
  grow,
  heightOf,
  holds,
  inFrame,
  touches,
  transformBox,
  translation,
  upright,
  widthOf,
} from "../../../../shared/geometry.ts";
import { type Ink, inkOf, withFaintPrint } from "./ink.ts";
import { darkPanels, negativeOf } from "./panels.ts";
import type { Rivals } from "./rivals.ts";
import { Scanner } from "./scanner.ts";
import { deservesSecondLook, lookAgain } from "./second-look.ts";
import type { Sheet } from "./sheet.ts";
import { boxOfMask, type Sighting } from "./sighting.ts";

const MOST_PANELS = 60;

/** Reads light text on dark grounds. To the search for dark ink, those were clutter. */
export async function readPanels(
  sheet: Sheet,
  dark: Ink,
  degrees: number | undefined,
  rivals: Rivals,
  sighting: Sighting,
): Promise<void> {
  const panels = darkPanels(dark.grey, dark.cells).sort((a, b) => areaOf(b) - areaOf(a));
  for (const panel of panels.slice(0, MOST_PANELS)) {
    const toSheet = chain(translation(panel.left, panel.top), dark.toSheet);
    const light = inkOf(negativeOf(panel, dark.grey), toSheet, true);
    const scanner = new Scanner(sheet, light, degrees);
    await scanner.readMain();
    await scanner.readOthers();
    const { lines } = scanner.sighting;
    if (lines.length === 0) continue;
    rivals.offer(lines);
    if (deservesSecondLook(scanner, light))
      await lookAgain(sheet, await withFaintPrint(light.grey, toSheet, true), scanner, rivals);
    const ground = { ...transformBox(panel, chain(dark.toSheet, sheet.toPage, frame(0))), angle: 0 };
    sighting.panels.push(ground);
    const written = lines.map((line) => upright(boxOfMask(line)));
    const isPanel = (box: Box): boolean => {
      // What lies well inside it, as a speech bubble does, is still in the way.
      const around = grow(box, Math.max(widthOf(box), heightOf(box)));
      return (
        holds(ground, centreOf(box)) && (!contains(ground, around) || written.some((line) => touches(line, around)))
      );
    };
    sighting.clutter = sighting.clutter.filter((box) => !isPanel(inFrame(box, 0)));
  }
}
