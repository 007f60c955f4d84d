import {
  type Box,
  chain,
  frame,
  heightOf,
  type Matrix,
  scaling,
  type TurnedBox,
  transformBox,
  translation,
  widthOf,
} from "../../../../shared/geometry.ts";
import { readsFromRight, runsOfPage } from "../arrange/mirror.ts";
import type { PdfPage } from "../objects/file.ts";
import type { Page } from "../page.ts";

/** In points. Word allows no longer page. */
const LONGEST_SIDE = 1584;
const A4_HEIGHT = 842;

/** A page as it is read: turned so that its text is level, and mirrored if that runs from the right. */
export class View {
  readonly angle: number;
  readonly width: number;
  readonly height: number;
  readonly isMirrored: boolean;
  readonly scale: number;
  /** From the PDF's own space. */
  readonly matrix: Matrix;

  constructor(original: PdfPage, page: Page, isScan = false) {
    this.angle = page.blocks[0]?.angle ?? original.rotation;
    this.isMirrored = readsFromRight(runsOfPage(page));
    const paper = transformBox(original.box, frame(this.quarterTurn));
    const longest = Math.max(widthOf(paper), heightOf(paper));
    // A photograph's size in points says nothing of its paper.
    const isOutsize = isScan && (longest > 1.5 * A4_HEIGHT || longest < A4_HEIGHT / 2);
    this.scale = isOutsize ? A4_HEIGHT / longest : Math.min(1, LONGEST_SIDE / longest);
    this.width = this.scale * widthOf(paper);
    this.height = this.scale * heightOf(paper);
    const turned = chain(frame(this.angle), scaling(this.isMirrored ? -this.scale : this.scale, this.scale));
    const { left, right, top, bottom } = transformBox(original.box, turned);
    this.matrix = chain(turned, translation((this.width - left - right) / 2, (this.height - top - bottom) / 2));
  }

  get quarterTurn(): number {
    return 90 * Math.round(this.angle / 90);
  }

  ofPdf(box: Box): Box {
    return transformBox(box, this.matrix);
  }

  of(box: TurnedBox): Box {
    return transformBox(box, chain(frame(box.angle), this.matrix));
  }
}
