import { splitWhere } from "../../support/lists.ts";

/** Source text that encloses pieces, such as a link's. */
export interface Wrapper {
  open: string;
  close: string;
}

export interface Wrapped {
  /** The outermost first. Without any list it goes inside whatever encloses both of its neighbours. */
  wrappers?: readonly Wrapper[];
  source: string;
}

function common(first: readonly Wrapper[] = [], second: readonly Wrapper[] = []): readonly Wrapper[] {
  const differing = first.findIndex((wrapper, depth) => wrapper !== second[depth]);
  return differing < 0 ? first : first.slice(0, differing);
}

/** Writes pieces in their new order, opening and closing wrappers so that they always nest. */
export function wrap(items: Wrapped[]): string {
  const groups = splitWhere(items, (item, [first]) => !!item.wrappers || !!first.wrappers);
  let written = "";
  let open: readonly Wrapper[] = [];
  for (const [index, group] of [...groups, [{ wrappers: [], source: "" }]].entries()) {
    const wanted: readonly Wrapper[] = group[0].wrappers ?? common(open, groups[index + 1]?.[0].wrappers);
    const kept = common(open, wanted).length;
    for (const { close } of open.slice(kept).reverse()) written += close;
    for (const wrapper of wanted.slice(kept)) written += wrapper.open;
    for (const { source } of group) written += source;
    open = wanted;
  }
  return written;
}
