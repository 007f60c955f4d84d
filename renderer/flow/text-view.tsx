import { type ReactNode, useEffect, useRef } from "react";
import { type Entry, isFlagged } from "../../shared/review.ts";
import { t } from "../messages.ts";
import type { Side } from "../pages/paint.ts";
import { TaggedText } from "../segments/tagged-text.tsx";
import { select } from "../state/navigation.ts";
import { useStore } from "../state/store.ts";

const MOST_IN_THUMBNAIL = 24;
const SIDES: Side[] = ["source", "target"];

/** A page's segments by the paragraph or cell that they begin in. */
const blocksOf = (entries: Entry[] = []): [string, Entry[]][] => [
  ...Map.groupBy(
    entries.filter(({ detached }) => !detached),
    ({ id }) => id.slice(0, id.lastIndexOf(".")),
  ),
];

function Sentence({ entry, side }: { entry: Entry; side: Side }): ReactNode {
  const isSelected = useStore((state) => state.selected === entry.id);
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (isSelected && side === "target") element.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected, side]);
  return (
    <>
      <span
        ref={element}
        className="sentence"
        data-segment={entry.id}
        data-selected={isSelected}
        data-flagged={side === "target" && isFlagged(entry)}
        onPointerUp={() => select(entry)}
      >
        <TaggedText text={entry[side] || entry.source} labels={entry.labels} />
      </span>{" "}
    </>
  );
}

/** The current page as plain paragraphs, each beside its translation. */
export function TextView(): ReactNode {
  const page = useStore((state) => state.pages[state.page - 1]);
  const from = useStore((state) => state.run?.from);
  const to = useStore((state) => state.run?.settings.to);
  const blocks = blocksOf(page?.entries);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within reach of the keyboard.
    <section key={page?.number} className="pane source text-view" aria-label={t("flow.text")} tabIndex={0}>
      {blocks.length === 0 && <p className="sheet-note waiting">{t(page ? "flow.empty" : "page.translating")}</p>}
      {blocks.flatMap(([block, entries]) =>
        SIDES.map((side) => (
          <p
            key={block + side}
            className={side}
            data-role={entries[0].kind}
            lang={side === "source" ? from : to}
            dir="auto"
          >
            {entries.map((entry) => (
              <Sentence key={entry.id} entry={entry} side={side} />
            ))}
          </p>
        )),
      )}
    </section>
  );
}

/** Stands for a page that has no picture. */
export function TextThumbnail({ entries }: { entries: Entry[] }): ReactNode {
  return (
    <span className="text-thumbnail" aria-hidden>
      {entries.slice(0, MOST_IN_THUMBNAIL).map(({ id, source, labels, kind }) => (
        <span key={id} data-role={kind}>
          <TaggedText text={source} labels={labels} />
        </span>
      ))}
    </span>
  );
}
