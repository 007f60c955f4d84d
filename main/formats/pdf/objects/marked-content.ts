import type { PDFDict } from "@cantoo/pdf-lib";
import { last } from "../../../support/lists.ts";
import type { Canvas, Marks } from "./canvas.ts";
import { Name, type Operator } from "./content.ts";
import { isLayerHidden } from "./layers.ts";
import { at, dictAt, key, numberAt } from "./objects.ts";

/** Follows the marked content that is open in one stream. */
export class MarkedContent {
  /** How often its own operators have begun or ended some. */
  changes = 0;
  readonly #catalog: PDFDict;
  readonly #canvas: Canvas;
  readonly #open: Marks[];

  constructor(catalog: PDFDict, canvas: Canvas, outer: Marks) {
    this.#catalog = catalog;
    this.#canvas = canvas;
    this.#open = [outer];
  }

  get current(): Marks {
    return last(this.#open);
  }

  get depth(): number {
    return this.#open.length - 1;
  }

  begin(operator: Operator, tag: string): void {
    const [, properties] = operator.operands;
    const named = properties instanceof Name ? properties.value : "";
    const all = dictAt(this.#canvas.resources, "Properties");
    const marks = { ...this.#inLayer(tag === "OC" ? all : undefined, named) };
    const id = properties instanceof Map ? properties.get("MCID") : numberAt(all, named, "MCID");
    // Ids inside a form belong to the form's own part of the structure tree.
    if (typeof id === "number" && !this.#canvas.form) marks.tag = id;
    if (properties instanceof Map && properties.has("ActualText")) marks.spoken = { canvas: this.#canvas, operator };
    this.#open.push(marks);
    this.changes++;
  }

  end(): void {
    if (this.depth > 0) this.#open.pop();
    this.changes++;
  }

  /** An image or a form may belong to a layer by itself. */
  drawInLayerOf(object: PDFDict, draw: () => void): void {
    this.#open.push(this.#inLayer(object, "OC"));
    draw();
    this.#open.pop();
  }

  #inLayer(holder: PDFDict | undefined, name: string): Marks {
    const outer = this.current;
    const layer = holder?.get(key(name));
    return layer ? { ...outer, layer, hidden: outer.hidden || isLayerHidden(this.#catalog, at(holder, name)) } : outer;
  }
}
