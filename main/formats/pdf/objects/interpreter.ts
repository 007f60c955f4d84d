import { PDFRawStream } from "@cantoo/pdf-lib";
import { Failure } from "../../../../shared/errors.ts";
import { type Box, intersection, multiply, transformBox, UNIT_SQUARE } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import { last } from "../../../support/lists.ts";
import type { Canvas, Marks, Painted } from "./canvas.ts";
import { Name, type Operand, type Operator } from "./content.ts";
import type { Drawing, Shape } from "./drawing.ts";
import type { PdfFile } from "./file.ts";
import type { FontTable } from "./fonts.ts";
import type { Glyph, Show } from "./glyph.ts";
import { changeState, type GraphicsState, initialState, inkOf } from "./graphics-state.ts";
import { inlineImage } from "./inline-image.ts";
import type { Linework } from "./linework.ts";
import { MarkedContent } from "./marked-content.ts";
import { at, boxOf, dictAt, dictOf, isTrueAt, key, matrixOf, nameAt, numbersAt } from "./objects.ts";
import { overlaysOf } from "./overlays.ts";
import { Path } from "./path.ts";
import { Shapes } from "./shapes.ts";
import type { PageStreams } from "./streams.ts";
import { strokesOf } from "./strokes.ts";
import { TEXT_SETTERS, TextCursor } from "./text-state.ts";

/** What all the streams of a page share. */
interface PageScope {
  file: PdfFile;
  fonts: FontTable;
  streams: PageStreams;
  glyphs: Glyph[];
  shapes: Shapes;
  /** The forms being drawn, outermost first. */
  open: PDFRawStream[];
  count: number;
  characters: number;
}

/** Where an operator starts, and how far things had got by then. */
interface Place {
  start: number;
  previousEnd: number;
  /** Changes with everything that is kept of the page. */
  kept: number;
}

type Painting = Record<"closes" | "fills" | "strokes", boolean>;

const PAINTINGS = new Map<string, Painting>(
  ["S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "n"].map((name) => [
    name,
    { closes: /^[sb]/.test(name), fills: /^[fb]/i.test(name), strokes: /^[sb]/i.test(name) },
  ]),
);
/** In bytes. A plan draws small forms by the hundred thousand, and those clear of its text are not kept. */
const LONGEST_SYMBOL = 4096;

const isNumber = (operand: Operand): operand is number => typeof operand === "number";
const BUILDS_PATH = new Set(["m", "l", "c", "v", "y", "h", "re"]);

/** Runs one content stream, recording what each operator paints and where. */
class Interpreter {
  readonly #scope: PageScope;
  readonly #canvas: Canvas;
  readonly #saved: { state: GraphicsState; place: Place }[] = [];
  readonly #marks: MarkedContent;
  readonly #cursor = new TextCursor();
  #state: GraphicsState;
  #path = new Path();
  #clipping: "W" | "W*" | undefined;
  #inText = false;
  #unmatchedRestores = 0;
  /** Where the path began, as long as only its own operators have followed. */
  #building: Place | undefined;
  #previousEnd = 0;

  constructor(scope: PageScope, canvas: Canvas, state: GraphicsState, marks: Marks) {
    this.#scope = scope;
    this.#canvas = canvas;
    this.#state = { ...state };
    this.#marks = new MarkedContent(scope.file.catalog, canvas, marks);
  }

  run(operators: Iterable<Operator>): Pick<Drawing, "opening" | "closing"> {
    for (const operator of operators) {
      enforce("operators", ++this.#scope.count);
      const { operands } = operator;
      const values = operands.every(isNumber) ? operands : operands.filter(isNumber);
      if (BUILDS_PATH.has(operator.name)) this.#buildPath(operator, values);
      else {
        this.#carryOut(operator, values);
        this.#building = undefined;
      }
      this.#previousEnd = operator.end;
    }
    const closing = `${this.#inText ? "ET " : ""}${"EMC ".repeat(this.#marks.depth)}${"Q ".repeat(this.#saved.length + 1)}`;
    return { opening: this.#unmatchedRestores + 1, closing };
  }

  #carryOut(operator: Operator, values: number[]): void {
    const painting = PAINTINGS.get(operator.name);
    if (painting) this.#paintPath(operator, painting);
    else if (operator.name === "q") this.#saved.push({ state: { ...this.#state }, place: this.#placeOf(operator) });
    else if (operator.name === "Q") this.#restore(operator);
    else {
      const name = operator.operands.find((operand) => operand instanceof Name)?.value ?? "";
      const isDone =
        this.#text(operator, values, name) ||
        changeState(this.#state, operator, values, name, this.#canvas.resources, this.#scope.fonts);
      if (!isDone) this.#other(operator, name);
    }
  }

  #restore(operator: Operator): void {
    const saved = this.#saved.pop();
    if (!saved) this.#unmatchedRestores++;
    else {
      this.#state = saved.state;
      const hasLeftNoTrace = saved.place.kept === this.#kept && !this.#inText;
      if (this.#scope.shapes.linework && hasLeftNoTrace) this.#noteLinework(saved.place, operator);
    }
  }

  get #kept(): number {
    return this.#scope.characters + this.#scope.shapes.list.length + this.#marks.changes;
  }

  #placeOf({ start }: Operator): Place {
    return { start, previousEnd: this.#previousEnd, kept: this.#kept };
  }

  #noteLinework({ start, previousEnd }: Place, operator: Operator, stroke?: Box): void {
    strokesOf(this.#canvas).addStretch(start, operator.end, previousEnd);
    if (stroke) strokesOf(this.#canvas).add(stroke, operator);
  }

  #text(operator: Operator, values: number[], name: string): boolean {
    const state = this.#state;
    const cursor = this.#cursor;
    const [first = 0, second = 0] = values;
    switch (operator.name) {
      case "BT":
      case "ET":
        this.#inText = operator.name === "BT";
        cursor.place([]);
        break;
      case "Tc":
      case "Tw":
      case "Tz":
      case "TL":
      case "Ts":
      case "Tr":
        state[TEXT_SETTERS[operator.name]] = first;
        break;
      case "Tf": {
        const entry = dictAt(this.#canvas.resources, "Font")?.get(key(name));
        const dict = dictOf(this.#scope.file.context.lookup(entry));
        // Viewers show text in a font without a name, but pdf.js would give none of it.
        if (dict && !nameAt(dict, "BaseFont") && nameAt(dict, "Subtype") !== "Type3")
          dict.set(key("BaseFont"), key(nameAt(dict, "FontDescriptor", "FontName") ?? "Helvetica"));
        state.font = dict && entry && this.#scope.fonts.get(dict, entry);
        state.size = first;
        break;
      }
      case "Tm":
        cursor.place(values);
        break;
      case "TD":
      case "Td":
        if (operator.name === "TD") state.leading = -second;
        cursor.newLine(first, second);
        break;
      case "T*":
      case "'":
      case '"':
        if (operator.name === '"') Object.assign(state, { wordSpacing: first, characterSpacing: second });
        cursor.newLine(0, -state.leading);
        if (operator.name !== "T*") this.#show(operator, operator.operands.slice(-1));
        break;
      case "Tj":
      case "TJ":
        this.#show(operator, operator.operands.slice(-1).flat());
        break;
      default:
        return false;
    }
    return true;
  }

  #other(operator: Operator, name: string): void {
    const { resources } = this.#canvas;
    if (operator.name === "W" || operator.name === "W*") this.#clipping = operator.name;
    else if (operator.name === "BMC" || operator.name === "BDC") this.#marks.begin(operator, name);
    else if (operator.name === "EMC") this.#marks.end();
    else if (operator.name === "sh")
      this.#addShape(operator, { kind: "shading", box: this.#state.clip, opaque: false });
    else if (operator.name === "BI")
      this.#image(operator, inlineImage(this.#scope.file.context, operator.operands, resources));
    else if (operator.name === "Do") {
      this.#canvas.draws.push({ operator });
      const stream = at(resources, "XObject", name);
      if (!stream && !dictAt(resources, "XObject")?.has(key(name))) return;
      if (!(stream instanceof PDFRawStream)) throw new Failure("damagedContent");
      this.#marks.drawInLayerOf(stream.dict, () => {
        if (nameAt(stream, "Subtype") === "Image") this.#image(operator, stream);
        else if (nameAt(stream, "Subtype") === "Form" && !this.#scope.open.includes(stream)) this.#form(stream);
      });
    }
  }

  #painted(operator: Operator): Painted {
    return {
      canvas: this.#canvas,
      operator,
      order: this.#scope.count,
      marks: this.#marks.current,
      clip: this.#state.clip,
    };
  }

  #show(operator: Operator, operands: Operand[]): void {
    const { font, mode, ctm, clipPaths, blended, softMasked } = this.#state;
    if (!font) {
      if (operands.some((operand) => typeof operand === "string" && operand.trim()))
        throw new Failure("damagedContent");
      return;
    }
    for (const operand of operands) if (typeof operand === "string") this.#scope.characters += operand.length;
    enforce("characters", this.#scope.characters);
    const ink = inkOf(this.#state, mode % 2 === 0, mode % 4 === 1 || mode % 4 === 2);
    const show: Show = {
      ...this.#painted(operator),
      font,
      ink,
      unpainted: mode % 4 === 3,
      clips: mode >= 4,
      clipPaths,
      isMixed: blended || softMasked,
      items: [],
    };
    for (const glyph of this.#cursor.show(show, operands, this.#state, ctm)) this.#scope.glyphs.push(glyph);
  }

  #addShape(operator: Operator, shape: Pick<Shape, "kind" | "box" | "opaque" | "image">): void {
    this.#scope.shapes.add(this.#painted(operator), this.#state, { ...shape, ink: inkOf(this.#state, true, false) });
  }

  #buildPath(operator: Operator, values: number[]): void {
    const adjoins = this.#building !== undefined;
    if (this.#path.isEmpty) this.#building = this.#placeOf(operator);
    this.#path.add(operator, values, this.#state.ctm, adjoins);
  }

  #paintPath(operator: Operator, { closes, fills, strokes }: Painting): void {
    const path = this.#path;
    const state = this.#state;
    if (closes) path.trace("h", [], state.ctm);
    path.evenOdd = (fills || strokes ? operator.name : this.#clipping)?.endsWith("*") ?? false;
    if (!path.isEmpty && (fills || strokes)) {
      const ink = inkOf(state, fills, strokes);
      const isLinework = this.#scope.shapes.addPath(this.#painted(operator), state, path, ink, !!this.#clipping);
      if (isLinework && this.#building) this.#noteLinework(this.#building, operator, path.box);
    }
    if (this.#clipping && !path.isEmpty) {
      state.clip = intersection(state.clip, path.box);
      if (path.curved || path.rectangles().length !== 1) state.clipPaths = [...state.clipPaths, path];
    }
    this.#path = new Path();
    this.#clipping = undefined;
  }

  #image(operator: Operator, stream: PDFRawStream): void {
    const matrix = this.#state.ctm;
    const upright = Math.abs(matrix[0] * matrix[1]) + Math.abs(matrix[2] * matrix[3]) < 1;
    const opaque = upright && !at(stream, "SMask") && !at(stream, "Mask") && !isTrueAt(stream, "ImageMask");
    this.#addShape(operator, {
      kind: "image",
      box: transformBox(UNIT_SQUARE, matrix),
      image: { stream, matrix },
      opaque,
    });
  }

  #form(form: PDFRawStream): void {
    const scope = this.#scope;
    const outer = this.#state;
    const ctm = multiply(matrixOf(numbersAt(form, "Matrix")), outer.ctm);
    const bounds = boxOf(at(form, "BBox"));
    const state = { ...outer, ctm, clip: bounds ? intersection(outer.clip, transformBox(bounds, ctm)) : outer.clip };
    if (at(form, "Group")) Object.assign(state, { opacity: 1, groupOpacity: outer.opacity * outer.groupOpacity });
    const { source, operators } = scope.streams.form(form);
    const resources = dictAt(form, "Resources") ?? this.#canvas.resources;
    const canvas: Canvas = { source, resources, draws: [], form };
    const kept = this.#kept;
    enforce("nesting", scope.open.push(form));
    new Interpreter(scope, canvas, state, this.#marks.current).run(operators);
    const isSizeable = canvas.draws.length > 0 || source.length > LONGEST_SYMBOL;
    if (this.#kept > kept || isSizeable) last(this.#canvas.draws).form = canvas;
    scope.open.pop();
  }
}

/** Finds what a page paints. Text that a font has yet to learn is left out, and the font notes it. */
export function interpret(file: PdfFile, streams: PageStreams, fonts: FontTable, linework?: Linework): Drawing {
  const { page, own } = streams;
  const canvas: Canvas = { source: own.source, resources: page.resources, draws: [] };
  const shapes = new Shapes(linework);
  const scope: PageScope = { file, fonts, streams, glyphs: [], shapes, open: [], count: 0, characters: 0 };
  const balance = new Interpreter(scope, canvas, initialState(page.box), {}).run(own.operators);
  return {
    canvas,
    glyphs: scope.glyphs,
    shapes: shapes.finish({ canvas, clip: page.box }),
    isSketch: shapes.isCrowded,
    overlays: overlaysOf(file, page),
    covered: new Map(),
    ...balance,
  };
}
