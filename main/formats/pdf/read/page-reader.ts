import { areaOf, centreOf, holds, inFrame, type TurnedBox, upright } from "../../../../shared/geometry.ts";
import type { ReadingPath } from "../../../../shared/options.ts";
import { FEATURES } from "../../../engines/neural/inference/model-config.ts";
import type { Drawing } from "../objects/drawing.ts";
import { Drawings } from "../objects/drawings.ts";
import type { PdfFile, PdfPage } from "../objects/file.ts";
import { boxOfRun, type Findings, type Run } from "../page.ts";
import type { View } from "../pixels/look.ts";
import { boxOfMask, emptySighting, isPlain, type SeenLine, type Sighting } from "../pixels/sighting.ts";
import { attachAnchors } from "./anchors.ts";
import { GlyphMaps } from "./glyph-maps.ts";
import { withoutIllegible } from "./illegible.ts";
import { withInlineObjects } from "./inline-objects.ts";
import { seenRuns } from "./seen-runs.ts";
import { readTextLayer, type TextLayer } from "./text-layer.ts";
import { type Plan, planPixels, viewOf } from "./views.ts";

export interface PageReading extends Findings {
  page: PdfPage;
  drawing: Drawing;
  /** The line images that runs read from pixels refer to. */
  seen: SeenLine[];
  isScan: boolean;
  /** Text that shows but that neither reader could take. */
  unread: TurnedBox[];
}

export type Looker = (view: View, letters: string | undefined) => Promise<Sighting>;

const FEWEST_FIGURE_WORDS = 3;
const MOST_KEPT = 6;

/** Missing for a word that was read plainly. */
export function featuresOf({ seen }: Pick<PageReading, "seen">, run: Run, offset: number): Float32Array | undefined {
  if (!run.seen) return undefined;
  const row = run.seen.row + (offset < 0 ? run.text.length : offset);
  const { words, features: all } = seen[run.seen.line];
  // A space belongs to the word after it, as in the model's pieces.
  let end = -1;
  const word = words.find(({ text }) => {
    end += text.length + 1;
    return row < end;
  });
  if (!word || isPlain(word)) return undefined;
  const features = all.subarray(row * FEATURES, (row + 1) * FEATURES);
  return features.length > 0 ? features : undefined;
}

/** Reads a file's pages: from the text layer where it is sound, and from pixels elsewhere. */
export class PageReader {
  readonly drawings: Drawings;
  readonly #file: PdfFile;
  readonly #path: ReadingPath;
  readonly #look: Looker;
  readonly #maps: GlyphMaps;
  /** Backgrounds recur on every page, and need to be found blank only once. */
  readonly #blankImages = new Set<unknown>();
  /** Pages read before the language was known. If they hold only its letters, a second reading would be the same. */
  readonly #unrestricted = new Map<PdfPage, Sighting>();

  constructor(file: PdfFile, path: ReadingPath, look: Looker, drawings = new Drawings(file)) {
    this.drawings = drawings;
    this.#file = file;
    this.#path = path;
    this.#look = look;
    this.#maps = new GlyphMaps(file, path === "auto" ? (view) => look(view, undefined) : undefined);
  }

  /** A page's text layer, ahead of its turn. */
  async glance(page: PdfPage, upcoming: PdfPage[]): Promise<TextLayer> {
    return this.#textLayer(page, await this.drawings.drawEarly(page, upcoming));
  }

  async #textLayer(page: PdfPage, drawing: Drawing): Promise<TextLayer> {
    await this.#maps.correct(drawing.glyphs);
    return readTextLayer(this.#file, page, drawing);
  }

  async read(page: PdfPage, letters: string | undefined, upcoming: PdfPage[] = []): Promise<PageReading> {
    const reading = await this.#readText(page, letters, upcoming);
    return { ...reading, ...withInlineObjects(reading, reading.drawing) };
  }

  async #readText(page: PdfPage, letters: string | undefined, upcoming: PdfPage[]): Promise<PageReading> {
    const drawing = await this.drawings.draw(page, upcoming);
    const layer = await this.#textLayer(page, drawing);
    const plan = planPixels(page, drawing, layer, this.#path);
    const unsound = layer.unsound.map(({ box }) => upright(box));
    const fromText: PageReading = {
      page,
      drawing,
      runs: layer.runs,
      rules: layer.rules,
      areas: layer.areas,
      clutter: layer.clutter,
      seen: [],
      isScan: false,
      unread: [],
    };
    if (!plan) return { ...fromText, unread: unsound.slice(0, 1) };
    const kept = this.#path === "pixels" ? [] : layer.runs;
    const sighting = await this.#sight(page, drawing, plan, kept, letters).catch((error) => {
      // A figure that cannot be read must not cost the page its text.
      if (plan.kind !== "figure" || kept.length === 0) throw error;
    });
    if (!sighting) return { ...fromText, unread: [upright(plan.box)] };
    const runs = seenRuns(sighting.lines);
    attachAnchors(runs, page);
    const boxes = runs.map((run) => inFrame(boxOfRun(run), 0));
    // The outlines of letters are not scenery once they have been read.
    const isLetter = (area: TurnedBox): boolean =>
      areaOf(area) < 0.25 * areaOf(page.box) &&
      boxes.some((box) => holds(box, centreOf(area)) && area.bottom - area.top < 2 * (box.bottom - box.top));
    return {
      ...fromText,
      runs: [...kept, ...runs],
      rules: [
        ...layer.rules.filter((rule) => plan.imagesOnly || !isLetter(rule)),
        ...(plan.imagesOnly ? sighting.rules : []),
      ],
      areas: [...layer.areas.filter((area) => plan.imagesOnly || !isLetter(area)), ...sighting.panels],
      clutter: [...(layer.clutter ?? []), ...sighting.clutter],
      seen: sighting.lines,
      isScan: plan.kind === "scan",
      unread:
        plan.kind === "figure"
          ? []
          : runs.length === 0
            ? [...sighting.unread, ...unsound.slice(0, 1)]
            : sighting.unread,
    };
  }

  async #sight(
    page: PdfPage,
    drawing: Drawing,
    plan: Plan,
    read: Run[],
    letters: string | undefined,
  ): Promise<Sighting> {
    const nothing = emptySighting();
    const streams = plan.images.map(({ image }) => image?.stream);
    if (plan.kind === "figure" && plan.imagesOnly && streams.every((stream) => this.#blankImages.has(stream)))
      return nothing;
    const earlier = this.#unrestricted.get(page);
    this.#unrestricted.delete(page);
    const isForeign = (letter: string): boolean => /[^\P{L}a-z]/u.test(letter) && !letters?.includes(letter);
    const usable =
      earlier && !earlier.lines.some(({ words }) => words.some(({ text }) => [...text.toLowerCase()].some(isForeign)));
    const sighting = usable
      ? earlier
      : withoutIllegible(await this.#look(await viewOf(this.#file, page, drawing, plan, read), letters));
    if (letters === undefined && this.#unrestricted.size < MOST_KEPT) this.#unrestricted.set(page, sighting);
    // An image can reach past what its page shows of it.
    const shown = sighting.lines.filter((line) => holds(plan.box, centreOf(boxOfMask(line))));
    const words = shown.flatMap((line) => line.words).filter(({ text }) => /\p{L}{3}/u.test(text));
    if (plan.kind !== "figure" || words.length >= FEWEST_FIGURE_WORDS) return { ...sighting, lines: shown };
    for (const stream of streams) this.#blankImages.add(stream);
    return nothing;
  }
}
