import { ArrowLeft, BookA, BriefcaseBusiness, ChartColumn, Lock, Redo2, Settings2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { languageOf } from "../../shared/languages.ts";
import type { DocumentState } from "../../shared/review-api.ts";
import { explain } from "../explain.ts";
import { languageName, t } from "../messages.ts";
import { EngineBanners, EnginePicker } from "../models/engine-picker.tsx";
import { projectName } from "../projects/projects.ts";
import { configure } from "../state/session.ts";
import { useStore } from "../state/store.ts";
import { CommandButton } from "./command-button.tsx";
import { ExportMenu, MainMenu } from "./menus.tsx";
import { LanguageFields } from "./settings-fields.tsx";

export function TopBar({ document }: { document: DocumentState }): ReactNode {
  const run = useStore((state) => state.run);
  const isSame = run?.from && run.from === languageOf(run.settings.to);
  return (
    <header>
      <div className="bar top-bar">
        <CommandButton name="close" icon={ArrowLeft} />
        <h1 title={document.name}>{document.name}</h1>
        <span className="project-button">
          <CommandButton name="projects" icon={BriefcaseBusiness} text={projectName(document.project)} />
        </span>
        {document.sealed && (
          <span title={t("document.sealedHint")}>
            <Lock role="img" aria-label={t("document.sealed")} />
          </span>
        )}
        {run && <LanguageFields settings={run.settings} detected={run.from} onChange={configure} />}
        {run && <EnginePicker run={run} />}
        <span className="spacer" />
        <CommandButton name="undo" icon={Undo2} />
        <CommandButton name="redo" icon={Redo2} />
        <CommandButton name="glossary" icon={BookA} />
        <CommandButton name="report" icon={ChartColumn} />
        <CommandButton name="settings" icon={Settings2} />
        <ExportMenu />
        <MainMenu />
      </div>
      {run?.progress.error && (
        <p className="banner grave" role="alert">
          {explain(run.progress.error)}. <CommandButton name="models" text={t("models.title")} />
        </p>
      )}
      {run && <EngineBanners run={run} />}
      {isSame && <p className="banner">{t("run.sameLanguage", { language: languageName(run.settings.to) })}</p>}
    </header>
  );
}
