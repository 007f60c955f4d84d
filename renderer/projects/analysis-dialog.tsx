import { type ReactNode, useEffect, useState } from "react";
import { BANDS, type Counts, MEASURES } from "../../shared/analysis.ts";
import type { ProjectResults } from "../../shared/project-api.ts";
import { Dialog } from "../dialogs/dialog.tsx";
import { explain } from "../explain.ts";
import { Select, TARGETS } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { locale, t } from "../messages.ts";
import { complain, get, useStore } from "../state/store.ts";
import { save } from "../state/transfer.ts";
import { FilesField, PasswordField, uploadsOf } from "./files-field.tsx";
import { projectName, shownProject } from "./projects.ts";

const TYPING_MS = 400;

function CountsTable({ title, counts }: { title: string; counts: Counts }): ReactNode {
  return (
    <table className="word-counts" aria-label={title}>
      <thead>
        <tr>
          <th>{title}</th>
          {MEASURES.map((measure) => (
            <th key={measure}>{t(`analysis.${measure}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...BANDS, { band: "total", title: "" } as const].map(({ band, title: range }) => (
          <tr key={band}>
            <td>{band === "repeats" || band === "new" || band === "total" ? t(`analysis.${band}`) : range}</td>
            {MEASURES.map((measure) => (
              <td key={measure}>{counts[band][measure].toLocaleString(locale)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Counts the open document, or the files that the user chooses. */
export function AnalysisDialog(): ReactNode {
  const project = useStore(shownProject);
  const open = useStore((state) => state.document);
  const [files, setFiles] = useState<File[]>([]);
  const [to, setTo] = useState(() => get().run?.settings.to ?? get().preferences.to ?? "en");
  const [password, setPassword] = useState("");
  const [outcome, setOutcome] = useState<{ analysis?: ProjectResults["analyse"]; error?: string }>();
  const document = files.length === 0 ? open?.id : undefined;
  const shown = document && open ? [open] : files;
  const projectId = project?.id;

  useEffect(() => {
    if (!projectId || (!document && files.length === 0)) return;
    let isWanted = true;
    const count = async () =>
      call("analyse", {
        project: projectId,
        to,
        document,
        files: await uploadsOf(files),
        password: password || undefined,
      });
    const settle = (found: typeof outcome): unknown => isWanted && setOutcome(found);
    const timer = setTimeout(
      () =>
        count().then(
          (analysis) => settle({ analysis }),
          (error) => settle({ error: explain(error) }),
        ),
      TYPING_MS,
    );
    setOutcome(undefined);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [projectId, document, files, to, password]);

  const { analysis, error } = outcome ?? {};
  if (!project) return null;
  return (
    <Dialog title={t("analysis.title")} size="wide">
      <FilesField label={t("library.source")} shown={shown} onChoose={setFiles} />
      <div className="bar">
        <Select label={t("language.target")} value={to} options={TARGETS} onChange={setTo} />
        {!document && <PasswordField value={password} onChange={setPassword} />}
      </div>
      <div className="scrolling">
        {shown.length > 0 && !outcome && <progress aria-label={t("analysis.busy")} />}
        {error && <p className="error">{error}</p>}
        {analysis && analysis.files.length > 1 && <CountsTable title={t("analysis.all")} counts={analysis.counts} />}
        {analysis?.files.map(({ name, pages, counts, trouble }) => (
          <section key={name}>
            {pages > 0 && <CountsTable title={name} counts={counts} />}
            {trouble && <p className="warning">{explain(trouble)}</p>}
          </section>
        ))}
      </div>
      <footer className="bar">
        <span className="quiet">{t("analysis.about", { name: projectName(project) })}</span>
        <span className="spacer" />
        {(["csv", "json"] as const).map((format) => (
          <button
            key={format}
            type="button"
            disabled={!analysis}
            onClick={() => save(`analysis.${format}`, new TextEncoder().encode(analysis?.[format])).catch(complain)}
          >
            {t("library.export", { format: format.toUpperCase() })}
          </button>
        ))}
      </footer>
    </Dialog>
  );
}
