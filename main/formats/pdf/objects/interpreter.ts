import { type PDFDict, PDFRawStream } from "@cantoo/pdf-lib";
import { Failure } from "../../../../shared/errors.ts";
import { grow, intersection, multiply, transformBox, UNIT_SQUARE } from "../../../../shared/geometry.ts";
import { enforce } from "../../../../shared/limits.ts";
import { remember } from "../../../support/lists.ts";
import type { Canvas, Marks, Painted } from "./canvas.ts";
import { Name, type Operand, type Operator, parseContent } from "./content.ts";
import { hasLostContent, requireSound } from "./damage.ts";
import type { Drawing, Shape } from "./drawing.ts";
import type { PdfFile, PdfPage } from "./file.ts";
import type { FontTable } from "./fonts.ts";
import type { Show } from "./glyph.ts";
import { changeState, type GraphicsState, initialState, inkOf } from "./graphics-state.ts";
import { inlineImage } from "./inline-image.ts";
import { isLayerHidden } from "./layers.ts";
import { at, boxOf, decoded, dictAt, dictOf, isTrueAt, key, matrixOf, nameAt, numberAt, numbersAt } from "./objects.ts";
import { overlaysOf } from "./overlays.ts";
import { Path } from "./path.ts";
import { TEXT_SETTERS, TextCursor } from "./text-state.ts";

/** What all the streams of a page share. */
interface PageScope {
  file: PdfFile;
  fonts: FontTable;
  drawing: Pick<Drawing, "glyphs" | "shapes">;
  forms: Map<PDFRawStream, Pick<Canvas, "source" | "operators">>;
  /** The forms being drawn, outermost first. */
  open: PDFRawStream[];
  count: number;
  /** Bytes of content that have been unpacked, and of text that has been shown. */
  bytes: { content: number; text: number };
}

const PAINTS_PATH = new Set(["S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "n"]);
const BUILDS_PATH = new Set(["m", "l", "c", "v", "y", "h", "re"]);

/** Runs one content stream, recording what each operator paints and where. */
class Interpreter {
  readonly #scope: PageScope;
  readonly #canvas: Canvas;
  readonly #saved: GraphicsState[] = [];
  readonly #marks: Marks[];
  readonly #cursor = new TextCursor();
  #state: GraphicsState;
  #path = new Path();
  #clipping: "W" | "W*" | undefined;
  #inText = false;
  #unmatchedRestores = 0;

  constructor(scope: PageScope, canvas: Canvas, state: GraphicsState, marks: Marks) {
    this.#scope = scope;
    this.#canvas = canvas;
    this.#state = { ...state };
    this.#marks = [marks];
  }

  run(): Pick<Drawing, "opening" | "closing"> {
    for (const operator of this.#canvas.operators) {
      enforce("operators", ++this.#scope.count);
      const values = operator.operands.filter((operand) => typeof operand === "number");
      const name = operator.operands.find((operand) => operand instanceof Name)?.value ?? "";
      if (BUILDS_PATH.has(operator.name)) this.#path.add(operator, values, this.#state.ctm);
      else if (PAINTS_PATH.has(operator.name)) this.#paintPath(operator);
      else if (
        !this.#text(operator, values, name) &&
        !changeState(this.#state, operator, values, name, this.#canvas.resources, this.#scope.fonts)
      )
        this.#other(operator, name);
    }
    const closing = `${this.#inText ? "ET " : ""}${"EMC ".repeat(this.#marks.length - 1)}${"Q ".repeat(this.#saved.length + 1)}`;
    return { opening: this.#unmatchedRestores + 1, closing };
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
    if (operator.name === "q") this.#saved.push({ ...this.#state });
    else if (operator.name === "Q" && this.#saved.length === 0) this.#unmatchedRestores++;
    else if (operator.name === "Q") this.#state = this.#saved.pop() as GraphicsState;
    else if (operator.name === "W" || operator.name === "W*") this.#clipping = operator.name;
    else if (operator.name === "BMC" || operator.name === "BDC") this.#mark(operator, name);
    else if (operator.name === "EMC" && this.#marks.length > 1) this.#marks.pop();
    else if (operator.name === "sh")
      this.#addShape(operator, { kind: "shading", box: this.#state.clip, opaque: false });
    else if (operator.name === "BI")
      this.#image(operator, inlineImage(this.#scope.file.context, operator.operands, resources));
    else if (operator.name === "Do") {
      const stream = at(resources, "XObject", name);
      if (!stream && !dictAt(resources, "XObject")?.has(key(name))) return;
      if (!(stream instanceof PDFRawStream)) throw new Failure("damagedContent");
      this.#marks.push(this.#inLayer(stream.dict, "OC"));
      if (nameAt(stream, "Subtype") === "Image") this.#image(operator, stream);
      else if (nameAt(stream, "Subtype") === "Form" && !this.#scope.open.includes(stream)) this.#form(operator, stream);
      this.#marks.pop();
    }
  }

  #inLayer(holder: PDFDict | undefined, name: string): Marks {
    const outer = this.#marks[this.#marks.length - 1];
    const layer = holder?.get(key(name));
    return layer
      ? { ...outer, layer, hidden: outer.hidden || isLayerHidden(this.#scope.file.catalog, at(holder, name)) }
      : outer;
  }

  #mark(operator: Operator, tag: string): void {
    const [, properties] = operator.operands;
    const named = properties instanceof Name ? properties.value : "";
    const all = dictAt(this.#canvas.resources, "Properties");
    const marks = { ...this.#inLayer(tag === "OC" ? all : undefined, named) };
    const id = properties instanceof Map ? properties.get("MCID") : numberAt(all, named, "MCID");
    // Ids inside a form belong to the form's own part of the structure tree.
    if (typeof id === "number" && !this.#canvas.form) marks.tag = id;
    if (properties instanceof Map && properties.has("ActualText")) marks.spoken = { canvas: this.#canvas, operator };
    this.#marks.push(marks);
  }

  #painted(operator: Operator): Painted {
    return {
      canvas: this.#canvas,
      operator,
      order: this.#scope.count,
      marks: this.#marks[this.#marks.length - 1],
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
    for (const operand of operands) if (typeof operand === "string") this.#scope.bytes.text += operand.length;
    enforce("characters", this.#scope.bytes.text);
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
    for (const glyph of this.#cursor.show(show, operands, this.#state, ctm)) this.#scope.drawing.glyphs.push(glyph);
  }

  #addShape(operator: Operator, shape: Pick<Shape, "kind" | "box" | "opaque"> & Partial<Shape>): void {
    const { clip, clipPaths, opacity, groupOpacity, blended, softMasked } = this.#state;
    const painted = this.#painted(operator);
    const box = intersection(shape.box, clip);
    if (painted.marks.hidden || !(box.left <= box.right && box.top <= box.bottom)) return;
    const opaque = shape.opaque && opacity * groupOpacity > 0.99 && clipPaths.length === 0 && !blended && !softMasked;
    this.#scope.drawing.shapes.push({
      ...painted,
      rules: [],
      rectangles: [],
      outlines: [],
      curved: false,
      ink: inkOf(this.#state, true, false),
      ...shape,
      box,
      opaque,
    });
  }

  #paintPath(operator: Operator): void {
    const path = this.#path;
    const state = this.#state;
    if (/^[sb]/.test(operator.name)) path.trace("h", [], state.ctm);
    const ink = inkOf(this.#state, /^[fb]/i.test(operator.name), /^[sb]/i.test(operator.name));
    path.evenOdd = (operator.name === "n" ? this.#clipping : operator.name)?.endsWith("*") ?? false;
    if (!path.isEmpty && operator.name !== "n") {
      const rectangles = ink.fill ? path.rectangles() : [];
      const opaque = !!ink.fill && !ink.fill.pattern;
      const rules = path.rules(ink.stroke?.width);
      const isPlainLine = rules.length === 1 && ink.stroke?.cap === 0 && !path.curved;
      const box = isPlainLine ? rules[0] : grow(path.box, (ink.stroke?.width ?? 0) / 2);
      this.#addShape(operator, {
        kind: "path",
        box,
        rules,
        rectangles,
        curved: path.curved,
        outlines: this.#clipping || !ink.fill ? [] : path.outlines,
        ink,
        opaque,
        path,
      });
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

  #form(operator: Operator, form: PDFRawStream): void {
    const scope = this.#scope;
    const outer = this.#state;
    const ctm = multiply(matrixOf(numbersAt(form, "Matrix")), outer.ctm);
    const bounds = boxOf(at(form, "BBox"));
    const state = { ...outer, ctm, clip: bounds ? intersection(outer.clip, transformBox(bounds, ctm)) : outer.clip };
    if (at(form, "Group")) Object.assign(state, { opacity: 1, groupOpacity: outer.opacity * outer.groupOpacity });
    const content = remember(scope.forms, form, () => parsed([form], scope.bytes));
    const canvas: Canvas = {
      ...content,
      form,
      resources: dictAt(form, "Resources") ?? this.#canvas.resources,
      children: new Map(),
    };
    this.#canvas.children.set(operator, canvas);
    enforce("nesting", scope.open.push(form));
    new Interpreter(scope, canvas, state, this.#marks[this.#marks.length - 1]).run();
    scope.open.pop();
  }
}

function unpack(streams: PDFRawStream[], bytes = { content: 0 }): string {
  const parts = streams.map((stream) => {
    const content = decoded(stream);
    bytes.content += content.length;
    enforce("streamBytes", bytes.content);
    return content.toString("latin1");
  });
  return parts.join("\n");
}

function parsed(streams: PDFRawStream[], bytes: { content: number }): Pick<Canvas, "source" | "operators"> {
  const source = unpack(streams, bytes);
  const operators = parseContent(source);
  requireSound(streams, source, operators);
  return { source, operators };
}

const streamsOf = ({ contents }: PdfPage): PDFRawStream[] => contents.filter((part) => part instanceof PDFRawStream);

export const contentOf = (page: PdfPage): string => unpack(streamsOf(page));

/** Finds what a page paints. Text that a font has yet to learn is left out, and the font notes it. */
export function interpret(file: PdfFile, page: PdfPage, fonts: FontTable, known?: Canvas): Drawing {
  if (hasLostContent(page)) throw new Failure("damagedContent");
  const bytes = { content: 0, text: 0 };
  const canvas: Canvas = {
    ...(known ?? parsed(streamsOf(page), bytes)),
    resources: page.resources,
    children: new Map(),
  };
  const scope: PageScope = {
    file,
    fonts,
    drawing: { glyphs: [], shapes: [] },
    forms: new Map(),
    open: [],
    count: 0,
    bytes,
  };
  const balance = new Interpreter(scope, canvas, initialState(page.box), {}).run();
  return { canvas, ...scope.drawing, overlays: overlaysOf(file, page), covered: new Map(), ...balance };
}
