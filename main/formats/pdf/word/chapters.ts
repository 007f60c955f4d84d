import { type Box, heightOf, union } from "../../../../shared/geometry.ts";
import { clamp, last, quantile, splitWhere, sum } from "../../../support/lists.ts";
import { type Columns, flowOf, type Line, type Node } from "./flow.ts";
import { estimatedHeight, SQUEEZES, type Squeeze } from "./heights.ts";
import { isText, type Sheet, textsIn } from "./items.ts";

/** Pages whose text runs on from one to the next. Only between chapters is a page break forced. */
export interface Chapter {
  sheets: Sheet[];
  /** Inside the margins. */
  area: Box;
  nodes: Node[];
  squeeze: Squeeze;
}

/** In points. */
const MARGIN = { least: 14, most: 85 };
/** A page that is filled less far was ended on purpose. */
const FULL = 0.72;
/** Our estimates of Word's lines are no better than this. */
const SAFE = 0.96;
const SECTION_BREAK = 6;
/** Over more pages than this, our estimate cannot tell where the last one ends. */
const LONGEST_FITTED = 4;

const sizeOf = ({ width, height }: Sheet): string => `${Math.round(width / 6)} ${Math.round(height / 6)}`;

function areaOf(sheets: Sheet[]): Box {
  const [{ width, height }] = sheets;
  const used = union(sheets.flatMap(({ items }) => items));
  const left = clamp(used.left, MARGIN.least, width / 3);
  const top = clamp(used.top - 3, MARGIN.least, MARGIN.most);
  const foot = clamp(Math.min(height - used.bottom - 6, top), MARGIN.least, MARGIN.most);
  return {
    left,
    top,
    right: width - clamp(width - used.right - 2, MARGIN.least, Math.max(left, MARGIN.most)),
    bottom: height - foot,
  };
}

const lastLineIn = (nodes: Node[]): Line | undefined => {
  const node = nodes.at(-1);
  return node?.kind === "columns"
    ? node.columns.map((column) => lastLineIn(column.nodes)).findLast(Boolean)
    : node?.kind === "paragraph"
      ? node
      : undefined;
};

/** A paragraph that the end of a page or a column parts is one paragraph again. */
function rejoin(before: Node[], nodes: Node[]): void {
  const [first] = nodes;
  if (first?.kind === "columns") rejoin(before, first.columns[0].nodes);
  const head = lastLineIn(before)?.texts.at(-1);
  if (first?.kind !== "paragraph" || first.texts.length > 1 || !head?.id || first.texts[0].continues !== head.id)
    return;
  const [{ spans, id }] = first.texts;
  const isSpaced = /\s$/.test(last(head.spans).text) || /^\s/.test(spans[0].text);
  Object.assign(head, {
    id,
    spans: [...head.spans, ...(isSpaced ? [] : [{ text: " ", style: spans[0].style }]), ...spans],
  });
  nodes.shift();
}

/** Word makes room for a head or a foot that is taller than the margin. */
const roomOn = ({ header = 0, footer = 0, height }: Sheet, area: Box): Box => ({
  ...area,
  top: Math.max(area.top, header),
  bottom: Math.min(area.bottom, height - footer),
});

function nodesOn(sheet: Sheet, area: Box, isFirst: boolean): Node[] {
  const nodes = flowOf(sheet.items, area, roomOn(sheet, area).top, true);
  // In running text, a page's top margin is no room between paragraphs.
  if (!isFirst && nodes[0]) nodes[0].gap = Math.min(Math.max(nodes[0].gap, 4), 10);
  for (const { columns } of nodes.filter((node): node is Columns => node.kind === "columns"))
    for (let at = 1; at < columns.length; at++)
      rejoin(
        columns.slice(0, at).flatMap((column) => column.nodes),
        columns[at].nodes,
      );
  const turned = sheet.turned.map((text): Line => {
    const level = { ...text, left: area.left, right: area.right, align: "left", firstIndent: 0 } as const;
    return { ...level, kind: "paragraph", texts: [level], gap: 0, within: area };
  });
  return [...nodes, ...turned];
}

type Unsqueezed = Omit<Chapter, "squeeze">;

/** `growth` is how many pages it may take for each of its own. */
function fits({ sheets, area, nodes }: Unsqueezed, squeeze: Squeeze, growth = 1): boolean {
  const breaks = 1 + 2 * nodes.filter(({ kind }) => kind === "columns").length;
  const room =
    (sum(sheets.map((sheet) => heightOf(roomOn(sheet, area)))) / sheets.length) * Math.floor(growth * sheets.length);
  return estimatedHeight(nodes, squeeze) + breaks * SECTION_BREAK <= SAFE * room;
}

const MILD = SQUEEZES.filter(({ type }) => type === 1);

/** A long text may grow by a page in five before its type is made smaller. */
const squeezeFor = (chapter: Unsqueezed): Squeeze =>
  MILD.find((squeeze) => fits(chapter, squeeze)) ??
  SQUEEZES.find((squeeze) => fits(chapter, squeeze, 1.2)) ??
  last(SQUEEZES);

function endsBefore(chapter: Unsqueezed, next: Sheet): boolean {
  const sheet = last(chapter.sheets);
  const room = roomOn(sheet, chapter.area);
  if (sheet.background || next.background || next.number !== sheet.number + 1) return true;
  if (textsIn(next.items).some(({ continues }) => continues?.startsWith(`${sheet.number}.`))) return false;
  const notes = textsIn(sheet.items).flatMap(({ spans }) => spans.flatMap(({ footnote = [] }) => footnote));
  if (union([...sheet.items, ...notes]).bottom < room.top + FULL * heightOf(room)) return true;
  // The pages of a form or a brochure keep to themselves, unless that would leave a few lines on a page of their own.
  const lowest = sheet.items.toSorted((a, b) => b.bottom - a.bottom)[0];
  const isRunningText = notes.length > 0 || (isText(lowest) && lowest.isProse);
  return !isRunningText && chapter.sheets.length < LONGEST_FITTED && fits(chapter, last(MILD));
}

export function chaptersOf(sheets: Sheet[]): Chapter[] {
  const chapters: Unsqueezed[] = [];
  for (const alike of splitWhere(sheets, (sheet, [first]) => sizeOf(sheet) !== sizeOf(first))) {
    const area = areaOf(alike);
    for (const sheet of alike) {
      const isFirst = sheet === alike[0] || endsBefore(last(chapters), sheet);
      if (isFirst) chapters.push({ sheets: [], area, nodes: [] });
      const { sheets: own, nodes } = last(chapters);
      const added = nodesOn(sheet, area, isFirst);
      rejoin(nodes, added);
      own.push(sheet);
      nodes.push(...added);
    }
  }
  const squeezes = chapters.map(squeezeFor);
  // The type is one size throughout. In a long document, a few pages that run over do not decide it.
  const type = quantile(
    squeezes.flatMap((squeeze, at) => chapters[at].sheets.map(() => squeeze.type)),
    1 / 6,
  );
  return chapters.map((chapter, at) => ({ ...chapter, squeeze: { ...squeezes[at], type } }));
}
