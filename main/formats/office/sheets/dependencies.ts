import { type AstExpression, type CallExpression, isReference, parse, tokenize } from "@borgar/fx/xlsx";
import { remember } from "../../../support/lists.ts";
import type { CellStrings, Use } from "./cell-strings.ts";
import { type Area, WHOLE_SHEET } from "./cells.ts";
import { stringOf } from "./formula-text.ts";
import { argumentOf, FIRST_CRITERIA, MAKING_TEXT, patternOf } from "./functions.ts";
import type { Formula, Range, References } from "./references.ts";

/** An argument that is left out is null. */
type Node = AstExpression | null | undefined;

const nameOf = ({ callee }: CallExpression): string => callee.name?.replace(/^(?:_xl\w+?\.)+/i, "").toUpperCase() ?? "";
const textOf = (node: Node): string | undefined =>
  node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
const isNumber = (node: Node): boolean => node?.type === "Literal" && typeof node.value === "number";
const isZero = (node: Node): boolean =>
  node === null || (node?.type === "Literal" && (node.value === 0 || node.value === false));

/** Follows each formula to the strings that it reads, and notes how it uses them. When in doubt it freezes them. */
export class Dependencies {
  readonly #strings: CellStrings;
  readonly #references: References;
  readonly #followed = new Map<Use, Set<Formula>>();
  readonly #waiting: { formula: Formula; use: Use }[] = [];
  readonly #patterns = new Map<string, RegExp>();

  constructor(strings: CellStrings, references: References) {
    this.#strings = strings;
    this.#references = references;
  }

  useFormula(formula: Formula, use: Use): void {
    // Most formulas only repeat another cell.
    if (use === "shown" && !/[(=<>+*/^%-]/.test(formula.text)) return;
    const followed = remember(this.#followed, use, () => new Set());
    if (followed.size < followed.add(formula).size) this.#waiting.push({ formula, use });
  }

  useRange({ sheet, area }: Range, use: Use): void {
    if (use === "shown") return;
    for (const { value, formula } of sheet.cells.take(area, use)) {
      if (value !== undefined) this.#strings.use(value, use);
      if (formula) this.useFormula(formula, use);
    }
  }

  pattern(wildcards: string, isWhole: boolean): RegExp {
    return remember(this.#patterns, `${isWhole} ${wildcards}`, () => patternOf(wildcards, isWhole));
  }

  /** Works through the formulas one by one, since a chain of them may be too long for the stack. */
  follow(): void {
    for (let next = this.#waiting.pop(); next; next = this.#waiting.pop()) {
      const { formula, use } = next;
      const tokens = tokenize(formula.text);
      let tree: AstExpression | undefined;
      try {
        tree = /\b(?:LET|LAMBDA)\(/i.test(formula.text)
          ? undefined
          : parse(tokens, { permitArrayRanges: true, looseRefCalls: true });
      } catch {
        // Excel knows syntax that the parser does not. The tokens still tell what such a formula reads.
      }
      if (tree) this.#visit(tree, use, formula);
      else
        for (const token of tokens) {
          const kind = token.type === "structured" ? "table" : "range";
          if (token.type === "string") this.#strings.use(stringOf(token.value), "frozen");
          else if (isReference(token))
            this.#visit({ type: "ReferenceIdentifier", kind, value: token.value }, "frozen", formula);
        }
    }
  }

  #visit(node: Node, use: Use, from: Formula, narrow = (area: Area): Area => area): void {
    const visitAll = (nodes: Node[], how: Use): void => {
      for (const one of nodes) this.#visit(one, how, from);
    };
    if (node?.type === "Literal" && typeof node.value === "string") this.#strings.use(node.value, use);
    else if (node?.type === "ReferenceIdentifier" && use !== "shown") {
      const { ranges, formulas } = this.#references.resolve(node, from);
      for (const { sheet, area } of ranges) this.useRange({ sheet, area: narrow(area) }, use);
      for (const formula of formulas) this.useFormula(formula, use);
    } else if (node?.type === "ArrayExpression") visitAll(node.elements.flat(), use);
    else if (node?.type === "UnaryExpression") visitAll(node.arguments, "-%".includes(node.operator) ? "frozen" : use);
    else if (node?.type === "CallExpression") this.#visitCall(node, use, from);
    else if (node?.type === "BinaryExpression") {
      const { operator, arguments: sides } = node;
      if (operator === ":") this.#useAnywhere(use);
      if (":, ".includes(operator)) visitAll(sides, use);
      else if (operator === "&") visitAll(sides, use === "shown" ? use : "frozen");
      else if (!/[<=>]/.test(operator)) visitAll(sides, "frozen");
      // No text equals a number or nothing, and all text sorts after the numbers.
      else if (sides.some((side) => isNumber(side) || textOf(side) === "")) visitAll(sides.map(withoutLength), "shown");
      else if (operator === "=" || operator === "<>") visitAll(sides, this.#comparing(sides, from));
      else visitAll(sides, "frozen");
    }
  }

  /** For a reference that is only known once it is worked out. */
  #useAnywhere(use: Use): void {
    for (const sheet of this.#references.sheets.values()) this.useRange({ sheet, area: WHOLE_SHEET }, use);
  }

  #comparing(sides: Node[], from: Formula): Use {
    return sides.some((side) => this.#isIrregular(side, from)) ? "frozen" : "compared";
  }

  /** Whether it may be text that would not change as the same text in a cell does. */
  #isIrregular(node: Node, from: Formula): boolean {
    if (node?.type === "ReferenceIdentifier") {
      const { ranges, formulas, isForeign } = this.#references.resolve(node, from);
      return (
        isForeign ||
        formulas.some(({ text }) => makesText(text)) ||
        ranges.some(({ sheet, area }) => sheet.irregular.hasAnyIn(area))
      );
    }
    if (node?.type === "CallExpression" && MAKING_TEXT.has(nameOf(node))) return true;
    if (node?.type === "BinaryExpression" && node.operator === "&") return true;
    return !!node && "arguments" in node && node.arguments.some((one) => this.#isIrregular(one, from));
  }

  #visitCriterion(range: Node, criterion: Node, from: Formula): void {
    const [, operator, operand] = /^(<>|[<>]=?|=)?(.*)$/s.exec(textOf(criterion) ?? "") ?? [];
    const isLiteral = textOf(criterion) !== undefined;
    let use = this.#comparing([range, criterion], from);
    if (isLiteral && (operator || /[*?]/.test(operand))) {
      const isOrder = !!operator && operator !== "=" && operator !== "<>";
      use = isOrder ? (/\p{L}/u.test(operand) ? "frozen" : "shown") : this.pattern(operand, true);
      this.#visit(criterion, "frozen", from);
    } else this.#visit(criterion, use, from);
    this.#visit(range, use, from);
  }

  #visitLookup(name: string, [key, keys, ...rest]: Node[], use: Use, from: Formula): void {
    const mode = rest[{ MATCH: 0, XMATCH: 0, XLOOKUP: 2 }[name] ?? 1];
    const isExact = name !== "LOOKUP" && (isZero(mode) || (name.startsWith("X") && mode === undefined));
    const hasWildcard = /[*?]/.test(textOf(key) ?? "");
    const how = isNumber(key) ? "shown" : isExact && !hasWildcard ? this.#comparing([key, keys], from) : "frozen";
    this.#visit(key, how, from);
    this.#visit(keys, how, from, (area) => {
      if (name === "VLOOKUP") return { ...area, right: from.reach ? area.right : area.left };
      return name === "HLOOKUP" ? { ...area, bottom: from.reach ? area.bottom : area.top } : area;
    });
    if (!name.endsWith("MATCH")) for (const result of [keys, ...rest]) this.#visit(result, use, from);
    else for (const one of rest) this.#visit(one, "shown", from);
  }

  #visitCall(call: CallExpression, use: Use, from: Formula): void {
    const name = nameOf(call);
    const all: Node[] = call.arguments;
    const firstCriterion = FIRST_CRITERIA[name];
    const sought = textOf(all[0]);
    if (firstCriterion !== undefined) {
      const isSingle = !name.endsWith("S");
      const end = isSingle ? 2 : all.length;
      for (let at = firstCriterion; at < end; at += 2) this.#visitCriterion(all[at], all[at + 1], from);
      this.#visit(isSingle ? all[2] : all[firstCriterion - 1], "shown", from);
    } else if (/^(?:[VHX]?LOOKUP|X?MATCH)$/.test(name)) this.#visitLookup(name, all, use, from);
    else if ((name === "SEARCH" || name === "FIND") && sought) {
      this.#visit(all[0], "frozen", from);
      this.#visit(all[1], this.pattern(sought, false), from);
    } else if (name === "UNIQUE") for (const how of ["compared", use] as const) this.#visit(all[0], how, from);
    else {
      if (name === "OFFSET" || name === "INDIRECT") this.#useAnywhere(use);
      // A reference that is spelled in a string cannot follow a column's new name.
      if (name === "INDIRECT" && from.text.includes("["))
        for (const { columns } of this.#references.tables.values())
          for (const column of columns) this.#strings.use(column, "frozen");
      for (const [index, argument] of all.entries()) {
        const uses = {
          passed: use,
          joined: use === "shown" ? use : "frozen",
          ignored: "shown",
          frozen: "frozen",
        } as const;
        this.#visit(argument, uses[argumentOf(name, index)], from);
      }
    }
  }
}

/** `LEN(A1)>0` only asks whether a cell is empty. */
function withoutLength(side: Node, index: number, sides: Node[]): Node {
  const isEmptinessTest = side?.type === "CallExpression" && nameOf(side) === "LEN" && isZero(sides[1 - index]);
  return isEmptinessTest ? side.arguments[0] : side;
}

/** Whether a formula may put text together. */
export function makesText(formula: string): boolean {
  return (
    formula.includes("&") || (formula.toUpperCase().match(/[A-Z]+(?=\()/g) ?? []).some((name) => MAKING_TEXT.has(name))
  );
}
