import { useVirtualizer } from "@tanstack/react-virtual";
import { Check, Flag, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { pageQuality } from "../../shared/quality.ts";
import { isFlagged, isSettled, ownEntries, type PageShape } from "../../shared/review.ts";
import { counted } from "../../shared/wording.ts";
import { goToPage } from "../state/navigation.ts";
import { useStore } from "../state/store.ts";
import { PageCanvas } from "./page-canvas.tsx";

const SIZE = { width: 84, tallest: 120, caption: 40 };

const widthFor = ({ width, height }: PageShape): number =>
  Math.round(Math.min(SIZE.width, (SIZE.tallest * width) / height));

const Thumbnail = memo(function Thumbnail({ page, shape }: { page: number; shape: PageShape }): ReactNode {
  const state = useStore(({ pages }) => pages[page - 1]);
  const isCurrent = useStore((store) => store.page === page);
  const entries = state ? ownEntries(state) : [];
  const settled = entries.filter(isSettled).length;
  const quality = pageQuality(entries);
  const flags = (state?.entries.filter(isFlagged).length ?? 0) + (state?.approved ? 0 : (state?.unread ?? 0));
  const status = !state ? "waiting" : state.error ? "failed" : state.approved ? "approved" : "translated";
  const spoken = [
    `Page ${page}`,
    status === "translated" ? `${settled} of ${entries.length} confirmed` : status,
    flags > 0 && counted(flags, "flag"),
    quality !== undefined && `estimated score ${Math.round(quality)}`,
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
      onClick={() => goToPage(page)}
    >
      <span className="sheet" style={{ width: widthFor(shape), aspectRatio: shape.width / shape.height }}>
        <PageCanvas page={page} side="source" width={widthFor(shape)} rank={3} />
        {status === "approved" && (
          <span className="badge good">
            <Check />
          </span>
        )}
        {status === "failed" && (
          <span className="badge grave">
            <TriangleAlert />
          </span>
        )}
        {flags > 0 && status !== "approved" && (
          <span className="badge warning">
            <Flag />
            {flags}
          </span>
        )}
      </span>
      <progress value={settled} max={entries.length || 1} />
      <span className="caption">
        <b>{page}</b>
        {quality !== undefined && <span>{Math.round(quality)}%</span>}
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
  useEffect(() => list.scrollToIndex(page - 1), [page, list]);
  return (
    <nav ref={rail} className="thumbnails" aria-label="Pages">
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
