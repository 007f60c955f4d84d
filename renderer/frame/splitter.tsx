import type { PointerEvent, ReactNode } from "react";
import { t } from "../messages.ts";

const LEAST = 15;
const MOST = 80;
const STEP = 4;

/** Drags the line between the pages and the segments. `share` is the segments' part of the height, in percent. */
export function Splitter({ share, onChange }: { share: number; onChange(share: number): void }): ReactNode {
  const move = (to: number): void => onChange(Math.min(MOST, Math.max(LEAST, to)));
  const drag = ({ currentTarget, pointerId, clientY }: PointerEvent<HTMLElement>): void => {
    const { bottom, height } = (currentTarget.parentElement as HTMLElement).getBoundingClientRect();
    if (currentTarget.hasPointerCapture(pointerId)) move((100 * (bottom - clientY)) / height);
  };
  return (
    <hr
      className="splitter"
      aria-label={t("list.height")}
      aria-valuenow={Math.round(share)}
      tabIndex={0}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={drag}
      onKeyDown={({ key }) => move(share + STEP * (Number(key === "ArrowUp") - Number(key === "ArrowDown")))}
    />
  );
}
