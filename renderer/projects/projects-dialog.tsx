import { type ReactNode, useId, useState } from "react";
import type { ProjectSettings, ProjectSummary } from "../../shared/projects.ts";
import { Buttons, closeDialog, Dialog } from "../dialogs/dialog.tsx";
import { Select } from "../frame/settings-fields.tsx";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { closeDocument, openDocument, prefer, refreshOverview } from "../state/session.ts";
import { complain, currentProject, get, libraryChanged, notify, set, useStore, whileBusy } from "../state/store.ts";
import { download, pickFile, uploadOf } from "../state/transfer.ts";
import { useAnswer } from "../use-answer.ts";
import { projectName } from "./projects.ts";

const FORMALITIES = {
  "": t("project.formality.none"),
  formal: t("project.formality.formal"),
  informal: t("project.formality.informal"),
};

function contentsOf({ documents, pairs }: ProjectSummary): string {
  const total = (kind: "terms" | "units"): number => pairs.reduce((sum, pair) => sum + pair[kind], 0);
  return t("project.holds", { documents, terms: total("terms"), units: total("units") });
}

/** Shows a project that has just come into being, and works in it unless a document is open. */
async function turnTo(project: string): Promise<void> {
  await refreshOverview();
  if (!get().document) prefer({ project });
  set({ dialog: { kind: "projects", project } });
}

async function importProject(): Promise<void> {
  const file = await pickFile([".zip"]);
  const imported =
    file &&
    (await whileBusy(t("import.busy", { name: file.name }), async () =>
      call("importProject", { file: await uploadOf(file) }),
    ));
  if (!imported) return;
  await turnTo(imported.project);
  const { dropped: engine } = imported;
  notify(engine ? t("project.dropped", { engine }) : t("project.imported"), { grave: !!engine });
}

async function exportProject({ id }: ProjectSummary): Promise<void> {
  const exported = await whileBusy(t("export.busy"), () => call("exportProject", { project: id }));
  const missing = exported?.missing.join(", ");
  if (exported) download(exported, missing ? [t("project.missing", { names: missing })] : [], !!missing);
}

function askToErase(project: ProjectSummary): void {
  const name = projectName(project);
  const act = async (): Promise<void> => {
    if (get().document?.project.id === project.id) await closeDocument();
    await call("eraseProject", { project: project.id });
    libraryChanged();
    await refreshOverview();
    notify(t("project.erased", { name }));
  };
  const words = {
    title: t("project.eraseTitle", { name }),
    text: t("project.eraseText", { contents: contentsOf(project) }),
  };
  set({
    dialog: { kind: "ask", ...words, yes: t("project.eraseYes"), grave: true, act: () => void act().catch(complain) },
  });
}

async function moveTo(project: ProjectSummary): Promise<void> {
  const { id = "", name = "" } = get().document ?? {};
  closeDialog();
  await closeDocument();
  const moved = await call("moveDocument", { document: id, project: project.id }).catch(complain);
  if (!moved) return;
  prefer({ project: project.id });
  await openDocument({ document: moved }, name);
  notify(t("project.moved", { name: projectName(project) }));
}

function Settings({ project, others }: { project: ProjectSummary; others: ProjectSummary[] }): ReactNode {
  const { name, model, formality, instructions, reads } = project;
  const stored: ProjectSettings = { name, model, formality, instructions, reads };
  const [settings, setSettings] = useState(stored);
  const isElsewhere = useStore(({ document }) => !!document && document.project.id !== project.id);
  const models = useAnswer("models", () => call("models", { from: "de", to: "en" }))?.value.entries;
  const listId = useId();
  const change = (changes: Partial<ProjectSettings>): void => setSettings({ ...settings, ...changes });
  const save = async (): Promise<void> => {
    await call("configureProject", { project: project.id, settings });
    libraryChanged();
    await refreshOverview();
    notify(t("project.saved", { name: settings.name }));
  };
  return (
    <section className="project-settings" aria-label={projectName(project)}>
      <p className="quiet">{contentsOf(project)}</p>
      <label className="stacked">
        {t("project.name")}
        <input value={settings.name} maxLength={200} onChange={({ target }) => change({ name: target.value })} />
      </label>
      <label className="stacked">
        {t("project.engine")}
        <input
          list={listId}
          spellCheck={false}
          placeholder={t("project.engineHint")}
          value={settings.model ?? ""}
          onChange={({ target }) => change({ model: target.value.trim() || undefined })}
        />
        <datalist id={listId}>
          {models
            ?.filter(
              ({ state, kind }) =>
                !["reader", "fonts", "scoring"].includes(kind) && ["installed", "embedded"].includes(state),
            )
            .map((entry) => (
              <option key={entry.name} value={entry.name} />
            ))}
        </datalist>
      </label>
      <Select
        label={t("project.formality")}
        value={settings.formality ?? ""}
        options={FORMALITIES}
        onChange={(value) => change({ formality: value || undefined })}
      />
      <label className="stacked">
        {t("project.instructions")}
        <textarea
          rows={3}
          value={settings.instructions ?? ""}
          onChange={({ target }) => change({ instructions: target.value || undefined })}
        />
      </label>
      {others.length > 0 && (
        <fieldset>
          <legend>{t("project.reads")}</legend>
          {others.map((other) => (
            <label key={other.id}>
              <input
                type="checkbox"
                checked={settings.reads.includes(other.id)}
                onChange={({ target }) =>
                  change({
                    reads: target.checked
                      ? [...settings.reads, other.id]
                      : settings.reads.filter((id) => id !== other.id),
                  })
                }
              />{" "}
              {projectName(other)}
            </label>
          ))}
        </fieldset>
      )}
      <div className="bar">
        <button type="button" onClick={() => exportProject(project)}>
          {t("project.export")}
        </button>
        <button type="button" onClick={() => askToErase(project)}>
          {t("project.erase")}
        </button>
        {isElsewhere && (
          <button type="button" onClick={() => moveTo(project).catch(complain)}>
            {t("project.move")}
          </button>
        )}
        <span className="spacer" />
        <button
          type="submit"
          className="primary"
          disabled={!settings.name.trim() || JSON.stringify(settings) === JSON.stringify(stored)}
          onClick={() => save().catch(complain)}
        >
          {t("button.save")}
        </button>
      </div>
    </section>
  );
}

export function ProjectsDialog({ shown }: { shown?: string }): ReactNode {
  const projects = useStore((state) => state.projects);
  const current = useStore(currentProject);
  const project = projects.find(({ id }) => id === (shown ?? current));
  useAnswer("overview", refreshOverview);
  return (
    <Dialog title={t("project.title")} size="wide">
      <p className="quiet">{t("project.about")}</p>
      <div className="projects">
        <nav aria-label={t("project.title")}>
          {projects.map((each) => (
            <button
              key={each.id}
              type="button"
              aria-current={each === project}
              onClick={() => set({ dialog: { kind: "projects", project: each.id } })}
            >
              {projectName(each)}
            </button>
          ))}
          <span className="spacer" />
          <button type="button" onClick={() => set({ dialog: { kind: "newProject" } })}>
            {t("project.new")}
          </button>
          <button type="button" onClick={() => importProject().catch(complain)}>
            {t("project.import")}
          </button>
        </nav>
        {project && (
          <Settings key={project.id} project={project} others={projects.filter((other) => other !== project)} />
        )}
      </div>
    </Dialog>
  );
}

export function NewProject(): ReactNode {
  return (
    <Dialog
      title={t("project.newTitle")}
      onSubmit={({ name }) => call("createProject", { name }).then(turnTo).catch(complain)}
    >
      <label className="stacked">
        {t("project.name")}
        <input name="name" required pattern=".*\S.*" maxLength={200} autoComplete="off" data-first />
      </label>
      <Buttons yes={t("project.create")} />
    </Dialog>
  );
}
