import { type DragEvent, type ReactNode, useEffect, useState } from "react";
import { Failure } from "../../shared/errors.ts";
import { explain } from "../explain.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { scoreOf } from "../pages/score.ts";
import { settled } from "../state/editing.ts";
import { goToPage } from "../state/navigation.ts";
import { here, useStore } from "../state/store.ts";
import { exportAs, pickDocument, uploadOf } from "../state/transfer.ts";
import { closeDialog, Dialog } from "./dialog.tsx";

/** A new reference. Without one, the report keeps the one that it has. */
interface Wish {
  file?: File;
  password?: string;
}

/** The report runs no script, so the way from it to a page is beside it. */
function WeakestPages(): ReactNode {
  const pages = useStore((state) => state.pages);
  const scored = pages.flatMap((state) => {
    const score = state && scoreOf(state);
    return score ? { page: state.number, ...score } : [];
  });
  const review = (page: number): void => {
    closeDialog();
    goToPage(page);
  };
  return (
    <nav className="weakest" aria-label={t("report.weakest")}>
      <h3>{t("report.weakest")}</h3>
      {scored
        .sort((a, b) => a.value - b.value)
        .map(({ page, short }) => (
          <button key={page} type="button" className="menu-item" onClick={() => review(page)}>
            {t("page.number", { page })} <span className="quiet">{short}</span>
          </button>
        ))}
    </nav>
  );
}

function PasswordField({ onSubmit }: { onSubmit(password: string): void }): ReactNode {
  const [password, setPassword] = useState("");
  return (
    <label className="bar">
      {t("password.label")}
      <input
        ref={(input) => input?.focus()}
        type="password"
        autoComplete="off"
        value={password}
        onChange={({ target }) => setPassword(target.value)}
        onKeyDown={({ key }) => key === "Enter" && onSubmit(password)}
      />
      <button type="button" onClick={() => onSubmit(password)}>
        {t("button.open")}
      </button>
    </label>
  );
}

/** The same page that `--report` writes, of the translation as it stands. */
export function ReportDialog(): ReactNode {
  const [wish, setWish] = useState<Wish>({});
  const [made, setMade] = useState<{ wish: Wish; address?: string; error?: unknown }>();
  const [isDragging, setDragging] = useState(false);
  const isDone = useStore(({ run }) => run?.progress.state === "done");
  const reference = useStore(({ run }) => run?.reference);
  useEffect(() => {
    let isWanted = true;
    const { file, password } = wish;
    settled()
      .then(async () => ({
        address: await call("report", { ...here(), reference: file && (await uploadOf(file)), password }),
      }))
      .catch((error) => ({ error }))
      .then((outcome) => isWanted && setMade((last) => ({ address: last?.address, wish, ...outcome })));
    return () => {
      isWanted = false;
    };
  }, [wish]);
  const { address, error } = made?.wish === wish ? made : {};
  const choose = (file: File | undefined): unknown => file && setWish({ file });
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setDragging(false);
    choose(event.dataTransfer.files[0]);
  };
  return (
    <Dialog title={t("report.title")} size="full">
      <section
        className="report"
        aria-label={t("report.frame")}
        data-dragging={isDragging}
        onDragEnter={() => setDragging(true)}
        onDrop={drop}
        onDragLeave={({ relatedTarget }) => relatedTarget || setDragging(false)}
      >
        <div className="bar">
          <button type="button" onClick={() => pickDocument().then(choose)}>
            {t("report.choose")}
          </button>
          <span className="quiet">{reference ? t("report.against", { name: reference }) : t("report.estimates")}</span>
          <span className="spacer" />
          {(["html", "json"] as const).map((format) => (
            <button key={format} type="button" disabled={!address} onClick={() => exportAs(`report-${format}`)}>
              {t("report.save", { format: format.toUpperCase() })}
            </button>
          ))}
        </div>
        {!!error && (
          <p className="banner grave" role="alert">
            {explain(error)}
          </p>
        )}
        {error instanceof Failure && error.kind === "password" && (
          <PasswordField onSubmit={(password) => setWish({ ...wish, password })} />
        )}
        {address && (
          <div className="report-body">
            <iframe title={t("report.frame")} sandbox="" src={address} />
            <WeakestPages />
          </div>
        )}
        {!address && !error && (
          <p className="empty" role="status">
            {t(isDone ? "report.scoring" : "report.waiting")}
          </p>
        )}
      </section>
    </Dialog>
  );
}
