import {
  BookA,
  Calculator,
  Columns2,
  FileText,
  FolderOpen,
  Folders,
  Keyboard,
  Languages,
  SunMoon,
  Trash2,
} from "lucide-react";
import type { ReactNode } from "react";
import { languageName, locale, t } from "../messages.ts";
import { FirstOffer } from "../models/offer.tsx";
import { ProjectField } from "../projects/project-field.tsx";
import { askToForget, openDocument } from "../state/session.ts";
import { currentProject, useStore } from "../state/store.ts";
import { CommandButton } from "./command-button.tsx";

const dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

export function Home(): ReactNode {
  const project = useStore(currentProject);
  const recents = useStore((state) => state.recents).filter((recent) => recent.project === project);
  return (
    <main className="page-screen home">
      <header className="bar">
        <img src="icon.svg" alt="" width={32} height={32} />
        <h1>Interline</h1>
        <span className="spacer" />
        <CommandButton name="models" icon={Languages} text={t("models.title")} />
        <CommandButton name="theme" icon={SunMoon} />
        <CommandButton name="shortcuts" icon={Keyboard} />
      </header>
      <div className="bar">
        <ProjectField />
        <span className="spacer" />
        <CommandButton name="glossary" icon={BookA} text={t("command.glossary")} />
        <CommandButton name="align" icon={Columns2} />
        <CommandButton name="analyse" icon={Calculator} />
      </div>
      <section className="drop-zone" aria-label={t("home.open")}>
        <h2>{t("home.drop")}</h2>
        <p className="quiet">{t("home.private")}</p>
        <div className="bar">
          <CommandButton name="open" icon={FolderOpen} text={t("home.open")} primary />
          <CommandButton name="batch" icon={Folders} text={t("batch.title")} />
        </div>
      </section>
      <FirstOffer />
      {recents.length > 0 && (
        <section aria-label={t("home.recent")}>
          <h2>{t("home.recent")}</h2>
          <ul className="recents">
            {recents.map(({ id, name, pages, opened, to }) => (
              <li key={id}>
                <button type="button" className="recent" onClick={() => openDocument({ document: id }, name)}>
                  <FileText />
                  <b title={name}>{name}</b>
                  <span className="quiet">
                    {t("count.pages", { count: pages })} · {languageName(to)} · {dates.format(opened)}
                  </span>
                </button>
                <button
                  type="button"
                  className="tool"
                  aria-label={t("home.forget", { name })}
                  title={t("command.forget")}
                  onClick={() => askToForget({ id, name })}
                >
                  <Trash2 />
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
    </main>
  );
}
