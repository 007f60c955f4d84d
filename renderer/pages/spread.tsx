import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { PageShape } from "../../shared/review.ts";
import { t } from "../messages.ts";
import { endBoxing } from "../state/boxing.ts";
import { zoomBy } from "../state/commands.ts";
import { useStore } from "../state/store.ts";
import { GAP, topsOf } from "./layout.ts";
import { Pane } from "./pane.tsx";
import { useScrolling } from "./scrolling.ts";

const SCROLL_BAR = 15;

function BoxingBar(): ReactNode {
  const boxing = useStore((state) => state.boxing);
  if (!boxing) return null;
  return (
    <div className="boxing-bar" role="status">
      <span>
        {t(boxing.block ? "box.hint" : "region.hint")} {t("box.keys")}
      </span>
      {boxing.resized && (
        <button type="button" onClick={() => endBoxing("reset")}>
          {t("box.reset")}
        </button>
      )}
      <button type="button" onClick={() => endBoxing("cancel")}>
        {t("button.cancel")}
      </button>
      <button type="button" className="primary" onClick={() => endBoxing("apply")}>
        {t(boxing.block ? "box.set" : "region.translate")}
      </button>
    </div>
  );
}

/** The original beside its translation. */
export function Spread({ shapes }: { shapes: PageShape[] }): ReactNode {
  const whole = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  const width = Math.round(room * useStore((state) => state.zoom));
  const tops = useMemo(() => topsOf(shapes, width), [shapes, width]);
  const layout = { shapes, width, tops, range: useScrolling(whole, tops) };

  useEffect(() => {
    const element = whole.current as HTMLElement;
    const ended = new AbortController();
    const observer = new ResizeObserver(() =>
      setRoom(Math.max(60, element.clientWidth / 2 - 2 * GAP - SCROLL_BAR - 1)),
    );
    observer.observe(element);
    const zoom = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 200));
    };
    element.addEventListener("wheel", zoom, { passive: false, signal: ended.signal });
    return () => {
      observer.disconnect();
      ended.abort();
    };
  }, [whole]);

  return (
    <div className="spread" ref={whole}>
      {room > 0 && <Pane side="source" {...layout} />}
      {room > 0 && <Pane side="target" {...layout} />}
      <BoxingBar />
    </div>
  );
}
