import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, type ReactNode, type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { PageShape } from "../../shared/review.ts";
import { explain } from "../explain.ts";
import { goToPage } from "../state/navigation.ts";
import { get, useStore } from "../state/store.ts";
import { Overlay } from "./overlay.tsx";
import { PageCanvas } from "./page-canvas.tsx";
import type { Side } from "./paint.ts";

export const GAP = 14;
/** The current page changes once less than this share of a pane shows it. */
const LEAST_SHOWN = 0.2;

const Sheet = memo(function Sheet({
  page,
  side,
  shape,
  width,
}: {
  page: number;
  side: Side;
  shape: PageShape;
  width: number;
}): ReactNode {
  const print = useStore((state) => (side === "target" ? state.pages[page - 1]?.print : ""));
  const error = useStore((state) => side === "target" && state.pages[page - 1]?.error);
  const progress = useStore((state) => state.run?.progress.state);
  const isCurrent = useStore((state) => state.page === page);
  const rank = isCurrent ? Number(side === "source") : 2;
  return (
    <div className="sheet" data-page={page} style={{ width, aspectRatio: shape.width / shape.height }}>
      {print !== undefined && (
        <PageCanvas
          key={String(!error)}
          page={page}
          side={error ? "source" : side}
          print={print}
          width={width}
          rank={rank}
        />
      )}
      {print === undefined && (
        <p className="sheet-note waiting">
          {progress === "paused" || progress === "failed" ? "Not translated" : "Translating…"}
        </p>
      )}
      {error && <p className="sheet-note grave">Kept in the original: {explain(error)}</p>}
      <Overlay page={page} side={side} shape={shape} />
    </div>
  );
});

interface Props {
  side: Side;
  shapes: PageShape[];
  /** Of every page, in CSS pixels. */
  width: number;
  own: RefObject<HTMLElement | null>;
  other: RefObject<HTMLElement | null>;
}

/** One side's pages. It scrolls the other side with it, and the original's side also keeps track of the current page. */
export function Pane({ side, shapes, width, own, other }: Props): ReactNode {
  const heightOf = (index: number): number => (width * shapes[index].height) / shapes[index].width + GAP;
  const pages = useVirtualizer({
    count: shapes.length,
    getScrollElement: () => own.current,
    estimateSize: heightOf,
    paddingStart: GAP,
    overscan: 1,
  });
  const reveals = useStore((state) => state.reveals);
  /** The point at the middle of the pane, as shares of the whole, which zooming leaves where it is. */
  const middle = useRef<{ x: number; y: number }>(undefined);

  const shownOf = (index: number): number => {
    const { start, end } = pages.measurementsCache[index];
    const { scrollTop, clientHeight } = own.current as HTMLElement;
    return (Math.min(end, scrollTop + clientHeight) - Math.max(start, scrollTop)) / Math.min(clientHeight, end - start);
  };
  const follow = (): void => {
    const pane = own.current;
    const twin = other.current;
    if (!pane || !twin) return;
    if (
      Math.abs(twin.scrollTop - pane.scrollTop) + Math.abs(twin.scrollLeft - pane.scrollLeft) > 1 &&
      !pane.dataset.led
    ) {
      twin.dataset.led = "true";
      twin.scrollTo(pane.scrollLeft, pane.scrollTop);
    }
    delete pane.dataset.led;
    const centre = pane.scrollTop + pane.clientHeight / 2;
    middle.current = {
      x: (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth,
      y: pane.scrollTop && centre / pane.scrollHeight,
    };
    if (side === "source" && shownOf(get().page - 1) < LEAST_SHOWN)
      goToPage((pages.getVirtualItemForOffset(centre)?.index ?? 0) + 1, false);
  };

  useLayoutEffect(() => {
    const pane = own.current;
    if (!pane || width === 0) return;
    pages.measure();
    (pane.firstElementChild as HTMLElement).style.height = `${pages.getTotalSize()}px`;
    const { x = 0.5, y = 0 } = middle.current ?? {};
    if (middle.current)
      pane.scrollTo(x * pane.scrollWidth - pane.clientWidth / 2, y * pane.scrollHeight - pane.clientHeight / 2);
  }, [width, pages, own]);
  const reveal = useEffectEvent(() => {
    const index = get().page - 1;
    if (shownOf(index) < LEAST_SHOWN) own.current?.scrollTo({ top: pages.measurementsCache[index].start - GAP });
  });
  useEffect(() => void (side === "source" && reveals > 0 && reveal()), [reveals, side]);

  return (
    <section
      ref={own}
      className={`pane ${side}`}
      aria-label={side === "source" ? "Original" : "Translation"}
      onScroll={follow}
    >
      <div className="sheets" style={{ height: pages.getTotalSize(), width: width + 2 * GAP }}>
        {pages.getVirtualItems().map(({ index, start }) => (
          <div key={index} className="slot" style={{ top: start, left: GAP }}>
            <Sheet page={index + 1} side={side} shape={shapes[index]} width={width} />
          </div>
        ))}
      </div>
    </section>
  );
}
