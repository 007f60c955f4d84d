import { type PDFContext, PDFHexString } from "@cantoo/pdf-lib";
import {
  type Box,
  centreOf,
  chain,
  contains,
  corners,
  frame,
  grow,
  holds,
  type Matrix,
  scaling,
  translation,
  union,
} from "../../../../shared/geometry.ts";
import { splitWhere, sum } from "../../../support/lists.ts";
import type { Face } from "../fonts/face.ts";
import { DESIGNS, faceOf } from "../fonts/faces.ts";
import { number, numbers, rectangleOf, syntaxOf } from "../objects/content.ts";
import type { Drawing, Shape } from "../objects/drawing.ts";
import { parseObject } from "../objects/objects.ts";
import { paintOverlay } from "../objects/overlays.ts";
import { deviceColour } from "../objects/paint.ts";
import type { Resources } from "../objects/resources.ts";
import { type Atom, type Ink, type Line, type Paint, type Run, textOf } from "../page.ts";
import { onPage } from "../read/anchors.ts";
import { movesWhole } from "../read/inline-objects.ts";
import type { Placed, Setting } from "../typeset/setting.ts";
import type { EmbeddedFonts } from "./embedded-fonts.ts";
import { glyphsOf, type Stretch, stretchesOf } from "./stretches.ts";

const SLANT = 0.18;
/** In points: how far an object's paint may reach past its box. */
const HALO = 0.5;

/** Writes the operators that draw settings on one page. */
export class Pen {
  /** Where the annotations that belong to atoms have gone, by `page:index`. */
  readonly moved = new Map<string, Matrix>();
  readonly #context: PDFContext;
  readonly #resources: Resources;
  readonly #fonts: EmbeddedFonts;
  readonly #drawings: Map<number, Drawing>;

  /** `drawings` are those of the pages that atoms come from. */
  constructor(context: PDFContext, resources: Resources, fonts: EmbeddedFonts, drawings: Map<number, Drawing>) {
    this.#context = context;
    this.#resources = resources;
    this.#fonts = fonts;
    this.#drawings = drawings;
  }

  draw({ block, lines, scale }: Setting): string {
    const toPage = frame(block.angle);
    const drawStretch = (stretch: Stretch): string => {
      const { piece, baseline } = stretch.lead;
      const { rule, size } = piece.style;
      const text = piece.atom
        ? this.#atom(piece.atom, stretch.lead, scale, toPage)
        : this.#text(stretch, scale, toPage);
      if (!rule) return text;
      const middle = baseline + rule.drop * size * scale;
      const half = (rule.thickness * size * scale) / 2;
      return `${this.#fill({ ...union(stretch.placed), top: middle - half, bottom: middle + half }, toPage, rule.ink)}\n${text}`;
    };
    const drawn = lines.map((line) => {
      const content = stretchesOf(line).map(drawStretch).join("\n");
      // Poppler would reverse what a right-to-left line says of itself.
      if (line.length === 0 || line.some(({ piece }) => piece.level > 0)) return content;
      const text = line.map(({ piece }) => (piece.atom ? textOf(piece.atom.runs) : piece.text)).join("");
      return this.#spoken(block.angle, line[0].piece.face, block.lines[0].size * scale, text, content);
    });
    return drawn.join("\n");
  }

  /** Lays unpainted text over a line that stays as pixels, so that it can be searched and copied with the rest. */
  overlay({ runs, baseline, left, right, size }: Line): string {
    const text = textOf(runs).normalize("NFKC");
    const { angle, style } = runs[0];
    const face = faceOf(DESIGNS[style.family][0], { bold: false, italic: false });
    const glyphs = face.shape([...text].filter((character) => face.has(character)).join("")).glyphs;
    const width = sum(glyphs.map(({ glyph }) => glyph.width));
    const font = this.#fonts.of(face);
    const matrix = chain([(right - left) / (width * size) || 1, 0, 0, -1, left, baseline], frame(angle));
    const shown = `<${glyphs.map(({ glyph }) => font.use(glyph).code).join("")}> Tj`;
    return this.#spoken(
      angle,
      face,
      size,
      text,
      `q BT 3 Tr ${this.#resources.add("Font", font.ref)} ${number(size)} Tf ${numbers(matrix)} Tm ${shown} ET Q`,
    );
  }

  /** Viewers sort words into lines by height, which scrambles lines that run askew unless each says what it reads. */
  #spoken(angle: number, face: Face, size: number, text: string, content: string): string {
    if (angle % 90 === 0) return content;
    // Poppler takes the span's direction and size from the text state at its end.
    const font = this.#resources.add("Font", this.#fonts.of(face).ref);
    const stance = `BT ${font} ${number(size)} Tf ${numbers(chain(frame(0), frame(angle)))} Tm ET`;
    return `/Span <</ActualText ${PDFHexString.fromText(text)}>> BDC ${content} ${stance} EMC`;
  }

  #paint({ values, space, pattern }: Paint, stroking: boolean): string {
    const cased = (operator: string): string => (stroking ? operator.toUpperCase() : operator);
    if (!space) return deviceColour(values, stroking);
    const name = this.#resources.add("ColorSpace", parseObject(this.#context, space), space);
    const tile = pattern ? this.#resources.add("Pattern", parseObject(this.#context, pattern), pattern) : "";
    return `${name} ${cased("cs")} ${numbers(values)} ${tile} ${cased("scn")}`;
  }

  #inked({ fill, stroke, opacity }: Ink, body: string): string {
    const state =
      opacity < 1 &&
      this.#resources.add("ExtGState", this.#context.obj({ ca: opacity, CA: opacity }), `opacity ${opacity}`);
    const parts = [
      state && `${state} gs`,
      fill && this.#paint(fill, false),
      stroke && `${this.#paint(stroke.paint, true)} ${number(stroke.width)} w ${fill ? 2 : 1} Tr`,
    ];
    return `q ${parts.filter(Boolean).join(" ")} ${body} Q`;
  }

  #fill(box: Box, toPage: Matrix, ink: Ink): string {
    const [a, b, c, d] = corners(box, toPage).map(numbers);
    return this.#inked(ink, `${a} m ${b} l ${d} l ${c} l f`);
  }

  #text(stretch: Stretch, scale: number, toPage: Matrix): string {
    const { face, style, stretch: narrowing, slanted, rise = 0 } = stretch.lead.piece;
    const font = this.#fonts.of(face);
    const size = style.size * scale;
    const unit = (size * narrowing) / 1000;
    const glyphs = glyphsOf(stretch, size * narrowing);
    if (glyphs.length === 0) return "";
    const [{ left }] = glyphs;
    // `pen` is where a viewer has got to, in thousandths of an em.
    let shown = "<";
    let pen = 0;
    for (const { glyph, left: wanted } of glyphs) {
      const { code, width } = font.use(glyph);
      const back = Math.round(pen - (wanted - left) / unit);
      const moves = Math.abs(back) > 3;
      shown += moves ? `>${back}<${code}` : code;
      pen += width - (moves ? back : 0);
    }
    const matrix = chain([narrowing, 0, slanted ? SLANT : 0, -1, left, stretch.lead.baseline - rise * scale], toPage);
    return this.#inked(
      style.ink,
      `BT ${this.#resources.add("Font", font.ref)} ${number(size)} Tf ${numbers(matrix)} Tm [${shown}>] TJ ET`,
    );
  }

  /** Paints what remains of covers in its old place, once the shares that lay in replaced blocks have left with those. */
  remains(objects: Run[], drawing: Drawing, page: Box): string {
    const shapes = Map.groupBy(
      objects.flatMap((run) => (run.shapes ?? []).map((index) => ({ index, run }))),
      ({ index }) => index,
    );
    const annotations = Map.groupBy(
      objects.flatMap((run) => (run.object?.annotations ?? []).map((index) => ({ index, run }))),
      ({ index }) => index,
    );
    const outside = (uses: { run: Run }[], box: Box, content: () => string): string => {
      const holes = uses.flatMap(({ run }) => (run.object ? grow(run.object.box, HALO) : []));
      if (holes.some((hole) => contains(hole, box))) return "";
      return `q ${holes.map((hole) => `${rectangleOf(page)} ${rectangleOf(hole)} W* n`).join(" ")} ${content()} Q`;
    };
    const overlays = drawing.overlays.filter((overlay) => annotations.has(overlay.index) && !movesWhole(overlay));
    return [
      ...[...shapes].map(([index, uses]) =>
        outside(uses, drawing.shapes[index].box, () => this.#shape(drawing.shapes[index])),
      ),
      ...overlays.map((overlay) =>
        outside(annotations.get(overlay.index) ?? [], overlay.box, () => paintOverlay(overlay, this.#resources)),
      ),
    ].join("\n");
  }

  #shape({ path, image, ink, operator, canvas }: Shape): string {
    if (image) {
      const name = this.#resources.add("XObject", this.#context.register(image.stream), image.stream);
      return this.#inked(ink, `${numbers(image.matrix)} cm ${name} Do`);
    }
    if (!path) return "";
    const outline = path.outlines.flatMap(({ spans }) =>
      spans.map(({ start, end }) => canvas.source.slice(start, end)),
    );
    const [a, b, c, d] = path.ctm;
    const width = number((ink.stroke?.width ?? 0) / Math.sqrt(Math.abs(a * d - b * c)));
    return this.#inked(
      ink,
      `${numbers(path.ctm)} cm ${width} w ${ink.stroke?.cap ?? 0} J ${outline.join(" ")} ${operator.name}`,
    );
  }

  #object({ object, shapes = [] }: Run, drawing: Drawing, move: Matrix): string {
    if (!object) return "";
    const covers = drawing.overlays.filter(
      (overlay) => object.annotations.includes(overlay.index) && !movesWhole(overlay),
    );
    const painted = [
      ...shapes.toSorted((a, b) => a - b).map((index) => this.#shape(drawing.shapes[index])),
      ...covers.map((overlay) => paintOverlay(overlay, this.#resources)),
    ];
    return `q ${numbers(move)} cm ${rectangleOf(grow(object.box, HALO))} W n ${painted.join(" ")} Q`;
  }

  /** Shows an atom's own glyphs and rules again, at its new place. */
  #atom({ page, runs, baseline }: Atom, placed: Placed, scale: number, toPage: Matrix): string {
    const drawing = this.#drawings.get(page) as Drawing;
    const { glyphs, shapes } = drawing;
    const left = Math.min(...runs.map((run) => run.left));
    const move = chain(
      frame(runs[0].angle),
      translation(-left, -baseline),
      scaling(scale),
      translation(placed.left, placed.baseline),
      toPage,
    );
    const own = runs
      .flatMap((run) => run.glyphs ?? [])
      .map((index) => glyphs[index])
      .filter(({ text }) => text !== " ");
    const shown = splitWhere(own, (glyph, [first]) => glyph.show !== first.show).map((group) => {
      const { font, ink } = group[0].show;
      const body = group.map(({ matrix, code }) => `${numbers(chain(matrix, move))} Tm ${syntaxOf(code)} Tj`).join(" ");
      return this.#inked(ink, `BT ${this.#resources.add("Font", font.entry)} 1 Tf ${body} ET`);
    });
    const bars = runs
      .flatMap((run) => (run.style.rule || run.object ? [] : (run.shapes ?? [])))
      .map((index) => shapes[index]);
    // A field that lies on a typed box or blank goes with it.
    const place = grow(union(runs.map(onPage)), 2);
    const fields = drawing.overlays.filter(({ subtype, box }) => subtype === "Widget" && holds(place, centreOf(box)));
    for (const index of [
      ...runs.flatMap(({ object }) => object?.annotations ?? []),
      ...fields.map((field) => field.index),
    ])
      this.moved.set(`${page}:${index}`, move);
    return [
      ...runs.map((run) => this.#object(run, drawing, move)),
      ...shown,
      ...bars.map(({ rules, ink }) =>
        this.#fill(rules[0], move, { fill: ink.stroke?.paint ?? ink.fill, opacity: ink.opacity }),
      ),
    ].join("\n");
  }
}
