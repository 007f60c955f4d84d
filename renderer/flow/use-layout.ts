import { useEffect, useEffectEvent, useRef, useState } from "react";
import { explain } from "../explain.ts";
import { call } from "../link.ts";
import { openPdf, type Side } from "../pages/paint.ts";
import { get, here, useStore } from "../state/store.ts";
import { LaidOut } from "./laid-out.ts";

/** Laying out takes seconds, so it waits for a pause in the typing. */
const PAUSE_MS = 700;

export interface Layout {
  document?: LaidOut;
  isCurrent: boolean;
  error?: string;
}

/** One side of the document, laid out anew after edits. Only one request is under way at a time. */
export function useLayout(side: Side, isWanted: boolean): Layout {
  const wanted = useStore(({ pages, page, run }) => {
    if (side === "source") return "original";
    // While pages are still arriving, only the one in view is worth a new layout.
    const counted = run?.progress.state === "running" ? [pages[page - 1]] : pages;
    return pages[page - 1] && `${run?.run} ${counted.map((state) => state?.print)}`;
  });
  const [shown, setShown] = useState<{ print: string; document?: LaidOut; error?: string }>();
  const isBusy = useRef(false);

  const start = useEffectEvent(async (print: string) => {
    isBusy.current = true;
    const result = await call("layout", { ...here(), page: get().page, side })
      .then(async (bytes) => ({ document: new LaidOut(await (await openPdf(bytes)).promise) }))
      .catch((error) => ({ error: explain(error) }));
    isBusy.current = false;
    setShown({ print, ...result });
  });
  useEffect(() => {
    if (!isWanted || !wanted || wanted === shown?.print || isBusy.current) return;
    const timer = setTimeout(() => start(wanted), shown ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [isWanted, wanted, shown]);
  useEffect(() => () => void shown?.document?.pdf.loadingTask.destroy(), [shown]);
  return { ...shown, isCurrent: shown?.print === wanted };
}
