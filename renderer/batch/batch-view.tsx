import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { type BatchFile, FILE_STATES, flagCount } from "../../shared/batch.ts";
import { explain } from "../explain.ts";
import { CommandButton } from "../frame/command-button.tsx";
import { duration, t } from "../messages.ts";
import { openDocument } from "../state/session.ts";
import { set } from "../state/store.ts";
import { BatchForm } from "./batch-form.tsx";
import { useBatch } from "./batch-state.ts";

const ROW_HEIGHT = 38;

function FileRow({ file }: { file: BatchFile }): ReactNode {
  const { name, state, pages, pagesDone, score } = file;
  const facts = [
    pages !== undefined &&
      (state === "working"
        ? t("run.progress", { done: pagesDone ?? 0, total: pages })
        : t("count.pages", { count: pages })),
    flagCount(file) > 0 && t("count.flags", { count: flagCount(file) }),
    score && `BLEU ${score.bleu.toFixed(1)}`,
    file.failure && explain(file.failure),
    !!file.failedPages?.length && t("batch.failedPages", { count: file.failedPages.length }),
    file.unscored && t("batch.unscored"),
    ...(file.from && file.from === file.to ? [t("batch.inTarget")] : (file.notices ?? [])),
    ...(score?.notices ?? []),
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <>
      <b>{name}</b>
      <span className="file-state" data-state={state}>
        {t(`batch.state.${state}`)}
      </span>
      <span className="quiet">
        {facts} {file.error?.kind === "unavailable" && <CommandButton name="models" text={t("models.title")} />}
      </span>
      {/translated|skipped|partial/.test(state) && (
        <button
          type="button"
          aria-label={t("batch.reviewFile", { name })}
          onClick={() => openDocument({ result: name }, name)}
        >
          {t("batch.review")}
        </button>
      )}
    </>
  );
}

function IgnoredRow({ name }: { name: string }): ReactNode {
  return (
    <>
      <b>{name}</b>
      <span className="quiet">{t("batch.state.ignored")}</span>
      <span className="quiet">{t("batch.ignored")}</span>
    </>
  );
}

export function BatchView(): ReactNode {
  const { running, output, files, progress, summary, notice, error } = useBatch();
  const scroller = useRef<HTMLDivElement>(null);
  const all = [...files.values()];
  const ignored = summary?.ignored ?? [];
  const rows = useVirtualizer({
    count: all.length + ignored.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const counts = FILE_STATES.flatMap((state) =>
    summary?.counts[state] ? t(`batch.count.${state}`, { count: summary.counts[state] }) : [],
  );
  if (ignored.length > 0) counts.push(t("batch.count.ignored", { count: ignored.length }));
  return (
    <main className="page-screen batch">
      <header className="bar">
        <button type="button" className="tool" aria-label={t("button.back")} onClick={() => set({ screen: "home" })}>
          <ArrowLeft />
        </button>
        <h1>{t("batch.title")}</h1>
      </header>
      <BatchForm running={running} />
      {error && (
        <p className="banner grave" role="alert">
          {error}
        </p>
      )}
      {running && !summary && (
        <div className="bar">
          <progress aria-label={t("run.label")} value={progress?.pages.done} max={progress?.pages.total || 1} />
          <span>
            {progress ? t("batch.progress", progress.files) : t("batch.looking")}
            {progress?.secondsLeft !== undefined && `, ${t("time.left", { time: duration(progress.secondsLeft) })}`}
          </span>
          <span className="quiet">{notice}</span>
        </div>
      )}
      {summary && (
        <p role="status">
          <b>
            {t(summary.interrupted ? "batch.stopped" : running ? "batch.watching" : "batch.done", {
              counts: counts.join(", ") || t("batch.nothing"),
            })}
          </b>{" "}
          {summary.score && `BLEU ${summary.score.bleu.toFixed(1)}. `}
          <span className="quiet">{t("batch.where", { folder: output })}</span>
        </p>
      )}
      <div ref={scroller} className="files">
        <ul className="sheets" aria-label={t("batch.files")} style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <li key={index} ref={rows.measureElement} data-index={index} className="slot file" style={{ top: start }}>
              {all[index] ? <FileRow file={all[index]} /> : <IgnoredRow name={ignored[index - all.length]} />}
            </li>
          ))}
        </ul>
      </div>
    </main>
  );
}
