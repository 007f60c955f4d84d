import { type DragEvent, type ReactNode, useEffect, useState } from "react";
import { explain } from "../explain.ts";
import { call } from "../link.ts";
import { settled } from "../state/editing.ts";
import { here, useStore } from "../state/store.ts";
import { exportAs, pickDocument, uploadOf } from "../state/transfer.ts";
import { Dialog } from "./dialog.tsx";

/** The same page that `--report` writes, of the translation as it stands. */
export function ReportDialog(): ReactNode {
  const [reference, setReference] = useState<File>();
  const [made, setMade] = useState<{ of?: File; address?: string; error?: string }>();
  const [isDragging, setDragging] = useState(false);
  const isDone = useStore(({ run }) => run?.progress.state === "done");
  useEffect(() => {
    let wanted = true;
    settled()
      .then(async () => ({
        address: await call("report", { ...here(), reference: reference && (await uploadOf(reference)) }),
      }))
      .catch((error) => ({ error: explain(error) }))
      .then((outcome) => wanted && setMade({ of: reference, ...outcome }));
    return () => {
      wanted = false;
    };
  }, [reference]);
  const shown = made?.of === reference ? made : undefined;
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setDragging(false);
    setReference(event.dataTransfer.files[0] ?? reference);
  };
  return (
    <Dialog title="Quality report" size="full">
      <section
        className="report"
        aria-label="Report"
        data-dragging={isDragging}
        onDragEnter={() => setDragging(true)}
        onDrop={drop}
        onDragLeave={({ relatedTarget }) => relatedTarget || setDragging(false)}
      >
        <div className="bar">
          <button type="button" onClick={() => pickDocument().then((file) => file && setReference(file))}>
            Choose a reference…
          </button>
          <span className="quiet">
            {reference
              ? `Scored against ${reference.name}`
              : "or drop one here. Without one, the scores are estimates."}
          </span>
          <span className="spacer" />
          <button type="button" disabled={!shown?.address} onClick={() => exportAs("report-html")}>
            Save as HTML…
          </button>
          <button type="button" disabled={!shown?.address} onClick={() => exportAs("report-json")}>
            Save as JSON…
          </button>
        </div>
        {shown?.address && <iframe title="The report" sandbox="" src={shown.address} />}
        {shown?.error && (
          <p className="banner grave" role="alert">
            {shown.error}
          </p>
        )}
        {!shown && (
          <p className="empty" role="status">
            {isDone ? "Scoring the pages…" : "The report follows when all pages are translated…"}
          </p>
        )}
      </section>
    </Dialog>
  );
}
