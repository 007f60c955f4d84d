import { createHash } from "node:crypto";
import type { PDFContext, PDFRef } from "@cantoo/pdf-lib";
import type { Box } from "../../../../shared/geometry.ts";
import { remember } from "../../../support/lists.ts";
import type { Canvas } from "./canvas.ts";
import { number, type Operand, type Span, syntaxOf } from "./content.ts";
import type { Drawing, Shape } from "./drawing.ts";
import type { Glyph, Show } from "./glyph.ts";
import { compressed, entriesOf, STORAGE_KEYS } from "./objects.ts";
import type { Outline } from "./path.ts";
import { Resources } from "./resources.ts";

/** What is to go from a page, and which images take the place of others. */
export interface Removals {
  glyphs: Set<Glyph>;
  shapes?: Set<Shape>;
  outlines?: Set<Outline>;
  /** All of it, or what lies within some boxes. */
  linework?: "all" | Box[];
  images?: Map<Shape, PDFRef>;
}

export interface Content {
  content: string;
  resources: Resources;
}

type Edit = string | ((resources: Resources) => string);
type Edits = Map<Canvas, Map<Span, Edit>>;

/** Shows what stays, and moves the pen over what goes, so that later text keeps its place. */
function showWithout({ operator, items }: Show, removed: Set<Glyph>): string {
  const kept: (string | number)[] = [];
  for (const item of items) {
    const next = typeof item === "number" ? item : removed.has(item) ? item.skip : item.code;
    const end = kept.length - 1;
    const before = kept[end];
    if (typeof next === "number" && typeof before === "number") kept[end] = before + next;
    else if (typeof next === "string" && typeof before === "string") kept[end] = before + next;
    else kept.push(next);
  }
  const [word, character] = operator.operands.map((operand) => number(Number(operand)));
  const opening = { "'": "T* ", '"': `${word} Tw ${character} Tc T* ` }[operator.name] ?? "";
  return `${opening}${syntaxOf(kept)} TJ`;
}

function editsFor({ shapes, canvas: page }: Drawing, removals: Removals): Edits {
  const edits = new Map<Canvas, Map<Span, Edit>>();
  const edit = (canvas: Canvas, span: Span, replacement: Edit): unknown =>
    remember(edits, canvas, () => new Map()).set(span, replacement);
  for (const show of new Set(removals.glyphs.values().map((glyph) => glyph.show))) {
    edit(show.canvas, show.operator, showWithout(show, removals.glyphs));
    const { spoken } = show.marks;
    if (!spoken) continue;
    const [tag, properties] = spoken.operator.operands;
    const silent = new Map([...(properties as Map<string, Operand>)].filter(([name]) => name !== "ActualText"));
    edit(spoken.canvas, spoken.operator, `${syntaxOf(tag)} ${syntaxOf(silent)} BDC`);
  }
  for (const shape of shapes) {
    if (shape.kind === "linework") continue;
    const gone = shape.outlines.filter((outline) => removals.outlines?.has(outline));
    const image = removals.images?.get(shape);
    if (image) edit(shape.canvas, shape.operator, (resources) => `${resources.add("XObject", image)} Do`);
    else if (removals.shapes?.has(shape) && gone.length === 0) edit(shape.canvas, shape.operator, "n");
    else if (gone.length > 0 && gone.length === shape.outlines.length) edit(shape.canvas, shape.operator, "");
    for (const span of gone.flatMap((outline) => outline.spans)) edit(shape.canvas, span, "");
  }
  const { linework = [] } = removals;
  const dropLinework = (canvas: Canvas): void => {
    if (linework === "all") for (const span of canvas.linework?.stretches ?? []) edit(canvas, span, "");
    else for (const box of linework) for (const span of canvas.linework?.within(box) ?? []) edit(canvas, span, "n");
    for (const { form } of canvas.draws) if (form) dropLinework(form);
  };
  dropLinework(page);
  return edits;
}

/** Rewrites content streams. A form that changes is copied for that one use, since other uses may need it as it was. */
export class Rewriter {
  readonly #context: PDFContext;
  readonly #copies = new Map<Canvas["form"], Map<string, PDFRef>>();

  constructor(context: PDFContext) {
    this.#context = context;
  }

  /** The page's content without the removals, ending in a clean graphics state. */
  rewrite(drawing: Drawing, removals: Removals): Content {
    const { content, resources } = this.#canvas(drawing.canvas, editsFor(drawing, removals));
    return { content: `${"q ".repeat(drawing.opening)}\n${content}\n${drawing.closing}\n`, resources };
  }

  #canvas(canvas: Canvas, edits: Edits): Content {
    const isEdited = (inner: Canvas): boolean =>
      edits.has(inner) || inner.draws.some(({ form }) => !!form && isEdited(form));
    const resources = new Resources(this.#context, canvas.resources);
    const own = new Map(edits.get(canvas));
    for (const { operator, form } of canvas.draws) {
      // A form without resources of its own would lose those that are dropped here.
      if (form && (isEdited(form) || form.resources === canvas.resources))
        own.set(operator, () => `${resources.add("XObject", this.#form(form, edits))} Do`);
      else if (!own.has(operator)) resources.keep(operator);
    }
    const parts: string[] = [];
    let copied = 0;
    for (const [{ start, end }, edit] of [...own].sort(([a], [b]) => a.start - b.start || b.end - a.end)) {
      // It lies within linework that has gone.
      if (start < copied) continue;
      parts.push(canvas.source.slice(copied, start), ` ${typeof edit === "string" ? edit : edit(resources)} `);
      copied = end;
    }
    return { content: parts.join("") + canvas.source.slice(copied), resources };
  }

  #form(canvas: Canvas, edits: Edits): PDFRef {
    const { content, resources } = this.#canvas(canvas, edits);
    const digest = createHash("sha1").update(content).update(resources.dict.toString()).digest("base64");
    const entries = { ...entriesOf(canvas.form?.dict, STORAGE_KEYS), Resources: resources.dict };
    const copies = remember(this.#copies, canvas.form, () => new Map());
    return remember(copies, digest, () => this.#context.register(compressed(this.#context, content, entries)));
  }
}
