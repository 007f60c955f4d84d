import type { ReactNode } from "react";
import { t } from "../messages.ts";
import { ModelsDialog } from "../models/models-dialog.tsx";
import { AlignDialog } from "../projects/align-dialog.tsx";
import { AnalysisDialog } from "../projects/analysis-dialog.tsx";
import { NewProject, ProjectsDialog } from "../projects/projects-dialog.tsx";
import { RecurringTerms } from "../projects/recurring-terms.tsx";
import { useStore } from "../state/store.ts";
import { Buttons, Dialog } from "./dialog.tsx";
import { AddTerm, Concordance, GlossaryDialog } from "./library.tsx";
import { ReportDialog } from "./report.tsx";
import { Spelling, Split } from "./segment.tsx";
import { SettingsDialog } from "./settings.tsx";
import { Shortcuts } from "./shortcuts.tsx";

export function Dialogs(): ReactNode {
  const dialog = useStore((state) => state.dialog);
  switch (dialog?.kind) {
    case "ask":
      return (
        <Dialog key={dialog.title} title={dialog.title} onSubmit={dialog.act}>
          <p>{dialog.text}</p>
          <Buttons yes={dialog.yes} grave={dialog.grave} first />
        </Dialog>
      );
    case "password":
      return (
        <Dialog title={t("password.title", { name: dialog.name })} onSubmit={({ password }) => dialog.submit(password)}>
          <label className="stacked">
            {t("password.label")}
            <input name="password" type="password" autoComplete="off" data-first />
          </label>
          <p className={dialog.wrong ? "error" : "quiet"}>{t(dialog.wrong ? "password.wrong" : "password.hint")}</p>
          <Buttons yes={t("button.open")} />
        </Dialog>
      );
    case "term":
      return <AddTerm source={dialog.source} target={dialog.target} />;
    case "concordance":
      return <Concordance first={dialog.query} />;
    case "glossary":
      return <GlossaryDialog first={dialog.tab} />;
    case "projects":
      return <ProjectsDialog shown={dialog.project} />;
    case "align":
      return <AlignDialog />;
    case "analyse":
      return <AnalysisDialog />;
    case "recurringTerms":
      return <RecurringTerms />;
    case "newProject":
      return <NewProject />;
    case "spelling":
      return <Spelling word={dialog.word} />;
    case "split":
      return <Split />;
    case "models":
      return <ModelsDialog />;
    case "report":
      return <ReportDialog />;
    case "settings":
      return <SettingsDialog />;
    case "shortcuts":
      return <Shortcuts />;
    default:
      return null;
  }
}
