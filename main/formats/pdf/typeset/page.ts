import { isRightToLeft } from "../../../../shared/languages.ts";
import { mirroredPage, readsFromRight, runsOfPage } from "../arrange/mirror.ts";
import { Typefaces } from "../fonts/typefaces.ts";
import type { Block, Page, PlacedSegment } from "../page.ts";
import { reorder } from "./bidi.ts";
import { Compositor } from "./compositor.ts";
import { copyByBlock } from "./copy.ts";
import type { Setting } from "./setting.ts";
import { reflect, turnRound } from "./turning.ts";
import { TypeCase } from "./type-case.ts";

function flagMissing(setting: Setting): void {
  const missing = new Set(setting.lines.flat().flatMap(({ piece }) => (piece.missing ? piece.text : [])));
  if (missing.size === 0) return;
  setting.missing = [...missing];
  setting.flags.push("glyph");
}

/** Sets every changed block of a page. `segments` are all that touch it, and `locale` is the target's full tag. */
export function typesetPage(
  source: Page,
  segments: PlacedSegment[],
  locale: string,
  typefaces = new Typefaces(locale),
): Setting[] {
  const runs = runsOfPage(source);
  typefaces.meet(runs);
  const typeCase = new TypeCase(typefaces, locale);
  const fromRight = readsFromRight(runs);
  const page = fromRight ? mirroredPage(source) : source;
  const turning = fromRight !== isRightToLeft(locale) && segments.some(({ changed }) => changed);
  const copy = copyByBlock({ page, segments, locale, typeCase, turning });
  const composed = new Compositor(page, copy, typeCase, locale).compose(!turning && !fromRight);
  const moved = turning ? turnRound(page, composed, typeCase) : undefined;
  const isNeeded = ({ block }: Setting): boolean => copy.get(block)?.changed ?? true;
  const settings = composed.filter((setting) => isNeeded(setting) || moved?.has(setting));
  const originals = new Map(source.blocks.map((block) => [block.id, block]));
  for (const setting of settings) {
    if (fromRight) reflect(setting, 0);
    setting.block = originals.get(setting.block.id) as Block;
    for (const line of setting.lines) if (line.length > 0) reorder(line);
    flagMissing(setting);
  }
  return settings;
}
