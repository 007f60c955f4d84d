import { Failure } from "../../shared/errors.ts";

/** Picks pages by a list such as "1-5,9" or "12-". */
export function selectPages<T>(pages: T[], list: string | undefined): T[] {
  if (list === undefined) return pages;
  const ranges = list.split(",").map((part) => {
    const [, first, dash, end] = /^\s*(\d+)\s*(?:([-–])\s*(\d*)\s*)?$/.exec(part) ?? [];
    const [from, to] = [Number(first), dash ? Number(end || Math.max(pages.length, Number(first))) : Number(first)];
    if (!(from >= 1 && to >= from)) throw new Failure("usage", `--pages takes a list such as 1-5,9, not "${list}"`);
    if (to > pages.length) throw new Failure("usage", `--pages names page ${to}, but the last is ${pages.length}`);
    return { from, to };
  });
  return pages.filter((_, index) => ranges.some(({ from, to }) => index + 1 >= from && index < to));
}
