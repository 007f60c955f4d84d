import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { type BatchFile, FILE_STATES, flagCount, remarksOf, STATE_NAMES, spokenTime } from "../../shared/batch.ts";
import { counted } from "../../shared/wording.ts";
import { explain } from "../explain.ts";
import { openDocument } from "../state/session.ts";
import { set } from "../state/store.ts";
import { BatchForm } from "./batch-form.tsx";
import { useBatch } from "./batch-state.ts";

const ROW_HEIGHT = 38;

function FileRow({ file }: { file: BatchFile }): ReactNode {
  const { name, state, pages, pagesDone, score } = file;
  const facts = [
    pages !== undefined &&
      (state === "working" ? `${pagesDone ?? 0} of ${counted(pages, "page")}` : counted(pages, "page")),
    flagCount(file) > 0 && counted(flagCount(file), "flag"),
    score && `BLEU ${score.bleu.toFixed(1)}`,
    file.failure && explain(file.failure),
    ...remarksOf({ ...file, error: undefined }),
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <>
      <b title={name}>{name}</b>
      <span className="file-state" data-state={state}>
        {STATE_NAMES[state]}
      </span>
      <span className="quiet" title={facts}>
        {facts}
      </span>
      {/translated|skipped|partial/.test(state) && (
        <button type="button" aria-label={`Review ${name}`} onClick={() => openDocument({ result: name }, name)}>
          Review
        </button>
      )}
    </>
  );
}

export function BatchView(): ReactNode {
  const { running, output, files, progress, summary, notice, error } = useBatch();
  const scroller = useRef<HTMLDivElement>(null);
  const all = [...files.values()];
  const rows = useVirtualizer({
    count: all.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const counts = FILE_STATES.flatMap((state) =>
    summary?.counts[state] ? `${summary.counts[state]} ${STATE_NAMES[state]}` : [],
  );
  return (
    <main className="page-screen batch">
      <header className="bar">
        <button type="button" className="tool" aria-label="Back" onClick={() => set({ screen: "home" })}>
          <ArrowLeft />
        </button>
        <h1>Convert a folder</h1>
      </header>
      <BatchForm running={running} />
      {error && (
        <p className="banner grave" role="alert">
          {error}
        </p>
      )}
      {running && !summary && (
        <div className="bar">
          <progress aria-label="Pages translated" value={progress?.pages.done} max={progress?.pages.total || 1} />
          <span>
            {progress
              ? `${progress.files.done} of ${counted(progress.files.total, "file")}`
              : "Looking through the folder…"}
            {progress?.secondsLeft !== undefined && `, about ${spokenTime(progress.secondsLeft)} left`}
          </span>
          <span className="quiet">{notice}</span>
        </div>
      )}
      {summary && (
        <p role="status">
          <b>
            {summary.interrupted ? "Stopped" : running ? "Watching" : "Done"}:{" "}
            {counts.join(", ") || "no PDF or image was found"}.
          </b>{" "}
          {summary.score && `BLEU ${summary.score.bleu.toFixed(1)}. `}
          <span className="quiet">The translations and the summary are in {output}.</span>
        </p>
      )}
      <div ref={scroller} className="files">
        <ul className="sheets" aria-label="Files" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <li key={all[index].name} className="slot file" style={{ top: start, height: ROW_HEIGHT }}>
              <FileRow file={all[index]} />
            </li>
          ))}
        </ul>
      </div>
    </main>
  );
}
