import { Maximize2, Minus, Plus } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo } from "react";
import { spokenTime } from "../../shared/batch.ts";
import { plainText } from "../../shared/markup.ts";
import { isFlagged, isSettled, ownEntries, type PageState } from "../../shared/review.ts";
import { counted } from "../../shared/wording.ts";
import { goToPage } from "../state/navigation.ts";
import { useStore } from "../state/store.ts";
import { CommandButton } from "./command-button.tsx";

const words = new Intl.Segmenter("und", { granularity: "word" });
const tallies = new WeakMap<PageState, { source: string; words: number; settled: boolean; flagged: boolean }[]>();

function tally(state: PageState) {
  const found =
    tallies.get(state) ??
    ownEntries(state).map((entry) => ({
      source: entry.source,
      words: Iterator.from(words.segment(plainText(entry.source))).reduce(
        (count, { isWordLike }) => count + Number(isWordLike),
        0,
      ),
      settled: isSettled(entry),
      flagged: isFlagged(entry),
    }));
  tallies.set(state, found);
  return found;
}

function Counts(): ReactNode {
  const pages = useDeferredValue(useStore((state) => state.pages));
  const text = useMemo(() => {
    const seen = new Set<string>();
    const total = { segments: 0, words: 0, repeats: 0, repeated: 0, settled: 0, flagged: 0 };
    for (const segment of pages.flatMap((state) => (state ? tally(state) : []))) {
      const repeats = Number(seen.size === seen.add(segment.source).size);
      total.segments++;
      total.words += segment.words;
      total.repeats += repeats;
      total.repeated += repeats * segment.words;
      total.settled += Number(segment.settled);
      total.flagged += Number(segment.flagged);
    }
    const repeats = `${counted(total.repeats, "repeat")}${total.repeats ? ` (${counted(total.repeated, "word")})` : ""}`;
    return (
      [
        counted(total.words, "word"),
        repeats,
        `${total.settled.toLocaleString("en")} of ${counted(total.segments, "segment")} confirmed`,
        `${total.flagged} flagged`,
      ].join(" · ") + (pages.includes(undefined) ? " so far" : "")
    );
  }, [pages]);
  return <span className="counts">{text}</span>;
}

function Progress(): ReactNode {
  const progress = useStore((state) => state.run?.progress);
  const done = useStore(({ pages }) => pages.filter(Boolean).length);
  const total = useStore(({ pages }) => pages.length);
  if (!progress || progress.state === "done" || progress.state === "failed") return null;
  const left = progress.secondsLeft === undefined ? "" : `, ${spokenTime(progress.secondsLeft)} left`;
  return (
    <>
      <progress aria-label="Pages translated" value={progress.state === "starting" ? undefined : done} max={total} />
      <span>
        {progress.state === "starting"
          ? "Starting…"
          : `${done} of ${counted(total, "page")}${progress.state === "paused" ? ", stopped" : left}`}
      </span>
      <CommandButton name="pause" text={progress.state === "paused" ? "Resume" : "Cancel"} />
    </>
  );
}

export function StatusBar(): ReactNode {
  const page = useStore((state) => state.page);
  const total = useStore(({ pages }) => pages.length);
  const zoom = useStore((state) => state.zoom);
  const isSaving = useStore(({ typed }) => Object.keys(typed).length > 0);
  return (
    <footer className="bar status-bar">
      <label>
        Page{" "}
        <input
          key={page}
          name="page"
          inputMode="numeric"
          defaultValue={page}
          onFocus={({ target }) => target.select()}
          onKeyDown={({ key, currentTarget }) =>
            key === "Enter" && goToPage(Number.parseInt(currentTarget.value, 10) || page)
          }
        />{" "}
        of {total}
      </label>
      <Counts />
      <span className="spacer" />
      <Progress />
      <span className="quiet saved">{isSaving ? "Saving…" : "Saved"}</span>
      <CommandButton name="zoomOut" icon={Minus} />
      <span className="zoom">{Math.round(100 * zoom)}%</span>
      <CommandButton name="zoomIn" icon={Plus} />
      <CommandButton name="zoomFit" icon={Maximize2} />
    </footer>
  );
}
