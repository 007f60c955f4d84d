import { type ReactNode, useEffect, useRef } from "react";
import { grow, upright } from "../../shared/geometry.ts";
import { isFlagged, type Marks, type PageShape } from "../../shared/review.ts";
import { call } from "../link.ts";
import { select } from "../state/navigation.ts";
import { get, here, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { BoxEditor } from "./box-editor.tsx";
import { type Side, scrollingPause } from "./paint.ts";
import { served } from "./scrolling.ts";
import { Turned } from "./turned.tsx";

const SETTLE_MS = 90;
/** Both panes and the line images want the same marks. */
const asked = new Map<string, Promise<Marks>>();

export function useMarks(page: number): Marks | undefined {
  const key = useStore(({ pages, run }) =>
    pages[page - 1]?.print ? `${run?.run} ${page} ${pages[page - 1]?.print}` : undefined,
  );
  const ask = async (): Promise<Marks> => {
    await scrollingPause();
    if (asked.size > 20) asked.clear();
    if (!asked.has(key ?? "")) asked.set(key ?? "", call("marks", { ...here(), page }));
    return asked.get(key ?? "") as Promise<Marks>;
  };
  return useAnswer(key, ask, SETTLE_MS)?.value;
}

/** What lies over a page: its segments, to be picked with the pointer, and any box being drawn. */
export function Overlay({ page, side, shape }: { page: number; side: Side; shape: PageShape }): ReactNode {
  const marks = useMarks(page);
  const entries = useStore((state) => state.pages[page - 1]?.entries);
  const selected = useStore((state) => state.selected);
  const reveals = useStore((state) => (state.page === page && side === "source" ? state.reveals : 0));
  const boxing = useStore(({ boxing }) =>
    boxing?.page === page && !!boxing.block === (side === "target") ? boxing : undefined,
  );
  const chosen = useRef<SVGGElement>(null);

  useEffect(() => {
    if (!marks || reveals <= served.reveals || !chosen.current || get().selected !== selected) return;
    served.reveals = reveals;
    const [own, pane] = [chosen.current, chosen.current.closest(".pane")].map((element) =>
      element?.getBoundingClientRect(),
    );
    if (
      own &&
      pane &&
      (own.top < pane.top || own.bottom > pane.bottom || own.left > pane.right || own.right < pane.left)
    )
      chosen.current.scrollIntoView({ block: "center", inline: "nearest" });
  }, [marks, reveals, selected]);

  return (
    <svg className="overlay" viewBox={`0 0 ${shape.width} ${shape.height}`} role="presentation">
      {marks?.unread.map((box) => (
        <Turned key={`${box.left} ${box.top}`} className="unread" box={box} shape={shape} />
      ))}
      {side === "source" &&
        marks?.regions.map(({ key, box }) => <Turned key={key} className="region" box={upright(box)} shape={shape} />)}
      {marks &&
        entries?.map((entry) => (
          <g
            key={entry.id}
            ref={entry.id === selected ? chosen : undefined}
            className="mark"
            data-segment={entry.id}
            data-selected={entry.id === selected}
            data-flagged={side === "target" && isFlagged(entry)}
            onPointerUp={() => select({ id: entry.id, page })}
          >
            {marks?.[side][entry.id]?.map((box) => (
              <Turned
                key={`${box.left} ${box.top}`}
                box={{ ...grow(box, 1), angle: box.angle }}
                shape={shape}
                rx={1.5}
              />
            ))}
          </g>
        ))}
      {boxing && <BoxEditor boxing={boxing} shape={shape} />}
    </svg>
  );
}
