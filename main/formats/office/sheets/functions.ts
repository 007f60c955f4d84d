/** What a function does with the text in one of its arguments. */
export type Argument =
  /** It may become the result. */
  | "passed"
  /** It becomes a part of the result. */
  | "joined"
  /** Only numbers, or whether there is a value at all, matter. */
  | "ignored"
  | "frozen";

const names = (list: string): Set<string> => new Set(list.split(" "));

const IGNORING = names(
  "SUM AVERAGE MIN MAX MEDIAN COUNT COUNTA COUNTBLANK PRODUCT SUMPRODUCT SUBTOTAL AGGREGATE LARGE SMALL RANK RANK.EQ " +
    "STDEV STDEV.S STDEV.P VAR ROW ROWS COLUMN COLUMNS AND OR NOT XOR N ISBLANK ISTEXT ISNONTEXT ISNUMBER ISERROR ISERR ISNA",
);
const JOINING = names("CONCAT CONCATENATE TEXTJOIN TRIM CLEAN UPPER LOWER PROPER REPT");
const PASSING = names("IFERROR IFNA T TRANSPOSE VSTACK HSTACK SINGLE ANCHORARRAY");

/** Where the ranges and criteria of these functions start. They come in pairs. */
export const FIRST_CRITERIA: Record<string, number | undefined> = {
  COUNTIF: 0,
  COUNTIFS: 0,
  SUMIF: 0,
  AVERAGEIF: 0,
  SUMIFS: 1,
  AVERAGEIFS: 1,
  MINIFS: 1,
  MAXIFS: 1,
};

/** Functions that give text which no cell or formula spells out. */
export const MAKING_TEXT = new Set([
  ...JOINING,
  ...names(
    "LEFT RIGHT MID SUBSTITUTE REPLACE TEXT TEXTBEFORE TEXTAFTER TEXTSPLIT CHAR UNICHAR CELL ADDRESS FORMULATEXT",
  ),
]);

/** For functions that compare nothing. One that is not known here may depend on every letter. */
export function argumentOf(name: string, index: number): Argument {
  if (IGNORING.has(name)) return "ignored";
  if (JOINING.has(name)) return "joined";
  if (PASSING.has(name)) return "passed";
  switch (name) {
    case "IF":
    case "CHOOSE":
      return index === 0 ? "ignored" : "passed";
    case "IFS":
      return index % 2 === 0 ? "ignored" : "passed";
    case "INDEX":
    case "OFFSET":
    case "FILTER":
      return index === 0 || (name === "FILTER" && index === 2) ? "passed" : "ignored";
    case "HYPERLINK":
      return index === 1 ? "passed" : "frozen";
    default:
      return "frozen";
  }
}

/** Excel's wildcards as a pattern. */
export function patternOf(wildcards: string, isWhole: boolean): RegExp {
  const parts = wildcards
    .split(/(?<!~)\*/)
    .map((part) =>
      part.replace(/~(.)|(.)/gs, (_, escaped, plain) => (plain === "?" ? "." : RegExp.escape(escaped ?? plain))),
    );
  // Each part is matched at its first place only, so that many stars cannot make the search slow.
  const source = parts.map((part, index) => {
    if (index === 0 && isWhole) return part;
    return index === parts.length - 1 && isWhole ? `.*${part}` : `(?=(?<p${index}>.*?${part}))\\k<p${index}>`;
  });
  return new RegExp(`^${source.join("")}${isWhole ? "$" : ""}`, "is");
}
