import { type ReactNode, useEffect, useRef, useState } from "react";
import type { PageShape } from "../../shared/review.ts";
import { zoomBy } from "../state/commands.ts";
import { endBoxing } from "../state/segment-commands.ts";
import { useStore } from "../state/store.ts";
import { GAP, Pane } from "./pane.tsx";

const SCROLL_BAR = 15;

function BoxingBar(): ReactNode {
  const boxing = useStore((state) => state.boxing);
  if (!boxing) return null;
  return (
    <div className="boxing-bar" role="status">
      <span>
        {boxing.block ? "Drag the box or its handles." : "Drag across the missed text."} Arrow keys resize it; with
        Shift they move it.
      </span>
      {boxing.resized && (
        <button type="button" onClick={() => endBoxing("reset")}>
          Fit automatically
        </button>
      )}
      <button type="button" onClick={() => endBoxing("cancel")}>
        Cancel
      </button>
      <button type="button" className="primary" onClick={() => endBoxing("apply")}>
        {boxing.block ? "Set" : "Translate"}
      </button>
    </div>
  );
}

/** The original beside its translation. */
export function Spread({ shapes }: { shapes: PageShape[] }): ReactNode {
  const whole = useRef<HTMLDivElement>(null);
  const source = useRef<HTMLElement>(null);
  const target = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(0);
  const width = Math.round(room * useStore((state) => state.zoom));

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
      {room > 0 && <Pane side="source" shapes={shapes} width={width} own={source} other={target} />}
      {room > 0 && <Pane side="target" shapes={shapes} width={width} own={target} other={source} />}
      <BoxingBar />
    </div>
  );
}
