import { useVirtualizer } from "@tanstack/react-virtual";
import { Check, Flag, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from "react";
import { isSettled, ownEntries, type PageShape } from "../../shared/review.ts";
import { TextThumbnail } from "../flow/text-view.tsx";
import { t } from "../messages.ts";
import { flagsOn } from "../state/lists.ts";
import { goToPage } from "../state/navigation.ts";
import { useStore } from "../state/store.ts";
import { PageCanvas } from "./page-canvas.tsx";
import { scoreOf } from "./score.ts";

const SIZE = { width: 84, tallest: 120, caption: 40 };

const widthFor = ({ width, height }: PageShape): number =>
  Math.round(Math.min(SIZE.width, (SIZE.tallest * width) / height));

const Thumbnail = memo(function Thumbnail({ page, shape }: { page: number; shape: PageShape }): ReactNode {
  const state = useStore(({ pages }) => pages[page - 1]);
  const isCurrent = useStore((store) => store.page === page);
  const isPrinted = useStore(({ document }) => document?.printed);
  const entries = state ? ownEntries(state) : [];
  const settled = entries.filter(isSettled).length;
  const score = state && scoreOf(state);
  const flags = state ? flagsOn(state) : 0;
  const status = !state ? "waiting" : state.error ? "failed" : state.approved ? "approved" : "translated";
  const spoken = [
    t("page.number", { page }),
    status === "translated"
      ? t("count.confirmed", { count: settled, total: entries.length })
      : t(`thumbnail.${status}`),
    flags > 0 && t("count.flags", { count: flags }),
    score?.long,
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <button
      type="button"
      className="thumbnail"
      data-status={status}
      aria-current={isCurrent}
      aria-label={spoken}
      title={spoken}
      tabIndex={isCurrent ? 0 : -1}
      onClick={() => goToPage(page, "stay")}
    >
      <span className="sheet" style={{ width: widthFor(shape), aspectRatio: shape.width / shape.height }}>
        {isPrinted ? (
          <PageCanvas page={page} side="source" width={widthFor(shape)} rank={3} />
        ) : (
          <TextThumbnail entries={entries} />
        )}
        {status === "approved" && flags === 0 && (
          <span className="badge good">
            <Check />
          </span>
        )}
        {status === "failed" && (
          <span className="badge grave">
            <TriangleAlert />
          </span>
        )}
        {flags > 0 && (
          <span className="badge warning">
            <Flag />
            <span data-text={flags} />
          </span>
        )}
      </span>
      <progress aria-hidden value={settled} max={entries.length || 1} />
      <span className="caption">
        <b data-text={page} />
        <span data-text={score?.short} />
      </span>
    </button>
  );
});

export function Thumbnails({ shapes }: { shapes: PageShape[] }): ReactNode {
  const rail = useRef<HTMLElement>(null);
  const page = useStore((state) => state.page);
  const list = useVirtualizer({
    count: shapes.length,
    getScrollElement: () => rail.current,
    estimateSize: (index) => (widthFor(shapes[index]) * shapes[index].height) / shapes[index].width + SIZE.caption,
    paddingStart: 6,
    overscan: 1,
  });
  const hasKeys = useRef(false);
  useEffect(() => list.scrollToIndex(page - 1), [page, list]);
  // The thumbnail that the keys lead to may only be drawn once the rail has scrolled there.
  useEffect(() => {
    const current = rail.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (!hasKeys.current || !current) return;
    hasKeys.current = false;
    current.focus({ preventScroll: true });
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const wanted = { ArrowUp: page - 1, ArrowDown: page + 1, Home: 1, End: shapes.length, Enter: page }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    hasKeys.current = wanted !== page && !!shapes[wanted - 1];
    goToPage(wanted, event.key === "Enter" ? "edit" : "stay");
  };
  return (
    <nav ref={rail} className="thumbnails" aria-label={t("thumbnail.title")} onKeyDown={onKeyDown}>
      <div className="sheets" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={index} className="slot" style={{ top: start }}>
            <Thumbnail page={index + 1} shape={shapes[index]} />
          </div>
        ))}
      </div>
    </nav>
  );
}
