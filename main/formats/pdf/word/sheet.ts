import {
  areaOf,
  type Box,
  centreOf,
  grow,
  heightOf,
  holds,
  intersection,
  touches,
  widthOf,
} from "../../../../shared/geometry.ts";
import { Grid } from "../../../support/grid.ts";
import type { Drawing } from "../objects/drawing.ts";
import type { PdfPage } from "../objects/file.ts";
import type { SetPage } from "../typeset/set-page.ts";
import type { AnnotationWording } from "../write/fields.ts";
import { figuresOf } from "./figures.ts";
import { takeFootnotes } from "./footnotes.ts";
import { blankOrRule, withFormTexts } from "./forms.ts";
import { type Item, type Picture, type Sheet, type Text, wordsOf } from "./items.ts";
import { PictureOfPage } from "./picture-of-page.ts";
import { joinedRules } from "./rulings.ts";
import { withTables } from "./tables.ts";
import { textsOf } from "./texts.ts";
import { colourOf, isLight } from "./type-styles.ts";
import { View } from "./view.ts";

export interface PageSource {
  pages: PdfPage[];
  drawing: Drawing;
  wording: AnnotationWording;
  /** The page alone as a PDF: as it is, with its translation typeset, or without its text. */
  proof(kind: "source" | "target" | "blank"): Promise<Uint8Array>;
}

const DPI = { pictures: 200, grounds: 96, background: 110 };
/** In degrees. The lines of a photograph are not quite parallel. */
const MOST_ASKEW = 8;
const SHORTEST_RULE = 24;

/** Gathers what a translated page holds. */
export async function sheetOf(set: SetPage, { pages, drawing, wording, proof }: PageSource): Promise<Sheet> {
  const { page, segments, reading } = set;
  const original = pages[page.number - 1];
  const view = new View(original, page, reading.isScan);
  const paper = { left: 0, top: 0, right: view.width, bottom: view.height };
  const byBlock = [...textsOf(page, segments, view, pages)].filter(([, { spans }]) => spans.length > 0);
  const isLevel = ({ angle }: { angle: number }): boolean =>
    Math.abs(((angle - view.angle + 540) % 360) - 180) < MOST_ASKEW;
  const turned = byBlock.flatMap(([block, text]) => (isLevel(block) ? [] : [text]));
  const level = byBlock.flatMap(([block, text]) => (isLevel(block) ? [text] : []));
  const texts = withFormTexts(level, original, drawing, view, wording);

  const allRules = joinedRules(page.rules.map((rule) => view.of(rule)));
  const { figures, hasBackground } = figuresOf(set, drawing, texts, allRules, view);
  const labelsIn = (figure: Box) => texts.filter((text) => holds(figure, centreOf(text)));
  const isLabelled = figures.some((figure) => labelsIn(figure).length > 0);
  const isPlain = figures.length === 0 && page.areas.length === 0;
  const seen = isPlain
    ? undefined
    : await PictureOfPage.of(
        await proof(isLabelled ? "target" : "source"),
        original,
        view,
        figures.length > 0 ? DPI.pictures : DPI.grounds,
      );
  const cut = await Promise.all(figures.map((figure) => seen?.cut(figure)));
  const pictures = cut.flatMap((picture): Picture[] =>
    picture ? [{ ...picture, labels: labelsIn(picture).filter((text) => /\p{L}/u.test(wordsOf(text))) }] : [],
  );
  const labels = new Set(pictures.flatMap(labelsIn));
  const unlabelled = texts.filter((text) => !labels.has(text));
  const own = takeFootnotes(unlabelled, view.height);
  const fills = new Grid(
    48,
    page.areas.map((area) => view.of(area)),
  );
  const liesOnFill = (box: Box): boolean =>
    fills.near(box).some((fill) => areaOf(intersection(fill, box)) > 0.6 * areaOf(box));
  const groundOf = (box: Box): string | undefined =>
    liesOnFill(box) ? seen?.groundOf(box, reading.isScan) : undefined;
  // On a scan, a shadow or the ink itself may pass for a panel.
  const needsGround = ({ spans }: Text): boolean =>
    !reading.isScan || spans.some(({ style }) => isLight(colourOf(style.ink)));
  for (const text of own.filter(needsGround)) text.ground = groundOf(text);

  const rules = (hasBackground ? [] : allRules).filter(
    (rule) => !pictures.some((picture) => holds(grow(picture, 2), centreOf(rule))),
  );
  const items = withTables([...own, ...pictures], {
    paper,
    rules,
    groundOf: reading.isScan ? () => undefined : groundOf,
  });
  const isFree = (rule: Box): boolean =>
    heightOf(rule) < 3 &&
    widthOf(rule) > SHORTEST_RULE &&
    !items.some((item) => holds(grow(item, item.kind === "table" ? 3 : -1), centreOf(rule)));
  // Word draws its own rule above the footnotes.
  const notes = unlabelled.filter((text) => !own.includes(text));
  const isAboveNotes = (rule: Box): boolean => notes.some((note) => touches(rule, grow(note, 0, 2 * note.size)));
  const lines: Item[] = rules
    .filter((rule) => isFree(rule) && !isAboveNotes(rule))
    .map((rule) => blankOrRule(rule, own));
  const background = hasBackground
    ? await (await PictureOfPage.of(await proof("blank"), original, view, DPI.background)).cut(paper)
    : undefined;
  return {
    number: page.number,
    width: view.width,
    height: view.height,
    items: [...items, ...lines],
    turned,
    background,
  };
}

/** A page that could not be translated goes in as a picture. */
export async function untranslatedSheet(original: PdfPage, proof: Uint8Array): Promise<Sheet> {
  const view = new View(original, { number: original.number, box: original.box, blocks: [], rules: [], areas: [] });
  const seen = await PictureOfPage.of(proof, original, view, DPI.pictures);
  const background = await seen.cut({ left: 0, top: 0, right: view.width, bottom: view.height });
  return { number: original.number, width: view.width, height: view.height, items: [], turned: [], background };
}
