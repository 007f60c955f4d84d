import type { Context, Role } from "../../../../shared/segment.ts";
import { remember, sum } from "../../../support/lists.ts";
import type { BlockList } from "../../flow/block-list.ts";
import { Paragraph } from "../../flow/paragraph.ts";
import { type Piece, textOfPieces, textPiece } from "../../flow/piece.ts";
import { type StringPlace, spliceString, valueAt } from "../reading.ts";
import type { Writing } from "../writing.ts";

/**
 * What a workbook does with a string:
 * - `shown`: nothing but show it.
 * - `compared`: test it for equality. It may change, if it changes everywhere and stays unlike the others.
 * - `frozen`: depend on its letters or their order, so that it must stay.
 * - A pattern: search it. A string that matches must stay, and another must not come to match.
 */
export type Use = "shown" | "compared" | "frozen" | RegExp;

/** The most characters in a formula's string, a typed list, a column's name or a pivot table's item. */
const LONGEST_NAME = 255;
const LONGEST_CELL = 32_767;
/** As a criterion or an entry of a list, this would be read as a formula, a number, a date or a wildcard. */
const NO_PLAIN_TEXT = /^\s*[=<>+@-]|^[^\p{L}]*$|^(?:true|false)$/iu;

/** Excel compares without regard to case. */
const fold = (text: string): string => text.toLowerCase();
const wildcardsIn = (text: string): string => text.replace(/[^*?~]/g, "");

/** Excel spells a character that XML cannot hold as `_x000D_`. */
export const decoded = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

export const encoded = (text: string, controls = /[^\P{Cc}\t\n]/gu): string =>
  text
    .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_")
    .replace(controls, (control) => `_x${control.charCodeAt(0).toString(16).padStart(4, "0")}_`);

/** Every string of a workbook. Each has one translation, wherever it stands: in cells, formulas, lists, pivots and charts. */
export class CellStrings {
  readonly #list: BlockList;
  readonly #paragraphs = new Map<string, Paragraph>();
  /** By the folded string. */
  readonly #uses = new Map<string, Set<Use>>();
  readonly #short = new Set<string>();
  readonly #literals = new Set<string>();
  readonly #typedLists: string[][] = [];

  constructor(list: BlockList) {
    this.#list = list;
  }

  /** Offers a string for translation, unless it is known. */
  add(value: string, role: Role, context?: Context): void {
    if (!this.#paragraphs.has(value) && /\p{L}/u.test(value))
      this.addFormatted(value, new Paragraph([textPiece(value)], role, context));
  }

  addFormatted(value: string, paragraph: Paragraph<Piece>): void {
    this.#list.addCopies(paragraph.blocks);
    if (!this.#paragraphs.has(value)) this.#paragraphs.set(value, paragraph);
  }

  /** For a string that stands where Excel allows no long one. */
  addShort(value: string, role: Role): void {
    this.add(value, role);
    if (value.length <= LONGEST_NAME) this.#short.add(fold(value));
  }

  /** A formula's string is offered only if it may change. The others are addresses, formats and the like. */
  addLiteral(value: string): void {
    this.#literals.add(value);
  }

  addTypedList(items: string[]): void {
    for (const item of items) this.add(item, "label");
    for (const item of items) this.use(item, "compared");
    this.#typedLists.push(items);
  }

  /** Makes a place outside the cells follow the string that it holds. */
  readCopy(place: StringPlace, role: Role, use: Use = "shown"): void {
    const raw = valueAt(place);
    const value = decoded(raw);
    if (place.attribute) this.addShort(value, role);
    else this.add(value, role);
    this.use(value, use);
    spliceString(place, (writing) => {
      const target = this.target(writing, value);
      return target === value ? raw : encoded(target, place.attribute ? /\p{Cc}/gu : undefined);
    });
  }

  use(value: string, use: Use): void {
    if (use === "shown") return;
    const isFound = use instanceof RegExp && use.test(value);
    remember(this.#uses, fold(value), () => new Set()).add(isFound ? "frozen" : use);
  }

  isOnlyShown(value: string): boolean {
    return !this.#uses.has(fold(value));
  }

  /** Is called once every use is known. Tells the pipeline what it need not translate. */
  settle(): void {
    const isFrozen = (value: string): boolean => !!this.#uses.get(fold(value))?.has("frozen");
    for (const value of this.#literals) if (!isFrozen(value)) this.addShort(value, "label");
    for (const [value, { blocks }] of this.#paragraphs)
      if (isFrozen(value)) for (const block of blocks) block.isLocked = true;
  }

  /** Whether any string changes. */
  changes(writing: Writing): boolean {
    return this.#targets(writing).size > 0;
  }

  target(writing: Writing, value: string): string {
    return this.#targets(writing).get(value) ?? value;
  }

  #targets(writing: Writing): Map<string, string> {
    return writing.once(this, () => {
      const wanted = new Map<string, string>();
      for (const [value, paragraph] of this.#paragraphs)
        if (paragraph.isChangedBy(writing.targets)) wanted.set(value, textOfPieces(paragraph.pieces(writing.targets)));
      const linked = this.#linkedTargets(wanted);
      const targets = new Map<string, string>();
      for (const [value, { blocks }] of this.#paragraphs) {
        const own = wanted.get(value);
        const common = linked.get(fold(value));
        const isAlike = own !== undefined && (this.isOnlyShown(value) || fold(own) === fold(common ?? value));
        const target = isAlike && this.#allows(value, own) ? own : common;
        if (target !== undefined) targets.set(value, target);
        else if (own !== undefined) writing.flag(blocks, "kept");
      }
      return targets;
    });
  }

  #allows(value: string, target: string): boolean {
    if (target.length > (this.#short.has(fold(value)) ? LONGEST_NAME : LONGEST_CELL)) return false;
    const uses = this.#uses.get(fold(value));
    if (!uses) return true;
    const turnsSpecial =
      (NO_PLAIN_TEXT.test(target) && !NO_PLAIN_TEXT.test(value)) || wildcardsIn(target) !== wildcardsIn(value);
    return !turnsSpecial && ![...uses].some((use) => use === "frozen" || (use instanceof RegExp && use.test(target)));
  }

  /** By the folded string: the translations that leave every comparison in the workbook with the result that it had. */
  #linkedTargets(wanted: Map<string, string>): Map<string, string> {
    const targets = new Map<string, string>();
    for (const [value, target] of wanted)
      if (!this.isOnlyShown(value) && !targets.has(fold(value)) && this.#allows(value, target))
        targets.set(fold(value), target);
    for (let size = -1; size !== targets.size; ) {
      size = targets.size;
      for (const items of this.#typedLists) {
        for (const item of items) if (/[,"]/.test(targets.get(fold(item)) ?? "")) targets.delete(fold(item));
        const length = sum(items.map((item) => (targets.get(fold(item)) ?? item).length + 1)) - 1;
        if (length > LONGEST_NAME) for (const item of items) targets.delete(fold(item));
      }
      // Of two strings that would become one, the later stays as it was.
      const taken = new Set([...this.#uses.keys()].filter((key) => !targets.has(key)));
      for (const [key, target] of targets) {
        if (taken.has(fold(target))) targets.delete(key);
        else taken.add(fold(target));
      }
    }
    return targets;
  }
}
