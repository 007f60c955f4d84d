import { type PDFDict, PDFRawStream } from "@cantoo/pdf-lib";
import { type Box, frame, grow, heightOf, transformBox, widthOf } from "../../../../shared/geometry.ts";
import { last } from "../../../support/lists.ts";
import { Name, parseContent } from "../objects/content.ts";
import { traitsOf } from "../objects/font-traits.ts";
import {
  compressed,
  decoded,
  dictAt,
  entriesOf,
  itemsAt,
  key,
  numberAt,
  numbersAt,
  STORAGE_KEYS,
} from "../objects/objects.ts";
import { appearanceOf, type Overlay, paintOverlay } from "../objects/overlays.ts";
import { Resources } from "../objects/resources.ts";
import type { Alignment, Block, Style } from "../page.ts";
import { typesetPage } from "../typeset/page.ts";
import type { Setting } from "../typeset/setting.ts";
import type { EmbeddedFonts } from "./embedded-fonts.ts";
import { Pen } from "./pen.ts";

/** How a field or a note shows its text. */
export interface Lettering {
  /** The operators of /DA, and the fonts that they name. */
  defaults: string;
  fonts: PDFDict | undefined;
  /** /Q: 0 for left, 1 for centred and 2 for right. */
  quadding: number;
  angle: number;
  isOneLine: boolean;
}

const ALIGNMENTS: Alignment[] = ["left", "centre", "right"];
/** In points. */
const PADDING = 2;
const AUTOMATIC_SIZE = 11;
const SMALLEST_SIZE = 4;

function styleOf({ defaults, fonts }: Lettering, room: Box): Style {
  const operators = parseContent(defaults);
  const [name, size] = operators.findLast((operator) => operator.name === "Tf")?.operands ?? [];
  const colour = operators.findLast((operator) => /^(?:g|rg|k)$/.test(operator.name))?.operands.map(Number) ?? [0];
  const font = name instanceof Name ? dictAt(fonts, name.value) : undefined;
  const { family, bold, italic } = font
    ? traitsOf(font, new Map())
    : ({ family: "sans", bold: false, italic: false } as const);
  const ink = { fill: { values: colour }, opacity: 1 };
  return { family, bold, italic, ink, size: Number(size) || Math.min(AUTOMATIC_SIZE, heightOf(room)) };
}

/** Sets each line of a text as a paragraph, under the one before. */
function setParagraphs(
  text: string,
  style: Style,
  room: Box,
  { quadding, angle }: Lettering,
  locale: string,
): Setting[] {
  let { top } = room;
  return text.split(/\r\n?|\n/).flatMap((paragraph) => {
    const place = { ...room, top, bottom: top + 1000 * style.size };
    const line = { ...place, size: style.size, baseline: top };
    const runs = [{ ...line, text: "", style, angle, spaced: true }];
    const align = ALIGNMENTS[quadding] ?? "left";
    const block: Block = {
      ...place,
      id: "",
      page: 0,
      angle,
      role: "text",
      lines: [{ ...line, runs }],
      align,
      measure: room.right,
      place,
    };
    const segment = {
      id: "",
      parts: [{ block: "", start: 0, end: 0 }],
      changed: true,
      target: [{ block: "", text: paragraph, style }],
    };
    const settings = paragraph.trim()
      ? typesetPage({ number: 0, box: place, blocks: [block], rules: [], areas: [] }, [segment], locale)
      : [];
    top = (settings[0]?.box.bottom ?? top + style.size) + 0.26 * style.size;
    return settings;
  });
}

/** The same appearance without its text, which leaves its ground and its border. */
function withoutText(form: PDFRawStream, depth = 0): PDFRawStream {
  const { context } = form.dict;
  const source = decoded(form).toString("latin1");
  const kept = parseContent(source).filter(({ name }) => !/^(?:Tj|TJ|'|")$/.test(name));
  const inner = (dictAt(form, "Resources", "XObject")?.entries() ?? []).map(([name, ref]) => {
    const child = context.lookup(ref);
    const isForm = child instanceof PDFRawStream && itemsAt(child, "BBox").length > 0 && depth < 3;
    return [name.decodeText(), isForm ? context.register(withoutText(child, depth + 1)) : ref];
  });
  return compressed(context, kept.map(({ start, end }) => source.slice(start, end)).join("\n"), {
    ...entriesOf(form.dict, STORAGE_KEYS),
    Resources: { ...entriesOf(dictAt(form, "Resources")), XObject: Object.fromEntries(inner) },
  });
}

/** Gives an annotation an appearance that shows `text`, in type small enough for all of it to fit. */
export function showText(
  overlay: Overlay,
  annotation: PDFDict,
  text: string,
  lettering: Lettering,
  fonts: EmbeddedFonts,
  locale: string,
): void {
  const { context } = annotation;
  const { box } = overlay;
  const [left = 0, upper = 0, right = 0, lower = 0] = numbersAt(annotation, "RD");
  const inner = { left: box.left + left, right: box.right - right, top: box.top + lower, bottom: box.bottom - upper };
  const room = grow(transformBox(inner, frame(lettering.angle)), -PADDING - (numberAt(annotation, "BS", "W") ?? 0) / 2);
  const style = styleOf(lettering, room);
  let settings: Setting[] = [];
  for (let { size } = style; widthOf(room) > 0; size *= 0.94) {
    const top = lettering.isOneLine ? (room.top + room.bottom) / 2 - 0.42 * size : room.top;
    settings = setParagraphs(text, { ...style, size }, { ...room, top }, lettering, locale);
    const fits = lettering.isOneLine
      ? settings[0]?.lines.length === 1
      : last(settings)?.box.bottom <= room.bottom + PADDING;
    if (fits || size < SMALLEST_SIZE) break;
  }
  const resources = new Resources(context, undefined);
  const dict = overlay.dict.clone();
  const old = appearanceOf(dict);
  if (old) dict.set(key("AP"), context.obj({ N: context.register(withoutText(old)) }));
  const pen = new Pen(context, resources, fonts, new Map());
  const content = [paintOverlay({ ...overlay, dict }, resources), ...settings.map((setting) => pen.draw(setting))];
  const BBox = [box.left, box.top, box.right, box.bottom];
  const form = compressed(context, content.join("\n"), { Subtype: "Form", BBox, Resources: resources.dict });
  annotation.set(key("AP"), context.obj({ N: context.register(form) }));
}
