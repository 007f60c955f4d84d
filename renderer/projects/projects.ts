import { DEFAULT_PROJECT, type ProjectSummary } from "../../shared/projects.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { complain, currentProject, libraryChanged, notify, type State } from "../state/store.ts";

export const projectName = ({ id, name }: Pick<ProjectSummary, "id" | "name">): string =>
  id === DEFAULT_PROJECT && name === "Default" ? t("project.default") : name;

export const shownProject = (state: State): ProjectSummary | undefined =>
  state.projects.find(({ id }) => id === currentProject(state));

export const undoChange = (project: string, change: number): Promise<void> =>
  call("undoChange", { project, change }).then(libraryChanged, complain);

/** Says what has been done to a glossary or a memory, and offers to take it back. */
export function announceChange(text: string, project: string, change: number, grave = false): void {
  libraryChanged();
  notify(text, { grave, offer: { label: t("command.undo"), act: () => void undoChange(project, change) } });
}

export const projectOptions = ({ projects }: Pick<State, "projects">): Record<string, string> =>
  Object.fromEntries(projects.map((project) => [project.id, projectName(project)]));
