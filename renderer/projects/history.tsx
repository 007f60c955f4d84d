import type { ReactNode } from "react";
import type { LibraryChange } from "../../shared/projects.ts";
import { call } from "../link.ts";
import { locale, t } from "../messages.ts";
import { complain, libraryChanged, set, useStore } from "../state/store.ts";
import { useAnswer } from "../use-answer.ts";
import { undoChange } from "./projects.ts";

const dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

function Description({ file, count, added, removed }: LibraryChange): ReactNode {
  if (file !== undefined) return t("library.wasImported", { file, count });
  return (
    <>
      {removed && <del>{`${removed.source} → ${removed.target}`}</del>}{" "}
      {added && <ins>{`${added.source} → ${added.target}${count > 1 ? ` (+${count - 1})` : ""}`}</ins>}
    </>
  );
}

/** The imports and edits of a project's glossaries and memories, each of which can be taken back. */
export function History({ project }: { project: string }): ReactNode {
  const changes = useAnswer(String(useStore((state) => state.library)), () => call("changes", { project }))?.value;
  const takeBack = ({ id, file, count }: LibraryChange): unknown => {
    if (file === undefined) return undoChange(project, id);
    const act = () => undoChange(project, id).then(() => set({ dialog: { kind: "glossary", tab: "history" } }));
    const words = { title: t("library.takeBackTitle", { file }), text: t("library.takeBackText", { count }) };
    return set({ dialog: { kind: "ask", ...words, yes: t("library.takeBack"), grave: true, act } });
  };
  return (
    <>
      <div className="scrolling entries">
        <table>
          <tbody>
            {changes?.map((change) => (
              <tr key={change.id}>
                <td className="tight quiet">{dates.format(change.time)}</td>
                <td className="tight quiet">{`${t(`library.${change.of}`)} ${change.from}–${change.to}`}</td>
                <td>
                  <Description {...change} />
                </td>
                <td className="tight">
                  <button type="button" onClick={() => takeBack(change)}>
                    {t("library.takeBack")}
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {changes?.length === 0 && <p className="empty">{t("library.none")}</p>}
      </div>
      <footer className="bar">
        <span className="quiet">{t("library.historyHint")}</span>
        <span className="spacer" />
        <button
          type="button"
          disabled={!changes?.some(({ file }) => file === undefined)}
          onClick={() => call("forgetEdits", { project }).then(libraryChanged, complain)}
        >
          {t("library.makeFinal")}
        </button>
      </footer>
    </>
  );
}
