import {
  areaOf,
  type Box,
  clusters,
  contains,
  grow,
  heightOf,
  inFrame,
  intersection,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import { median, sum } from "../../../support/lists.ts";
import type { Typefaces } from "../fonts/typefaces.ts";
import { ASCENT, type Block, type PlacedSegment, type Run, type Style } from "../page.ts";
import { typesetPage } from "./page.ts";
import type { SetPage } from "./set-page.ts";

/** In ems of the page's type: less ink is a speck, a tick or a rule, and more is a picture or a frame. */
const MARK = { leastHeight: 1.5, leastWidth: 4, mostHeight: 14, mostWidth: 28 };
const NOTE_SCALE = 0.8;
/** In ems: the room allowed for each character, which is enough for capitals. */
const ADVANCE = 0.7;

/** Lines that could not be read, and other ink of the size of a stamp or a signature. */
function marksOn({ reading, page }: SetPage, angle: number, size: number): Box[] {
  const unread = reading.unread.map((box) => inFrame(box, angle));
  const ink = reading.isScan ? (page.clutter ?? []).map((box) => inFrame(box, angle)) : [];
  const isMark = (box: Box): boolean => {
    const [across, down] = [widthOf(box) / size, heightOf(box) / size];
    return across >= MARK.leastWidth && across <= MARK.mostWidth && down >= MARK.leastHeight && down <= MARK.mostHeight;
  };
  return clusters([...unread, ...clusters(ink, size / 2).filter(isMark)], size);
}

/** After a mark, under it, over it or before it. */
function placesBeside(mark: Box, width: number, height: number): Box[] {
  const { left, top, right, bottom } = grow(mark, 0.3 * height);
  const middle = (top + bottom - height) / 2;
  const corners = [
    [right, middle],
    ...[bottom, top - height].flatMap((y) => [mark.left, mark.right - width].map((x) => [x, y])),
    [left - width, middle],
  ];
  return corners.map(([x, y]) => ({ left: x, top: y, right: x + width, bottom: y + height }));
}

function noteAt(place: Box, id: string, page: number, run: Pick<Run, "text" | "style" | "angle">): Block {
  const { size } = run.style;
  const baseline = place.top + ASCENT * size;
  const runs = [{ ...run, left: place.left, right: place.right, baseline, spaced: true }];
  const lines = [{ ...place, runs, baseline, size }];
  return { ...place, angle: run.angle, id, page, role: "text", lines, align: "left", measure: place.right, place };
}

/** Sets a note in brackets beside whatever stays on a page unread, as a certified translation has. Nothing is erased. */
export function withUnreadNotes(set: SetPage, words: string, locale: string, typefaces: Typefaces): SetPage {
  const { page, settings } = set;
  const angle = page.blocks[0]?.angle ?? 0;
  const size = median(page.blocks.map(({ lines }) => lines[0].size)) || 11;
  const ink = { fill: { values: [0] }, opacity: 1 };
  const style: Style = { family: "sans", size: NOTE_SCALE * size, bold: false, italic: true, ink };
  const text = `[${words.replace(/\s+/g, " ").trim()}]`;
  const paper = inFrame({ ...page.box, angle: 0 }, angle);
  const written = [
    ...page.blocks.flatMap(({ lines, angle }) => lines.map((line) => ({ ...line, angle }))),
    ...settings.map(({ box, block }) => ({ ...box, angle: block.angle })),
  ];
  const taken = new Grid<Box>(
    48,
    [...written, ...page.rules, ...(page.clutter ?? [])].map((box) => inFrame(box, angle)),
  );
  const coverOf = (place: Box): number => sum(taken.near(place).map((other) => areaOf(intersection(other, place))));
  const blocks = marksOn(set, angle, size).map((mark, at) => {
    const width = Math.min(ADVANCE * style.size * text.length, widthOf(paper));
    const beside = placesBeside(mark, width, 1.2 * style.size).filter((place) => contains(paper, place));
    const [place = intersection(mark, paper)] = beside.sort((a, b) => coverOf(a) - coverOf(b));
    taken.add(place, place);
    return noteAt(place, `${page.number}.n${at}`, page.number, { text, style, angle });
  });
  const segments = blocks.map(
    ({ id }): PlacedSegment => ({
      id,
      parts: [{ block: id, start: 0, end: text.length }],
      target: [{ block: id, text, style }],
      changed: true,
    }),
  );
  if (blocks.length === 0) return set;
  const notes = typesetPage({ ...page, blocks, rules: [], areas: [], clutter: [] }, segments, locale, typefaces);
  return {
    ...set,
    page: { ...page, blocks: [...page.blocks, ...blocks] },
    segments: [...set.segments, ...segments],
    settings: [...settings, ...notes],
  };
}
