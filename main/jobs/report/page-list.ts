import { last, splitWhere } from "../../support/lists.ts";

/** Such as "page 3" or "pages 1–4, 9". The numbers must ascend. */
export function pageList(numbers: number[], most = 8): string {
  const ranges = splitWhere(numbers, (number, range) => number !== last(range) + 1).map((range) =>
    range.length > 1 ? `${range[0]}–${last(range)}` : range[0],
  );
  return `page${numbers.length > 1 ? "s" : ""} ${ranges.slice(0, most).join(", ")}${ranges.length > most ? ", …" : ""}`;
}
