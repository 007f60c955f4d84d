import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { explain } from "../explain.ts";
import { t } from "../messages.ts";
import { set, useStore } from "../state/store.ts";
import { paint, type Side } from "./paint.ts";

interface Props {
  page: number;
  side: Side;
  /** Changes when the page does. */
  print?: string;
  /** In CSS pixels. */
  width: number;
  rank: number;
}

/** A page that is only scrolled past, or still being zoomed, is not worth painting. */
const SETTLE_MS = 70;

/** Keeps showing the page as it was until the new one is painted. While a paint runs, only the newest print waits. */
export function PageCanvas({ page, side, print = "", width, rank }: Props): ReactNode {
  const document = useStore((state) => state.document?.id ?? "");
  const run = useStore((state) => side === "target" && state.run?.run);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, setShown] = useState<{ print: string; run: unknown; width: number; error?: string }>();
  const job = useRef<AbortController>(undefined);
  const isDue = useStore(
    ({ painted, pages, page: current, run }) =>
      rank < 2 || painted || !!pages[current - 1]?.error || !/starting|running/.test(run?.progress.state ?? ""),
  );
  const isCurrent = shown?.print === print && shown.run === run && shown.width === width;

  const start = useEffectEvent(() => {
    job.current = new AbortController();
    const { signal } = job.current;
    paint({ document, page, side, width: width * devicePixelRatio, rank, signal })
      .then((bitmap) => void canvas.current?.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap), explain)
      .then((error) => {
        job.current = undefined;
        if (side === "target") set({ painted: true });
        if (!signal.aborted) setShown({ print, run, width, error });
      });
  });
  useEffect(() => {
    if (isCurrent || !isDue || job.current) return;
    const timer = setTimeout(start, rank === 0 && (shown?.width ?? width) === width ? 0 : SETTLE_MS);
    return () => clearTimeout(timer);
  }, [isCurrent, isDue, shown, width, rank]);
  useEffect(() => () => job.current?.abort(), []);

  return (
    <>
      <canvas ref={canvas} data-print={shown?.print} data-current={isCurrent} />
      {!shown && rank < 3 && <p className="sheet-note waiting">{t("page.drawing")}</p>}
      {shown?.error && rank < 3 && <p className="sheet-note">{t("page.undrawable", { cause: shown.error })}</p>}
    </>
  );
}
