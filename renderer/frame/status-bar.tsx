import { CircleCheck, Maximize2, Minus, Plus } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo } from "react";
import { plainText } from "../../shared/markup.ts";
import { isSettled, ownEntries, type PageState } from "../../shared/review.ts";
import { duration, t } from "../messages.ts";
import { flagsOn } from "../state/lists.ts";
import { goToPage } from "../state/navigation.ts";
import { useStore } from "../state/store.ts";
import { CommandButton } from "./command-button.tsx";

const words = new Intl.Segmenter("und", { granularity: "word" });
const tallies = new WeakMap<PageState, { source: string; words: number; settled: boolean }[]>();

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
    }));
  tallies.set(state, found);
  return found;
}

function Counts(): ReactNode {
  const pages = useDeferredValue(useStore((state) => state.pages));
  const text = useMemo(() => {
    const seen = new Set<string>();
    const total = { segments: 0, words: 0, repeats: 0, repeated: 0, settled: 0 };
    for (const segment of pages.flatMap((state) => (state ? tally(state) : []))) {
      const repeats = Number(seen.size === seen.add(segment.source).size);
      total.segments++;
      total.words += segment.words;
      total.repeats += repeats;
      total.repeated += repeats * segment.words;
      total.settled += Number(segment.settled);
    }
    const counts = [
      t("count.confirmed", { count: total.settled, total: total.segments }),
      t("count.flags", { count: pages.reduce((sum, state) => sum + (state ? flagsOn(state) : 0), 0) }),
      t("count.words", { count: total.words }),
      t("count.repeats", { count: total.repeats, words: total.repeated }),
    ].join(" · ");
    return pages.includes(undefined) ? t("count.soFar", { counts }) : counts;
  }, [pages]);
  return <span className="counts">{text}</span>;
}

function Progress(): ReactNode {
  const progress = useStore((state) => state.run?.progress);
  const done = useStore(({ pages }) => pages.filter(Boolean).length);
  const total = useStore(({ pages }) => pages.length);
  if (!progress || progress.state === "failed") return null;
  const { state, secondsLeft, improving } = progress;
  if (state === "done")
    return (
      <span className="finished" role="status">
        <CircleCheck className="good" /> {t("run.done", { total })}
      </span>
    );
  const facts = [
    improving ? t("run.improving", { count: improving }) : t("run.progress", { done, total }),
    state === "paused" ? t("run.paused") : secondsLeft !== undefined && t("time.left", { time: duration(secondsLeft) }),
  ];
  return (
    <>
      <progress
        aria-label={t("run.label")}
        value={state === "starting" ? undefined : done - (improving ?? 0)}
        max={total}
      />
      <span>{state === "starting" ? t("run.starting") : facts.filter(Boolean).join(", ")}</span>
      <CommandButton name="pause" text={t(state === "paused" ? "button.resume" : "button.stop")} once />
    </>
  );
}

export function StatusBar(): ReactNode {
  const page = useStore((state) => state.page);
  const total = useStore(({ pages }) => pages.length);
  const zoom = useStore((state) => state.zoom);
  const output = useStore((state) => state.output);
  const isSaving = useStore(({ typed }) => Object.keys(typed).length > 0);
  return (
    <footer className="bar status-bar">
      <label>
        {t("page.label")}{" "}
        <input
          key={page}
          name="page"
          inputMode="numeric"
          defaultValue={page}
          onFocus={({ target }) => target.select()}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            // The key must not go on to the editor, which is about to get the focus.
            event.preventDefault();
            goToPage(Number.parseInt(event.currentTarget.value, 10) || page);
          }}
        />{" "}
        {t("page.of", { total })}
      </label>
      <Counts />
      <span className="spacer" />
      <Progress />
      {output && <span className="quiet">{t(output.isBehind ? "output.behind" : "output.written")}</span>}
      <span className="quiet saved">{t(isSaving ? "saved.not" : "saved.all")}</span>
      <CommandButton name="zoomOut" icon={Minus} />
      <span className="zoom">{Math.round(100 * zoom)}%</span>
      <CommandButton name="zoomIn" icon={Plus} />
      <CommandButton name="zoomFit" icon={Maximize2} />
    </footer>
  );
}
