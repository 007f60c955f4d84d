import { type ReactNode, useState } from "react";
import { create } from "zustand";
import type { AlignedPair, Alignment } from "../../shared/alignment.ts";
import { closeDialog, Dialog } from "../dialogs/dialog.tsx";
import { explain } from "../explain.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { complain, useStore } from "../state/store.ts";
import { save } from "../state/transfer.ts";
import { type Choice, ChoiceRow, ticked } from "./choice-row.tsx";
import { FilesField, PasswordField, uploadsOf } from "./files-field.tsx";
import { PAGE, Pager } from "./pager.tsx";
import { announceChange, projectName, shownProject } from "./projects.ts";

interface Aligning {
  sources: File[];
  targets: File[];
  isBusy: boolean;
  result?: Alignment;
  choices: Choice<AlignedPair>[];
}

const FRESH: Aligning = { sources: [], targets: [], isBusy: false, result: undefined, choices: [] };

/** It outlasts the dialog, so that closing that loses neither a long run nor its corrections. It is each project's own. */
const useAligning = create<Record<string, Aligning>>(() => ({}));

function update(project: string, changes: Partial<Aligning>): void {
  useAligning.setState((all) => ({ [project]: { ...(all[project] ?? FRESH), ...changes } }));
}

async function start(project: string, files: Aligning, password: string): Promise<void> {
  update(project, { isBusy: true, result: undefined });
  try {
    const [sources, targets] = await Promise.all([files.sources, files.targets].map(uploadsOf));
    const result = await call("align", { sources, targets, password: password || undefined });
    update(project, { result, choices: result.pairs.map((pair) => ({ ...pair, isTicked: !pair.doubt })) });
  } finally {
    update(project, { isBusy: false });
  }
}

function Pairs({
  project,
  result,
  choices,
}: {
  project: string;
  result: Alignment;
  choices: Choice<AlignedPair>[];
}): ReactNode {
  const { from, to, files, pairs } = result;
  const [view, setView] = useState({ isDoubtful: pairs.some(({ doubt }) => doubt), start: 0 });
  const placesOf = (isDoubtful: boolean): number[] =>
    [...pairs.keys()].filter((index) => !!pairs[index].doubt === isDoubtful);
  const places = placesOf(view.isDoubtful);
  const units = ticked(choices);
  const add = async (): Promise<void> => {
    const file = [...new Set(pairs.map((pair) => pair.file))].join(", ").slice(0, 200);
    const change = await call("addEntries", { project, from, to, of: "units", entries: units, file });
    update(project, FRESH);
    closeDialog();
    announceChange(t("library.takenUnits", { count: units.length }), project, change);
  };
  const exportTmx = async (): Promise<void> =>
    save(`memory.${from}-${to}.tmx`, await call("tmxOf", { from, to, units }), result.isPrivate);
  return (
    <>
      <ul className="file-notes">
        {files.map(({ name, target, sentences, paired, trouble }) => (
          <li key={`${name} ${target}`} className={trouble ? "warning" : "quiet"}>
            {[name, target].filter(Boolean).join(" – ")}:{" "}
            {[sentences > 0 && t("align.file", { paired, sentences }), trouble && explain(trouble)]
              .filter(Boolean)
              .join(". ")}
          </li>
        ))}
        {result.isPrivate && <li className="warning">{t("align.private")}</li>}
      </ul>
      <div className="bar tabs">
        {[true, false].map((isDoubtful) => (
          <button
            key={String(isDoubtful)}
            type="button"
            aria-pressed={isDoubtful === view.isDoubtful}
            onClick={() => setView({ isDoubtful, start: 0 })}
          >
            {t(isDoubtful ? "align.doubtful" : "align.sure", { count: placesOf(isDoubtful).length })}
          </button>
        ))}
        <span className="quiet">{t("align.hint")}</span>
        <span className="spacer" />
        <Pager start={view.start} count={places.length} onTurn={(first) => setView({ ...view, start: first })} />
      </div>
      <div className="scrolling entries" key={JSON.stringify(view)}>
        <table>
          <tbody>
            {places.slice(view.start, view.start + PAGE).map((index) => {
              const { doubt, file, page } = pairs[index];
              return (
                <ChoiceRow
                  key={index}
                  choice={choices[index]}
                  label={t("align.use")}
                  onChange={(choice) => update(project, { choices: choices.with(index, choice) })}
                >
                  <td className="quiet">
                    {doubt && <div className="warning">{t(`align.doubt.${doubt}`)}</div>}
                    {t("align.place", { file, page })}
                  </td>
                </ChoiceRow>
              );
            })}
          </tbody>
        </table>
      </div>
      <footer className="bar">
        <span className="spacer" />
        <button type="button" disabled={units.length === 0} onClick={() => exportTmx().catch(complain)}>
          {t("library.export", { format: "TMX" })}
        </button>
        <button type="button" className="primary" disabled={units.length === 0} onClick={() => add().catch(complain)}>
          {t("align.add", { count: units.length })}
        </button>
      </footer>
    </>
  );
}

export function AlignDialog(): ReactNode {
  const project = useStore(shownProject);
  const aligning = useAligning((all) => all[project?.id ?? ""]) ?? FRESH;
  const [password, setPassword] = useState("");
  const { sources, targets, isBusy, result, choices } = aligning;
  if (!project) return null;
  return (
    <Dialog title={t("align.title")} size="wide">
      <p className="quiet">{t("align.about", { name: projectName(project) })}</p>
      <FilesField
        label={t("align.sources")}
        shown={sources}
        onChoose={(files) => update(project.id, { sources: files })}
      />
      <FilesField
        label={t("align.targets")}
        shown={targets}
        onChoose={(files) => update(project.id, { targets: files })}
      />
      <div className="bar">
        <PasswordField value={password} onChange={setPassword} />
        <span className="spacer" />
        {isBusy && <progress aria-label={t("align.busy")} />}
        <button
          type="button"
          className={result ? undefined : "primary"}
          disabled={isBusy || sources.length === 0 || targets.length === 0}
          onClick={() => start(project.id, aligning, password).catch(complain)}
        >
          {t("align.start")}
        </button>
      </div>
      {result && <Pairs project={project.id} result={result} choices={choices} />}
    </Dialog>
  );
}
