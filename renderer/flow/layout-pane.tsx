import { type ReactNode, useEffect, useRef } from "react";
import type { Box } from "../../shared/geometry.ts";
import { plainText } from "../../shared/markup.ts";
import { type Entry, isFlagged } from "../../shared/review.ts";
import { t } from "../messages.ts";
import { paintPage, type Side } from "../pages/paint.ts";
import { select } from "../state/navigation.ts";
import { get, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { type LaidOut, lettersOf } from "./laid-out.ts";

interface Found {
  page: number;
  marks: { entry: Entry; boxes: Box[] }[];
}

/** Finds the page that shows the current segment, and the segments on that page. */
async function find(document: LaidOut, side: Side): Promise<Found> {
  const { pages, page: current, selected } = get();
  const textOf = (entry: Entry): string => lettersOf(plainText(entry[side], entry.labels));
  const own = pages[current - 1]?.entries ?? [];
  const { numPages } = document.pdf;
  // A presentation has one page more than slides, for its layouts.
  const isOneToOne = numPages === pages.length || numPages === pages.length - 1;
  const expected = Math.min(numPages, isOneToOne ? current : 1 + Math.floor(((current - 1) * numPages) / pages.length));
  const [wanted = ""] = own.filter(({ id }) => id === selected).map(textOf);
  const page = await document.pageWith(wanted, own.map(textOf), expected);
  const entries = [current, current - 1, current + 1].flatMap((number) => pages[number - 1]?.entries ?? []);
  const boxes = await document.boxesOn(page, entries.map(textOf));
  return { page, marks: entries.map((entry, index) => ({ entry, boxes: boxes[index] })) };
}

/** The page of LibreOffice's layout on which the current segment stands. */
export function LayoutPane({
  document,
  side,
  isCurrent,
}: {
  document: LaidOut;
  side: Side;
  isCurrent: boolean;
}): ReactNode {
  const selected = useStore((state) => state.selected);
  const place = useStore(({ page, pages }) => `${page} ${pages[page - 1]?.version}`);
  const zoom = useStore((state) => state.zoom);
  const found = useAnswer(`${document.id} ${place} ${selected}`, () => find(document, side))?.value;
  const page = found?.page;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chosen = useRef<SVGGElement>(null);

  useEffect(() => {
    const element = canvas.current;
    if (!page || !element) return;
    const ended = new AbortController();
    const width = zoom * (element.closest(".pane")?.clientWidth ?? 0) * devicePixelRatio;
    paintPage(document.pdf, page, width, ended.signal).then(
      (bitmap) => {
        if (ended.signal.aborted) return;
        Object.assign(element, { width: bitmap.width, height: bitmap.height });
        element.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
        chosen.current?.scrollIntoView({ block: "nearest" });
      },
      // A newer layout has taken its place.
      () => undefined,
    );
    return () => ended.abort();
  }, [document, page, zoom]);
  useEffect(() => void (found && chosen.current?.scrollIntoView({ block: "nearest" })), [found]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard.
    <section className={`pane ${side} layout-pane`} aria-label={t(`pane.${side}`)} aria-busy={!isCurrent} tabIndex={0}>
      <div className="sheet" style={{ width: `${100 * zoom}%` }}>
        <canvas ref={canvas} />
        <svg className="overlay" viewBox="0 0 1 1" preserveAspectRatio="none" role="presentation">
          {found?.marks.map(({ entry, boxes }) => (
            <g
              key={entry.id}
              ref={entry.id === selected && boxes.length > 0 ? chosen : undefined}
              className="mark"
              data-segment={entry.id}
              data-selected={entry.id === selected}
              data-flagged={side === "target" && isFlagged(entry)}
              onPointerUp={() => select(entry)}
            >
              {boxes.map(({ left, top, right, bottom }) => (
                <rect key={`${left} ${top}`} x={left} y={top} width={right - left} height={bottom - top} />
              ))}
            </g>
          ))}
        </svg>
      </div>
    </section>
  );
}
