import { memo, type ReactNode } from "react";
import type { PageShape } from "../../shared/review.ts";
import { explain } from "../explain.ts";
import { t } from "../messages.ts";
import { useStore } from "../state/store.ts";
import { GAP } from "./layout.ts";
import { Overlay } from "./overlay.tsx";
import { PageCanvas } from "./page-canvas.tsx";
import type { Side } from "./paint.ts";
import type { Range } from "./scrolling.ts";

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
          {t(progress === "paused" || progress === "failed" ? "page.untranslated" : "page.translating")}
        </p>
      )}
      {error && <p className="sheet-note grave">{t("page.kept", { cause: explain(error) })}</p>}
      <Overlay page={page} side={side} shape={shape} />
    </div>
  );
});

interface Props {
  side: Side;
  shapes: PageShape[];
  /** Of every page, in CSS pixels. */
  width: number;
  tops: number[];
  range: Range;
}

/** One side's pages, of which only those in and next to the view are drawn. */
export function Pane({ side, shapes, width, tops, range: [first, last] }: Props): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard.
    <section className={`pane ${side}`} aria-label={t(`pane.${side}`)} tabIndex={0}>
      <div className="sheets" style={{ height: tops.at(-1), width: width + 2 * GAP }}>
        {shapes.slice(first, last + 1).map((shape, offset) => {
          const page = first + offset + 1;
          return (
            <div key={page} className="slot" style={{ top: tops[page - 1], left: GAP }}>
              <Sheet page={page} side={side} shape={shape} width={width} />
            </div>
          );
        })}
      </div>
    </section>
  );
}
