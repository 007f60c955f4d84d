import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import { type Box, grow } from "../../shared/geometry.ts";
import type { PageShape } from "../../shared/review.ts";
import { t } from "../messages.ts";
import { endBoxing } from "../state/boxing.ts";
import { type State, set } from "../state/store.ts";
import { rectOf, toViewFrom } from "./turned.tsx";

type Edge = keyof Box;

const SMALLEST = 4;
const KEY_STEP = 2;
const ALL: Edge[] = ["left", "top", "right", "bottom"];
const HANDLES: Edge[][] = [
  ["left"],
  ["right"],
  ["top"],
  ["bottom"],
  ["left", "top"],
  ["right", "top"],
  ["left", "bottom"],
  ["right", "bottom"],
];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function moved(box: Box, edges: Edge[], across: number, down: number): Box {
  const next = { ...box };
  for (const edge of edges) next[edge] += edge === "left" || edge === "right" ? across : down;
  const left = Math.min(next.left, next.right);
  const top = Math.min(next.top, next.bottom);
  return {
    left,
    top,
    right: Math.max(next.left, next.right, left + SMALLEST),
    bottom: Math.max(next.top, next.bottom, top + SMALLEST),
  };
}

/** A box to drag, or to steer with the arrow keys. A region can also be drawn anew anywhere on the page. */
export function BoxEditor({ boxing, shape }: { boxing: NonNullable<State["boxing"]>; shape: PageShape }): ReactNode {
  const group = useRef<SVGGElement>(null);
  const body = useRef<SVGRectElement>(null);
  const { box, block } = boxing;
  const show = (next: Box): void => set({ boxing: { ...boxing, box: { ...next, angle: box.angle } } });
  useEffect(() => body.current?.focus(), [body]);

  const drag = (edges: Edge[] | undefined) => (event: PointerEvent<SVGElement>) => {
    const toFrame = group.current?.getScreenCTM()?.inverse();
    const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }) =>
      new DOMPoint(clientX, clientY).matrixTransform(toFrame);
    const { x, y } = pointOf(event);
    const ended = new AbortController();
    const from = edges ? box : { left: x, right: x, top: y, bottom: y };
    event.preventDefault();
    addEventListener(
      "pointermove",
      (move) => show(moved(from, edges ?? ["right", "bottom"], pointOf(move).x - x, pointOf(move).y - y)),
      ended,
    );
    addEventListener("pointerup", () => ended.abort(), ended);
  };
  const steer = (event: KeyboardEvent): void => {
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const step = KEY_STEP * (event.ctrlKey || event.metaKey ? 8 : 1);
    if (event.key === "Enter" || event.key === "Escape") endBoxing(event.key === "Enter" ? "apply" : "cancel");
    else if (across || down) show(moved(box, event.shiftKey ? ALL : ["right", "bottom"], across * step, down * step));
    else return;
    event.preventDefault();
  };
  const at = (edges: Edge[], low: Edge, high: Edge): number =>
    edges.includes(low) ? box[low] : edges.includes(high) ? box[high] : (box[low] + box[high]) / 2;

  return (
    <g className="box-editor">
      <rect
        className={block ? "shield" : "shield drawing"}
        width={shape.width}
        height={shape.height}
        onPointerDown={block ? undefined : drag(undefined)}
      />
      <g ref={group} transform={`matrix(${toViewFrom(box.angle, shape)})`}>
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: ARIA has no widget for a box that moves two ways. */}
        <rect
          ref={body}
          className="body"
          {...rectOf(box)}
          role="application"
          tabIndex={0}
          aria-label={t(block ? "box.label" : "region.label")}
          onPointerDown={drag(ALL)}
          onKeyDown={steer}
        />
        {HANDLES.map((edges) => {
          const x = at(edges, "left", "right");
          const y = at(edges, "top", "bottom");
          return (
            <rect
              key={edges.join()}
              className={`handle ${edges.join("-")}`}
              {...rectOf(grow({ left: x, right: x, top: y, bottom: y }, 2))}
              onPointerDown={drag(edges)}
            />
          );
        })}
      </g>
    </g>
  );
}
