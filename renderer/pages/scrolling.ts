import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { scrolledTo } from "../state/navigation.ts";
import { get, useStore } from "../state/store.ts";
import { GAP, heightAt, positionAt } from "./layout.ts";
import { noteScrolling, scrollingPause } from "./paint.ts";

/** The current page changes once less than this share of a pane shows it. */
const LEAST_SHOWN = 0.2;

/** The latest request to show a segment that was met, or that the user has since scrolled away from. */
export const served = { reveals: 0 };

/** The indexes of the first and the last page to draw. */
export type Range = [first: number, last: number];

/** Scrolls the panes inside `spread` together, and keeps them at their place in the document when `tops` change. */
export function useScrolling(spread: RefObject<HTMLElement | null>, tops: number[]): Range {
  const [range, setRange] = useState<Range>([0, -1]);
  const jumps = useStore((state) => state.jumps);
  const reveals = useStore((state) => state.reveals);
  /** Where the user last went: a place in the document, and the shares of the pane's height and width that it is at. */
  const anchor = useRef({ position: 0, down: 0, across: 0.5 });
  /** Where the panes are known to be, which tells the user's scrolling from the echo of our own. */
  const known = useRef({ top: 0, left: 0 });
  const panes = (): HTMLElement[] => [...(spread.current?.querySelectorAll<HTMLElement>(".pane") ?? [])];

  const alignWith = (leader: HTMLElement): void => {
    const { scrollTop: top, scrollLeft: left, clientHeight } = leader;
    known.current = { top, left };
    for (const pane of panes()) if (pane !== leader) pane.scrollTo(left, top);
    const first = Math.max(0, Math.floor(positionAt(tops, top)) - 1);
    const last = Math.min(tops.length - 2, Math.floor(positionAt(tops, top + clientHeight)) + 1);
    if (first !== range[0] || last !== range[1]) setRange([first, last]);
  };
  const goToAnchor = useEffectEvent(() => {
    const [pane] = panes();
    const { position, down, across } = anchor.current;
    if (!pane) return;
    const top = heightAt(tops, position) - (down * pane.clientHeight || GAP);
    pane.scrollTo(across * pane.scrollWidth - pane.clientWidth / 2, top);
    alignWith(pane);
  });
  const isInView = (page: number): boolean => {
    const [{ scrollTop, clientHeight }] = panes();
    const shown = Math.min(tops[page], scrollTop + clientHeight) - Math.max(tops[page - 1], scrollTop);
    return shown >= LEAST_SHOWN * Math.min(clientHeight, tops[page] - tops[page - 1]);
  };
  const goToTop = useEffectEvent((onlyIfHidden: boolean) => {
    if (onlyIfHidden && (panes().length === 0 || isInView(get().page))) return;
    anchor.current = { ...anchor.current, position: get().page - 1, down: 0 };
    goToAnchor();
  });
  const followWithPage = useEffectEvent(() => {
    const wasScrolledLast = anchor.current.down > 0 || known.current.top === 0;
    if (wasScrolledLast && panes().length > 0 && !isInView(get().page))
      scrolledTo(Math.floor(anchor.current.position) + 1);
  });
  const onScroll = useEffectEvent(({ target }: Event) => {
    const pane = panes().find((other) => other === target);
    if (!pane) return;
    const { scrollTop, scrollLeft, clientHeight, clientWidth, scrollWidth } = pane;
    if (Math.abs(scrollTop - known.current.top) + Math.abs(scrollLeft - known.current.left) < 1) return;
    const down = scrollTop === 0 ? 0 : 0.5;
    const position = positionAt(tops, scrollTop + down * clientHeight);
    anchor.current = { position, down, across: (scrollLeft + clientWidth / 2) / scrollWidth };
    alignWith(pane);
    served.reveals = get().reveals;
    noteScrolling();
    void scrollingPause().then(followWithPage);
  });

  // biome-ignore-start lint/correctness/useExhaustiveDependencies: each effect answers a change of its one value.
  useLayoutEffect(() => goToAnchor(), [tops]);
  useLayoutEffect(() => goToTop(false), [jumps]);
  useLayoutEffect(() => goToTop(true), [reveals]);
  // biome-ignore-end lint/correctness/useExhaustiveDependencies: see above.
  useEffect(() => {
    const ended = new AbortController();
    spread.current?.addEventListener("scroll", (event) => onScroll(event), { capture: true, signal: ended.signal });
    return () => ended.abort();
  }, [spread]);
  return range;
}
