import { Column, Document, Footer, Header, type ISectionOptions, Packer } from "docx";
import { union, widthOf } from "../../../../shared/geometry.ts";
import { isRightToLeft } from "../../../../shared/languages.ts";
import { proofing } from "../../../resources/exchange/table.ts";
import { last, splitWhere } from "../../../support/lists.ts";
import { Body, type Content, imageOf, spacer } from "./body.ts";
import { type Chapter, chaptersOf } from "./chapters.ts";
import { flowOf, type Node } from "./flow.ts";
import { SQUEEZES } from "./heights.ts";
import { type Item, type Sheet, textsIn } from "./items.ts";
import { Paragraphs, twips } from "./paragraphs.ts";
import { type Running, takeRunning } from "./running.ts";
import { TypeStyles } from "./type-styles.ts";

/** In points. */
const LEAST_EDGE = 8;

const itemsOf = (running: Running): Item[] => [...running.first, ...running.default, ...running.even];
const columnCountOf = (node: Node): number => (node.kind === "columns" ? node.columns.length : 1);

function columnsOf(node: Node | undefined): NonNullable<ISectionOptions["properties"]>["column"] {
  if (node?.kind !== "columns") return undefined;
  const { columns } = node;
  const children = columns.map(
    (column, at) =>
      new Column({
        width: twips(widthOf(column)),
        space: twips(Math.max(0, (columns[at + 1]?.left ?? column.right) - column.right)),
      }),
  );
  return { count: columns.length, equalWidth: false, children };
}

/** A chapter is a section, or several where the number of its columns changes. */
function sectionsOf(
  { sheets: [sheet], area, nodes, squeeze }: Chapter,
  body: Body,
  edges: { header: number; footer: number },
): ISectionOptions[] {
  const { background } = sheet;
  const [width, height] = [sheet.width, sheet.height].map(twips);
  const margin = {
    top: area.top,
    left: area.left,
    right: sheet.width - area.right,
    bottom: sheet.height - area.bottom,
    ...edges,
  };
  const page = {
    // The library swaps the sides of a page that lies.
    size: width > height ? ({ width: height, height: width, orientation: "landscape" } as const) : { width, height },
    margin: Object.fromEntries(Object.entries(margin).map(([side, points]) => [side, twips(points)])),
  };
  const stretches = splitWhere(nodes, (node, [first]) => columnCountOf(node) !== columnCountOf(first));
  return (stretches.length > 0 ? stretches : [[]]).map((own, index) => {
    const under = index === 0 && background ? [spacer(1, { children: [imageOf(background, 1, true)] })] : [];
    // Columns start level, so the room above them belongs to the section before.
    const next = stretches[index + 1]?.[0];
    const room = next?.kind === "columns" ? [spacer(next.gap * squeeze.gaps)] : [];
    return {
      properties: { type: index === 0 ? "nextPage" : "continuous", page, column: columnsOf(own[0]) },
      children: [...under, ...body.contentOf(own, { hasBackground: !!background }), ...room],
    };
  });
}

/** An editable Word file of the translated pages. */
export async function writeDocument(sheets: Sheet[], locale: string): Promise<Uint8Array> {
  const rightToLeft = isRightToLeft(locale);
  const header = takeRunning(sheets, "header");
  const footer = takeRunning(sheets, "footer");
  const head = union(itemsOf(header));
  const foot = union(itemsOf(footer));
  const [{ height }] = sheets;
  const edgeAt = (distance: number): number =>
    Number.isFinite(distance) ? Math.max(LEAST_EDGE, distance - 3) : LEAST_EDGE;
  const edges = { header: edgeAt(head.top), footer: edgeAt(height - foot.bottom) };
  const chapters = chaptersOf(sheets);
  const [{ area, squeeze }] = chapters;
  const styles = new TypeStyles(
    sheets.flatMap(({ items, turned }) => [...textsIn(items), ...turned]),
    squeeze.type,
  );
  const paragraphs = new Paragraphs(styles, rightToLeft);
  const [first, ...others] = chapters.flatMap((chapter) =>
    sectionsOf(chapter, new Body(paragraphs, chapter.squeeze, rightToLeft), edges),
  );

  const runningBody = new Body(paragraphs, SQUEEZES[0], rightToLeft);
  const contentOf = (items: Item[]): Content[] => {
    const nodes = flowOf(items, area, union(items).top);
    const content = runningBody.contentOf(nodes, { isRunning: true });
    return nodes.length === 0 || last(nodes).kind === "grid" ? [...content, spacer(1)] : content;
  };
  const differsOn = (pages: "first" | "even"): boolean => !header.isUsual[pages] || !footer.isUsual[pages];
  const partsOf = <Part>(running: Running, make: (children: Content[]) => Part) =>
    Object.fromEntries(
      (["default", "first", "even"] as const)
        .filter((pages) => itemsOf(running).length > 0 && (pages === "default" || differsOn(pages)))
        .map((pages) => [pages, make(contentOf(running[pages]))]),
    );
  const start = header.firstNumber ?? footer.firstNumber;
  const opening: ISectionOptions = {
    ...first,
    properties: {
      ...first.properties,
      titlePage: differsOn("first"),
      page: { ...first.properties?.page, pageNumbers: { start: start && Math.max(0, start) } },
    },
    headers: partsOf(header, (children) => new Header({ children })),
    footers: partsOf(footer, (children) => new Footer({ children })),
  };
  return Packer.toBuffer(
    new Document({
      creator: "Interline",
      lastModifiedBy: "Interline",
      styles: styles.options(proofing(locale).language),
      numbering: { config: paragraphs.lists.config },
      footnotes: paragraphs.footnotes,
      evenAndOddHeaderAndFooters: differsOn("even"),
      sections: [opening, ...others],
    }),
  );
}
