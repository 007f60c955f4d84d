import { Failure } from "../../shared/errors.ts";

/** Reads a list such as "1-5,9" or "12-". */
export function parsePages(list: string): { from: number; to: number }[] {
  return list.split(",").map((part) => {
    const [, first, dash, end] = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part) ?? [];
    const from = Number(first);
    const to = dash ? Number(end || Infinity) : Number(first);
    if (!(from >= 1 && to >= from)) throw new Failure("badPageList", { list });
    return { from, to };
  });
}

/** A list that serves many files is `lenient`: it may reach past this one's end. */
export function selectPages<T>(pages: T[], list: string | undefined, lenient = false): T[] {
  if (list === undefined) return pages;
  const ranges = parsePages(list);
  const selected = pages.filter((_, index) => ranges.some(({ from, to }) => index + 1 >= from && index < to));
  const missing = ranges.map(({ from, to }) => (to < Infinity ? to : from)).find((page) => page > pages.length);
  if (missing && !(lenient && selected.length > 0))
    throw new Failure("pastLastPage", { page: missing, last: pages.length });
  return selected;
}
